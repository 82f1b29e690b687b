// Writes the site into a folder, from page/ and the WebAssembly in bindings/. scripts/build-web runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { call, initSync } from "./bindings/tilesat_web.js";

const MOST_GZIPPED_BYTES = 2_500_000;

/**
 * @param {string} entry
 * @param {Record<string, unknown>} [constants]
 * @returns {string}
 */
function bundled(entry, constants = {}) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, target: "es2022", define: { ...define, "import.meta.url": '""' } };
  return buildSync({ ...options, entryPoints: [join("page", entry)], write: false }).outputFiles[0].text;
}

/**
 * The notice of each npm package that is more than a tool of the build.
 * @returns {string[]}
 */
function packageNotices() {
  /** @type {Record<string, { version: string, dev?: boolean }>} */
  const packages = JSON.parse(readFileSync("package-lock.json", "utf8")).packages;
  const shipped = Object.entries(packages).filter(([folder, { dev }]) => folder !== "" && !dev);
  return shipped.map(([folder, { version }]) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file`);
    return `npm package: ${folder.replace("node_modules/", "")} ${version}\n\n${readFileSync(join(folder, file))}`;
  });
}

/**
 * tilesat's own licences, and the notices of all that the site holds.
 * @returns {string}
 */
function licences() {
  const files = ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY", "LICENSE-DEPENDENCIES"];
  const texts = files.map((name) => `${name}\n\n${readFileSync(join("../..", name))}`);
  // A static host may name no encoding, and the byte order mark then tells the browser.
  const introduction = "\ufefftilesat is under the MIT licence or Apache-2.0, at your choice.\n";
  return [introduction, ...texts, ...packageNotices()].join(`\n${"=".repeat(100)}\n`);
}

/**
 * The page's policy allows no inline script but those of the two players that `render` writes.
 * @param {Buffer} library
 * @returns {string}
 */
function playerHashes(library) {
  initSync({ module: library });
  const puzzles = [{ fields: { tiles: "at" } }, { fields: { board: "2 2", target: "4" } }];

  const hashes = puzzles.map((puzzle) => {
    const { html } = JSON.parse(call(JSON.stringify({ ask: "show", puzzle, solution: "" }))).value;
    const [, script] = html.match(/<script>(.*)<\/script>/s);
    return `'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  });
  return hashes.join(" ");
}

/**
 * @param {(string | Buffer)[]} files
 * @returns {string}
 */
function versionOf(files) {
  const digest = files.reduce((hash, file) => hash.update(file), createHash("sha256"));
  return digest.digest("hex").slice(0, 12);
}

// Each file is asked for with its version, so that no cache can mix two builds.
const library = readFileSync("bindings/tilesat_web_bg.wasm");
const libraryFile = `tilesat.wasm?${versionOf([library])}`;
const style = bundled("style.css");
const script = bundled("main.tsx", { WORKER_SOURCE: bundled("library/worker.ts"), LIBRARY_FILE: libraryFile });
const template = readFileSync("page/index.html", "utf8").replace("PLAYER_HASHES", playerHashes(library));
const notices = licences();
const version = versionOf([template, style, script, notices]);

/** @type {Record<string, string | Buffer>} */
const site = {
  "index.html": template.replaceAll("VERSION", version),
  "style.css": style,
  "main.js": script,
  "tilesat.wasm": library,
  "licences.txt": notices,
  "offline.js": bundled("offline.ts", {
    VERSION: version,
    VERSIONED_FILES: [`style.css?${version}`, `main.js?${version}`, libraryFile],
  }),
};

const gzipped = Object.values(site).reduce((sum, file) => sum + gzipSync(file).length, 0);
if (gzipped > MOST_GZIPPED_BYTES) throw new Error(`the site is ${gzipped} bytes gzipped, over ${MOST_GZIPPED_BYTES}`);
const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
for (const [name, file] of Object.entries(site)) writeFileSync(join(folder, name), file);
console.log(`wrote ${folder}: ${gzipped} bytes gzipped`);
