import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { linkOf } from "./puzzles.js";
import { scenario } from "./visitor.js";

/** Hands the file, as it was saved, to CaDiCaL, and loads what that prints. */
async function solveOutside(visitor) {
  const path = await visitor.download("Download DIMACS");
  const clauses = Number(readFileSync(path, "utf8").match(/^p cnf \d+ (\d+)/m)[1]);
  await visitor.says(clauses.toLocaleString("en"), "tfoot");

  const { stdout } = spawnSync("cadical", ["-q", path], { maxBuffer: Infinity });
  const buffer = Buffer.from(`\ufeff${stdout}`, "utf16le");
  await visitor.page.getByLabel("Or its file").setInputFiles({ name: "output", mimeType: "text/plain", buffer });
  await visitor.until("it is read", async () => (await visitor.value("output")) || visitor.count("#long-output"));
  await visitor.press("Decode");
}

scenario("a model is decoded, kept by a reload, and dropped with its formula", async (visitor) => {
  await visitor.visit(linkOf({ tab: "compiler", of: "hand", tiles: "aaacettp" }));
  await visitor.says("everyday words", "#subject");
  await solveOutside(visitor);
  await visitor.says("passes the verifier. Its words are");
  await visitor.reload();
  await visitor.says("passes the verifier");

  await visitor.tick("Complete");
  assert.equal(await visitor.text(".status, tfoot"), "");
  await visitor.says("another formula", "#output-notices");
  await visitor.press("Undo");
  await visitor.says("passes the verifier");

  // In another browser the link has the solution, though it may be too short for the output.
  const link = await visitor.link();
  await visitor.visit();
  await visitor.visit(`#${link}`);
  await visitor.says("passes the verifier");
  await visitor.type("A solver's output", "s SATISFIABLE\nv 1 0");
  await visitor.press("Decode");
  await visitor.says("The model is false", "#output-notices");
});

scenario("an UNSAT stays with the formula that was downloaded", async (visitor) => {
  await visitor.visit(linkOf({ tab: "compiler", board: "2 2 4 8/", target: "16", bound: "2" }));
  await solveOutside(visitor);
  await visitor.says("there is no win within 2 moves");

  await visitor.type("Most moves", "3");
  await visitor.type("A solver's output", "s UNSATISFIABLE");
  await visitor.says("another formula", "#output-notices");
  assert.equal(await visitor.text(), "");

  await visitor.type("Most moves", "2");
  await visitor.press("Decode", "2048");
  await visitor.type("Tile to make", "8");
  await visitor.press("SAT");
  await visitor.says("is complete");
  assert.doesNotMatch(await visitor.text(), /no win/);
});

scenario("rules of one's own bind a reduced puzzle, which is read back", async (visitor) => {
  await visitor.visit(linkOf({ tab: "compiler", of: "proof", formula: "p cnf 1 1\n1 -1 0" }));
  await visitor.type("Rules of your own", "move(1,Q)");
  await visitor.press("Show its size");
  await visitor.says("the direction is", "#clauses-notices");

  await visitor.type("Rules of your own", "move(1,L)");
  await solveOutside(visitor);
  await visitor.says("x1 is false");
  await visitor.says("What this board proves", "FRAME aside");
  await visitor.look("decoded");
});
