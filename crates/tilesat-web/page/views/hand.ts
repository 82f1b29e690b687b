// Bananagrams: a hand, the grid on the table, and the peels and dumps that change it.

import { counted, element, make, randomSeed, sentence, showPicture } from "../dom";
import { referee } from "../engine";
import { complaint, Panel, solve, type View, work } from "../panel";
import type { PuzzleForm, Shown } from "../protocol";
import { filled, get, set } from "../state";
import { chooseList, recallList } from "../word-list";

/** Seconds for which fewer moved or dumped tiles are sought, and how often another grid is. */
const PATIENCE = 2;
const TRIES = 8;

const panel = new Panel("hand-view", { peel: "change", dump: "change", previous: "own", answer: "own" });
/** The fields of the last question whose answer was no. */
let refused: Record<string, string> = {};

function puzzle(fields: Record<string, string>, words = get("words")): PuzzleForm {
  const rules = filled("box", "min_word_length", "require", "forbid", "allow", "distinct_words");
  return {
    fields: { ...rules, vocabulary: words === "familiar" ? words : "all", ...fields },
    ownWords: words === "own",
  };
}

function tiles(): Record<string, string> {
  if (!get("tiles").trim()) throw complaint("tiles", "type your letters, or deal a hand");
  return filled("tiles");
}

export function handPuzzle(): PuzzleForm {
  return puzzle(tiles());
}

/** The earlier tables are kept with this entry of the browser's history, which survives a reload. */
function earlier(): { tiles: string; grid: string }[] {
  return history.state?.earlier ?? [];
}

function display(shown: Shown | null): void {
  const { grid = "", words = [] } = shown?.table ?? {};
  const rows = grid.split("/").map((row, index) => `Row ${index + 1}: ${[...row.replaceAll(".", "_")].join(" ")}`);
  showPicture("hand-picture", shown?.picture, `The crossword. ${rows.join(". ")}`);
  const chip = ({ word, isUnfamiliar }: (typeof words)[number]) => {
    const className = shown?.answer.new_words?.includes(word) ? "new" : "";
    return make("li", { className, dir: "auto" }, word + (isUnfamiliar ? " (unfamiliar)" : ""));
  };
  element("words").replaceChildren(...words.map(chip));
  element("on-table").hidden = !shown?.table;
  element("offers").hidden = true;
  element<HTMLButtonElement>("undo").disabled = earlier().length === 0;
}

function lay(shown: Shown, news: string, mood: "good" | "plain" = "good"): void {
  if (!shown.table) return;
  if (get("grid")) history.replaceState({ earlier: [...earlier(), { tiles: get("laid"), grid: get("grid") }] }, "");
  set({ tiles: shown.table.tiles, laid: shown.table.tiles, grid: shown.table.grid, change: "" });
  display(shown);
  panel.say(news, mood);
}

function deny({ answer }: Shown, fields: Record<string, string>): void {
  panel.explain(answer, "These tiles make no crossword");
  refused = fields;
  element("offers").hidden = false;
  element("all-words").hidden = get("words") !== "familiar";
}

async function arrange(fields: Record<string, string>): Promise<void> {
  const shown = await solve(puzzle(fields), 0, fields.previous || fields.minimize ? PATIENCE : undefined);
  const { dumped, moved, new_words: newWords, optimal } = shown.answer;
  const fewest = optimal ? "the fewest possible" : "the fewest found";
  if (!shown.table) deny(shown, fields);
  else if (dumped) lay(shown, `Dump ${dumped.join(" ") || "nothing"}: ${counted(dumped.length, "tile")}, ${fewest}.`);
  else if (moved)
    lay(shown, `${counted(moved.length, "tile")} moved, ${fewest}. New words: ${newWords?.join(", ") || "none"}.`);
  else lay(shown, `Every tile is used, in ${counted(shown.table.words.length, "word")}.`);
}

function change(how: "peel" | "dump"): Record<string, string> {
  if (!get("change").trim()) throw complaint("change", `type the tiles to ${how === "peel" ? "add" : "take away"}`);
  return { previous: get("grid"), [how]: get("change") };
}

async function hint(fields: Record<string, string>): Promise<void> {
  const shown = await work("hint", { puzzle: puzzle(fields) });
  if (shown.answer.verdict !== "yes") return deny(shown, fields);
  if (!shown.answer.hint) return panel.say("No word is left to lay.");
  panel.say(fields.previous ? `Hint: ${shown.hint}.` : `Try “${shown.answer.hint.word}”.`);
}

async function another(): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    const fields = { tiles: get("laid") };
    const shown = await solve(puzzle(fields), randomSeed());
    if (!shown.table) return deny(shown, fields);
    if (shown.table.grid !== get("grid")) return lay(shown, "Another grid of the same tiles.");
  }
  panel.say("No other grid turned up.");
}

/** Any word of the list may be on the table, whatever the solver is to keep to. */
function check(grid: string) {
  const words = get("words") === "own" ? "own" : "all";
  return referee.ask("check", { puzzle: puzzle({ previous: grid, minimize: "none" }, words), answer: grid });
}

async function checkOwn(): Promise<void> {
  element("faults").replaceChildren();
  if (!get("own").trim()) throw complaint("own", "type your grid, one row a line");
  const { faults, shown } = await check(get("own"));
  element("faults").replaceChildren(...faults.map((fault) => make("li", {}, sentence(fault))));
  if (shown) lay(shown, "Your grid obeys every rule, and is now on the table.");
  else panel.say(`Your grid has ${counted(faults.length, "fault")}.`, "bad");
}

async function showTable(): Promise<void> {
  const words = get("words") === "own" ? "own" : "all";
  const fields = { previous: get("grid"), minimize: "none" };
  // The rules may have changed since it was laid, so it is judged by its words alone.
  const plain = { fields: { ...fields, ...filled("allow") }, ownWords: words === "own" };
  const checked = get("grid") ? await referee.ask("check", { puzzle: plain, answer: get("grid") }) : null;
  display(checked?.shown ?? null);
  panel.say(checked?.faults.length ? `The grid of this link is not valid here: ${checked.faults[0]}.` : "", "bad");
}

async function undo(): Promise<void> {
  const last = earlier().at(-1);
  if (!last) return;
  history.replaceState({ earlier: earlier().slice(0, -1) }, "");
  set({ ...last, laid: last.tiles });
  await showTable();
  panel.say("Undone.");
}

panel.on("solve-hand", () => arrange(tiles()));
panel.on("first-hint", () => hint(tiles()));
panel.on("deal-hand", async () => {
  set({ tiles: await work("dealHand", { seed: randomSeed() }) });
  panel.say("Dealt. Try it yourself, take a hint, or solve it.");
});
panel.on("peel", () => arrange(change("peel")));
panel.on("dump", () => arrange(change("dump")));
panel.on("peel-hint", () => hint(change("peel")));
panel.on("another", another);
panel.on("undo", undo);
panel.on("check", checkOwn);
panel.on("fewest-dumped", () => arrange({ ...refused, minimize: "dumped" }));
panel.on("all-words", () => {
  set({ words: "all" });
  return arrange(refused);
});
element("change").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  element("peel").click();
};
element("list").onchange = () =>
  panel.attempt(async () => {
    const [file] = element<HTMLInputElement>("list").files ?? [];
    if (!file) return;
    await chooseList(file);
    set({ words: "own" });
  });

export const handView: View = { restore: () => panel.attempt(() => recallList().then(showTable)) };
