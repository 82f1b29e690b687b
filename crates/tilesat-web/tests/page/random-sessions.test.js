// Seeded random edits, solves, stops, undos and reloads. After each, whatever the screen claims is put to the
// command, with the inputs that stand beside it. SESSIONS says how many seeds each tab gets.

import assert from "node:assert/strict";
import { runTilesat, scratchFile } from "../rendered/command.js";
import { DENSE_HAND, satisfiable } from "./puzzles.js";
import { scenario } from "./visitor.js";

const SEEDS = Number(process.env.SESSIONS ?? 1);
const STEPS = 70;
const MOVES = { "←": "L", "→": "R", "↑": "U", "↓": "D" };

/** Park and Miller's generator. */
function picker(seed) {
  let state = seed * 7919;
  return (options) => {
    state = (state * 48271) % 2147483647;
    return options[state % options.length];
  };
}

/** Reads the whole screen at one moment, as work may end at any time. */
function readScreen(visitor) {
  return visitor.page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const controls = all('[aria-pressed="true"], :checked, textarea, input:not([type="checkbox"], [type="file"])');
    return {
      values: Object.fromEntries(controls.map(({ name, value }) => [name, value])),
      status: document.querySelector(".status").textContent,
      subject: document.querySelector("#subject")?.textContent,
      tiles: all(".letter-grid .tile").map((tile) => [
        +tile.dataset.row,
        +tile.dataset.column,
        tile.textContent.toLowerCase(),
      ]),
      rack: all("#rack li").map((tile) => tile.textContent.toLowerCase()),
      cells: all("#cells button").map((cell) => cell.ariaLabel),
      isWorking: all("#working").length > 0,
    };
  });
}

const exitCodes = new Map();

function assertExit(expected, args) {
  const key = JSON.stringify(args);
  if (!exitCodes.has(key)) {
    exitCodes.set(
      key,
      runTilesat(args.map((part) => (typeof part === "string" ? part : scratchFile(part, "json")))).status,
    );
  }
  assert.equal(exitCodes.get(key), expected, key);
  return true;
}

const assertValid = (instance, answer) => assertExit(0, ["verify", instance, answer]);
const assertNo = (instance) => assertExit(1, ["solve", instance]);

function boxOf(typed) {
  return typed ? typed.split("x").map(Number) : undefined;
}

// Each check says whether there was a claim to check.

function checkTiles({ values, status, tiles, rack }) {
  const rules = {
    tiles: values.tiles,
    box: boxOf(values.box),
    min_word_length: Number(values.min_word_length) || undefined,
  };
  if (/Every tile is used|good so far/.test(status)) {
    const laid = tiles.map(([, , symbol]) => symbol);
    assert.deepEqual([...laid, ...rack].sort(), [...values.tiles].sort());
    assert.equal(rack.length === 0, status.includes("Every tile"));
    return assertValid({ ...rules, tiles: laid.join("") }, { verdict: "yes", cells: tiles });
  }
  return status.includes("no crossword") && assertNo({ ...rules, vocabulary: values.words });
}

function checkBoard({ values, status, cells }) {
  const board = [];
  for (const label of cells) {
    const [, row, tile] = label.match(/Row (\d+), column \d+: (.*)/);
    board[row - 1] = [...(board[row - 1] ?? []), Number(tile) || 0];
  }
  const game = { board, target: Number(values.target) };

  const win = status.match(/to win: ([^.]*)/)?.[1];
  if (win) {
    const moves = win.replace(/(.) ?/g, (_, arrow) => MOVES[arrow]);
    return assertValid({ ...game, max_moves: Number(values.max_moves) || undefined }, { verdict: "yes", moves });
  }
  if (status.startsWith("Made")) {
    return assertValid(game, { verdict: "yes", moves: "" });
  }
  const limit = status.match(/no win within (\d+)/)?.[1];
  return status.includes("no win") && assertNo({ ...game, max_moves: limit && Number(limit) });
}

function checkCrossword({ values, status, tiles }) {
  const words = { interlock: values.interlock?.split("\n"), box: boxOf(values.paper) };
  if (tiles.length > 0) {
    return assertValid({ ...words, minimize: values.leave_out && "dumped" }, { verdict: "yes", cells: tiles });
  }
  return status.includes("cannot all interlock") && assertNo(words);
}

function checkProof({ values, status }) {
  if (values.proof === "sets") {
    assert.doesNotMatch(status, /x1 is|formula has none|no exact cover/);
    return status.includes("{a, b, c} {d, e, f}");
  }

  const [header, ...lines] = values.formula.split("\n");
  const clauses = lines.map((line) => line.split(" ").slice(0, -1).map(Number));
  const holds = (isTrue) =>
    clauses.every((clause) => clause.some((literal) => isTrue(Math.abs(literal)) === literal > 0));
  const variables = Number(header.split(" ")[2]);

  assert.doesNotMatch(status, /exact cover/);
  if (status.includes("x1 is")) {
    assert.equal(status.match(/x\d+ is/g).length, variables);
    assert.ok(holds((variable) => status.includes(`x${variable} is true`)));
    return true;
  }
  if (status.includes("formula has none")) {
    for (let bits = 0; bits < 2 ** variables; bits++) {
      assert.ok(!holds((variable) => ((bits >> (variable - 1)) & 1) === 1));
    }
    return true;
  }
  return false;
}

/** The visitor pastes an UNSAT only for the limit of 1, for which it is true. */
function checkSat({ status, subject }) {
  const [, board, target, limit] = subject.match(/The board (.*), to make (\d+) within (\d+)/);
  return status.includes("no win") && assertNo({ board, target: Number(target), max_moves: Number(limit) });
}

async function pasteTrueUnsat(visitor) {
  await visitor.type("Most moves", "1");
  await visitor.type("A solver's output", "");
  await visitor.type("A solver's output", "s UNSATISFIABLE");
  await visitor.press("Decode");
}

const TABS = {
  Tiles: {
    fields: {
      "Your tiles": ["catop", "qat", "houseand", "vvv", DENSE_HAND.slice(0, 16)],
      "Fit a box": ["", "", "3x3", "5x5"],
      "Shortest word": ["", "", "3"],
      "Tiles you drew": ["s", "e"],
      "Tile to dump": ["a", "t"],
    },
    buttons: [
      "Solve",
      "Solve",
      "Solve",
      "Hint",
      "Lay it",
      "Peel",
      "Dump",
      "Dump the fewest tiles",
      "Everyday",
      "All words",
    ],
    check: checkTiles,
  },
  2048: {
    fields: { "Tile to make": ["16", "32", "64", "128", ""], "Most moves": ["", "2", "9"] },
    buttons: [
      "Find the shortest win",
      "Find the shortest win",
      "Left",
      "Up",
      "Down",
      "Take back",
      "Restart",
      "Deal a board",
    ],
    check: checkBoard,
  },
  Crosswords: {
    fields: {
      "Names or words": ["Anna\nNoah", "Anna\nNoah\nLiz", "Anna\nNoah\nHugo\nMartha"],
      "Fit a box": ["", "", "4x4"],
    },
    buttons: ["Interlock", "Interlock", "Leave out the fewest words", "Drop the box"],
    check: checkCrossword,
  },
  Proofs: {
    fields: { Formula: ["p cnf 1 2\n1 0\n-1 0", "p cnf 2 2\n-1 0\n1 2 0", satisfiable(7, 20)] },
    buttons: ["Solve it", "Solve it", "Solve it", "Show the puzzle", "3SAT as 2048", "Exact cover as tiles"],
    check: checkProof,
  },
  SAT: {
    fields: { "Most moves": ["1", "12", "14"] },
    buttons: ["Show its size", "Decode", pasteTrueUnsat],
    check: checkSat,
  },
};

async function pressIfOffered(visitor, name) {
  await visitor.page.evaluate((wanted) => {
    const buttons = [...document.querySelectorAll("main button")];
    buttons.find((button) => (button.ariaLabel ?? button.textContent) === wanted)?.click();
  }, name);
}

async function typeIfOffered(visitor, label, text) {
  await visitor.page.$$eval("details", (folds) => folds.map((fold) => fold.setAttribute("open", "")));
  if ((await visitor.texts("label")).some((shown) => shown.startsWith(label))) {
    await visitor.type(label, text);
  }
}

async function reloadLosesNothing(visitor) {
  await visitor.settled();
  const before = await readScreen(visitor);
  await visitor.reload();
  await visitor.settled();
  const after = await readScreen(visitor);
  // A remark such as "That is the fewest possible" is the solver's, and no link may repeat it.
  assert.ok(
    before.status.startsWith(after.status) || before.status.endsWith("no answer."),
    `${before.status} became ${after.status}`,
  );
  assert.deepEqual({ ...after, status: "" }, { ...before, status: "" });
}

for (const [name, { fields, buttons, check }] of Object.entries(TABS)) {
  for (let seed = 1; seed <= SEEDS; seed++) {
    scenario(`${name}: every claim holds of the inputs beside it, with seed ${seed}`, async (visitor) => {
      const pick = picker(seed);
      const edit = (label = pick(Object.keys(fields))) => typeIfOffered(visitor, label, pick(fields[label]));
      const press = (button = pick(buttons)) => (button.call ? button(visitor) : pressIfOffered(visitor, button));
      const pressAndWait = () => press().then(() => visitor.settled());
      const interrupt = () => pick([() => press("Stop"), () => press("Redo"), () => reloadLosesNothing(visitor)])();
      const actions = [
        edit,
        edit,
        press,
        press,
        pressAndWait,
        pressAndWait,
        pressAndWait,
        () => press("Undo"),
        interrupt,
      ];

      await visitor.press(name);
      await edit(Object.keys(fields)[0]);
      let claims = 0;
      for (let step = 0; step < STEPS; step++) {
        await pick(actions)();
        claims += Number(check(await readScreen(visitor)));
        await visitor.assertPlainWords();
      }
      assert.ok(claims > 0, "nothing was checked");
    });
  }
}
