//! A board of 2048, and a line of play on it.

mod labels;
mod overlay;
mod page;
mod sentences;
mod still;
mod tile_style;
mod worksheet;

use tilesat_model::{Board, Game, Goal, Play};
use tilesat_reduce::Sat;
use tilesat_verify::{VerifiedPlay, VerifiedStrategy, opened};

use crate::sheet::Heading;
use overlay::Overlay;

/// Everything that is shown of a game.
pub struct BoardView<'a> {
    heading: Heading,
    game: &'a Game,
    /// The board before the first move, with any opening spawns.
    start: Board,
    /// The answer's play. It has no moves if there is no answer.
    play: Play,
    /// The value of that play, if the goal is to maximise something.
    best_value: Option<u128>,
    /// The gadgets, if the board is the reduction of a formula.
    overlay: Option<Overlay<'a>>,
    /// In the real game, what stands in place of a play.
    strategy: Option<&'a VerifiedStrategy>,
}

impl<'a> BoardView<'a> {
    /// `formula` is the 3SAT formula that the board was reduced from, if any.
    pub fn new(
        game: &'a Game,
        solution: Option<&VerifiedPlay>,
        formula: Option<&'a Sat>,
        mut heading: Heading,
    ) -> Self {
        let mut summary = sentences::question(game);
        let mut play = Play::default();
        if let Some(solution) = solution {
            summary = format!("{summary} {}", sentences::outcome(game, solution, formula));
            play = solution.play().clone();
        }

        heading.lines.insert(0, summary);
        if formula.is_some() {
            heading.lines.push(sentences::REDUCTION.to_owned());
        }

        let best_value = match game.goal {
            Goal::Maximize(_) => solution.and_then(VerifiedPlay::value),
            Goal::Reach(..) => None,
        };
        Self {
            heading,
            game,
            start: opened(game, &play).unwrap_or_else(|_| game.board.clone()),
            play,
            best_value,
            overlay: formula.map(|formula| Overlay::new(formula, game.board.columns)),
            strategy: None,
        }
    }

    /// The same view of a real game, with a strategy for it.
    pub fn with_strategy(mut self, strategy: &'a VerifiedStrategy) -> Self {
        self.heading
            .lines
            .push(sentences::prospects(self.game, strategy.chances()));
        self.strategy = Some(strategy);
        self
    }
}
