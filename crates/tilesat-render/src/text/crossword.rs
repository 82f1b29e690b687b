//! The answer to a hand as text: its grid with lists of words and tiles.

use tilesat_formats::cell_text;
use tilesat_model::limits::MAX_DENSE_CELLS;
use tilesat_model::{Grid, Hand, StatedAnswer, Tile};
use tilesat_verify::changes::Changes;
use tilesat_verify::{Run, runs};

use super::Painter;
use super::grid::{keep_in_place, rows};

/// The grid, and under it each list that is not empty.
pub(super) fn lines(
    hand: &Hand,
    grid: &Grid,
    claim: &StatedAnswer,
    painter: Painter,
) -> Vec<String> {
    let changes = Changes::new(hand, grid, claim.moved.as_deref().unwrap_or_default());

    let mut lines = Vec::new();
    if grid.area() > MAX_DENSE_CELLS {
        lines.push("grid: too large to show; use --json, or render".to_owned());
    } else if !grid.tiles.is_empty() {
        lines.push(String::new());
        lines.extend(rows(grid, &changes, painter));
        lines.push(String::new());
    }

    let new_tiles = changes.new_tiles.iter().map(|cell| &grid.tiles[cell]);
    let blanks = grid.tiles.values().filter(|tile| tile.blank);
    let moved_label = if changes.moves.is_empty() {
        "moved"
    } else {
        "moved (*)"
    };
    let lists = [
        (
            "words",
            written_entries(claim).unwrap_or_else(|| words(hand, &runs(grid))),
        ),
        (
            "left out",
            claim
                .left_out
                .iter()
                .flatten()
                .map(|word| keep_in_place(word))
                .collect(),
        ),
        ("new words", words(hand, &changes.new_words)),
        ("new tiles (+)", new_tiles.map(tile_name).collect()),
        ("blanks", blanks.map(tile_name).collect()),
        (moved_label, moved_tiles(hand, claim)),
        ("tiles to buy", tiles_to_buy(claim)),
        ("dumped", dumped_tiles(claim)),
        ("origin", origin(grid)),
    ];
    for (label, items) in lists {
        if !items.is_empty() {
            lines.push(format!("{label}: {}", items.join(", ")));
        }
    }
    lines
}

fn written_entries(claim: &StatedAnswer) -> Option<Vec<String>> {
    let entries = claim.entries.as_ref()?.iter();
    Some(entries.map(|entry| keep_in_place(&entry.word)).collect())
}

fn words(hand: &Hand, runs: &[Run]) -> Vec<String> {
    let mut words = Vec::new();
    for run in runs {
        let mut word = keep_in_place(&run.symbols.concat());
        if is_unfamiliar(hand, run) {
            word += " (unfamiliar)";
        }
        words.push(word);
    }
    words
}

/// Whether a word is to be marked as outside the list that the hand prefers, if it has one.
pub fn is_unfamiliar(hand: &Hand, run: &Run) -> bool {
    let Some(preferred) = &hand.prefer else {
        return false;
    };

    let folding = hand.words.folding();
    let folded: Vec<String> = run
        .symbols
        .iter()
        .map(|symbol| folding.apply(symbol))
        .collect();
    !preferred.has_text(&folded.concat()) && !preferred.has_symbols(&folded)
}

fn tile_name(tile: &Tile) -> String {
    keep_in_place(&cell_text(tile))
}

/// "t from row 1 column 3", for each tile that left its cell.
fn moved_tiles(hand: &Hand, claim: &StatedAnswer) -> Vec<String> {
    let (Some(previous), Some(moved)) = (&hand.previous, &claim.moved) else {
        return Vec::new();
    };

    let mut items = Vec::new();
    for &(row, column) in moved {
        if let Some(tile) = previous.tiles.get(&(row, column)) {
            let tile = tile_name(tile);
            items.push(format!("{tile} from row {} column {}", row + 1, column + 1));
        }
    }
    items
}

/// "3 e", for each symbol of words that were interlocked.
fn tiles_to_buy(claim: &StatedAnswer) -> Vec<String> {
    let counts = claim.tiles.iter().flatten();
    counts
        .map(|(symbol, count)| format!("{count} {}", keep_in_place(symbol)))
        .collect()
}

fn dumped_tiles(claim: &StatedAnswer) -> Vec<String> {
    let symbols = claim.dumped.iter().flatten();
    symbols.map(|symbol| keep_in_place(symbol)).collect()
}

/// The row and the column of the grid's top left corner, unless that is (0, 0).
fn origin(grid: &Grid) -> Vec<String> {
    match grid.corners() {
        None | Some(((0, 0), _)) => Vec::new(),
        Some(((top, left), _)) => vec![top.to_string(), left.to_string()],
    }
}
