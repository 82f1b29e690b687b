// 2048: set a board up, play it, and watch the shortest win.

import { counted, element, make, randomSeed, showPicture } from "../dom";
import { referee } from "../engine";
import { complaint, Panel, solve, type View, work } from "../panel";
import type { PuzzleForm, ShownPosition } from "../protocol";
import { filled, get, set } from "../state";

const ARROWS: Record<string, string> = { L: "←", U: "↑", D: "↓", R: "→" };
const KEYS: Record<string, string> = { ArrowLeft: "L", ArrowUp: "U", ArrowDown: "D", ArrowRight: "R" };
/** Milliseconds between the moves of a win that is watched, and the pixels that make a swipe. */
const BEAT = 700;
const SWIPE = 24;

const panel = new Panel("board-view");
let position: ShownPosition | null = null;
let watching: number | undefined;
/** Each change waits for the one before, so that quick key presses all count. */
let changes: Promise<void> = Promise.resolve();

export function boardPuzzle(fields: Record<string, string> = {}): PuzzleForm {
  if (!get("target").trim()) throw complaint("target", "type the tile to make");
  return { fields: { ...filled("board", "target", "max_moves"), ...fields } };
}

function typed(cells: string[][]): string {
  return JSON.stringify(cells.map((row) => row.map((cell) => (cell === "#" ? cell : Number(cell)))));
}

function spoken(cell: string): string {
  return { "0": "empty", "#": "wall" }[cell] ?? cell;
}

function movesLeft(): number {
  return get("max_moves").trim() ? Number(get("max_moves")) - get("moves").length : Infinity;
}

function showStanding({ isWon, legal }: ShownPosition): void {
  const moves = counted(get("moves").length, "move");
  const rest = get("line").startsWith(get("moves")) ? [...get("line").slice(get("moves").length)] : [];
  if (get("mode") === "edit") panel.say("Choose a tile, and tap the cells to put it in.");
  else if (isWon) panel.say(`Made ${get("target")} in ${moves}.`, "good");
  else if (!legal) panel.say("Stuck: no move is possible.", "bad");
  else if (movesLeft() <= 0) panel.say(`Out of moves after ${moves}.`, "bad");
  else if (rest.length > 0)
    panel.say(`${counted(rest.length, "move")} to win: ${rest.map((move) => ARROWS[move]).join(" ")}`);
  else
    panel.say(
      `Make ${get("target")}. ${movesLeft() < Infinity ? `${counted(movesLeft(), "move")} left` : `${moves} so far`}.`,
    );
  element("watch").hidden = rest.length === 0;
}

function showCells(cells: string[][]): void {
  const grid = element("cells");
  const focused = [...grid.children].indexOf(document.activeElement as Element);
  const button = (cell: string, row: number, column: number) => {
    const onclick = () => edit((old) => old.with(row, old[row].with(column, get("brush"))));
    return make("button", {
      type: "button",
      ariaLabel: `Row ${row + 1}, column ${column + 1}: ${spoken(cell)}`,
      onclick,
    });
  };
  grid.replaceChildren(...cells.flatMap((line, row) => line.map((cell, column) => button(cell, row, column))));
  (grid.children[focused] as HTMLElement | undefined)?.focus();
  element("tray").style.setProperty("--columns", String(cells[0].length));
  element("tray").style.setProperty("--rows", String(cells.length));
}

async function refresh(): Promise<void> {
  const isEditing = get("mode") === "edit";
  for (const id of ["cells", "setting-up"]) element(id).hidden = !isEditing;
  element("playing").hidden = isEditing;
  element("tray").classList.toggle("swiped", !isEditing);
  position = await referee.ask("play", { puzzle: boardPuzzle(), moves: get("moves") });
  const { cells, picture } = position;
  showPicture(
    "board-picture",
    picture,
    cells.map((row, index) => `Row ${index + 1}: ${row.map(spoken).join(", ")}`).join(". "),
  );
  showCells(cells);
  element<HTMLInputElement>("rows").value = String(cells.length);
  element<HTMLInputElement>("columns").value = String(cells[0].length);
  showStanding(position);
}

function inTurn(change: () => Promise<void>): Promise<void> {
  changes = changes.then(() => panel.attempt(change));
  return changes;
}

function update(values: () => Record<string, string>): Promise<void> {
  stopWatching();
  return inTurn(() => {
    set(values());
    return refresh();
  });
}

function edit(change: (cells: string[][]) => string[][]): Promise<void> {
  return update(() => ({ board: typed(change(position?.cells ?? [["0"]])), moves: "", line: "" }));
}

function wholeNumber(id: string, least: number, most: number): number {
  const number = Number(element<HTMLInputElement>(id).value);
  if (!Number.isInteger(number) || number < least || number > most)
    throw complaint(id, `use a number from ${least} to ${most}`);
  return number;
}

function resized(cells: string[][]): string[][] {
  const [rows, columns] = [wholeNumber("rows", 1, 12), wholeNumber("columns", 1, 12)];
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => cells[row]?.[column] ?? "0"),
  );
}

async function step(move: string | undefined): Promise<void> {
  if (!move || !position || position.isWon || movesLeft() <= 0) return stopWatching();
  if (!position.legal.includes(move)) return panel.say(`${ARROWS[move]} moves nothing.`, "bad");
  set({ moves: get("moves") + move });
  await refresh();
}

function play(move: string): Promise<void> {
  stopWatching();
  return inTurn(() => step(move));
}

function stopWatching(): void {
  clearInterval(watching);
  watching = undefined;
  element("watch").textContent = "Watch";
}

async function toggleWatching(): Promise<void> {
  if (watching !== undefined) return stopWatching();
  element("watch").textContent = "Take over";
  watching = setInterval(() => inTurn(() => step(get("line")[get("moves").length])), BEAT);
}

async function findWin(): Promise<void> {
  await update(() => ({ mode: "play" }));
  if (!position || panel.form.querySelector(".error")) return;
  const [from, moves] = [get("board"), get("moves")];
  const limit: Record<string, string> = movesLeft() < Infinity ? { max_moves: String(Math.max(0, movesLeft())) } : {};
  const { answer } = await solve(boardPuzzle({ board: typed(position.cells), ...limit }));
  if (get("board") !== from) return;
  if (answer.moves === undefined)
    return panel.explain(answer, moves ? "From here there is no win" : "This board cannot be won");
  await update(() => ({ moves, line: moves + answer.moves }));
  const arrows = [...answer.moves].map((move) => ARROWS[move]).join(" ");
  panel.say(
    `${answer.optimal ? "The shortest win" : "The shortest win found"} takes ${counted(answer.moves.length, "move")}: ${arrows}`,
    "good",
  );
}

async function deal(): Promise<void> {
  const [rows, columns] = [wholeNumber("rows", 1, 12), wholeNumber("columns", 1, 12)];
  const [moves, walls] = [wholeNumber("deal-moves", 1, 30), wholeNumber("deal-walls", 0, rows * columns - 1)];
  const { cells, target } = await work("dealBoard", { rows, columns, walls, moves, seed: randomSeed() });
  await update(() => ({ board: typed(cells), target, max_moves: String(moves), moves: "", line: "", mode: "play" }));
}

function listenToTheTray(): void {
  const tray = element("tray");
  let start: PointerEvent | null = null;
  tray.onpointerdown = (event) => {
    start = get("mode") === "play" ? event : null;
    if (start) tray.setPointerCapture(event.pointerId);
  };
  tray.onpointerup = ({ clientX, clientY }) => {
    const [right, down] = start ? [clientX - start.clientX, clientY - start.clientY] : [0, 0];
    if (Math.hypot(right, down) >= SWIPE)
      play(Math.abs(right) > Math.abs(down) ? (right > 0 ? "R" : "L") : down > 0 ? "D" : "U");
  };
  addEventListener("keydown", (event) => {
    const isElsewhere = event.target instanceof HTMLInputElement || event.altKey || event.ctrlKey || event.metaKey;
    if (panel.form.hidden || get("mode") !== "play" || isElsewhere || !Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    play(KEYS[event.key]);
  });
}

listenToTheTray();
for (const move of Object.keys(ARROWS)) element(`move-${move}`).onclick = () => play(move);
for (const id of ["rows", "columns"]) element(id).onchange = () => edit(resized);
for (const id of ["target", "max_moves"]) element(id).onchange = () => update(() => ({ line: "" }));
element("mode").onchange = () => update((): Record<string, string> => (get("mode") === "edit" ? { moves: "" } : {}));
element("take-back").onclick = () => update(() => ({ moves: get("moves").slice(0, -1) }));
element("restart").onclick = () => update(() => ({ moves: "" }));
element("clear").onclick = () => edit((cells) => cells.map((row) => row.map(() => "0")));
panel.on("find-win", findWin);
panel.on("watch", toggleWatching);
panel.on("deal-board", deal);

export const boardView: View = { restore: () => inTurn(refresh) };
