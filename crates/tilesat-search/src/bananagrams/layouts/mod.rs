//! Laying out words that are already chosen: the fewest words, those of a counting model, or those to interlock.
//!
//! Each word is a whole run, and there is no other run. Words may lie side by side, if others cross them there.

mod rebuild;
mod sheet;

use rand::Rng;
use rustc_hash::FxHashSet;
use tilesat_model::{HandRule, Symmetry};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem, Room};
use tilesat_runtime::IsStopped;

use super::Outcome;
use super::limits::{MOST_TILES, is_within_limits};
use sheet::{Placement, Sheet};

/// A search for a layout, by backtracking with restarts or by rebuilding parts of one.
pub struct Layouter<'a> {
    sheet: Sheet<'a>,
    /// Whether there are too many letters to weigh every placement against every other.
    is_large: bool,
    /// Whether the rules would take the transpose of a layout too, if it fitted.
    keeps_transposition: bool,
    /// Placements that an earlier branch has tried in full.
    banned: FxHashSet<Placement>,
    restarts: u32,
    nodes_left: u64,
    /// The most nearly whole layout that rebuilding has, and how much it lacks.
    draft: (Vec<Placement>, f32),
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

    /// Unless the problem is to interlock them, `words` must have each letter once or twice for each of its tiles.
    pub fn new(problem: &'a Problem, words: &[&'a [Letter]]) -> Self {
        Self {
            sheet: Sheet::new(problem, words),
            is_large: problem.size() > MOST_TILES,
            keeps_transposition: problem.keeps(Symmetry::Transposition),
            banned: <_>::default(),
            restarts: 0,
            nodes_left: 0,
            draft: (Vec::new(), f32::MAX),
        }
    }

    /// From now on, layouts must fit this room, which is no larger than the problem's.
    pub fn confine(&mut self, room: Room) {
        self.sheet.room = room.within_square(MOST_TILES);
        self.draft.1 = f32::MAX;
    }

    /// Backtracks while `steps` last, in ever longer runs (Luby's), so that in the end one of them tries everything.
    ///
    /// It leaves a large list alone, since the sheet does not hold every layout of that.
    pub fn backtrack(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Outcome {
        if self.is_large {
            return Outcome::Paused;
        }
        while *steps > 0 && !is_stopped() {
            self.restarts += 1;
            self.nodes_left = luby(self.restarts) * (16 + 4 * self.sheet.words_left() as u64);
            let is_found = self.extend(rng, is_stopped);
            let layout = is_found.then(|| self.sheet.layout());
            *steps -= self.sheet.clear();
            self.banned.clear();
            match layout {
                Some(layout) => return Outcome::Found(layout),
                None if self.nodes_left > 0 => return Outcome::Refuted,
                None => {}
            }
        }
        Outcome::Paused
    }

    /// Some word must run through any tile whose run is unfinished. Otherwise some word must cross what is there.
    fn extend(&mut self, rng: &mut impl Rng, is_stopped: IsStopped) -> bool {
        self.nodes_left = if self.nodes_left.is_multiple_of(256) && is_stopped() {
            0
        } else {
            self.nodes_left.saturating_sub(1)
        };
        let mut options = match self.sheet.unfinished() {
            None if self.sheet.words_left() == 0 => return true,
            _ if self.sheet.placed.is_empty() => self.openings(),
            slot => self.sheet.placements(slot, true, rng),
        };
        options.retain(|option| !self.banned.contains(&option.1));
        options.sort_unstable_by_key(|option| std::cmp::Reverse(option.0));
        for &(_, placement) in &options {
            if self.nodes_left == 0 {
                return false;
            }
            self.sheet.lay(placement);
            if self.extend(rng, is_stopped) {
                return true;
            }
            self.sheet.lift();
            // Where the first word lies says nothing about where a copy of it may.
            self.banned
                .extend((!self.sheet.placed.is_empty()).then_some(placement));
        }
        options
            .iter()
            .for_each(|option| _ = self.banned.remove(&option.1));
        false
    }

    fn openings(&mut self) -> Vec<(i32, Placement)> {
        let axes = if self.keeps_transposition && self.sheet.room.is_square() {
            &Axis::BOTH[..1]
        } else {
            &Axis::BOTH[..]
        };
        let longest = axes.iter().map(|&axis| self.sheet.at_centre(0, axis));
        longest
            .filter(|&placement| self.sheet.judge(placement).is_some())
            .map(|placement| (0, placement))
            .collect()
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, ...
fn luby(index: u32) -> u64 {
    let highest = (index + 1).ilog2();
    if index + 1 == 1 << highest {
        1 << (highest - 1)
    } else {
        luby(index + 1 - (1 << highest))
    }
}
