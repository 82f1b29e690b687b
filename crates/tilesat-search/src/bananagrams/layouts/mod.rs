//! Laying out words that are already chosen: the fewest words, those of a counting model, or those
//! to interlock.
//!
//! Each word is a whole run, and there is no other run. Words may lie side by side, if others cross
//! them there.

mod backtrack;
mod candidates;
mod partial_layout;
mod rebuild;
mod word_by_word;

use rand::Rng;
use tilesat_model::HandRule;
use tilesat_prepare::bananagrams::{Layout, Letter, Problem, Room};
use tilesat_runtime::IsStopped;

use super::limits::{MOST_TILES, is_within_limits};
use super::outcome::SearchOutcome;
use backtrack::LayoutBacktracker;
use partial_layout::PartialLayout;
use rebuild::{Insertion, Rebuilder};

/// A search for a layout, by backtracking with restarts or by rebuilding parts of one.
pub struct Layouter<'a> {
    /// Both searches work on this, and leave it empty.
    layout: PartialLayout<'a>,
    backtracker: LayoutBacktracker,
    rebuilder: Rebuilder,
    /// Whether some layouts of the words are too large for the board.
    is_large: bool,
}

impl<'a> Layouter<'a> {
    /// The rules that layouts obey. Those about words are met by whoever chooses the words.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::Interlock,
        HandRule::RepeatedWords,
        HandRule::LeftOutWords,
    ];

    /// Whether it can lay out words of `problem`.
    pub fn applies_to(problem: &Problem) -> bool {
        let fits = if problem.hand.interlock {
            (2..=MOST_TILES).contains(&problem.words.longest())
        } else {
            is_within_limits(problem)
        };
        fits && problem.has_only(Self::RULES)
    }

    /// Unless the problem is to interlock them, `words` must have each letter once or twice for
    /// each of its tiles.
    pub fn new(problem: &'a Problem, words: &[&'a [Letter]]) -> Self {
        let is_large = problem.size() > MOST_TILES;
        let insertion = if is_large {
            Insertion::WordByWord
        } else {
            Insertion::BestFirst
        };

        Self {
            layout: PartialLayout::new(problem, words),
            backtracker: LayoutBacktracker::new(problem),
            rebuilder: Rebuilder::new(insertion),
            is_large,
        }
    }

    /// From now on, layouts must fit this room, which is no larger than the problem's.
    pub fn confine(&mut self, room: Room) {
        self.layout.room = room.within_square(MOST_TILES);
        self.rebuilder.accept_next();
    }

    /// Backtracks while `steps` last. It leaves a large list alone, since it could not refute that.
    pub fn backtrack(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> SearchOutcome {
        if self.is_large {
            return SearchOutcome::Paused;
        }
        self.backtracker
            .run(&mut self.layout, steps, rng, is_stopped)
    }

    /// Rebuilds parts of a layout while `steps` last. It lays no words side by side, and proves
    /// nothing when it fails.
    pub fn rebuild(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        self.rebuilder.run(&mut self.layout, steps, rng, is_stopped)
    }
}
