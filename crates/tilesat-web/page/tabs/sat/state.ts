// The formula of the puzzle in another tab, and a solver's output on it.
//
// An UNSAT does not say which formula it is about. So an output is tied to the digest of the formula
// that was last downloaded, and is decoded only while that is the formula on the screen.

import { download } from "../../download";
import type { Compiled, FormulaForm } from "../../library/protocol";
import { referee } from "../../library/referee";
import { choice, flag, linkedAs, type StateOf, text } from "../../state/fields";
import { front } from "../../state/navigation";
import { Tab } from "../../state/tab";
import { type Conclusion, type Job, job } from "../../state/work";
import { filled } from "../../wording";
import { boardSubject, crosswordSubject, handSubject, proofSubject, type Subject } from "./subject";

const FIELDS = {
  of: choice("board", "hand", "names", "proof"),
  bound: text(),
  complete: flag(),
  faithful: flag(),
  clauses: text(),

  /** The digest of the formula that was last downloaded. */
  downloaded: text(),
  output: text(),
  /** The digest of the formula that `output` and `model` belong to. */
  output_for: text(),
  /** The decoded grid or moves, which a link can hold where it cannot hold the output. */
  model: text(),

  // A link must not start a download, so that reads as the default.
  asked: linkedAs("compiler_asked", choice<"" | "size" | "decode" | "download">("", "size", "decode")),
};

export type SatState = StateOf<typeof FIELDS>;

export const satTab: Tab<SatState> = new Tab(FIELDS, jobOf);

export function subjectOf(state: SatState): Subject {
  const rules = filled({ clauses: state.clauses });
  const subjects = { hand: handSubject, board: boardSubject, names: crosswordSubject, proof: proofSubject };
  return subjects[state.of](rules, state.bound);
}

function formulaOf(state: SatState): FormulaForm | undefined {
  const { puzzle } = subjectOf(state);
  return puzzle && { puzzle, complete: state.complete, faithful: state.faithful };
}

export function digestOf(state: SatState): string {
  return referee("digest", { text: JSON.stringify(formulaOf(state) ?? null) }).value ?? "";
}

export function isOutputCurrent(state: SatState): boolean {
  return state.output_for === digestOf(state);
}

function jobOf(state: SatState): Job<SatState> | null {
  // Behind another tab it would compile again at every key press there.
  const formula = state.asked && front.tab === "compiler" ? formulaOf(state) : undefined;
  if (!formula) {
    return null;
  }

  if (state.asked === "download") {
    return job("dimacs", { formula }, { conclude: (dimacs) => saved(dimacs, state) });
  }
  const output = state.asked === "decode" && isOutputCurrent(state) ? state.output.trim() : "";
  return job("compile", { formula, output }, { conclude: decoded });
}

function saved(dimacs: string, state: SatState): Conclusion<SatState> {
  download("puzzle.cnf", dimacs);
  return { patch: { downloaded: digestOf(state), asked: "size" } };
}

function decoded({ decoded }: Compiled): Conclusion<SatState> | undefined {
  return decoded?.verdict === "yes" ? { patch: { model: decoded.solution } } : undefined;
}
