// The two proofs: a formula becomes a board, and an exact cover a hand.

import type { Finding, PuzzleForm } from "../../library/protocol";
import { choice, linkedAs, type StateOf, text } from "../../state/fields";
import { Tab } from "../../state/tab";
import { type Conclusion, type Job, job } from "../../state/work";

const FIELDS = {
  proof: choice("formula", "sets"),
  formula: text("p cnf 2 2\n1 -2 0\n2 0"),
  sets: text("a b c d e f\na b c\nc d e\nd e f"),
  solution: text(),
  /** The moves that the board shows. */
  played: text(),

  asked: linkedAs("proofs_asked", choice("", "show", "solve")),
};

export type ProofState = StateOf<typeof FIELDS>;

export const proofTab: Tab<ProofState> = new Tab(FIELDS, jobOf);

/** What goes when the problem changes. */
export const NO_PUZZLE = { solution: "", played: "", asked: "" } as const;

export function reducedPuzzle(state: ProofState, fields: Record<string, string> = {}): PuzzleForm {
  return state.proof === "formula" ? { fields, formula: state.formula } : { fields, sets: state.sets };
}

function jobOf(state: ProofState): Job<ProofState> | null {
  // Any solution will do, so no time goes on showing that none is shorter.
  const options = { patience: 0, conclude: solved };
  return state.asked === "solve" ? job("solve", { puzzle: reducedPuzzle(state), seed: 0 }, options) : null;
}

function solved(found: Finding): Conclusion<ProofState> | undefined {
  if (found.verdict !== "yes") {
    return undefined;
  }
  return {
    patch: { solution: found.solution, played: "", asked: "" },
    remark: found.searchHelped ? "A direct search helped the SAT solver to find it." : "The SAT solver found it.",
  };
}
