//! A board of 2048, and a line of play on it.

mod overlay;
mod page;
mod palette;
mod picture;

use tilesat_model::{Board, Game, Goal, Measure, Play, Spawns};
use tilesat_reduce::Sat;
use tilesat_verify::{VerifiedPlay, opened};

use crate::sheet::{Heading, counted};
use overlay::Overlay;

/// Everything that is shown of a game.
pub struct Scene<'a> {
    heading: Heading,
    game: &'a Game,
    /// The board before the first move, with any opening spawns.
    start: Board,
    play: Play,
    overlay: Option<Overlay<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a Game, solved: Option<&VerifiedPlay>, sat: Option<&'a Sat>, mut heading: Heading) -> Self {
        let summary = std::iter::once(question(game)).chain(solved.map(outcome));
        heading.lines.insert(0, summary.collect::<Vec<_>>().join(" "));
        let play = solved.map(|solved| solved.play().clone()).unwrap_or_default();
        let start = opened(game, &play).unwrap_or_else(|_| game.board.clone());
        Self { heading, game, start, play, overlay: sat.map(|sat| Overlay::new(sat, game.board.columns)) }
    }
}

fn question(game: &Game) -> String {
    let goal = match game.goal {
        Goal::Reach(Measure::Tile, value) => format!("Make {value}"),
        Goal::Reach(Measure::Score, value) => format!("Score {value}"),
        Goal::Reach(Measure::MergingMoves, value) => format!("Merge on {value} of the moves"),
        Goal::Maximize(Measure::Tile) => "Make the largest tile".to_owned(),
        Goal::Maximize(Measure::Score) => "Score the most".to_owned(),
        Goal::Maximize(Measure::MergingMoves) => "Merge on the most moves".to_owned(),
    };
    let limit = game.max_moves.map_or_else(String::new, |most| format!(" within {}", counted(most as usize, "move")));
    let spawns = match &game.spawns {
        Spawns::Best if game.opening_spawns > 0 => {
            &format!(", choosing each new tile and the first {}", game.opening_spawns)
        }
        Spawns::Best => ", choosing each new tile",
        Spawns::Listed(list) if !list.is_empty() => ", as new tiles appear",
        Spawns::Listed(_) => "",
    };
    format!("{goal}{limit}{spawns}.")
}

fn outcome(solved: &VerifiedPlay) -> String {
    let moves = counted(solved.play().moves.len(), "move");
    solved.value().map_or_else(|| format!("Won in {moves}."), |value| format!("The answer reaches {value} in {moves}."))
}
