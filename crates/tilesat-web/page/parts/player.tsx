// The page that `render` writes, in a frame: the same player, coaching and zoom as in the saved file.

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { KEYS, useArrowKeys } from "./arrow-keys";

type Props = {
  html: string;
  /** The moves that the board is to show. */
  played?: string;
  onPlayed?(moves: string): void;
};

/** A frame shows one page for good, since a second one would add an entry to the browser's history. */
export function Player(props: Props): VNode {
  return <Frame key={props.html} {...props} />;
}

function Frame({ html, played = "", onPlayed }: Props): VNode {
  const frame = useRef<HTMLIFrameElement>(null);

  const press = (key: string): void => {
    frame.current?.contentWindow?.dispatchEvent(new KeyboardEvent("keydown", { key }));
  };
  const isBoard = html.includes('<canvas id="board"');
  useArrowKeys(isBoard ? (move) => press(KEYS[move]) : null);

  /** The moves that the frame has, once it has started and while it is not being set. */
  const shown = useRef<string | null>(null);
  const show = (moves: string): void => {
    shown.current = null;
    for (const key of ["Home", ...[...moves].map((move) => KEYS[move])]) {
      press(key);
    }
    shown.current = moves;
  };

  // The player's first report says that it takes keys. The frame's "load" can come after the first of them.
  const hasStarted = useRef(false);
  const hear = (event: Event): void => {
    if (!hasStarted.current) {
      hasStarted.current = true;
      shown.current = "";
      if (played) {
        show(played);
      }
    } else if (shown.current !== null) {
      shown.current = (event as CustomEvent<string>).detail;
      onPlayed?.(shown.current);
    }
  };

  useLayoutEffect(() => {
    const element = frame.current;
    element?.addEventListener("played", hear);
    return () => element?.removeEventListener("played", hear);
  });

  // Undo can change the moves under a frame that stays.
  useLayoutEffect(() => {
    if (onPlayed && shown.current !== null && shown.current !== played) {
      show(played);
    }
  }, [played]);

  return <iframe ref={frame} class="player" title="The puzzle" srcdoc={html} />;
}
