// Worksheets, as they are printed.

import assert from "node:assert/strict";
import { render } from "./command.js";
import { pageTest } from "./tab.js";

const BOARD = { board: [[2, 2, 4]], target: 8 };
const WORKSHEETS = [
  {
    kind: "a hand",
    puzzle: { instance: { tiles: "cato", words: ["cat", "to"] }, answer: "cat/..o" },
    question: "Across: 1\u00a0(3)",
  },
  {
    kind: "words to interlock",
    puzzle: { instance: { interlock: ["cat", "to"] }, answer: "cat/..o" },
    question: "3 letters: cat",
  },
  {
    kind: "a board",
    puzzle: { instance: BOARD, answer: "LL" },
    question: "Make 8 in 2 moves.",
  },
];

/**
 * @param {import("./tab.js").Tab} tab
 * @returns {Promise<number>}
 */
async function countPrintedPages(tab) {
  const pdf = await tab.page.pdf();
  return [...pdf.toString("latin1").matchAll(/\/Type \/Page\b/g)].length;
}

for (const { kind, puzzle, question } of WORKSHEETS) {
  pageTest(`the worksheet of ${kind} prints its solution on a page of its own`, async (tab) => {
    await tab.openHtml(render(puzzle, "--worksheet"));

    assert.equal(await countPrintedPages(tab), 2);
    await tab.assertSays("section", question);

    const squares = await tab.page.locator("section:first-child .square text").allTextContents();
    assert.equal(squares.join(""), "", "the puzzle's page gives its solution away");
  });
}

pageTest("a worksheet with no solution prints on one page", async (tab) => {
  await tab.openHtml(render({ instance: BOARD }, "--worksheet"));

  assert.equal(await countPrintedPages(tab), 1);
});
