// Letter tiles, drawn in the colours of `render`'s pictures.

import type { VNode } from "preact";
import type { ShownTile } from "../library/protocol";

/** The side of a cell, in the drawing's units. On a wide screen that is a pixel. */
const SIDE = 44;
/** A larger box would dwarf the tiles, and is not drawn. */
const LONGEST_DRAWN_BOX = 20;
/** Above this many columns, a phone needs letters that fill their tiles. */
const MOST_ROOMY_COLUMNS = 14;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u;

type Cell = [row: number, column: number];

type Props = {
  label: string;
  tiles: ShownTile[];
  /** The cells whose tiles are to be picked up. */
  lifted?: Cell[];
  bounds?: Cell | null;
};

/** "ß" stays as it is, since "SS" would read as two tiles. */
export function capital(symbol: string): string {
  return symbol.toUpperCase().toLowerCase() === symbol ? symbol.toUpperCase() : symbol;
}

function spoken(tiles: ShownTile[]): string {
  const rows = [...new Set(tiles.map(({ row }) => row))].map((row) => tiles.filter((tile) => tile.row === row));
  const spell = (tile: ShownTile, index: number, row: ShownTile[]): string =>
    index > 0 && row[index - 1].column < tile.column - 1 ? `gap ${tile.symbol}` : tile.symbol;
  return rows.map((row, index) => `Row ${index + 1}: ${row.map(spell).join(" ")}.`).join(" ");
}

export function LetterGrid({ label, tiles, lifted = [], bounds }: Props): VNode {
  const box = bounds && Math.max(...bounds) <= LONGEST_DRAWN_BOX ? bounds : null;
  const cells = tiles.map(({ row, column }): Cell => [row, column]);
  if (box) {
    cells.push([0, 0], [box[0] - 1, box[1] - 1]);
  }

  const top = Math.min(...cells.map(([row]) => row));
  const first = Math.min(...cells.map(([, column]) => column));
  const rows = Math.max(...cells.map(([row]) => row)) - top + 1;
  const columns = Math.max(...cells.map(([, column]) => column)) - first + 1;

  const isMirrored = tiles.some(({ symbol }) => RIGHT_TO_LEFT.test(symbol));
  const corner = ([row, column]: Cell): string => {
    const x = isMirrored ? columns - 1 - (column - first) : column - first;
    return `translate(${SIDE * x} ${SIDE * (row - top)})`;
  };
  const letterSize = columns > MOST_ROOMY_COLUMNS ? 38 : 26;
  const fontSize = (symbol: string): number => (/^\p{L}{2,}$/u.test(symbol) ? 44 / symbol.length : letterSize);

  return (
    <svg
      class="letter-grid"
      role="img"
      aria-label={`${label} ${spoken(tiles)}`}
      viewBox={`0 0 ${SIDE * columns} ${SIDE * rows}`}
      style={{ "--rows": rows, "--columns": columns }}
    >
      {box && (
        <rect
          class="box"
          transform={corner([0, isMirrored ? box[1] - 1 : 0])}
          width={SIDE * box[1]}
          height={SIDE * box[0]}
          rx="8"
        />
      )}
      {tiles.map(({ row, column, symbol, isBlank, mark }) => (
        <g
          key={`${row} ${column} ${mark}`}
          class={`tile ${mark} ${isBlank ? "blank" : ""}`}
          transform={corner([row, column])}
          data-row={row}
          data-column={column}
        >
          <rect class="face" x="1" y="1" width={SIDE - 2} height={SIDE - 2} rx="6" />
          <text x={SIDE / 2} y={SIDE / 2} dy=".35em" font-size={fontSize(symbol)}>
            {capital(symbol)}
          </text>
        </g>
      ))}
      {lifted.map((cell) => (
        <path key={String(cell)} class="lifted" transform={corner(cell)} d="M28 4l12 12m0-12l-12 12" />
      ))}
    </svg>
  );
}
