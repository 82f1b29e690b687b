// The page of an ordinary 2048 board.

import assert from "node:assert/strict";
import { reduce, withStrategy } from "./command.js";
import { THREE_MOVES } from "./puzzles.js";
import { PHONE, pageTest } from "./tab.js";

/** @type {import("playwright-core").BrowserContextOptions} */
const ANIMATED = { reducedMotion: "no-preference" };

pageTest(
  "an answer plays, pauses, steps and scrubs",
  async (tab) => {
    await tab.open(THREE_MOVES);
    await tab.waitForText("#status", /^Goal reached\.$/);
    assert.equal(await tab.spokenBoard(), "0 0 0 / 0 0 16");

    // Both clicks are in one script, so that no move of the playback can fall between them.
    const captions = await tab.page.evaluate(() => {
      const button = element("#play");
      button.click();
      const afterFirstClick = button.textContent;
      button.click();
      return [afterFirstClick, button.textContent];
    });
    assert.deepEqual(captions, ["Pause", "Play"]);
    await tab.page.evaluate(() => {
      return new Promise((resolve) => setTimeout(resolve, PLAYBACK_INTERVAL + 100));
    });
    assert.equal(await tab.text("#move-count"), "0 of 3");

    await tab.page.click("#forward");
    assert.equal(await tab.spokenBoard(), "0 4 4 / 0 0 8");

    await tab.clickAt(await tab.pointIn("#scrub", 0.99));
    await tab.page.click("#back");
    assert.equal(await tab.spokenBoard(), "0 0 8 / 0 0 8");

    await tab.play("LU");
    assert.equal(await tab.spokenBoard(), "16 0 0 / 0 0 0");
    assert.equal(await tab.text("#move-count"), "4 of 4");

    await tab.page.click("#restore");
    await tab.page.keyboard.press("End");
    assert.equal(await tab.spokenBoard(), "0 0 0 / 0 0 16");
  },
  ANIMATED,
);

pageTest("the reader chooses spawns", async (tab) => {
  await tab.open({
    instance: { board: [[0, 2, 2]], target: 4, spawns: "best", max_moves: 1 },
    answer: { moves: "L", spawns: [{ value: 4, cell: [0, 2] }] },
  });
  await tab.play("L");
  assert.equal(await tab.spokenBoard(), "4 0 4");
  await tab.play("R");
  assert.equal(await tab.spokenBoard(), "2 0 8");

  const middleCell = await tab.pointOfCell(0, 1);
  await tab.clickAt(middleCell);
  assert.equal(await tab.spokenBoard(), "0 2 8", "an empty cell takes the new tile");
  await tab.clickAt(middleCell);
  assert.equal(await tab.spokenBoard(), "0 4 8", "the new tile changes its value");
  await tab.clickAt(await tab.pointOfCell(0, 2));
  assert.equal(await tab.spokenBoard(), "0 4 8", "an older tile stays as it is");

  assert.equal(await tab.text("#status"), "Goal reached at move 1.");
});

pageTest("a strategy wins against the spawns that the reader places", async (tab) => {
  const empty = [0, 0, 0];
  const board = [[4, 0, 2], [0, 8, 0], empty];

  for (const rules of [{ target: 32 }, { score: 16, max_moves: 9 }]) {
    const puzzle = withStrategy({ board, spawns: "worst", ...rules });

    for (const stride of [1, 2, 5]) {
      await tab.open(puzzle);
      for (let move = 1; !(await tab.text("#status")).includes("Goal reached"); move++) {
        await tab.assertSays("#status", "The strategy plays");
        await tab.page.click("#forward");

        const emptyCells = (await tab.cells()).flatMap((tile, cell) => (tile === 0 ? [cell] : []));
        const cell = emptyCells[(move * stride) % emptyCells.length] ?? 0;
        const point = await tab.pointOfCell(Math.floor(cell / 3), cell % 3);
        await tab.clickAt(point);
        if (move % 2 === stride % 2) {
          await tab.clickAt(point);
        }
      }
    }
  }
});

pageTest("the reader chooses a start, and plays to the final board", async (tab) => {
  await tab.open({ instance: { board: [["?", 2, 0]], final_board: [[0, 0, 4]], max_moves: 1 } });

  await tab.clickAt(await tab.pointOfCell(0, 0));
  assert.equal(await tab.spokenBoard(), "2 2 0");
  await tab.play("L");
  assert.doesNotMatch(await tab.text("#status"), /Goal reached/);

  await tab.page.click("#back");
  await tab.play("R");
  await tab.assertSays("#status", "Goal reached.");
});

const SCHEMES = /** @type {const} */ ([
  { colorScheme: "light", emptyCell: "#cdc1b4" },
  { colorScheme: "dark", emptyCell: "#575048" },
]);
for (const { colorScheme, emptyCell } of SCHEMES) {
  pageTest(
    `the canvas shows the board in the ${colorScheme} scheme`,
    async (tab) => {
      const tileOf16 = "#f59563";
      await tab.open(THREE_MOVES);
      await tab.page.keyboard.press("End");

      await tab.waitForCellColour(1, 2, tileOf16);
      await tab.waitForCellColour(0, 0, emptyCell);
    },
    { ...ANIMATED, colorScheme },
  );
}

pageTest("the status tells of an illegal move and of the goal", async (tab) => {
  await tab.open({ instance: { board: [[2, 2, 0]], target: 4, max_moves: 1 } });

  await tab.play("U");
  await tab.assertSays("#status", "↑ moves nothing");
  await tab.play("L");
  await tab.assertSays("#status", "Goal reached.");
  await tab.play("RL");
  await tab.assertSays("#status", "Goal reached at move 1.");
});

pageTest("the status tells that a board is stuck", async (tab) => {
  await tab.open({ instance: { board: [[2, 4]], target: 8 } });

  await tab.assertSays("#status", "Stuck");
});

pageTest("the status tells that the answer's maximum is reached", async (tab) => {
  await tab.open({ instance: { board: [[2, 2]], maximize: "score" }, answer: "L" });

  await tab.play("R");
  await tab.assertSays("#status", "Maximum reached: 4");
});

pageTest("the reader puts down the opening tiles", async (tab) => {
  const instance = { board: [[0, 0]], target: 8, spawns: "best", opening_spawns: 1, max_moves: 3 };
  await tab.open({ instance });
  await tab.assertSays("#status", "put down 1 more");

  await tab.clickAt(await tab.pointIn("#stage", 0.45));
  await tab.play("R");
  await tab.assertSays("#move-count", "1 of 1");
});

pageTest("the read-out under the mouse follows the board", async (tab) => {
  await tab.open(THREE_MOVES);
  const centre = await tab.pointIn("#stage", 0.5);

  await tab.clickAt({ x: centre.x, y: centre.y - 20 });
  await tab.waitForText("#pointed", /2$/);
  await tab.play("R");
  await tab.waitForText("#pointed", /4$/);
});

pageTest("keys follow the focus", async (tab) => {
  await tab.open(THREE_MOVES);

  // Space starts the playback, and does not press the button that was clicked last.
  await tab.page.click("#forward");
  await tab.page.keyboard.press("Space");
  await tab.assertSays("#play", "Pause");

  // An arrow key belongs to the slider while that has the focus.
  await tab.page.click("#rewind");
  await tab.page.focus("#scrub");
  await tab.play("D");
  await tab.assertSays("#move-count", "0 of 3");
});

pageTest(
  "a phone shows the whole game",
  async (tab) => {
    for (const puzzle of [reduce("3sat", "p cnf 1 1\n1 0\n"), { instance: THREE_MOVES.instance }]) {
      await tab.open(puzzle);

      for (const selector of ["#board", "#pad", "#status"]) {
        const { x, y, width, height } = await tab.boxOf(selector);
        assert.ok(y >= 0, `${selector} starts above the screen`);
        assert.ok(y + height <= PHONE.viewport.height, `${selector} ends below the screen`);
        assert.ok(x + width <= PHONE.viewport.width, `${selector} ends beside the screen`);
      }
    }
  },
  PHONE,
);

pageTest(
  "a swipe plays a move, and leaves the view as it is",
  async (tab) => {
    await tab.open({ instance: THREE_MOVES.instance });
    const viewBefore = await tab.view();

    const start = await tab.pointIn("#stage", 0.3);
    await tab.swipe(start, { x: start.x + 90, y: start.y + 10 });
    assert.equal(await tab.spokenBoard(), "0 4 4 / 0 0 8");
    assert.deepEqual(await tab.view(), viewBefore);
  },
  PHONE,
);
