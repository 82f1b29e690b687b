// Words to interlock, with their clues, and their grid.

import type { Reply } from "../../library/calls";
import type { Crossword, Finding, PuzzleForm } from "../../library/protocol";
import { referee } from "../../library/referee";
import { LAYOUTS } from "../../parts/layout-choice";
import { choice, count, flag, linkedAs, type StateOf, text } from "../../state/fields";
import { Tab } from "../../state/tab";
import { type Conclusion, type Job, job } from "../../state/work";
import { filled, whetherFewest } from "../../wording";

/** Seconds for which fewer words are sought to leave out. */
const PATIENCE = 3;

const FIELDS = {
  interlock: text(),
  layout: choice(...LAYOUTS),
  column: text(),
  plain_letters: flag(),
  /** The box. */
  paper: text(),
  leave_out: flag(),
  title: text(),
  hide_solution: flag(),
  /** The grid. */
  crossword: text(),

  asked: linkedAs("names_asked", choice("", "solve")),
  seed: linkedAs("names_seed", count()),
};

export type CrosswordState = StateOf<typeof FIELDS>;

export const crosswordTab: Tab<CrosswordState> = new Tab(FIELDS, jobOf);

export function crosswordPuzzle(state: CrosswordState, fields: Record<string, string> = {}): PuzzleForm {
  const options = filled({
    dictionary_layout: state.layout,
    dictionary_column: state.column,
    ignore_accents: state.plain_letters ? "true" : "",
    box: state.paper,
    minimize: state.leave_out ? "dumped" : "",
    ...fields,
  });
  return { fields: { interlock: state.interlock, ...options } };
}

export function judgeCrossword(state: CrosswordState): Reply<Crossword> {
  return state.interlock.trim() ? referee("crossword", { puzzle: crosswordPuzzle(state), grid: state.crossword }) : {};
}

/** The patch, which also drops the grid unless that still has the same words, as it does after a clue is mended. */
export function keepingGrid(patch: Partial<CrosswordState>): Partial<CrosswordState> {
  const { state } = crosswordTab;
  const before = judgeCrossword(state).value;
  const after = judgeCrossword({ ...state, ...patch }).value;

  const fits = after?.tiles.length && after.leftOut.join() === before?.leftOut.join();
  return { ...patch, crossword: fits ? state.crossword : "" };
}

function jobOf(state: CrosswordState): Job<CrosswordState> | null {
  if (!state.asked) {
    return null;
  }
  const request = { puzzle: crosswordPuzzle(state), seed: state.seed };
  return job("solve", request, { patience: PATIENCE, conclude: (found) => interlocked(found, state) });
}

function interlocked(found: Finding, state: CrosswordState): Conclusion<CrosswordState> | undefined {
  if (found.verdict !== "yes") {
    return undefined;
  }

  const patch = { crossword: found.solution, asked: "", seed: 0 } as const;
  if (!judgeCrossword({ ...state, ...patch }).value?.leftOut.length) {
    return { patch };
  }
  return { patch, remark: whetherFewest(found.isOptimal) };
}
