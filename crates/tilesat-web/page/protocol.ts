// What the page asks of the library, and what comes back. src/requests.rs is the other end.

/** Typed fields of an instance, or a problem to reduce. */
export type Puzzle = { fields?: Record<string, string>; ownWords?: boolean; formula?: string; sets?: string };

export type Answer = {
  verdict: "yes" | "no" | "unknown";
  reason?: string;
  moves?: string;
  optimal?: boolean;
  dumped?: string[];
  moved?: unknown[];
  new_words?: string[];
  tiles?: Record<string, number>;
  hint?: { word: string; cell: [number, number]; direction: string };
  lookahead?: boolean;
};

export type Table = { grid: string; tiles: string; words: { word: string; isUnfamiliar: boolean }[] };

/** An answer, with what shows it. A picture is SVG. */
export type Shown = {
  answer: Answer;
  picture?: string;
  table?: Table;
  witness?: { assignment?: number[]; cover?: (string | number)[][] };
};

export type Position = { cells: string[][]; legal: string; isWon: boolean; picture: string };
export type Compile = { puzzle: Puzzle; complete: boolean; faithful: boolean };
export type Group = { name: string; variables: number; clauses: number };

/** For each request: its arguments, and its reply. */
export type Calls = {
  solve: [{ puzzle: Puzzle; seed: number; seconds?: number }, Shown];
  hint: [{ puzzle: Puzzle }, Shown];
  draw: [{ puzzle: Puzzle }, string];
  check: [{ puzzle: Puzzle; answer: string }, { faults: string[]; shown: Shown | null }];
  play: [{ puzzle: Puzzle; moves: string }, Position];
  dealHand: [{ seed: number }, string];
  dealBoard: [
    { rows: number; columns: number; walls: number; moves: number; seed: number },
    { cells: string[][]; target: string },
  ];
  worksheet: [{ puzzle: Puzzle; answer: string }, string];
  page: [{ puzzle: Puzzle; answer: string }, string];
  size: [Compile, { encoding: string; isComplete: boolean; groups: Group[] }];
  dimacs: [Compile, string];
  decode: [{ compile: Compile; output: string }, Shown];
};

export type ListRead = { count: number; doubts: string[] };
export type ToWorker = { module: WebAssembly.Module } | { words: Uint8Array } | { request: string };
export type News = { progress?: string; best?: Shown };
export type FromWorker = News | { value: unknown } | { error: string; isFatal?: boolean };
