//! The stage in which native search fills boxes: the one that is given, or for the least area each in turn.

use std::collections::VecDeque;

use itertools::{Itertools, iproduct};
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::Size;
use tilesat_model::{Evidence, Objective, Symmetry};
use tilesat_prepare::bananagrams::{Extent, Problem, Room};
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::Outcome;
use tilesat_search::bananagrams::filling::{Automata, Backtracker, Beam, Frame};

use super::costs::{cost_limit, cost_to_beat};
use super::verifying::verify_layout;
use crate::Work;
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};

type Sides = (usize, usize);

pub(super) struct Filling<'a> {
    problem: &'a Problem,
    is_about_area: bool,
    /// The boxes that are not refuted, smallest first.
    open: VecDeque<Sides>,
    automata: Automata,
    /// Works on the first of them.
    backtracker: Option<Backtracker<'a>>,
    beam: Option<(Sides, Beam<'a>)>,
    /// The beams that have failed since a grid was last found.
    failures: u32,
    rng: Pcg64Mcg,
    /// The steps owed to the backtracker, and to beams.
    credits: [i64; 2],
}

/// The hand's own box, if it is worth filling. In a roomy one, words that grow outwards do better.
fn tight_box(problem: &Problem) -> Option<Sides> {
    let (mut rows, mut columns) = Frame::given_box(problem)?.size();
    if problem.keeps(Symmetry::Translation) {
        rows = rows.min(problem.size());
        columns = columns.min(problem.size());
    }

    let is_tight =
        rows * columns >= problem.size() && (problem.is_dense() || rows.min(columns) <= 3);
    (is_tight && Frame::fits(problem, (rows, columns))).then_some((rows, columns))
}

/// The bounding boxes that the tiles could have, smallest first, and one of each pair of transposes.
fn possible_boxes(problem: &Problem) -> VecDeque<Sides> {
    let tiles = problem.size();
    let room = Room::new(problem, false);
    let keeps_transposition = problem.keeps(Symmetry::Transposition);

    iproduct!(1..=tiles, 1..=tiles)
        .filter(|&(rows, columns)| rows * columns >= tiles && rows + columns <= tiles + 1)
        .filter(|&(rows, columns)| room.holds(Extent::from_origin(rows, columns)))
        .sorted_by_key(|&(rows, columns)| (rows * columns, rows.min(columns)))
        .dedup_by(|&first, &(rows, columns)| keeps_transposition && first == (columns, rows))
        .collect()
}

impl<'a> Filling<'a> {
    pub fn suits(problem: &Problem) -> bool {
        let is_about_area = problem.hand.minimize == Some(Objective::Area);
        // With nothing but blanks there are no letters to balance, which is what a beam is good at.
        let has_letters = problem.rack.blanks < problem.size();
        Frame::applies_to(problem) && has_letters && (is_about_area || tight_box(problem).is_some())
    }

    /// The problem must be one that it [suits](Self::suits).
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        let is_about_area = problem.hand.minimize == Some(Objective::Area);
        let open = if is_about_area {
            possible_boxes(problem)
        } else {
            tight_box(problem).into_iter().collect()
        };

        Self {
            problem,
            is_about_area,
            open,
            automata: Automata::default(),
            backtracker: None,
            beam: None,
            failures: 0,
            rng,
            credits: [0; 2],
        }
    }

    fn frame(&mut self, sides: Sides, is_tight: bool, turn: &Turn) -> Result<Frame<'a>, Failure> {
        turn.report(&format!("{}x{}", sides.0, sides.1));
        Ok(Frame::new(
            self.problem,
            sides,
            is_tight,
            &mut self.automata,
            &|| turn.session.stop.is_set(),
        )?)
    }

    /// Drops the boxes that have come to be too small or too large. Returns whether any is left.
    fn narrow(&mut self, turn: &Turn) -> bool {
        if self.is_about_area {
            let (wanted, first) = (
                turn.incumbent.floor()..cost_to_beat(self.problem, turn),
                self.open.front().copied(),
            );
            self.open
                .retain(|sides| wanted.contains(&((sides.0 * sides.1) as u64)));
            self.backtracker
                .take_if(|_| self.open.front() != first.as_ref());
        }
        self.beam.take_if(|beam| !self.open.contains(&beam.0));
        !self.open.is_empty()
    }

    fn backtrack(&mut self, steps: &mut i64, turn: &Turn) -> Result<Outcome, Failure> {
        if self.backtracker.is_none() && Frame::fits(self.problem, self.open[0]) {
            let frame = self.frame(self.open[0], self.is_about_area, turn)?;
            self.backtracker = Some(Backtracker::new(frame, turn.session.search_memory() / 2));
        }
        let Some(backtracker) = &mut self.backtracker else {
            return Ok(Outcome::Paused);
        };
        let outcome = backtracker.run(steps);
        if let Outcome::Refuted = outcome {
            self.backtracker = None;
            self.open.pop_front();
            self.refute(turn);
        }
        Ok(outcome)
    }

    /// No grid fits a box that is smaller than those still open.
    fn refute(&self, turn: &Turn) {
        let limit = if self.is_about_area {
            cost_to_beat(self.problem, turn)
        } else {
            cost_limit(self.problem)
        };
        let floor = self
            .open
            .front()
            .map_or(limit, |sides| (sides.0 * sides.1) as u64);
        if !self.problem.narrowed {
            turn.refuted(
                floor,
                Refutation::new(Evidence::Search, "every way of filling the box fails"),
                Size::default(),
            );
        }
    }

    /// Beams widen as they fail. They prefer the larger boxes, which are easier, and the squarer of those. But among
    /// many holes their islands seldom meet, so roomy boxes wait until others have failed.
    fn guess(&mut self, steps: &mut i64, turn: &Turn) -> Result<Outcome, Failure> {
        if let Some(outcome) = self
            .beam
            .as_mut()
            .map(|beam| beam.1.run(steps, &mut self.rng))
        {
            match outcome {
                Outcome::Refuted => self.failures += 1,
                outcome => return Ok(outcome),
            }
        }
        let roomy = self.problem.size() * (11 + self.failures as usize) / 8;
        let fitting = self
            .open
            .iter()
            .filter(|&&sides| Frame::fits(self.problem, sides));
        let largest = fitting
            .take_while_inclusive(|sides| sides.0 * sides.1 <= roomy)
            .tail(12);
        let awkwardness = |sides: &&Sides| sides.0.abs_diff(sides.1) + self.rng.random_range(0..6);
        let Some(&sides) = largest.min_by_key(awkwardness) else {
            return Ok(Outcome::Paused);
        };
        if self.beam.as_ref().is_none_or(|beam| beam.0 != sides) {
            self.beam = Some((sides, Beam::new(self.frame(sides, false, turn)?, steps)));
        }
        let widest = turn.session.search_memory() / 2 / Beam::bytes_a_frontier(sides.0 * sides.1);
        let width = turn.session.options.tuning.narrowest_beam << (self.failures / 2).min(20);
        self.beam
            .iter_mut()
            .for_each(|beam| beam.1.restart(width.min(widest).max(1)));
        Ok(Outcome::Paused)
    }
}

impl Stage for Filling<'_> {
    fn name(&self) -> &'static str {
        "filling"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let tuning = &turn.session.options.tuning;
        let steps = work.min(32 * tuning.longest_round) * tuning.steps_a_work / 8 + 1;
        let eighths = if self.problem.size() <= tuning.exhaustible_box {
            [7, 1]
        } else {
            [1, 7]
        };
        self.credits = [0, 1].map(|search| self.credits[search] + eighths[search] * steps);
        while self.narrow(turn) {
            turn.session.check()?;
            let Some(search) = (0..2)
                .filter(|&search| self.credits[search] > 0)
                .max_by_key(|&search| self.credits[search] / eighths[search])
            else {
                return Ok(Progress::Paused);
            };
            let granted = self.credits[search].min(tuning.slice * tuning.steps_a_work);
            let mut left = granted;
            let outcome = turn.session.timed("filling", || {
                if search == 0 {
                    self.backtrack(&mut left, turn)
                } else {
                    self.guess(&mut left, turn)
                }
            })?;
            self.credits[search] -= (granted - left).max(granted / 64 + 1);
            if let Outcome::Found(layout) = outcome {
                turn.found(verify_layout(self.problem, &layout)?, Size::default());
                self.failures = self.failures.saturating_sub(4);
                return Ok(if self.is_about_area {
                    Progress::Paused
                } else {
                    Progress::Spent
                });
            }
        }
        self.refute(turn);
        Ok(Progress::Spent)
    }
}
