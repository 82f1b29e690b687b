// The puzzle of another tab, as it is compiled, and the words that say what was compiled.

import type { PuzzleForm } from "../../library/protocol";
import { counted, filled, wholeNumber } from "../../wording";
import { boardTab, positionOf } from "../board/state";
import { crosswordPuzzle, crosswordTab, judgeCrossword } from "../crosswords/state";
import { proofTab, reducedPuzzle } from "../proofs/state";
import { RULE_NAMES } from "../tiles/rules";
import { handPuzzle, houseRules, ownList, tilesTab } from "../tiles/state";

/** A formula needs a limit, and a board need not have one. */
export const USUAL_BOUND = "8";

export type Subject = {
  /** None if its tab has no puzzle yet. */
  puzzle?: PuzzleForm;
  /** The name of that tab. */
  home: string;
  description: string;
  /** What it means if the formula has no model. */
  denial: string;
  /** An example of a rule of one's own. */
  sampleRule: string;
};

type Rules = Record<string, string>;

export function handSubject(rules: Rules): Subject {
  const { state } = tilesTab;
  const list = {
    familiar: "the everyday words of the built-in list",
    all: "all words of the built-in list",
    own: `the word list ${ownList(state)?.file.name ?? state.list_name}`,
  }[state.words];
  const inForce = Object.entries(houseRules(state)).map(([rule, value]) => {
    return value === "true" ? ` ${RULE_NAMES[rule]}.` : ` ${RULE_NAMES[rule]}: ${value}.`;
  });

  return {
    puzzle: state.tiles.trim() ? handPuzzle(state, rules) : undefined,
    home: "Tiles",
    description: `The hand ${state.tiles.trim()}, with ${list}.${inForce.join("")}`,
    denial: `these tiles make no crossword of ${list}`,
    sampleRule: "at_most(1,word(??))",
  };
}

export function boardSubject(rules: Rules, bound: string): Subject {
  const { board, game, goal, target, max_moves } = boardTab.state;
  const tile = (game === "real" && goal.trim()) || target.trim();
  const limit = bound.trim() || max_moves.trim() || USUAL_BOUND;
  const within = `within ${counted(wholeNumber(limit) ?? 0, "move")}`;
  const start = positionOf({ board, moves: "" }).value?.cells.map((row) => row.join(" "));

  return {
    puzzle: start && tile ? { fields: { board, target: tile, max_moves: limit, ...rules } } : undefined,
    home: "2048",
    description: `The board ${start?.join(" / ")}, to make ${tile} ${within}, with no new tiles.`,
    denial: `there is no win ${within}`,
    sampleRule: "-move(*,L)",
  };
}

export function crosswordSubject(rules: Rules): Subject {
  const { state } = crosswordTab;
  const words = counted(judgeCrossword(state).value?.words.length ?? 0, "word");
  const box = state.paper.trim() ? `, in a ${state.paper.trim()} box` : "";

  return {
    puzzle: state.interlock.trim() ? crosswordPuzzle(state, { minimize: "", ...rules }) : undefined,
    home: "Crosswords",
    description: `The crossword of ${words}, with none left out${box}.`,
    denial: "these words cannot all interlock",
    sampleRule: "tile(0,0,a)",
  };
}

export function proofSubject(rules: Rules): Subject {
  const { state } = proofTab;
  const common = { puzzle: reducedPuzzle(state, filled(rules)), home: "Proofs" };

  if (state.proof === "formula") {
    const description =
      "The board of the formula in the tab Proofs, to make 2048 within 2 moves a variable and 3 more.";
    return { ...common, description, denial: "the board cannot be won", sampleRule: "move(1,R)" };
  }
  const description = "The hand of the sets in the tab Proofs, with a word for each set and each element.";
  return { ...common, description, denial: "the tiles make no crossword", sampleRule: "-word(yyy)" };
}
