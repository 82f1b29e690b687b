// Runs the built command: the one that TILESAT names, or else the debug build.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * An instance, and perhaps its answer, which is JSON or typed text.
 * @typedef {object} Puzzle
 * @property {Record<string, unknown>} instance
 * @property {object | string} [answer]
 */

const DEBUG_BUILD = fileURLToPath(new URL("../../../../target/debug/tilesat", import.meta.url));
const TILESAT = process.env.TILESAT ?? DEBUG_BUILD;

const scratchFolder = mkdtempSync(join(tmpdir(), "tilesat-rendered-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));
let scratchFiles = 0;

/**
 * Writes text, or anything else as JSON, into a new file.
 * @param {object | string} content
 * @param {string} [extension]
 * @returns {string} Its path.
 */
export function scratchFile(content, extension = "txt") {
  scratchFiles += 1;
  const path = join(scratchFolder, `${scratchFiles}.${extension}`);
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  return path;
}

/**
 * @param {string[]} args
 * @returns {{status: number | null, stdout: string, stderr: string}}
 */
export function runTilesat(args) {
  const result = spawnSync(TILESAT, args, { encoding: "utf8", maxBuffer: Infinity });
  if (result.error) {
    const advice = "run `cargo build`, or name the command in TILESAT";
    throw new Error(`cannot run ${TILESAT}: ${advice}`, { cause: result.error });
  }
  return result;
}

/**
 * The output of a command that must succeed.
 * @param {string[]} args
 * @returns {string}
 */
function outputOf(args) {
  const { status, stdout, stderr } = runTilesat(args);
  assert.equal(status, 0, `tilesat ${args.join(" ")}: ${stderr}`);
  return stdout;
}

/**
 * @param {Puzzle} puzzle
 * @param {"--format=svg" | "--format=html" | "--worksheet"} flag
 * @returns {string}
 */
export function render({ instance, answer }, flag) {
  const files = [scratchFile(instance, "json")];
  if (answer !== undefined) {
    files.push(scratchFile(answer));
  }
  return outputOf(["render", ...files, flag]);
}

/**
 * @param {Record<string, unknown>} instance
 * @returns {Puzzle}
 */
export function solved(instance) {
  return { instance, answer: outputOf(["solve", scratchFile(instance, "json"), "--json"]) };
}

/**
 * A real game, with the strategy that `solve` finds for it.
 * @param {Record<string, unknown>} instance
 * @returns {Puzzle}
 */
export function withStrategy(instance) {
  const file = scratchFile("", "json");
  outputOf(["solve", scratchFile(instance, "json"), "--strategy", file]);
  return { instance, answer: readFileSync(file, "utf8") };
}

/**
 * The puzzle that a problem reduces to. A witness gives it its answer.
 * @param {"x3c" | "3sat"} kind
 * @param {object | string} problem
 * @param {object | string} [witness]
 * @returns {Puzzle}
 */
export function reduce(kind, problem, witness) {
  const args = ["reduce", kind, scratchFile(problem)];
  const instance = JSON.parse(outputOf(args));
  if (witness === undefined) {
    return { instance };
  }
  return { instance, answer: outputOf([...args, "--witness", scratchFile(witness)]) };
}
