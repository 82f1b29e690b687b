// The two proofs: a formula becomes a board, and an exact cover a hand.

import { download, element, showPicture } from "../dom";
import { referee } from "../engine";
import { Panel, solve, type View, work } from "../panel";
import type { PuzzleForm, Shown } from "../protocol";
import { get, set } from "../state";

const panel = new Panel("proofs-view");

export function reducedPuzzle(): PuzzleForm {
  return get("proof") === "formula" ? { formula: get("formula") } : { sets: get("sets") };
}

/** The solution of the typed problem, as it is read back from that of its puzzle. */
export function readBack({ witness }: Shown): string {
  const values = witness?.assignment?.map((literal) => `x${Math.abs(literal)} is ${literal > 0}`).join(", ");
  const cover = witness?.cover?.map((chosen) => `{${chosen.join(", ")}}`).join(" ");
  return values === undefined ? `The crossword spells an exact cover: ${cover}.` : `The winning moves say: ${values}.`;
}

function display(picture: string | undefined, shown?: Shown | null): void {
  for (const kind of ["formula", "sets"]) element(`about-${kind}`).hidden = get("proof") !== kind;
  showPicture("proof-picture", picture, shown ? "The solved puzzle" : "The puzzle that the problem becomes");
  element("playable").hidden = !shown;
  set({ solution: shown?.table?.grid ?? shown?.answer.moves ?? "" });
  panel.say(shown ? readBack(shown) : "", "good");
}

async function build(): Promise<void> {
  display(await work("draw", { puzzle: reducedPuzzle() }));
  panel.say(
    `This puzzle has a solution exactly when ${get("proof") === "formula" ? "the formula does" : "there is an exact cover"}.`,
  );
}

async function solveIt(): Promise<void> {
  await build();
  const shown = await solve(reducedPuzzle());
  if (shown.picture) display(shown.picture, shown);
  else
    panel.explain(
      shown.answer,
      `The puzzle has no solution, so ${get("proof") === "formula" ? "the formula has none" : "there is no exact cover"}`,
    );
}

async function restore(): Promise<void> {
  const answer = get("solution");
  const shown = answer ? (await referee.ask("check", { puzzle: reducedPuzzle(), answer })).shown : null;
  display(shown?.picture, shown);
}

panel.on("build", build);
panel.on("solve-proof", solveIt);
panel.on("playable", async () =>
  download("proof.html", await work("page", { puzzle: reducedPuzzle(), answer: get("solution") })),
);
panel.form.oninput = () => display(undefined);

export const proofsView: View = { restore: () => panel.attempt(restore) };
