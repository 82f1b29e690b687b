// Bananagrams: a hand, the grid on the table, and the rules. The rack is what is left of the hand.

import { message, type Reply } from "../../library/calls";
import type { Finding, PuzzleForm, Table } from "../../library/protocol";
import { referee } from "../../library/referee";
import { type HeldList, heldLists, latestList } from "../../library/word-lists";
import { choice, count, flag, linkedAs, type StateOf, text } from "../../state/fields";
import { Tab } from "../../state/tab";
import { type Conclusion, type Job, job } from "../../state/work";
import { filled, randomSeed, whetherFewest } from "../../wording";

/** Seconds for which a grid is improved. */
const PATIENCE = 2;

const FIELDS = {
  /** The whole hand, laid or not. */
  tiles: text(),
  grid: text(),
  /** The grid before the last change, by which tiles are marked. */
  before: text(),
  /** Typed, and not yet acted on: tiles to take, tiles to give back, and a grid to check. */
  change: text(),
  given: text(),
  own: text(),

  words: choice("familiar", "all", "own"),
  /** Links of version 1 name no list, and take the one that the browser holds. */
  list: text(),
  list_name: text(),
  box: text(),
  min_word_length: text(),
  require: text(),
  forbid: text(),
  allow: text(),
  distinct_words: flag(),

  asked: linkedAs("hand_asked", choice("", "solve", "another", "hint", "fewest", "deal")),
  seed: linkedAs("hand_seed", count()),
};

export type TilesState = StateOf<typeof FIELDS>;

export const tilesTab: Tab<TilesState> = new Tab(FIELDS, jobOf);

export function ownList(state: TilesState): HeldList | undefined {
  return state.list ? heldLists.get(state.list) : latestList();
}

export function houseRules(state: TilesState): Record<string, string> {
  const { box, min_word_length, require, forbid, allow } = state;
  return filled({ box, min_word_length, require, forbid, allow, distinct_words: state.distinct_words ? "true" : "" });
}

/** The hand under its rules. */
export function handPuzzle(state: TilesState, fields: Record<string, string> = {}): PuzzleForm {
  const vocabulary = state.words === "familiar" ? "familiar" : "all";
  return {
    fields: { tiles: state.tiles, vocabulary, ...houseRules(state), ...fields },
    list: state.words === "own" ? (ownList(state)?.id ?? "") : undefined,
  };
}

/** Any word of the list may be on the table, whatever the solver is to keep to. */
export function judgeTable(state: TilesState, grid = state.grid): Reply<Table> {
  return referee("table", { puzzle: handPuzzle(state, { vocabulary: "all" }), grid, before: state.before });
}

/** The hand with no rules, for what must work while one of them is mistyped. */
export function barePuzzle(state: TilesState): PuzzleForm {
  return { fields: { tiles: state.tiles } };
}

/** The fields that make the solver go on from the table. It starts afresh if that is done, or of another hand. */
function fromTable(state: TilesState): Record<string, string> {
  const table = judgeTable(state).value;
  if (!table?.grid || !table.isFromHand || table.isSolved) {
    return {};
  }

  const accepted = table.words.filter(({ isUnfamiliar }) => isUnfamiliar).map(({ word }) => word);
  const allow = state.words === "familiar" ? [state.allow, ...accepted].filter(Boolean).join(",") : "";
  return filled({ previous: table.grid, allow });
}

function jobOf(state: TilesState): Job<TilesState> | null {
  const { asked, seed } = state;
  const solve = (fields: Record<string, string>, otherThan?: string): Job<TilesState> =>
    job(
      "solve",
      { puzzle: handPuzzle(state, fields), seed, otherThan },
      { patience: PATIENCE, conclude: (found) => laid(found, state) },
    );

  switch (asked) {
    case "":
      return null;
    case "solve":
      return solve(fromTable(state));
    case "another":
      return solve({}, state.grid);
    case "fewest":
      return solve({ ...fromTable(state), minimize: "dumped" });
    case "hint":
      return job("solve", { puzzle: handPuzzle(state, fromTable(state)), seed, isHint: true }, { patience: PATIENCE });
    case "deal":
      return job("dealHand", { seed }, { conclude: dealt });
  }
}

function dealt(tiles: string): Conclusion<TilesState> {
  return {
    patch: { tiles, grid: "", before: "", asked: "", seed: 0 },
    remark: "Dealt. Try it yourself, take a hint, or solve it.",
  };
}

function laid(found: Finding, state: TilesState): Conclusion<TilesState> | undefined {
  if (found.verdict !== "yes") {
    return undefined;
  }

  const patch: Partial<TilesState> = { grid: found.solution, before: found.before, asked: "", seed: 0 };
  if (found.dumped) {
    const fewest = found.isOptimal ? "the fewest possible" : "the fewest that were found";
    return { patch: { ...patch, given: found.dumped }, remark: `The tiles to dump are ${found.dumped}: ${fewest}.` };
  }
  if (state.asked === "another") {
    return { patch, remark: found.solution === state.grid ? "No other grid turned up." : "This is another grid." };
  }
  if (state.asked === "solve" && found.before) {
    return { patch, remark: whetherFewest(found.isOptimal) };
  }
  return { patch };
}

export function ask(asked: "solve" | "hint" | "fewest" | "another"): void {
  if (tilesTab.state.tiles.trim()) {
    tilesTab.press({ asked, seed: asked === "another" ? randomSeed() : 0 });
  } else {
    tilesTab.complain(message("Type your letters, or deal a hand.", "tiles"));
  }
}

/** Takes the typed tiles into the rack, gives others back, and then asks a question, or none. */
function trade(given: string, asked: TilesState["asked"]): void {
  const { state } = tilesTab;
  const { value, error } = referee("trade", {
    puzzle: barePuzzle(state),
    grid: state.grid,
    given,
    taken: state.change,
  });
  if (value) {
    tilesTab.press({ ...value, before: "", change: "", given: given ? "" : state.given, asked, seed: 0 });
  } else if (error) {
    tilesTab.complain(error);
  }
}

export function peel(asked: "solve" | "hint"): void {
  if (tilesTab.state.change.trim()) {
    trade("", asked);
  } else {
    tilesTab.complain(message("Type the tiles that you drew.", "taken"));
  }
}

export function dump(): void {
  if (tilesTab.state.given.trim()) {
    trade(tilesTab.state.given, "");
  } else {
    tilesTab.complain(message("Type the tile to give back, and beside it those that you drew.", "given"));
  }
}

/** Puts the typed grid on the table, where it is judged as any other. With no hand, its tiles are the hand. */
export function checkOwnGrid(): void {
  const { state } = tilesTab;
  const { value, error } = referee("table", { puzzle: barePuzzle(state), grid: state.own, before: "" });

  if (!value) {
    tilesTab.complain(error ?? message("This grid cannot be read.", "own"));
  } else if (value.grid) {
    tilesTab.press({ grid: value.grid, before: "", tiles: state.tiles.trim() ? state.tiles : value.laid, asked: "" });
  } else {
    const rest = value.rack.length > 0 ? ", so all your tiles are left over" : "";
    tilesTab.complain(message(`This grid has no tile${rest}. Type it a row a line.`, "own"));
  }
}
