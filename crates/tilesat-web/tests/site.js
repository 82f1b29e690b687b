// Serves the built site from a sub-path on this machine, and opens it in Chromium.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const PREFIX = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const SCREENS = {
  phone: { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
  desktop: { viewport: { width: 1280, height: 800 } },
};

const server = createServer(async ({ url }, response) => {
  const name = url.startsWith(PREFIX) ? url.slice(PREFIX.length) || "index.html" : "";
  const file = await readFile(join(process.env.SITE, name)).catch(() => null);
  response
    .writeHead(file ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
    .end(file);
});
let browser;

before(async () => {
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
});

after(async () => {
  await browser.close();
  server.close();
});

class Site {
  constructor(page, screen) {
    Object.assign(this, { page, screen, address: `http://127.0.0.1:${server.address().port}${PREFIX}` });
  }

  async ready() {
    await this.page.waitForSelector("body[data-ready]");
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  type(label, text) {
    return this.page.locator("form:not([hidden])").getByLabel(label).fill(text);
  }

  open(summary) {
    return this.page.getByText(summary, { exact: true }).click();
  }

  /** Waits for the status line, or another element, to match. */
  async says(pattern, selector = "form:not([hidden]) .status") {
    const line = this.page.locator(selector);
    await line
      .filter({ hasText: pattern })
      .waitFor()
      .catch(async () => assert.fail(`${selector} says ${await line.allTextContents()}, and not ${pattern}`));
  }

  value(name) {
    return this.page.locator(`[name="${name}"]`).inputValue();
  }

  /** Saves a screenshot if SHOTS names a folder, and checks that nothing is wider than the screen. */
  async look(name) {
    assert.ok(await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    if (process.env.SHOTS) await this.page.screenshot({ path: join(process.env.SHOTS, `${name}-${this.screen}.png`) });
  }
}

/** A test at both widths. It fails on any console error, dialog, or request to another place. */
export function scenario(name, steps) {
  for (const [screen, options] of Object.entries(SCREENS)) {
    test(`${name}, on a ${screen}`, async () => {
      const context = await browser.newContext(options);
      const site = new Site(await context.newPage(), screen);
      const complaints = [];
      site.page.setDefaultTimeout(20_000);
      site.page.on(
        "console",
        (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()),
      );
      site.page.on("pageerror", (error) => complaints.push(error.message));
      site.page.on("dialog", (dialog) => complaints.push(dialog.message()));
      context.on("request", (request) => {
        const isOwn = request.url().startsWith(site.address) || /^(blob|data):/.test(request.url());
        if (!isOwn || request.method() !== "GET") complaints.push(request.url());
      });
      try {
        await site.page.goto(site.address);
        await site.ready();
        await steps(site);
        assert.deepEqual(complaints, []);
      } finally {
        await context.close();
      }
    });
  }
}
