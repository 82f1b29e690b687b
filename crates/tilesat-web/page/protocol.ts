// Generated from src/protocol.rs, which says how. Do not edit.

import type { Answer, Witness } from "./formats";

/**
 * What the page can ask for. An `answer` is a grid or moves as they are typed.
 */
export type PageRequest = { "ask": "solve", puzzle: PuzzleForm, seed: number, seconds?: number, } | { "ask": "hint", puzzle: PuzzleForm, } | { "ask": "draw", puzzle: PuzzleForm, } | { "ask": "check", puzzle: PuzzleForm, answer: string, } | { "ask": "play", puzzle: PuzzleForm, moves: string, } | { "ask": "dealHand", seed: number, } | { "ask": "dealBoard" } & BoardForm | { "ask": "worksheet", puzzle: PuzzleForm, answer: string, } | { "ask": "page", puzzle: PuzzleForm, answer: string, } | { "ask": "size" } & FormulaForm | { "ask": "dimacs" } & FormulaForm | { "ask": "decode", compile: FormulaForm, output: string, };

/**
 * The reply to the request of the same name.
 */
export type PageReply = { "ask": "solve", "value": Shown } | { "ask": "hint", "value": Shown } | { "ask": "draw", "value": string } | { "ask": "check", "value": CheckedAnswer } | { "ask": "play", "value": ShownPosition } | { "ask": "dealHand", "value": string } | { "ask": "dealBoard", "value": DealtBoard } | { "ask": "worksheet", "value": string } | { "ask": "page", "value": string } | { "ask": "size", "value": FormulaSize } | { "ask": "dimacs", "value": string } | { "ask": "decode", "value": Shown };

/**
 * The typed fields of an instance, or else a `formula` or `sets` to reduce.
 */
export type PuzzleForm = { fields?: { [key in string]: string }, ownWords?: boolean, formula?: string, sets?: string, };

/**
 * Which board to deal. Its shortest win has so many `moves`.
 */
export type BoardForm = { rows: number, columns: number, walls: number, moves: number, seed: number, };

/**
 * Which formula to compile.
 */
export type FormulaForm = { puzzle: PuzzleForm, complete: boolean, faithful: boolean, };

/**
 * An answer, with what shows it: an SVG picture, its words, and the witness of a reduction.
 */
export type Shown = { answer: Answer, picture?: string, table?: ShownGrid, 
/**
 * A hint, as a sentence that points by the words on the table.
 */
hint?: string, witness?: Witness, };

/**
 * A grid and its tiles, as they are typed, and its words.
 */
export type ShownGrid = { grid: string, tiles: string, words: Array<ShownWord>, };

/**
 * A word of a grid.
 */
export type ShownWord = { word: string, isUnfamiliar: boolean, };

/**
 * The rules that an answer breaks. It is `shown` if it breaks none.
 */
export type CheckedAnswer = { faults: Array<string>, shown: Shown | null, };

/**
 * A board during play. `legal` has a letter for each move that changes it.
 */
export type ShownPosition = { cells: Array<Array<string>>, legal: string, isWon: boolean, picture: string, };

/**
 * A random board and its target, as they are typed.
 */
export type DealtBoard = { cells: Array<Array<string>>, target: string, };

/**
 * The size of a formula, by kind of constraint.
 */
export type FormulaSize = { encoding: string, isComplete: boolean, groups: Array<GroupSize>, };

/**
 * The size of one kind of constraint.
 */
export type GroupSize = { name: string, variables: number, clauses: number, };

/**
 * How many words the user's own list has, and what its reader was unsure of.
 */
export type ListRead = { count: number, doubts: Array<string>, };

/**
 * What the page hears while a request runs: a line of progress, or the best answer so far.
 */
export type News = { progress?: string, best?: Shown, };
