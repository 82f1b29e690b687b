import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { satisfiable } from "./puzzles.js";
import { BOTH_WIDTHS, scenario } from "./visitor.js";

scenario("an answer never stands under another formula", async (visitor) => {
  await visitor.press("Proofs");
  await visitor.type("Formula", satisfiable(12, 40));
  await visitor.press("Solve it");
  await visitor.type("Formula", "p cnf 1 2\n1 0\n-1 0");
  await visitor.settled();
  assert.equal(await visitor.text(), "");
  assert.equal((await visitor.link()).get("solution"), null);

  await visitor.press("Solve it");
  await visitor.says("the formula has none");
  await visitor.reload();
  await visitor.says("the formula has none");
  await visitor.says("What this board proves", "FRAME aside");
  await visitor.keys("ArrowRight", "ArrowDown");
  await visitor.says("Lost: the clause C2", "FRAME #advice");
  assert.match(readFileSync(await visitor.download("Save as a page"), "utf8"), /<canvas/);
});

scenario(
  "a larger formula shows its gadgets, and is answered with its first win",
  async (visitor) => {
    await visitor.press("Proofs");
    await visitor.type("Formula", satisfiable(5, 10));
    await visitor.press("Show the puzzle");
    await visitor.says("Choose x1", "FRAME #advice");
    await visitor.look("five-variables");

    await visitor.type("Formula", satisfiable(10, 30));
    await visitor.press("Solve it");
    await visitor.says(/x10 is (true|false)/);
  },
  BOTH_WIDTHS,
);

scenario("a problem is shown as it was read", async (visitor) => {
  await visitor.press("Proofs");
  await visitor.type("Formula", "p cnf 2 2\n1 -2\n2 0");
  await visitor.says("Line 2: it does not end in 0", "#formula-notices");
  await visitor.type("Formula", "p cnf 2 1\n1 -2\n2 0");
  await visitor.says("(x1 ∨ ¬x2 ∨ x2)", "#problem-read");

  await visitor.press("Exact cover as tiles");
  await visitor.type("Elements and sets", "x y z Zoë b c\nx y z\nz Zoë b");
  await visitor.press("Solve it");
  await visitor.says("there is no exact cover");
  await visitor.says("Zoë is the tile e3", "FRAME #renamed");
  await visitor.says("z z x e1 e2 z z", "FRAME #word-list");
  await visitor.look("no-cover");
});

scenario("a move that is played while the frame still loads is kept", async (visitor) => {
  await visitor.page.addInitScript(() => {
    if (window !== top) {
      addEventListener("DOMContentLoaded", () =>
        top.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" })),
      );
    }
  });
  await visitor.reload();
  await visitor.press("Proofs", "Show the puzzle");
  await visitor.until("the link has the move", async () => (await visitor.link()).get("played") === "R");
});
