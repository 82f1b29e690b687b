//! Typed answers, and the text that tilesat prints.

use tilesat_model::{BLANK, Cell, Claim, Grid, Hand, Outcome, Play, Puzzle, Solution};

use super::table::{self, value_of, wrapped_value_of};
use super::{Alphabet, dealer, grid, is_near, moves, spawns};
use crate::source::excerpt;

pub(crate) fn answer(text: &str, puzzle: &Puzzle) -> Result<Claim, String> {
    let text = table::visible(text);
    for (label, verdict) in [("no", Outcome::No), ("unknown", Outcome::Unknown)] {
        if let Some(reason) = value_of(&text, label) {
            return Ok(Claim {
                verdict,
                reason: Some(reason.to_owned()),
                ..Claim::default()
            });
        }
    }
    let opening = spawns(&wrapped_value_of(&text, "opening").unwrap_or_default())?;
    let solution = match puzzle {
        Puzzle::Bananagrams(hand) => {
            let origin = value_of(&text, "origin")
                .map(origin)
                .transpose()?
                .unwrap_or_default();
            Solution::Grid(with_blanks(
                hand.folded(grid(&text, &Alphabet::of(puzzle))?.shifted(origin)),
                hand,
            ))
        }
        Puzzle::Game2048(_) => Solution::Play(Play {
            moves: moves(wrapped_value_of(&text, "moves").as_deref().unwrap_or(&text))?,
            spawns: [
                &opening[..],
                &spawns(&wrapped_value_of(&text, "spawns").unwrap_or_default())?,
            ]
            .concat(),
        }),
    };
    let number = |text: &str| {
        text.parse()
            .map_err(|_| format!("the value {} is not a whole number", excerpt(text)))
    };
    let value = value_of(&text, "value")
        .and_then(|text| text.split([' ', ',']).next())
        .map(number)
        .transpose()?;
    Ok(Claim {
        value,
        opening: opening.len(),
        ..solution.into()
    })
}

fn origin(text: &str) -> Result<Cell, String> {
    let index = |text: &str| text.trim().parse().ok();
    let cell = text
        .split_once(',')
        .and_then(|(row, column)| index(row).zip(index(column)));
    cell.filter(|&cell| is_near(cell))
        .ok_or_else(|| format!("the origin {} is not ROW, COL", excerpt(text)))
}

/// People type the letter that a blank stands for, so letters that the hand is short of are taken to be its blanks.
fn with_blanks(mut grid: Grid, hand: &Hand) -> Grid {
    let mut take = dealer(hand);
    grid.tiles
        .values()
        .filter(|tile| tile.blank)
        .for_each(|_| _ = take(BLANK));
    for tile in grid.tiles.values_mut().filter(|tile| !tile.blank) {
        tile.blank = !take(&tile.symbol) && take(BLANK);
    }
    grid
}
