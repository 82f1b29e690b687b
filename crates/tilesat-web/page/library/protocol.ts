// Generated from src/protocol.rs, which says how. Do not edit.

/**
 * What the page can ask for.
 */
export type PageRequest = { "ask": "solve" } & SolveForm | { "ask": "table", puzzle: PuzzleForm, grid: string, before: string, } | { "ask": "trade" } & TradeForm | { "ask": "dealHand", seed: number, } | { "ask": "position", board: string, moves: string, } | { "ask": "advise", board: string, goal: string, within: string, } | { "ask": "dealBoard" } & BoardForm | { "ask": "crossword", puzzle: PuzzleForm, grid: string, } | { "ask": "worksheet", puzzle: PuzzleForm, grid: string, } | { "ask": "ipuz", puzzle: PuzzleForm, grid: string, } | { "ask": "problem", puzzle: PuzzleForm, } | { "ask": "show", puzzle: PuzzleForm, solution: string, } | { "ask": "compile", formula: FormulaForm, output: string, } | { "ask": "dimacs", formula: FormulaForm, } | { "ask": "digest", text: string, };

/**
 * The reply to the request of the same name.
 */
export type PageReply = { "ask": "solve", "value": Finding } | { "ask": "table", "value": Table } | { "ask": "trade", "value": Traded } | { "ask": "dealHand", "value": string } | { "ask": "position", "value": Position } | { "ask": "advise", "value": Advice } | { "ask": "dealBoard", "value": DealtBoard } | { "ask": "crossword", "value": Crossword } | { "ask": "worksheet", "value": string } | { "ask": "ipuz", "value": string } | { "ask": "problem", "value": string } | { "ask": "show", "value": ShownPuzzle } | { "ask": "compile", "value": Compiled } | { "ask": "dimacs", "value": string } | { "ask": "digest", "value": string };

/**
 * An error or a note, in words for someone who has never seen the command.
 */
export type Message = { 
/**
 * The field that it is about, if any.
 */
field: string | null, text: string, 
/**
 * Whether saying what the lines or columns of a list hold would settle it.
 */
isAboutLayout: boolean, };

/**
 * The typed fields of an instance, perhaps on top of a `formula` or `sets` to reduce.
 */
export type PuzzleForm = { fields: { [key in string]: string }, 
/**
 * The `id` of the user's own word list.
 */
list?: string, formula?: string, sets?: string, };

/**
 * How to read a word list. What is empty is worked out.
 */
export type ListForm = { name: string, layout: string, column: string, };

/**
 * A word list that has been read. Lists with the same words have the same `id`.
 */
export type ListRead = { id: string, count: number, };

/**
 * What to solve, and how.
 */
export type SolveForm = { puzzle: PuzzleForm, seed: number, 
/**
 * Whether one word is wanted, in place of the grid.
 */
isHint?: boolean, 
/**
 * A grid that the user has seen already.
 */
otherThan?: string, };

/**
 * A verdict, and what goes with it.
 */
export type Finding = { verdict: "yes" | "no" | "unknown", 
/**
 * Why it is not `yes`.
 */
reason: string, 
/**
 * With a `no`, a rule without which there is a solution.
 */
cause: string | null, 
/**
 * The grid or the moves.
 */
solution: string, 
/**
 * The previous grid, in the frame of the new one.
 */
before: string, isOptimal: boolean, searchHelped: boolean, dumped: string, hint: ShownHint | null, };

/**
 * A word to lay. Its cells are in the frame of the table that it was asked about.
 */
export type ShownHint = { sentence: string, tiles: Array<ShownTile>, lift: Array<[number, number]>, };

/**
 * A tile in a grid.
 */
export type ShownTile = { row: number, column: number, symbol: string, isBlank: boolean, mark: TileMark, };

/**
 * Why a tile stands out.
 */
export type TileMark = "plain" | "new" | "moved" | "faulty" | "hinted";

/**
 * A grid as the verifier judges it against a hand.
 */
export type Table = { 
/**
 * The grid, in the frame of `tiles`.
 */
grid: string, tiles: Array<ShownTile>, 
/**
 * The rows and columns of any box.
 */
bounds: [number, number] | null, 
/**
 * The tiles of the hand that are not laid.
 */
rack: Array<string>, 
/**
 * The tiles that are laid.
 */
laid: string, words: Array<ShownWord>, 
/**
 * Tiles in the rack are none.
 */
faults: Array<string>, 
/**
 * Whether the hand has all the tiles that are laid.
 */
isFromHand: boolean, 
/**
 * Whether the verifier accepts it.
 */
isSolved: boolean, };

/**
 * A word of a grid.
 */
export type ShownWord = { word: string, isUnfamiliar: boolean, isNew: boolean, };

/**
 * A hand and its table, with tiles to give back and to take.
 */
export type TradeForm = { puzzle: PuzzleForm, grid: string, given: string, taken: string, };

/**
 * The hand and the table after a trade.
 */
export type Traded = { tiles: string, grid: string, };

/**
 * A board during play. `legal` has a letter for each move that changes it.
 */
export type Position = { cells: Array<Array<string>>, legal: string, largest: string, 
/**
 * SVG.
 */
picture: string, };

/**
 * Help with a real game.
 */
export type Advice = { 
/**
 * A move that looks good, unless none is legal.
 */
guess: string | null, 
/**
 * What is known of the goal's chance, in a sentence.
 */
outlook: string, 
/**
 * Each legal move with its exact chance in words, the best first.
 */
chances: Array<[string, string]>, 
/**
 * A move that has the best chance, if that is known and above 0.
 */
best: string | null, };

/**
 * Which board to deal. Its shortest win has so many `moves`.
 */
export type BoardForm = { rows: number, columns: number, walls: number, moves: number, seed: number, };

/**
 * A random board and its target.
 */
export type DealtBoard = { cells: Array<Array<string>>, target: string, };

/**
 * Words to interlock as they were read, and their grid if the verifier accepts it.
 */
export type Crossword = { words: Array<string>, clues: number, hasAccents: boolean, tiles: Array<ShownTile>, toBuy: Array<[string, number]>, leftOut: Array<string>, };

/**
 * A puzzle, with its solution if the verifier accepts that.
 */
export type ShownPuzzle = { 
/**
 * The page that `render` writes.
 */
html: string, 
/**
 * With a solution, what it says. That of a reduced puzzle is read back to its problem.
 */
readBack: string | null, };

/**
 * Which formula to compile.
 */
export type FormulaForm = { puzzle: PuzzleForm, complete: boolean, faithful: boolean, };

/**
 * The size of a formula by kind of constraint, and what any solver's output on it comes to.
 */
export type Compiled = { encoding: string, isComplete: boolean, groups: Array<GroupSize>, decoded: Finding | null, };

/**
 * The size of one kind of constraint.
 */
export type GroupSize = { name: string, variables: number, clauses: number, };
