// Worksheets, as they are printed.

import assert from "node:assert/strict";
import { render, solved } from "./command.js";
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
 * @param {string} [format] Of the paper.
 * @returns {Promise<number>}
 */
async function countPrintedPages(tab, format = "Letter") {
  const pdf = await tab.page.pdf({ format });
  return [...pdf.toString("latin1").matchAll(/\/Type \/Page\b/g)].length;
}

for (const { kind, puzzle, question } of WORKSHEETS) {
  pageTest(`the worksheet of ${kind} prints its solution on a page of its own`, async (tab) => {
    await tab.openHtml(render(puzzle, "--worksheet"));

    assert.equal(await countPrintedPages(tab), 2);
    await tab.assertSays("section", question);

    const letters = "section:first-child :is(.square text, .squares b)";
    const squares = await tab.page.locator(letters).allTextContents();
    assert.equal(squares.join(""), "", "the puzzle's page gives its solution away");
  });
}

const FORTY_WORDS = `
  evaporation condensation precipitation atmosphere temperature thermometer hurricane tornado
  lightning thunder rainbow climate forecast humidity pressure glacier volcano earthquake
  erosion sediment mineral fossil continent equator latitude longitude compass desert
  island river ocean valley mountain plateau canyon delta tundra forest February Antarctica`;

for (const format of ["A4", "Letter"]) {
  pageTest(`forty clues fit one ${format} page, with nothing under 9 pt`, async (tab) => {
    const words = FORTY_WORDS.trim().split(/\s+/);
    const interlock = words.map((word) => ({ word, clue: "A clue of about the usual length" }));
    await tab.openHtml(render(solved({ interlock, title: "The earth" }), "--worksheet"));
    assert.equal(await countPrintedPages(tab, format), 2);

    const sizes = await tab.page.evaluate(() => {
      const texts = [...document.querySelectorAll("h1, h2, p, b, small")];
      return texts.map((text) => parseFloat(getComputedStyle(text).fontSize));
    });
    const ninePoints = 12;
    assert.ok(Math.min(...sizes) >= ninePoints - 0.01, `${Math.min(...sizes)} px`);
  });
}

pageTest("a worksheet with no solution prints on one page", async (tab) => {
  await tab.openHtml(render({ instance: BOARD }, "--worksheet"));

  assert.equal(await countPrintedPages(tab), 1);
});
