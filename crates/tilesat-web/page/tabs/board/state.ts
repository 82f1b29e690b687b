// 2048, as a puzzle with no new tiles or as the real game.
//
// A puzzle is its start and the moves since. The real game has only its present board, since each new
// tile is entered by hand; Undo leads back through it.

import { message, type Reply } from "../../library/calls";
import type { DealtBoard, Finding, Message, Position } from "../../library/protocol";
import { referee } from "../../library/referee";
import { choice, count, flag, linkedAs, type StateOf, text } from "../../state/fields";
import { Tab } from "../../state/tab";
import { type Conclusion, type Job, job } from "../../state/work";
import { ARROWS, filled, randomSeed, wholeNumber } from "../../wording";

/** Seconds for which a win is shortened. */
const PATIENCE = 5;
const MOST_DEALT_MOVES = 30;

const FIELDS = {
  game: choice("puzzle", "real"),
  mode: choice("play", "edit"),
  board: text("8 2 8 8/2 0 0 4/2 0 2 0/0 8 16 4"),
  brush: text("2"),
  /** A board that is typed, and not yet used. */
  typed: text(),

  moves: text(),
  /** A win from the start. */
  line: text(),
  target: text("64"),
  max_moves: text(),
  /** Whether the limit came with a dealt board, and so goes with it. */
  dealt: flag(),
  deal_moves: text("6"),
  deal_walls: text("0"),

  /** In the real game: "due" after a move, and then the cell of the tile that was entered. */
  spawn: text(),
  goal: text(),
  within: text("5"),

  asked: linkedAs("board_asked", choice("", "win", "deal")),
  seed: linkedAs("board_seed", count()),
};

export type BoardState = StateOf<typeof FIELDS>;
export type Cells = string[][];

export const boardTab: Tab<BoardState> = new Tab(FIELDS, jobOf);

/** A "/" after each row says that a single row is meant as one. */
export function typedBoard(cells: Cells): string {
  return cells.map((row) => `${row.join(" ")}/`).join("");
}

export function positionOf({ board, moves }: Pick<BoardState, "board" | "moves">): Reply<Position> {
  return referee("position", { board, moves });
}

export function movesLeft(state: BoardState): number {
  return (wholeNumber(state.max_moves) ?? Infinity) - state.moves.length;
}

export function isWon(position: Position, state: BoardState): boolean {
  return Boolean(wholeNumber(state.target)) && BigInt(position.largest) >= BigInt(state.target);
}

/** The state's line, if the verifier finds that it wins within the limit. */
export function winningLine(state: BoardState): string {
  const played = { ...state, moves: state.line };
  const end = positionOf(played).value;
  return end && isWon(end, state) && movesLeft(played) >= 0 ? state.line : "";
}

/** What is mistyped in the numbers of a puzzle, or of a real game. */
export function mistakes(state: BoardState): Message[] {
  const found: Message[] = [];
  const check = (name: "target" | "max_moves" | "goal" | "within", least: number, advice: string): void => {
    const mayBeEmpty = name !== "target";
    const isGood = (wholeNumber(state[name]) ?? -1) >= least || (mayBeEmpty && !state[name].trim());
    if (!isGood) {
      found.push(message(advice, name));
    }
  };

  const isPuzzle = state.game === "puzzle";
  check(isPuzzle ? "target" : "goal", 1, "Type the tile to make, such as 2048.");
  check(isPuzzle ? "max_moves" : "within", 0, "Type a whole number, or leave it empty for no limit.");
  return found;
}

function jobOf(state: BoardState): Job<BoardState> | null {
  const position = positionOf(state).value;
  if (!position) {
    return null;
  }
  const board = typedBoard(position.cells);

  if (state.game === "real") {
    const goal = mistakes(state).length > 0 ? "" : state.goal.trim();
    const isReady = state.mode === "play" && state.spawn !== "due";
    return isReady ? job("advise", { board, goal, within: goal && state.within.trim() }) : null;
  }

  if (state.asked === "win") {
    const left = movesLeft(state);
    const fields = filled({ board, target: state.target, max_moves: left < Infinity ? String(Math.max(left, 0)) : "" });
    return job(
      "solve",
      { puzzle: { fields }, seed: 0 },
      { patience: PATIENCE, conclude: (found) => won(found, state) },
    );
  }

  if (state.asked === "deal") {
    const moves = wholeNumber(state.deal_moves) ?? 1;
    const size = { rows: position.cells.length, columns: position.cells[0].length };
    const request = { ...size, walls: wholeNumber(state.deal_walls) ?? 0, moves, seed: state.seed };
    return job("dealBoard", request, { conclude: (board) => dealt(board, moves) });
  }
  return null;
}

function won(found: Finding, state: BoardState): Conclusion<BoardState> | undefined {
  if (found.verdict !== "yes") {
    return undefined;
  }
  return {
    patch: { line: state.moves + found.solution, asked: "" },
    remark: found.isOptimal ? "No win is shorter." : "A shorter win may exist.",
  };
}

function dealt({ cells, target }: DealtBoard, moves: number): Conclusion<BoardState> {
  const puzzle = { board: typedBoard(cells), target, max_moves: String(moves), dealt: true };
  return { patch: { ...puzzle, moves: "", line: "", mode: "play", asked: "", seed: 0 } };
}

/** The patch that makes these cells the start. */
export function startingFrom(cells: Cells): Partial<BoardState> {
  const { dealt, max_moves } = boardTab.state;
  return { board: typedBoard(cells), moves: "", line: "", spawn: "", dealt: false, max_moves: dealt ? "" : max_moves };
}

export function withCell(cells: Cells, row: number, column: number, tile: string): Cells {
  return cells.with(row, cells[row].with(column, tile));
}

export function chooseGame(game: BoardState["game"]): void {
  const position = positionOf(boardTab.state).value;
  if (game === "real" && boardTab.state.game !== game && position) {
    boardTab.change({ ...startingFrom(position.cells), game, asked: "" });
  } else {
    boardTab.change({ game, asked: "" });
  }
}

/** Says whether the move was made. */
export function play(move: string): boolean {
  const { state } = boardTab;
  const position = positionOf(state).value;
  const isPuzzle = state.game === "puzzle";
  if (!position) {
    return false;
  }

  const isOver = movesLeft(state) <= 0 || (state.moves !== "" && isWon(position, state));
  if (isPuzzle ? isOver : state.spawn === "due") {
    return false;
  }
  if (!position.legal.includes(move)) {
    boardTab.say(`${ARROWS[move]} moves nothing.`);
    return false;
  }

  const moves = state.moves + move;
  const after = positionOf({ board: state.board, moves }).value ?? position;
  boardTab.change(isPuzzle ? { moves } : { ...startingFrom(after.cells), spawn: "due" });
  return true;
}

/** A tap puts a 2 in an empty cell, in place of the last one entered, and switches that one between 2 and 4. */
export function enterSpawn(cells: Cells, row: number, column: number): void {
  const { spawn } = boardTab.state;
  const tapped = `${row},${column}`;

  if (spawn === tapped) {
    boardTab.type({ board: typedBoard(withCell(cells, row, column, cells[row][column] === "2" ? "4" : "2")), spawn });
  } else if (spawn && cells[row][column] === "0") {
    const without = cells.map((line, r) => line.map((cell, c) => (spawn === `${r},${c}` ? "0" : cell)));
    boardTab.type({ board: typedBoard(withCell(without, row, column, "2")), spawn: tapped });
  }
}

export function deal(cells: Cells): void {
  const moves = wholeNumber(boardTab.state.deal_moves) ?? 0;
  const walls = wholeNumber(boardTab.state.deal_walls.trim() || "0") ?? Infinity;
  const mostWalls = Math.max(cells.flat().length - 2, 0);

  if (moves < 1 || moves > MOST_DEALT_MOVES) {
    boardTab.complain(message(`Type a number from 1 to ${MOST_DEALT_MOVES}.`, "deal_moves"));
  } else if (walls > mostWalls) {
    boardTab.complain(message(`Type a number from 0 to ${mostWalls}.`, "deal_walls"));
  } else {
    boardTab.press({ asked: "deal", seed: randomSeed() });
  }
}
