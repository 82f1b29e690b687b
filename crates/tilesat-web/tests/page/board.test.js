import assert from "node:assert/strict";
import { linkOf } from "./puzzles.js";
import { BOTH_WIDTHS, scenario } from "./visitor.js";

scenario(
  "a board is set up, solved, watched, left and won",
  async (visitor) => {
    await visitor.press("2048");
    await visitor.look("board");
    await visitor.press("Set up", "Clear the board");
    await visitor.press("Wall", "Row 1, column 2: empty", "2", "Row 1, column 1: empty", "Row 1, column 3: empty");
    await visitor.page.click('[name="brush"][value="2048"]');
    await visitor.press("Row 4, column 4: empty");
    assert.match(await visitor.board(), /2048$/);
    await visitor.look("setting-up");
    await visitor.press("Undo", "Play");

    await visitor.type("Tile to make", "3");
    await visitor.press("Find the shortest win");
    await visitor.says(/^2 moves to win: ↓ .\. No win is shorter/);
    const pad = await visitor.page.locator(".pad").boundingBox();
    await visitor.press("Right");
    assert.deepEqual(await visitor.page.locator(".pad").boundingBox(), pad);

    await visitor.press("Back to the win", "Watch");
    await visitor.says("1 move to win");
    await visitor.press("Take over");
    await visitor.reload();
    await visitor.keys("ArrowDown");
    await visitor.says("↓ moves nothing");

    const { x, y, width } = await visitor.page.locator("#tray").boundingBox();
    await visitor.page.mouse.move(x + 20, y + 20);
    await visitor.page.mouse.down();
    await visitor.page.mouse.move(x + width - 20, y + 30);
    await visitor.page.mouse.up();
    await visitor.says("Made 4 in 2 moves");
  },
  BOTH_WIDTHS,
);

scenario("moves outlive Set up, an empty goal, and the arrow keys after a click", async (visitor) => {
  await visitor.visit(linkOf({ tab: "board", board: "2 2 4/0 0 8", target: "16" }));
  await visitor.press("Right", "Set up", "Play");
  await visitor.keys("ArrowRight");
  assert.equal(await visitor.board(), "0 0 8/0 0 8");

  await visitor.type("Tile to make", "");
  await visitor.press("Down");
  assert.equal(await visitor.board(), "0 0 0/0 0 16");
  await visitor.type("Tile to make", "16");
  await visitor.says("Made 16 in 3 moves");
});

scenario(
  "a dealt limit goes with its board, and a no names a limit",
  async (visitor) => {
    await visitor.press("2048");
    await visitor.type("Moves to win", "3");
    await visitor.keys("Enter");
    await visitor.says("3 moves left");
    await visitor.assertInView("#tray");
    await visitor.press("Find the shortest win");
    await visitor.says("3 moves to win");

    await visitor.press("Set up");
    await visitor.type("Or type or paste", "2 2 4 8 16 32 64/");
    await visitor.press("Use this board");
    await visitor.type("Tile to make", "128");
    assert.equal(await visitor.value("max_moves"), "");

    await visitor.type("Most moves", "3");
    await visitor.press("Find the shortest win");
    await visitor.says("no win within 3 moves");
    await visitor.look("no-win");
    await visitor.press("Try with no limit");
    await visitor.says("6 moves to win");
  },
  ["phone"],
);

scenario("a goal gives each move's exact chance", async (visitor) => {
  await visitor.visit(linkOf({ tab: "board", game: "real", board: "2 2/", goal: "8", within: "2" }));
  await visitor.says("← left: 10.00%", "#chances");
  await visitor.says("no move has a better chance");
  await visitor.press("Left");
  assert.equal(await visitor.text("#chances"), "");
});
