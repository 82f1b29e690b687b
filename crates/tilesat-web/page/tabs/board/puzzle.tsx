// A puzzle, in which no new tile appears: play it, find its shortest win, and watch that.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Position } from "../../library/protocol";
import { Button, Buttons, Text } from "../../parts/controls";
import { Result, refusal, type Standing } from "../../parts/panel";
import { arrows, counted } from "../../wording";
import {
  type BoardState,
  chooseGame,
  deal,
  isWon,
  mistakes,
  movesLeft,
  play,
  boardTab as tab,
  winningLine,
} from "./state";
import { ArrowPad, Tray } from "./tray";

/** Milliseconds between the moves of a win that is watched. */
const BEAT = 700;

/** The moves that are left of the win, unless the play has left it. */
function restOfWin(state: BoardState): string {
  const line = winningLine(state);
  return line.startsWith(state.moves) ? line.slice(state.moves.length) : "";
}

function standingOf(position: Position, state: BoardState): Standing {
  const found = tab.reply("solve").value;
  const left = movesLeft(state);
  const moves = counted(state.moves.length, "move");
  const rest = restOfWin(state);

  if (found) {
    const limit = left < Infinity ? ` within ${counted(Math.max(left, 0), "move")}` : "";
    return refusal(found, `${state.moves ? "From here there" : "There"} is no win${limit}`);
  }
  if (mistakes(state).length > 0) {
    return { text: `${moves} so far.` };
  }
  if (isWon(position, state) && !state.moves) {
    return { text: `This board has a ${position.largest} already. Raise the tile to make, or play it as a real game.` };
  }
  if (isWon(position, state) && left < 0) {
    return { text: `${position.largest} is on the board after ${moves}, which is past the limit.`, mood: "bad" };
  }
  if (isWon(position, state)) {
    return { text: `Made ${position.largest} in ${moves}.`, mood: "good" };
  }
  if (!position.legal) {
    return { text: "Stuck: no move is possible.", mood: "bad" };
  }
  if (left <= 0) {
    return { text: `Out of moves after ${moves}.`, mood: "bad" };
  }
  if (rest) {
    return { text: `${counted(rest.length, "move")} to win: ${arrows(rest)}.` };
  }
  const progress = left < Infinity ? `${counted(left, "move")} left` : `${moves} so far`;
  return { text: `Make ${state.target.trim()} or more, with no new tiles. ${progress}.` };
}

/** The longest start that the play has in common with the win. */
function lastMovesOnLine({ moves, line }: BoardState): string {
  const parting = [...moves].findIndex((move, index) => move !== line[index]);
  return moves.slice(0, parting);
}

/** Plays the win for as long as nothing else changes the state. Returns whether it does, and a switch. */
function useWatching(state: BoardState): [boolean, () => void] {
  const [watched, setWatched] = useState<BoardState | null>(null);
  const [next] = restOfWin(state);
  const isWatching = watched === state && next !== undefined;

  useEffect(() => {
    const playNext = (): void => setWatched(tab.state === state && play(next) ? tab.state : null);
    const timer = isWatching ? setTimeout(playNext, BEAT) : undefined;
    return () => clearTimeout(timer);
  }, [isWatching, state]);

  return [isWatching, () => setWatched(isWatching ? null : state)];
}

export function PuzzleView({ position }: { position: Position }): VNode {
  const { state } = tab;
  const [isWatching, toggleWatching] = useWatching(state);
  const line = winningLine(state);
  const isRefused = tab.reply("solve").value?.verdict === "no";
  const isWonAlready = isWon(position, state);

  return (
    <>
      <Result tab={tab} standing={standingOf(position, state)} above={<Board position={position} />}>
        <Buttons>
          {isRefused && movesLeft(state) < Infinity && (
            <Button onPress={() => tab.press({ max_moves: "", dealt: false, asked: "win" })}>Try with no limit</Button>
          )}
          {(isRefused || (isWonAlready && !state.moves)) && (
            <Button onPress={() => chooseGame("real")}>Play it as a real game</Button>
          )}
          {restOfWin(state) && <Button onPress={toggleWatching}>{isWatching ? "Take over" : "Watch"}</Button>}
          {line && !line.startsWith(state.moves) && (
            <Button onPress={() => tab.change({ moves: lastMovesOnLine(state) })}>Back to the win</Button>
          )}
        </Buttons>
      </Result>
      <Buttons>
        <Button isMain isOff={isWonAlready || mistakes(state).length > 0} onPress={() => tab.press({ asked: "win" })}>
          Find the shortest win
        </Button>
      </Buttons>
      <Buttons>
        <Button isOff={!state.moves} onPress={() => tab.change({ moves: state.moves.slice(0, -1) })}>
          Take back
        </Button>
        <Button isOff={!state.moves} onPress={() => tab.change({ moves: "" })}>
          Restart
        </Button>
      </Buttons>
      <div class="pair">
        <Text
          name="target"
          label="Tile to make"
          kind="digits"
          value={state.target}
          onType={(target) => tab.type({ target, line: "" })}
        />
        <Text
          name="max_moves"
          label="Most moves"
          kind="digits"
          placeholder="any"
          value={state.max_moves}
          onType={(max_moves) => tab.type({ max_moves, dealt: false, line: "" })}
        />
      </div>
      <Dealing onDeal={() => deal(position.cells)} />
    </>
  );
}

function Board({ position }: { position: Position }): VNode {
  return (
    <>
      <Tray position={position} onSwipe={play} />
      <ArrowPad onMove={play} />
    </>
  );
}

function Dealing({ onDeal }: { onDeal(): void }): VNode {
  const { state } = tab;
  return (
    <>
      <h3>Deal a puzzle</h3>
      <div class="pair">
        <Text
          name="deal_moves"
          label="Moves to win"
          kind="digits"
          value={state.deal_moves}
          onType={(deal_moves) => tab.type({ deal_moves })}
          onEnter={onDeal}
        />
        <Text
          name="deal_walls"
          label="Walls"
          kind="digits"
          value={state.deal_walls}
          onType={(deal_walls) => tab.type({ deal_walls })}
          onEnter={onDeal}
        />
      </div>
      <Buttons>
        <Button onPress={onDeal}>Deal a board</Button>
      </Buttons>
    </>
  );
}
