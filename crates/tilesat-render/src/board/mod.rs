//! A board of 2048, and a line of play on it.

mod outcome;
mod overlay;
mod page;
mod palette;
mod picture;

use tilesat_model::{Board, Game, Goal, Measure, Play, Spawns};
use tilesat_reduce::Sat;
use tilesat_verify::{VerifiedPlay, opened};

use crate::sheet::{Heading, counted};
use outcome::outcome;
use overlay::Overlay;

/// A worksheet has room to write this many moves.
const MOST_PLACES: u32 = 60;

/// Everything that is shown of a game.
pub struct Scene<'a> {
    heading: Heading,
    game: &'a Game,
    /// The board before the first move, with any opening spawns.
    start: Board,
    play: Play,
    /// The value of that play, if the game asks for as much as possible.
    best: Option<u128>,
    overlay: Option<Overlay<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(
        game: &'a Game,
        solved: Option<&VerifiedPlay>,
        sat: Option<&'a Sat>,
        mut heading: Heading,
    ) -> Self {
        let summary =
            std::iter::once(question(game)).chain(solved.map(|solved| outcome(game, solved, sat)));
        heading
            .lines
            .insert(0, summary.collect::<Vec<_>>().join(" "));
        heading.lines.extend(sat.map(|_| {
            "It can be won exactly when the formula that it was built from can be made true.".into()
        }));
        let best = solved
            .and_then(VerifiedPlay::value)
            .filter(|_| matches!(game.goal, Goal::Maximize(_)));
        let play = solved
            .map(|solved| solved.play().clone())
            .unwrap_or_default();
        let start = opened(game, &play).unwrap_or_else(|_| game.board.clone());
        Self {
            heading,
            game,
            start,
            play,
            best,
            overlay: sat.map(|sat| Overlay::new(sat, game.board.columns)),
        }
    }

    /// The board alone, with a place to write each move.
    pub fn puzzle(game: &'a Game, solved: Option<&VerifiedPlay>, title: String) -> Self {
        let moves = game
            .max_moves
            .or(solved.map(|solved| solved.play().moves.len() as u32));
        let question = question(&Game {
            max_moves: moves,
            ..game.clone()
        })
        .replace(" within ", " in ");
        let rules = "A move slides every tile left, right, up or down as far as it goes. Two equal tiles that meet become their sum.";
        let places =
            (1..=moves.unwrap_or(0).min(MOST_PLACES)).map(|number| format!("{number}\u{a0}____"));
        let places =
            Some(places.collect::<Vec<_>>().join("  ")).filter(|places| !places.is_empty());
        let lines = [question, rules.into()]
            .into_iter()
            .chain(listed_spawns(game))
            .chain(places)
            .collect();
        Self {
            heading: Heading {
                title: title.clone(),
                lines,
            },
            ..Self::new(
                game,
                None,
                None,
                Heading {
                    title,
                    lines: Vec::new(),
                },
            )
        }
    }
}

fn listed_spawns(game: &Game) -> Option<String> {
    let Spawns::Listed(list) = &game.spawns else {
        return None;
    };
    let tiles = list.iter().map(|new| {
        format!(
            "{} at row {}, column {}",
            1u128 << new.exponent,
            new.cell.0 + 1,
            new.cell.1 + 1
        )
    });
    let tiles = tiles
        .take(MOST_PLACES as usize)
        .collect::<Vec<_>>()
        .join("; ");
    (!list.is_empty()).then(|| {
        format!(
            "After each move in turn, a tile appears in this cell or the next empty one: {tiles}."
        )
    })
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
    let limit = game.max_moves.map_or_else(String::new, |most| {
        format!(" within {}", counted(most as usize, "move"))
    });
    let spawns = match &game.spawns {
        Spawns::Best if game.opening_spawns > 0 => &format!(
            ", choosing each new tile and the first {}",
            game.opening_spawns
        ),
        Spawns::Best => ", choosing each new tile",
        Spawns::Listed(list) if !list.is_empty() => ", as new tiles appear",
        Spawns::Listed(_) => "",
    };
    format!("{goal}{limit}{spawns}.")
}
