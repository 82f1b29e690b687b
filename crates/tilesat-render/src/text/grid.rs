//! A crossword and its words.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use tilesat_formats::cell_text;
use tilesat_model::limits::MAX_DENSE_CELLS;
use tilesat_model::{Cell, Claim, Grid, Hand, Hint, Tile};
use tilesat_verify::{Run, runs};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_width::UnicodeWidthStr;

use super::{Painter, counted};
use crate::changes::{Changes, is_unfamiliar};

type Mark = (&'static str, AnsiColor);
const MOVED: Mark = ("*", AnsiColor::Magenta);
const NEW: Mark = ("+", AnsiColor::Green);

/// Keeps a terminal from reversing a row of right-to-left letters, which would take them out of their columns.
const LEFT_TO_RIGHT: char = '\u{200e}';

fn is_right_to_left(c: char) -> bool {
    matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

fn isolated(text: String) -> String {
    if text.contains(is_right_to_left) {
        format!("{LEFT_TO_RIGHT}{text}{LEFT_TO_RIGHT}")
    } else {
        text
    }
}

/// The cells of the bounding box, row by row.
fn rows(grid: &Grid) -> impl Iterator<Item = impl Iterator<Item = (Cell, Option<&Tile>)>> {
    let (first, last) = grid.corners().unwrap_or(((0, 0), (-1, -1)));
    (first.0..=last.0).map(move |row| {
        (first.1..=last.1).map(move |column| ((row, column), grid.tiles.get(&(row, column))))
    })
}

/// The grid as `--fixed` and `--previous` take it.
pub fn on_one_line(grid: &Grid) -> String {
    if grid.area() > MAX_DENSE_CELLS {
        return summary(grid);
    }
    let gap = if grid
        .tiles
        .values()
        .any(|tile| tilesat_model::letters(&tile.symbol).count() > 1)
    {
        " "
    } else {
        ""
    };
    let row = |cells| {
        Iterator::map(cells, |(_, tile): (Cell, Option<&Tile>)| {
            tile.map_or(".".into(), cell_text)
        })
    };
    rows(grid)
        .map(|cells| row(cells).collect::<Vec<_>>().join(gap))
        .collect::<Vec<_>>()
        .join("/")
}

pub(super) fn summary(grid: &Grid) -> String {
    let tiles = counted(grid.tiles.len(), "tile");
    grid.corners().map_or(tiles.clone(), |(first, last)| {
        format!(
            "{tiles} in {}x{}",
            last.0 - first.0 + 1,
            last.1 - first.1 + 1
        )
    })
}

/// What an answer says in place of its grid.
pub(super) fn hint(
    hand: &Hand,
    Hint {
        word,
        cell: (row, column),
        direction,
    }: &Hint,
) -> String {
    let frame = if hand.has_frame() {
        "; the table's top left is row 1, column 1"
    } else {
        " of the finished grid"
    };
    format!(
        "try {} {direction}, from row {}, column {}{frame}",
        isolated(word.clone()),
        row + 1,
        column + 1
    )
}

pub(super) fn lines(hand: &Hand, grid: &Grid, claim: &Claim, painter: Painter) -> Vec<String> {
    let changes = Changes::new(hand, grid, claim.moved.as_deref().unwrap_or_default());
    let landed = changes.moves.iter().map(|&(_, cell)| (cell, MOVED));
    let marks: BTreeMap<Cell, Mark> = landed
        .chain(changes.new_tiles.iter().map(|&cell| (cell, NEW)))
        .collect();
    let mut lines = match grid.area() {
        0 => Vec::new(),
        1..=MAX_DENSE_CELLS => [
            vec![String::new()],
            picture(grid, &marks, painter),
            vec![String::new()],
        ]
        .concat(),
        _ => vec!["grid: too large to show; use --json, or render".into()],
    };
    let mut list = |label: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{label}: {}", items.join(", "))));
    };
    let word = |run: &Run| {
        isolated(run.symbols.concat())
            + if is_unfamiliar(hand, run) {
                " (unfamiliar)"
            } else {
                ""
            }
    };
    list("words", runs(grid).iter().map(word).collect());
    list("new words", changes.new_words.iter().map(word).collect());
    list(
        "new tiles (+)",
        changes
            .new_tiles
            .iter()
            .map(|cell| isolated(cell_text(&grid.tiles[cell])))
            .collect(),
    );
    list(
        "blanks",
        grid.tiles
            .values()
            .filter(|tile| tile.blank)
            .map(|tile| isolated(cell_text(tile)))
            .collect(),
    );
    let moved = claim
        .moved
        .iter()
        .flatten()
        .filter_map(|cell| Some((cell, hand.previous.as_ref()?.tiles.get(cell)?)));
    let from = |(cell, tile): (&Cell, _)| {
        format!(
            "{} from row {} column {}",
            isolated(cell_text(tile)),
            cell.0 + 1,
            cell.1 + 1
        )
    };
    list(
        if changes.moves.is_empty() {
            "moved"
        } else {
            "moved (*)"
        },
        moved.map(from).collect(),
    );
    list(
        "tiles to buy",
        claim
            .tiles
            .iter()
            .flatten()
            .map(|(symbol, count)| format!("{count} {}", isolated(symbol.clone())))
            .collect(),
    );
    list(
        "dumped",
        claim
            .dumped
            .iter()
            .flatten()
            .cloned()
            .map(isolated)
            .collect(),
    );
    let origin = grid
        .corners()
        .map(|corners| corners.0)
        .filter(|&origin| origin != (0, 0));
    list(
        "origin",
        origin
            .iter()
            .flat_map(|origin| [origin.0.to_string(), origin.1.to_string()])
            .collect(),
    );
    lines
}

fn picture(grid: &Grid, marks: &BTreeMap<Cell, Mark>, painter: Painter) -> Vec<String> {
    // With brackets anywhere, every other cell is indented by one, so that the letters stay in line.
    let is_bracketed = |tile: &Tile| cell_text(tile) != tile.symbol;
    let indent = if grid.tiles.values().any(is_bracketed) {
        " "
    } else {
        ""
    };
    let look = |cell: Cell, tile: Option<&Tile>| match tile {
        None => (format!("{indent}."), Style::new().dimmed()),
        Some(tile) => {
            let indent = if is_bracketed(tile) { "" } else { indent };
            let (mark, style) = match (marks.get(&cell), tile.blank) {
                (Some((mark, colour)), _) => (*mark, colour.on_default()),
                (None, true) => ("", AnsiColor::Cyan.on_default()),
                (None, false) => ("", Style::new()),
            };
            (
                format!("{indent}{}{mark}", isolated(cell_text(tile))),
                style.bold(),
            )
        }
    };
    let width = grid
        .tiles
        .iter()
        .map(|(&cell, tile)| look(cell, Some(tile)).0.width())
        .max()
        .unwrap_or(1);
    let draw = |(cell, tile)| {
        let (text, style) = look(cell, tile);
        painter.paint(style, &text) + &" ".repeat(width.saturating_sub(text.width()) + 1)
    };
    rows(grid)
        .map(|cells| cells.map(draw).collect::<String>().trim_end().to_owned())
        .collect()
}
