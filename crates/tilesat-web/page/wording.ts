// Phrases and typed values that several tabs share.

export const ARROWS: Record<string, string> = { L: "←", U: "↑", D: "↓", R: "→" };
export const DIRECTIONS: Record<string, string> = { L: "Left", U: "Up", D: "Down", R: "Right" };

export function arrows(moves: string): string {
  return [...moves].map((move) => ARROWS[move]).join(" ");
}

export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** What follows a count that the solver tried to lower. */
export function whetherFewest(isOptimal: boolean): string {
  return isOptimal ? "That is the fewest possible." : "Fewer may be possible.";
}

/** The values that are not blank. */
export function filled(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));
}

export function wholeNumber(typed: string): number | null {
  return /^\s*\d+\s*$/.test(typed) ? Number(typed) : null;
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 31);
}
