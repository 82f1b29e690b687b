// Writes the site into a folder, from page/ and the WebAssembly in bindings/. scripts/build-web runs it.

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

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

/** @type {Record<string, string | Buffer>} */
const site = {
  "index.html": readFileSync("page/index.html"),
  "style.css": bundled("style.css"),
  "main.js": bundled("main.ts", { WORKER_SOURCE: bundled("worker.ts") }),
  "tilesat.wasm": readFileSync("bindings/tilesat_web_bg.wasm"),
  "licences.txt": licences(),
};
const digest = Object.values(site).reduce((hash, file) => hash.update(file), createHash("sha256"));
site["offline.js"] = bundled("offline.ts", { VERSION: digest.digest("hex"), FILES: ["./", ...Object.keys(site)] });

const gzipped = Object.values(site).reduce((sum, file) => sum + gzipSync(file).length, 0);
if (gzipped > MOST_GZIPPED_BYTES) throw new Error(`the site is ${gzipped} bytes gzipped, over ${MOST_GZIPPED_BYTES}`);
const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
for (const [name, file] of Object.entries(site)) writeFileSync(join(folder, name), file);
console.log(`wrote ${folder}: ${gzipped} bytes gzipped`);
