// The parts of tilesat's own JSON that the page reads. docs/formats.md describes all of it.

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

/** The solution of the problem that a puzzle was reduced from. */
export type Witness = { assignment?: number[]; cover?: (string | number)[][] };
