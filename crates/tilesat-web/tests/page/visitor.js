// Works the page as a visitor does, and reads only what is on the screen.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { BROWSERS, closeBrowsers, PATIENCE_MS, programPath } from "./browsers.js";
import { Host } from "./host.js";

export const EVERY_BROWSER = Object.keys(BROWSERS);
export const BOTH_WIDTHS = ["phone", "desktop"];

/** Words that only a user of the command would know. */
const JARGON = /--[a-z]|JSON|ROWSxCOLS|max_moves|is no run|\bspawns?\b|Deal-moves|undefined|NaN/;

after(closeBrowsers);

class Visitor {
  constructor(browser, name, host) {
    Object.assign(this, { browser, name, host, page: browser.page });
  }

  /** Opens a link in a fresh document. */
  async visit(link = "") {
    await this.browser.goto("about:blank");
    await this.browser.goto(this.host.address + link);
    await this.ready();
  }

  ready() {
    return this.until("the page is ready", () => this.count("body[data-ready]"));
  }

  async reload() {
    await this.browser.reload();
    await this.ready();
  }

  /** Waits for the tab's work to end. */
  settled() {
    return this.until("the work has ended", () => this.count('section[aria-busy="false"]'));
  }

  async press(...names) {
    for (const name of names) {
      await this.browser.click(`//button[normalize-space() = "${name}" or @aria-label = "${name}"]`);
    }
  }

  type(label, text) {
    return this.browser.fill(
      `//label[starts-with(normalize-space(), "${label}")]/*[self::input or self::textarea]`,
      text,
    );
  }

  tick(label) {
    return this.browser.click(`//label[starts-with(normalize-space(), "${label}")]/input`);
  }

  unfold(summary) {
    return this.browser.click(`//summary[. = "${summary}"]`);
  }

  async keys(...keys) {
    for (const key of keys) {
      await this.browser.key(key);
    }
  }

  /** "FRAME selector" looks inside the player. */
  texts(selector) {
    return this.browser.evaluate((wanted) => {
      const root = wanted.startsWith("FRAME") ? document.querySelector("iframe")?.contentDocument : document;
      return [...(root?.querySelectorAll(wanted.replace("FRAME", "")) ?? [])].map((found) => found.textContent);
    }, selector);
  }

  async text(selector = ".status") {
    return (await this.texts(selector)).join(" ");
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  /** The value of a field, a ticked box or a chosen option. */
  value(name) {
    return this.browser.evaluate((wanted) => {
      const isShown = ':is([aria-pressed="true"], :checked, textarea, input:not([type="checkbox"], [type="file"]))';
      return document.querySelector(`[name="${wanted}"]${isShown}`)?.value ?? "";
    }, name);
  }

  async link() {
    return new URLSearchParams(await this.browser.evaluate(() => location.hash.slice(1)));
  }

  /** The letter tiles on the screen, as `[row, column, symbol]`. */
  tiles(selector = ".tile") {
    return this.browser.evaluate((wanted) => {
      return [...document.querySelectorAll(`.letter-grid ${wanted}`)].map(({ dataset, textContent }) => {
        return [Number(dataset.row), Number(dataset.column), textContent.toLowerCase()];
      });
    }, selector);
  }

  /** The 2048 board on the screen, typed. */
  async board() {
    const labels = await this.browser.evaluate(() => {
      return [...document.querySelectorAll("#cells button")].map((cell) => cell.getAttribute("aria-label"));
    });
    const rows = [];
    for (const label of labels) {
      const [, row, tile] = label.match(/Row (\d+), column \d+: (.*)/);
      rows[row - 1] = [...(rows[row - 1] ?? []), { empty: "0", wall: "#" }[tile] ?? tile];
    }
    return rows.map((row) => row.join(" ")).join("/");
  }

  async until(what, isSo) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await isSo())) {
      if (Date.now() > deadline) {
        assert.fail(`waited in vain until ${what}; the page says: ${await this.text("main")}`);
      }
      await sleep(15);
    }
  }

  /** Waits for the status line, or another element, to match. */
  says(pattern, selector = ".status") {
    const matches = (text) => (pattern instanceof RegExp ? pattern.test(text) : text.includes(pattern));
    return this.until(`${selector} says ${pattern}`, async () => matches(await this.text(selector)));
  }

  async assertInView(selector) {
    const [top, bottom, height] = await this.browser.evaluate((wanted) => {
      const box = document.querySelector(wanted).getBoundingClientRect();
      return [box.top, box.bottom, innerHeight];
    }, selector);
    assert.ok(top >= -1 && bottom <= height + 1, `${selector} lies from ${top} to ${bottom}`);
  }

  async assertPlainWords() {
    assert.doesNotMatch(await this.text(".status, .error, .note, #faults, #chances, #subject"), JARGON);
  }

  /** Checks the width and the wording, and saves a screenshot if SHOTS names a folder. */
  async look(name) {
    assert.ok(await this.browser.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await this.assertPlainWords();
    if (process.env.SHOTS) {
      await this.page?.screenshot({ path: join(process.env.SHOTS, `${name}-${this.name}.png`) });
    }
  }

  /** Presses a button, and gives the path of the file that it saves. */
  async download(button) {
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return saved.path();
  }
}

/** A test in each of the browsers. One that is not installed is skipped, unless CI is set. */
export function scenario(name, steps, browsers = ["desktop"]) {
  for (const browserName of browsers) {
    const { program, open } = BROWSERS[browserName];
    const skip = !process.env.CI && !programPath(program);

    test(`${name} (${browserName})`, { skip }, async () => {
      const host = await new Host().start();
      let browser;
      try {
        browser = await open(host.address);
        const visitor = new Visitor(browser, browserName, host);
        await visitor.visit();
        await steps(visitor);
        assert.deepEqual(browser.complaints, []);
      } finally {
        host.stop();
        await browser?.close();
      }
    });
  }
}
