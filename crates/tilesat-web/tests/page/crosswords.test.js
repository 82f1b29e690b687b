import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { FORTY_WORDS, linkOf } from "./puzzles.js";
import { BOTH_WIDTHS, scenario } from "./visitor.js";

async function interlock(visitor, words) {
  await visitor.type("Names or words", words);
  await visitor.press("Interlock");
  await visitor.settled();
  await visitor.assertPlainWords();
}

function countPages(pdf) {
  return pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
}

scenario(
  "forty words are in view and legible, print on a page, and are saved as ipuz",
  async (visitor) => {
    await visitor.press("Crosswords");
    await visitor.type("Title", "Week 3");
    await interlock(visitor, FORTY_WORDS.map((word) => `${word}: a clue of ${word.length} letters`).join("\n"));
    await visitor.says("40 words in the grid");
    await visitor.page.locator(".letter-grid").scrollIntoViewIfNeeded();
    await visitor.look("forty");
    const letterSize = await visitor.page.$eval(
      ".tile text",
      (text) => text.getScreenCTM().a * text.getAttribute("font-size"),
    );
    assert.ok(letterSize >= 11, `letters of ${letterSize} px`);

    const ipuz = JSON.parse(readFileSync(await visitor.download("Save as ipuz"), "utf8"));
    assert.equal(ipuz.title, "Week 3");
    assert.equal(Object.values(ipuz.clues).flat().length, 40);

    const path = process.env.SHOTS && `${process.env.SHOTS}/sheet.pdf`;
    assert.equal(countPages(await visitor.page.pdf({ format: "A4", path })), 2);
    await visitor.tick("Print without");
    assert.equal(countPages(await visitor.page.pdf({ format: "Letter" })), 1);
  },
  BOTH_WIDTHS,
);

scenario("a grid goes with a new name, but outlives a new clue", async (visitor) => {
  await visitor.press("Crosswords");
  await interlock(visitor, "Emma: my big sister\nEmma: my little cousin");
  await visitor.type("Names or words", "Emma: my big sister\nEmma: my tall cousin");
  await visitor.says("2 words in the grid");

  await visitor.type("Names or words", "Emma\nEmma\nMia");
  assert.deepEqual(await visitor.tiles(), []);
  assert.equal((await visitor.link()).get("crossword"), null);
});

scenario("what is no letter gets a note, and its grid survives a reload", async (visitor) => {
  await visitor.press("Crosswords");
  await interlock(visitor, "Oma ❤️\n#Sam\nJosé\nMum/Dad");
  await visitor.says(/#Sam.*nobody sells/, "#interlock-notices");
  await visitor.look("odd-names");
  await visitor.reload();
  await visitor.says(/: 1.\/, .*1.É, 1.❤️\.$/u, "#to-buy");

  await visitor.tick("Plain letters");
  await visitor.press("Interlock");
  await visitor.says(/1.E,/, "#to-buy");
});

scenario("a heading that is a word, and a box that is too small, both have a way on", async (visitor) => {
  await visitor.visit(linkOf({ tab: "names", interlock: "word\nwork\nworld", paper: "3x3" }));
  await visitor.says('"word"', "#interlock-notices");
  await visitor.press("A word or phrase a line", "Interlock");
  await visitor.says("Without this box", "#paper-notices");
  await visitor.press("Drop the box");
  await visitor.says("3 words in the grid");
});
