// The browsers, each behind the same few commands. Elements are named by XPath, which all of them take.

import { execSync, spawn } from "node:child_process";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const PATIENCE_MS = 30_000;

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
let launchedChromium;
let launchedFirefox;

export function programPath(name) {
  return execSync(`command -v ${name} || true`, { encoding: "utf8" }).trim();
}

export async function closeBrowsers() {
  await launchedChromium?.close();
  await launchedFirefox?.close();
}

/** Any console error, dialog, or request to another place goes into `complaints`. */
async function openChromium(screen, address) {
  launchedChromium ??= await chromium.launch({ executablePath: programPath("chromium") });
  const context = await launchedChromium.newContext(screen);
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);

  const complaints = [];
  page.on("console", (message) => {
    // The page gets over that one; see `loadLibrary`.
    if (message.type() === "error" && !message.text().includes("ERR_CACHE_WRITE_FAILURE")) {
      complaints.push(message.text());
    }
  });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  context.on("request", (request) => {
    const isOwn = request.url().startsWith(address) || /^(blob|data):/.test(request.url());
    if (!isOwn || request.method() !== "GET") {
      complaints.push(request.url());
    }
  });

  return {
    page,
    complaints,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, argument) => page.evaluate(script, argument),
    click: (xpath) => page.click(`xpath=${xpath}`),
    fill: (xpath, text) => page.fill(`xpath=${xpath}`, text),
    key: (key) => page.keyboard.press(key),
    close: () => context.close(),
  };
}

/** Playwright drives only its own builds of Firefox and WebKit. Puppeteer drives Debian's Firefox. */
async function openFirefox() {
  const { launch } = await import("puppeteer-core");
  launchedFirefox ??= await launch({ browser: "firefox", executablePath: programPath("firefox-esr") });
  const context = await launchedFirefox.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport(DESKTOP.viewport);

  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  const element = (xpath) => page.waitForSelector(`xpath/${xpath}`, { timeout: PATIENCE_MS });

  return {
    page,
    complaints,
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (script, argument) => page.evaluate(script, argument),
    click: async (xpath) => (await element(xpath)).click(),
    fill: async (xpath, text) => {
      const field = await element(xpath);
      await field.focus();
      await field.evaluate((input) => input.select());
      await page.keyboard.press("Backspace");
      await page.keyboard.type(text);
    },
    key: (key) => page.keyboard.press(key),
    close: () => context.close(),
  };
}

async function freePort() {
  const server = createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Debian's WebKitGTK has a WebDriver server, and needs a display. */
async function openWebKit() {
  const port = await freePort();
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  const end = () => process.kill(-driver.pid);

  const send = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) {
      throw new Error(`${path}: ${value.error} ${value.message}`);
    }
    return value;
  };

  let session;
  try {
    for (let tries = 0; tries < 100 && !(await send("/status", undefined, "GET").catch(() => null)); tries++) {
      await sleep(100);
    }
    const { sessionId } = await send("/session", {
      capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE_MS } } },
    });
    session = `/session/${sessionId}`;
  } catch (error) {
    end();
    throw error;
  }

  const element = async (xpath) => {
    const [id] = Object.values(await send(`${session}/element`, { using: "xpath", value: xpath }));
    return `${session}/element/${id}`;
  };
  const keyCodes = {
    Enter: "\ue007",
    ArrowLeft: "\ue012",
    ArrowUp: "\ue013",
    ArrowRight: "\ue014",
    ArrowDown: "\ue015",
  };
  const selectAllAndDelete = "\ue009a\ue000\ue003";

  return {
    complaints: [],
    goto: (url) => send(`${session}/url`, { url }),
    reload: () => send(`${session}/refresh`, {}),
    evaluate: (script, argument = null) => {
      return send(`${session}/execute/sync`, { script: `return (${script})(arguments[0])`, args: [argument] });
    },
    click: async (xpath) => send(`${await element(xpath)}/click`, {}),
    fill: async (xpath, text) => {
      const field = await element(xpath);
      await send(`${field}/value`, { text: selectAllAndDelete });
      await send(`${field}/value`, { text: text.replaceAll("\n", keyCodes.Enter) });
    },
    key: (key) => {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: keyCodes[key] }));
      return send(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
    },
    close: () => send(session, undefined, "DELETE").finally(end),
  };
}

/** For each browser: the program that it needs, and how to open a fresh tab. */
export const BROWSERS = {
  phone: { program: "chromium", open: (address) => openChromium(PHONE, address) },
  desktop: { program: "chromium", open: (address) => openChromium(DESKTOP, address) },
  firefox: { program: "firefox-esr", open: openFirefox },
  webkit: { program: "WebKitWebDriver", open: openWebKit },
};
