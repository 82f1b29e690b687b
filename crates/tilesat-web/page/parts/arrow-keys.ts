// The arrow keys, for whichever board is in front.

import { useLayoutEffect } from "preact/hooks";

export const KEYS: Record<string, string> = { L: "ArrowLeft", U: "ArrowUp", D: "ArrowDown", R: "ArrowRight" };

/** Calls `onMove` with the letter of each arrow key, unless the key is meant for a field or the browser. */
export function useArrowKeys(onMove: ((move: string) => void) | null): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const move = Object.keys(KEYS).find((letter) => KEYS[letter] === event.key);
      const isInField = event.target instanceof Element && event.target.matches("input, textarea, select");
      if (onMove && move && !isInField && !event.altKey && !event.ctrlKey && !event.metaKey) {
        event.preventDefault();
        onMove(move);
      }
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
