// Puzzle making: interlock a list of names, and print the sheet.

import { element, randomSeed, showPicture } from "../dom";
import { referee } from "../engine";
import { complaint, Panel, solve, type View } from "../panel";
import type { PuzzleForm, Shown } from "../protocol";
import { get, set } from "../state";

/** Seconds spent on making the grid smaller. */
const TIGHTENING = 1.5;

const panel = new Panel("names-view", { box: "paper" });

export function namesPuzzle(): PuzzleForm {
  if (!get("interlock").trim()) throw complaint("interlock", "type or paste the names, one a line");
  return { fields: { interlock: get("interlock"), ...(get("paper").trim() ? { box: get("paper") } : {}) } };
}

function display(shown: Shown | null): void {
  const words = shown?.table?.words.map(({ word }) => word).join(", ");
  showPicture("names-picture", shown?.picture, `The crossword of ${words}`);
  element("print").hidden = !shown?.table;
  set({ crossword: shown?.table?.grid ?? "" });
  const tiles = [...new Intl.Segmenter().segment(shown?.table?.tiles ?? "")].map(({ segment }) => segment);
  const counts = [...new Set(tiles)].map((tile) => `${tiles.filter((other) => other === tile).length}\u00a0${tile}`);
  panel.say(tiles.length > 0 ? `${tiles.length} tiles to buy: ${counts.join(", ")}.` : "", "good");
}

async function interlock(): Promise<void> {
  const shown = await solve({ fields: { ...namesPuzzle().fields, minimize: "area" } }, randomSeed(), TIGHTENING);
  display(shown);
  if (!shown.table) panel.explain(shown.answer, "These names cannot all interlock");
}

async function print(): Promise<void> {
  const frame = element<HTMLIFrameElement>("sheet");
  frame.onload = () => frame.contentWindow?.print();
  frame.srcdoc = await referee.ask("worksheet", { puzzle: namesPuzzle(), answer: get("crossword") });
}

async function restore(): Promise<void> {
  const answer = get("crossword");
  display(answer ? (await referee.ask("check", { puzzle: namesPuzzle(), answer })).shown : null);
}

panel.on("interlock-names", interlock);
panel.on("print", print);
panel.form.oninput = () => display(null);

export const namesView: View = { restore: () => panel.attempt(restore) };
