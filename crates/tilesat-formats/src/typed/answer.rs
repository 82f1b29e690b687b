//! Typed answers, and the text that tilesat prints.

use super::board::board;
use tilesat_model::{
    BLANK, Board, Cell, Grid, Hand, Outcome, Play, Puzzle, Solution, Spawn, StatedAnswer,
};

use super::grid::{grid, is_near};
use super::moves::{moves, spawns};
use super::symbols::Alphabet;
use super::table::{value_of, wrapped_value_of};
use crate::characters::visible;
use crate::error::excerpt;
use crate::tile_stock::TileStock;

/// Reads a grid or moves, with any labelled lines that tilesat prints around them.
pub(crate) fn answer(text: &str, puzzle: &Puzzle) -> Result<StatedAnswer, String> {
    let text = visible(text);
    for (label, verdict) in [("no", Outcome::No), ("unknown", Outcome::Unknown)] {
        if let Some(reason) = value_of(&text, label) {
            return Ok(StatedAnswer {
                verdict,
                reason: Some(reason.to_owned()),
                ..StatedAnswer::default()
            });
        }
    }

    // What is printed for the real game holds no strategy, and so nothing that could be checked.
    let is_real_game = matches!(puzzle, Puzzle::Game2048(game) if game.spawns.are_unforeseen());
    if is_real_game && value_of(&text, "yes").is_some() {
        return Ok(StatedAnswer {
            verdict: Outcome::Yes,
            ..StatedAnswer::default()
        });
    }

    let opening = labelled_spawns(&text, "opening")?;
    let solution = match puzzle {
        Puzzle::Bananagrams(hand) => Solution::Grid(read_grid(&text, hand, &Alphabet::of(puzzle))?),
        Puzzle::Game2048(_) => Solution::Play(read_play(&text, &opening)?),
    };
    let claim = StatedAnswer {
        value: value_of(&text, "value").map(read_value).transpose()?,
        opening: opening.len(),
        ..solution.into()
    };

    match puzzle {
        Puzzle::Game2048(game)
            if game.has_unknown_cells() && value_of(&text, "start").is_some() =>
        {
            Ok(claim.starting_from(read_start(&text)?, game))
        }
        _ => Ok(claim),
    }
}

/// The board that follows the label `start:`, on its line or on those below.
fn read_start(text: &str) -> Result<Board, String> {
    let rows = wrapped_value_of(text, "start").unwrap_or_default();
    let typed = board(&format!("start:\n{rows}")).map_err(|message| format!("start: {message}"))?;
    Ok(typed.board)
}

fn read_grid(text: &str, hand: &Hand, alphabet: &Alphabet<'_>) -> Result<Grid, String> {
    let top_left = match value_of(text, "origin") {
        Some(cell) => origin(cell)?,
        None => (0, 0),
    };
    let grid = grid(text, alphabet)?.shifted(top_left);
    Ok(with_blanks(hand.folded(grid), hand))
}

/// The moves are those labelled `moves:`, or else the whole text.
fn read_play(text: &str, opening: &[Spawn]) -> Result<Play, String> {
    let labelled_moves = wrapped_value_of(text, "moves");
    let moves = moves(labelled_moves.as_deref().unwrap_or(text))?;

    let mut spawns = opening.to_vec();
    spawns.extend(labelled_spawns(text, "spawns")?);
    Ok(Play { moves, spawns })
}

fn labelled_spawns(text: &str, label: &str) -> Result<Vec<Spawn>, String> {
    spawns(&wrapped_value_of(text, label).unwrap_or_default())
}

/// The number that starts a text such as `6 cells, the fewest possible`.
fn read_value(text: &str) -> Result<u128, String> {
    let number = text.split([' ', ',']).next().unwrap_or(text);
    number
        .parse()
        .map_err(|_| format!("the value {} is not a whole number", excerpt(number)))
}

fn origin(text: &str) -> Result<Cell, String> {
    if let Some((row, column)) = text.split_once(',')
        && let Ok(row) = row.trim().parse()
        && let Ok(column) = column.trim().parse()
        && is_near((row, column))
    {
        return Ok((row, column));
    }
    Err(format!("the origin {} is not ROW, COL", excerpt(text)))
}

/// People type the letter that a blank stands for, so letters that the hand is short of are taken
/// to be its blanks.
fn with_blanks(mut grid: Grid, hand: &Hand) -> Grid {
    let mut stock = TileStock::of(hand);
    for tile in grid.tiles.values() {
        if tile.blank {
            stock.take(BLANK);
        }
    }

    for tile in grid.tiles.values_mut().filter(|tile| !tile.blank) {
        let is_in_hand = stock.take(&tile.symbol);
        if !is_in_hand {
            tile.blank = stock.take(BLANK);
        }
    }
    grid
}
