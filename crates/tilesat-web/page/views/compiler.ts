// The compiler: the formula of the puzzle in any other tab, and a solver's output decoded.

import { download, element, make, showPicture } from "../dom";
import { complaint, Panel, type View, work } from "../panel";
import type { FormulaForm, GroupSize, PuzzleForm } from "../protocol";
import { get } from "../state";
import { boardPuzzle } from "./board";
import { handPuzzle } from "./hand";
import { namesPuzzle } from "./names";
import { readBack, reducedPuzzle } from "./proofs";

const panel = new Panel("compiler-view", { max_moves: "bound" });

const PUZZLES: Record<string, () => PuzzleForm> = {
  hand: handPuzzle,
  board: () => boardPuzzle({ max_moves: get("bound").trim() || get("max_moves").trim() || "8" }),
  names: namesPuzzle,
  proof: reducedPuzzle,
};

function request(): FormulaForm {
  try {
    return { puzzle: PUZZLES[get("of")](), complete: get("complete") !== "", faithful: get("faithful") !== "" };
  } catch {
    throw new Error("first give that puzzle in its own tab");
  }
}

function row({ name, variables, clauses }: GroupSize): HTMLElement {
  const numbers = [variables, clauses].map((count) => make("td", {}, count.toLocaleString("en")));
  return make("tr", {}, make("th", { scope: "row" }, name), ...numbers);
}

async function measure(): Promise<void> {
  element("groups").hidden = true;
  const { encoding, isComplete, groups } = await work("size", request());
  const sum = (count: "variables" | "clauses") => groups.reduce((total, group) => total + group[count], 0);
  const table = element<HTMLTableElement>("groups");
  table.tBodies[0].replaceChildren(...groups.map(row));
  table.tFoot?.replaceChildren(row({ name: "in all", variables: sum("variables"), clauses: sum("clauses") }));
  table.hidden = false;
  const meaning = isComplete ? "complete, so UNSAT means no" : "narrowed, so UNSAT leaves the puzzle open";
  panel.say(`The encoding ${encoding} is ${meaning}.`);
}

async function decode(): Promise<void> {
  showPicture("decoded", undefined);
  const output = element<HTMLTextAreaElement>("output").value;
  if (!output.trim()) throw complaint("output", "paste what the solver printed");
  const shown = await work("decode", { compile: request(), output }).catch((error: Error) => {
    throw /^\w+:|^first give/.test(error.message) || !error.message ? error : complaint("output", error.message);
  });
  const solution = shown.table?.words.map(({ word }) => word).join(", ") ?? shown.answer.moves;
  showPicture("decoded", shown.picture, `The decoded answer: ${solution}`);
  if (shown.answer.verdict !== "yes") panel.explain(shown.answer, "On the solver's word there is no solution");
  else
    panel.say(
      `The model is a solution, and passes the verifier. ${shown.witness ? readBack(shown) : solution}`,
      "good",
    );
}

panel.on("measure", measure);
panel.on("download", async () => download("puzzle.cnf", await work("dimacs", request())));
panel.on("decode", decode);

export const compilerView: View = { restore: async () => {} };
