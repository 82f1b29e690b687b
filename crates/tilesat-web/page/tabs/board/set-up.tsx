// Setting a board up, by tapping or by typing. It starts from the position that is on the screen.

import type { VNode } from "preact";
import type { Reply } from "../../library/calls";
import type { Position } from "../../library/protocol";
import { Button, Buttons, Choice, Text } from "../../parts/controls";
import { type Cells, positionOf, startingFrom, boardTab as tab, withCell } from "./state";
import { Tray } from "./tray";

const LONGEST_CHOSEN_SIDE = 12;
const TILES = Array.from({ length: 13 }, (_, index) => String(2 << index));
const BRUSHES: [string, string][] = [
  ["0", "Empty"],
  ["#", "Wall"],
  ...TILES.map((tile): [string, string] => [tile, tile]),
];

export function typedPosition(typed: string): Reply<Position> {
  return typed.trim() ? positionOf({ board: typed, moves: "" }) : {};
}

function resized(cells: Cells, rows: number, columns: number): Cells {
  const line = (row: number): string[] => Array.from({ length: columns }, (_, column) => cells[row]?.[column] ?? "0");
  return Array.from({ length: rows }, (_, row) => line(row));
}

function Side({ label, length, onChoose }: { label: string; length: number; onChoose(length: number): void }): VNode {
  const lengths = Array.from({ length: Math.max(LONGEST_CHOSEN_SIDE, length) }, (_, index) => index + 1);
  return (
    <label>
      {label}
      <select value={length} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {lengths.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

export function SetUpView({ position }: { position: Position }): VNode {
  const { state } = tab;
  const { cells } = position;
  const rows = cells.length;
  const columns = cells[0].length;
  const typed = typedPosition(state.typed).value;

  const setUp = (changed: Cells): void => tab.change(startingFrom(changed));
  const brush = BRUSHES.some(([tile]) => tile === state.brush) ? state.brush : "2";

  return (
    <>
      <Tray position={position} onTap={(row, column) => setUp(withCell(cells, row, column, brush))} />
      <p class="status">Choose a tile, and tap the cells to put it in.</p>
      <Choice
        name="brush"
        label="Tile to put down"
        value={brush}
        options={BRUSHES}
        onChoose={(brush) => tab.amend({ brush })}
      />
      <div class="pair">
        <Side label="Rows" length={rows} onChoose={(length) => setUp(resized(cells, length, columns))} />
        <Side label="Columns" length={columns} onChoose={(length) => setUp(resized(cells, rows, length))} />
      </div>
      <Buttons>
        <Button onPress={() => setUp(resized([], rows, columns))}>Clear the board</Button>
      </Buttons>

      <Text
        name="typed"
        label="Or type or paste a board"
        help="a row a line; 0 is empty, and # a wall"
        kind="code"
        rows={4}
        placeholder={"512 256 64 8\n4 16 32 4\n2 8 0 0\n0 2 0 0"}
        value={state.typed}
        onType={(typed) => tab.type({ typed })}
      />
      <Buttons>
        <Button
          isMain
          isOff={!typed}
          onPress={() => {
            tab.change({ ...startingFrom(typed?.cells ?? cells), typed: "", mode: "play" });
            scrollTo(0, 0);
          }}
        >
          Use this board
        </Button>
      </Buttons>
    </>
  );
}
