// The board, to swipe or to tap, and the arrows under it.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Position } from "../../library/protocol";
import { Button } from "../../parts/controls";
import { Isolated } from "../../parts/isolated";
import { ARROWS, DIRECTIONS } from "../../wording";

/** A finger that travels this many pixels has swiped. */
const SWIPE_LENGTH = 24;
const PICTURE_STYLE = "<style>svg { display: block; width: 100%; height: auto; }</style>";

type Props = {
  position: Position;
  /** The cell to ring, as "row,column". */
  marked?: string;
  onSwipe?(move: string): void;
  onTap?(row: number, column: number): void;
};

function spoken(cell: string): string {
  return { "0": "empty", "#": "wall" }[cell] ?? cell;
}

function swipeDirection(right: number, down: number): string {
  if (Math.abs(right) > Math.abs(down)) {
    return right > 0 ? "R" : "L";
  }
  return down > 0 ? "D" : "U";
}

export function Tray({ position: { cells, picture }, marked, onSwipe, onTap }: Props): VNode {
  const pressed = useRef<PointerEvent | null>(null);
  const hasSwiped = useRef(false);

  const onPointerDown = (event: PointerEvent): void => {
    pressed.current = event;
  };
  const onPointerUp = (event: PointerEvent): void => {
    const start = pressed.current ?? event;
    const right = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;

    pressed.current = null;
    hasSwiped.current = onSwipe !== undefined && Math.hypot(right, down) >= SWIPE_LENGTH;
    if (hasSwiped.current) {
      onSwipe?.(swipeDirection(right, down));
    }
  };
  const onClick = (event: MouseEvent, row: number, column: number): void => {
    const endsSwipe = event.detail > 0 && hasSwiped.current;
    if (!endsSwipe) {
      onTap?.(row, column);
    }
  };

  return (
    <div
      id="tray"
      class={onSwipe ? "swiped" : ""}
      style={{ "--rows": cells.length, "--columns": cells[0].length }}
      onPointerDown={onPointerDown}
      onPointerUp={onPointerUp}
    >
      <Isolated id="board-picture" markup={PICTURE_STYLE + picture} />
      <fieldset id="cells" aria-label="The board">
        {cells.flatMap((line, row) =>
          line.map((cell, column) => (
            <button
              key={`${row},${column}`}
              type="button"
              class={marked === `${row},${column}` ? "marked" : ""}
              tabIndex={onTap ? 0 : -1}
              aria-label={`Row ${row + 1}, column ${column + 1}: ${spoken(cell)}`}
              onClick={(event) => onClick(event, row, column)}
            />
          )),
        )}
      </fieldset>
    </div>
  );
}

export function ArrowPad({ advised, onMove }: { advised?: string | null; onMove(move: string): void }): VNode {
  return (
    <div class="buttons pad">
      {Object.keys(ARROWS).map((move) => (
        <Button key={move} isMain={move === advised} label={DIRECTIONS[move]} onPress={() => onMove(move)}>
          {ARROWS[move]}
        </Button>
      ))}
    </div>
  );
}
