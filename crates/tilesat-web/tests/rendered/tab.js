// Opens the pages that `tilesat render` writes in Chromium, from files, and works them as a reader.
//
// A function that is given to `evaluate` runs in the page, and sees the names of the page's
// scripts, such as `camera` and `timeline`.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { render, scratchFile } from "./command.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Puzzle } from "./command.js" */

const TIMEOUT_MS = 60_000;
/** A reader who wants no animation, so that a page waits at the start of its play. */
const DESKTOP = /** @type {const} */ ({
  viewport: { width: 1280, height: 800 },
  reducedMotion: "reduce",
});
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
/** @type {Record<string, string>} */
const KEYS_BY_MOVE = { L: "ArrowLeft", R: "ArrowRight", U: "ArrowUp", D: "ArrowDown" };

/** @type {Browser} */
let browser;

before(async () => {
  // No host name resolves, so that not even a faulty page can reach the network.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND"];
  browser = await chromium.launch({ executablePath: findChromium(), args });
});

after(() => browser?.close());

/**
 * The browser that CHROMIUM names, or one on the path.
 * @returns {string}
 */
function findChromium() {
  const lookUp = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return process.env.CHROMIUM ?? execSync(lookUp, { encoding: "utf8" }).trim();
}

/**
 * A test in a tab of its own. It fails on any error, console message, dialog or request.
 * @param {string} name
 * @param {(tab: Tab) => Promise<void>} steps
 * @param {BrowserContextOptions} [reader] How the reader differs from the one at a desktop.
 * @returns {void}
 */
export function pageTest(name, steps, reader = {}) {
  test(name, async () => {
    const context = await browser.newContext({ ...DESKTOP, ...reader });
    context.setDefaultTimeout(TIMEOUT_MS);
    try {
      const tab = new Tab(await context.newPage());
      await steps(tab);
      assert.deepEqual(await tab.takeComplaints(), []);
    } finally {
      await context.close();
    }
  });
}

export class Tab {
  /** @type {string[]} */
  #complaints = [];
  /** The address of the page that was opened last. */
  #address = "";

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("console", (message) => this.#complaints.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => this.#complaints.push(`error: ${error.message}`));
    page.on("dialog", async (dialog) => {
      this.#complaints.push(`dialog: ${dialog.message()}`);
      await dialog.dismiss();
    });
    page.on("request", (request) => {
      if (request.url() !== this.#address) {
        this.#complaints.push(`request: ${request.url()}`);
      }
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @returns {Promise<void>}
   */
  async open(puzzle) {
    await this.openHtml(render(puzzle, "--format=html"));
  }

  /**
   * @param {string} html
   * @returns {Promise<void>}
   */
  async openHtml(html) {
    this.#address = pathToFileURL(scratchFile(html, "html")).href;
    await this.page.goto(this.#address);
  }

  /**
   * Waits for the next paint, and then takes what has gone wrong so far.
   * @returns {Promise<string[]>}
   */
  async takeComplaints() {
    await this.page.evaluate(() => {
      return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    });
    return this.#complaints.splice(0);
  }

  /**
   * The text of the first element that matches.
   * @param {string} selector
   * @returns {Promise<string>}
   */
  async text(selector) {
    return (await this.page.locator(selector).first().textContent()) ?? "";
  }

  /**
   * @param {string} selector
   * @param {string} phrase
   * @returns {Promise<void>}
   */
  async assertSays(selector, phrase) {
    const text = await this.text(selector);
    assert.ok(text.includes(phrase), `${selector} says "${text}", which lacks "${phrase}"`);
  }

  /**
   * @param {string} selector
   * @param {RegExp} pattern
   * @returns {Promise<void>}
   */
  async waitForText(selector, pattern) {
    await this.page.locator(selector).filter({ hasText: pattern }).waitFor();
  }

  /**
   * Where an element is in the window.
   * @param {string} selector
   * @returns {Promise<Box>}
   */
  async boxOf(selector) {
    const box = await this.page.locator(selector).boundingBox();
    assert.ok(box, `${selector} is not shown`);
    return box;
  }

  /**
   * The point at this share of an element's width, half way down.
   * @param {string} selector
   * @param {number} share
   * @returns {Promise<Point>}
   */
  async pointIn(selector, share) {
    const { x, y, width, height } = await this.boxOf(selector);
    return { x: x + share * width, y: y + height / 2 };
  }

  /**
   * @param {Point} point
   * @returns {Promise<void>}
   */
  async clickAt({ x, y }) {
    await this.page.mouse.click(x, y);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @returns {Promise<void>}
   */
  async drag(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y);
    await this.page.mouse.up();
  }

  /**
   * Playwright's touch screen can only tap, so this sends the browser's own touch events.
   * @param {Point} from
   * @param {Point} to
   * @returns {Promise<void>}
   */
  async swipe(from, to) {
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /**
   * Presses the arrow key of each move.
   * @param {string} moves Such as "RRD".
   * @returns {Promise<void>}
   */
  async play(moves) {
    for (const move of moves) {
      await this.page.keyboard.press(KEYS_BY_MOVE[move]);
    }
  }

  /**
   * The board as a screen reader hears it.
   * @returns {Promise<string | null>}
   */
  spokenBoard() {
    return this.page.locator("#board").getAttribute("aria-label");
  }

  /**
   * The exponent in each cell of the position on show.
   * @returns {Promise<number[]>}
   */
  async cells() {
    // A string leaves the page far sooner than an array of a large board.
    const text = await this.page.evaluate(() => timeline.position.cells.join());
    return text.split(",").map(Number);
  }

  /**
   * Where the middle of a cell is in the window.
   * @param {number} row
   * @param {number} column
   * @returns {Promise<Point>}
   */
  async pointOfCell(row, column) {
    const stage = await this.boxOf("#stage");
    const view = await this.view();
    return {
      x: stage.x + view.x + (column + 0.5) * view.scale,
      y: stage.y + view.y + (row + 0.5) * view.scale,
    };
  }

  /**
   * The offset and scale of the page's camera.
   * @returns {Promise<{x: number, y: number, scale: number}>}
   */
  view() {
    return this.page.evaluate(() => ({ x: camera.x, y: camera.y, scale: camera.scale }));
  }

  /**
   * Waits until the canvas shows a cell in this colour, above the tile's number.
   * @param {number} row
   * @param {number} column
   * @param {string} colour As "#rrggbb".
   * @returns {Promise<void>}
   */
  async waitForCellColour(row, column, colour) {
    const expected = { x: column + 0.5, y: row + 0.2, opaqueColour: `${colour}ff` };
    await this.page.waitForFunction(({ x, y, opaqueColour }) => {
      const canvas = /** @type {HTMLCanvasElement} */ (element("#board"));
      const left = Math.floor(camera.x + x * camera.scale);
      const top = Math.floor(camera.y + y * camera.scale);

      // The pixel is read from a copy, because the browser warns of a canvas that is read often.
      const copy = offscreenContext(1, 1);
      copy.drawImage(canvas, left, top, 1, 1, 0, 0, 1, 1);
      const bytes = [...copy.getImageData(0, 0, 1, 1).data];
      const digits = bytes.map((byte) => byte.toString(16).padStart(2, "0"));
      return `#${digits.join("")}` === opaqueColour;
    }, expected);
  }
}
