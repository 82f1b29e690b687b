//! A board as a puzzle on paper: the question, the rules, and a blank to write each move in.

use itertools::Itertools;
use tilesat_model::{Game, Spawn, Spawns};
use tilesat_verify::VerifiedPlay;

use super::{BoardView, sentences};
use crate::sheet::Heading;

/// A worksheet has room for this many moves.
const MAX_MOVES: u32 = 60;

const RULES: &str = "A move slides every tile left, right, up or down as far as it goes. \
    Two equal tiles that meet become their sum.";

impl<'a> BoardView<'a> {
    /// The board at the start. If the game has no move limit, the solution's length serves as one.
    pub fn worksheet(game: &'a Game, solution: Option<&VerifiedPlay>, title: String) -> Self {
        let solution_length = solution.map(|solution| solution.play().moves.len() as u32);
        let max_moves = game.max_moves.or(solution_length);
        let limited_game = Game {
            max_moves,
            ..game.clone()
        };

        let question = sentences::question(&limited_game).replace(" within ", " in ");
        let mut lines = vec![question, RULES.to_owned()];
        if let Spawns::Listed(spawns) = &game.spawns
            && !spawns.is_empty()
        {
            lines.push(spawn_rule(spawns));
        }
        if let Some(moves) = max_moves
            && moves > 0
        {
            lines.push(numbered_blanks(moves));
        }

        let mut view = Self::new(game, None, None, Heading::new(title));
        view.heading.lines = lines;
        view
    }
}

fn spawn_rule(spawns: &[Spawn]) -> String {
    let mut tiles = Vec::new();
    for spawn in spawns.iter().take(MAX_MOVES as usize) {
        let value = 1u128 << spawn.exponent;
        let (row, column) = spawn.cell;
        tiles.push(format!("{value} at row {}, column {}", row + 1, column + 1));
    }

    let tiles = tiles.join("; ");
    format!("After each move in turn, a tile appears in this cell or the next empty one: {tiles}.")
}

/// "1 ____  2 ____". A no-break space keeps each number on the line of its blank.
fn numbered_blanks(moves: u32) -> String {
    (1..=moves.min(MAX_MOVES))
        .map(|number| format!("{number}\u{a0}____"))
        .join("  ")
}
