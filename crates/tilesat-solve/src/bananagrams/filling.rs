//! The stage in which native search fills boxes: the one that is given, or for the least area each
//! in turn.
//!
//! Two searches share the work. Backtracking takes the smallest box that is still open, and can
//! refute it. Beams cannot refute, but they find grids in boxes that are too large to exhaust.

use std::collections::VecDeque;

use itertools::Itertools;
use rand::Rng;
use rand_pcg::Pcg64Mcg;
use tilesat_model::Objective;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::SearchOutcome;
use tilesat_search::bananagrams::filling::{Automata, Backtracker, FillBox, FillingBeam};

use super::boxes::{Sides, possible_boxes, tight_box};
use super::criterion::{cost_limit, cost_to_beat};
use super::verifying::offer_layout;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::result::HandSearch;
use crate::tuning::{FULL_SHARE, Tuning, Work};

const STAGE: &str = "filling";

/// A slice costs at least its steps divided by this, so that a turn ends even if a search has
/// nothing to do.
const LEAST_CHARGE_DIVISOR: i64 = 64;

/// A box is roomy if it has more than so many cells for every [`ROOMY_TILES`] tiles. Each beam that
/// fails allows one more.
const ROOMY_CELLS: usize = 11;
const ROOMY_TILES: usize = 8;
/// A beam takes one of so many boxes, the largest that are not roomy.
const CANDIDATE_BOXES: usize = 12;
/// Less than this is added at random to the difference of a box's sides, to vary the choice.
const SQUARENESS_NOISE: usize = 6;
/// Beams double in width after so many failures.
const FAILURES_A_DOUBLING: u32 = 2;
/// No memory holds a beam that has doubled more often.
const MOST_DOUBLINGS: u32 = 20;
/// Each grid that is found makes up for so many failures, since the next box may be as easy.
const FAILURES_FORGIVEN: u32 = 4;

pub(super) struct BoxFilling<'a> {
    problem: &'a Problem,
    minimises_area: bool,
    /// The boxes that are not refuted, smallest first.
    open: VecDeque<Sides>,
    automata: Automata,
    /// Works on the first open box.
    backtracker: Option<Backtracker<'a>>,
    beam: Option<BeamInBox<'a>>,
    /// The beams that have failed lately.
    failures: u32,
    rng: Pcg64Mcg,
    backtracking_steps: Credit,
    beam_steps: Credit,
}

struct BeamInBox<'a> {
    sides: Sides,
    search: FillingBeam<'a>,
}

#[derive(Clone, Copy)]
enum BoxSearch {
    Backtracking,
    Beams,
}

impl BoxSearch {
    const BOTH: [Self; 2] = [Self::Backtracking, Self::Beams];

    /// The eighths of the stage's work that it gets.
    fn share(self, problem: &Problem, tuning: &Tuning) -> Work {
        let is_exhaustible = problem.size() <= tuning.exhaustible_box;
        let is_likelier = match self {
            Self::Backtracking => is_exhaustible,
            Self::Beams => !is_exhaustible,
        };

        if is_likelier {
            tuning.likelier_search_share
        } else {
            FULL_SHARE - tuning.likelier_search_share
        }
    }
}

impl<'a> BoxFilling<'a> {
    pub fn suits(problem: &Problem) -> bool {
        let minimises_area = problem.hand.minimize == Some(Objective::Area);
        // With nothing but blanks there are no letters to balance, which is what a beam is good at.
        let has_letters = problem.rack.blanks < problem.size();

        FillBox::applies_to(problem)
            && has_letters
            && (minimises_area || tight_box(problem).is_some())
    }

    /// The problem must be one that it [suits](Self::suits).
    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        let minimises_area = problem.hand.minimize == Some(Objective::Area);
        let open = if minimises_area {
            possible_boxes(problem).collect()
        } else {
            tight_box(problem).into_iter().collect()
        };

        Self {
            problem,
            minimises_area,
            open,
            automata: Automata::default(),
            backtracker: None,
            beam: None,
            failures: 0,
            rng,
            backtracking_steps: Credit::default(),
            beam_steps: Credit::default(),
        }
    }

    /// Drops the boxes that are now too small or too large, and any search of one.
    fn close_boxes(&mut self, turn: &Turn) {
        if self.minimises_area {
            let wanted = turn.incumbent.floor()..cost_to_beat(self.problem, turn);
            let first = self.open.front().copied();
            self.open
                .retain(|sides| wanted.contains(&(sides.area() as u64)));
            if self.open.front().copied() != first {
                self.backtracker = None;
            }
        }

        if let Some(beam) = &self.beam
            && !self.open.contains(&beam.sides)
        {
            self.beam = None;
        }
    }

    fn steps_of(&mut self, search: BoxSearch) -> &mut Credit {
        match search {
            BoxSearch::Backtracking => &mut self.backtracking_steps,
            BoxSearch::Beams => &mut self.beam_steps,
        }
    }

    /// The search that is furthest behind its share, if either has steps left.
    fn next_search(&self, tuning: &Tuning) -> Option<BoxSearch> {
        let credits = [self.backtracking_steps, self.beam_steps];
        let (search, _) = BoxSearch::BOTH
            .into_iter()
            .zip(credits)
            .filter(|(_, steps)| steps.is_positive())
            .max_by_key(|(search, steps)| steps.balance() / search.share(self.problem, tuning))?;
        Some(search)
    }

    fn run_slice(&mut self, search: BoxSearch, turn: &Turn) -> Result<SearchOutcome, Failure> {
        let tuning = turn.tuning();
        let slice = self
            .steps_of(search)
            .balance()
            .min(tuning.steps_for(tuning.slice));

        let mut steps_left = slice;
        let outcome = turn.session.timed(STAGE, || match search {
            BoxSearch::Backtracking => self.backtrack(&mut steps_left, turn),
            BoxSearch::Beams => self.run_beam(&mut steps_left, turn),
        })?;

        let least_charge = slice / LEAST_CHARGE_DIVISOR + 1;
        self.steps_of(search)
            .charge(least_charge.max(slice - steps_left));
        Ok(outcome)
    }

    fn set_up(
        &mut self,
        sides: Sides,
        search: BoxSearch,
        turn: &Turn,
    ) -> Result<FillBox<'a>, Failure> {
        let Sides { rows, columns } = sides;
        turn.report(&format!("{rows}x{columns}"));

        // Backtracking has refuted every smaller box, so it may skip the grids that fit one.
        let is_tight = self.minimises_area && matches!(search, BoxSearch::Backtracking);
        Ok(FillBox::new(
            self.problem,
            (rows, columns),
            is_tight,
            &mut self.automata,
            &|| turn.session.stop.is_set(),
        )?)
    }

    fn backtrack(&mut self, steps: &mut i64, turn: &Turn) -> Result<SearchOutcome, Failure> {
        let smallest = self.open[0];
        if self.backtracker.is_none() && smallest.is_fillable(self.problem) {
            let fill_box = self.set_up(smallest, BoxSearch::Backtracking, turn)?;
            self.backtracker = Some(Backtracker::new(fill_box, memory_of_each_search(turn)));
        }
        let Some(backtracker) = &mut self.backtracker else {
            return Ok(SearchOutcome::Paused);
        };

        let outcome = backtracker.run(steps);
        if let SearchOutcome::Refuted = outcome {
            self.backtracker = None;
            self.open.pop_front();
            self.raise_floor(turn);
        }
        Ok(outcome)
    }

    /// Reports that no grid fits a box that is smaller than those still open.
    fn raise_floor(&self, turn: &Turn) {
        if self.problem.narrowed {
            return;
        }

        let floor = match self.open.front() {
            Some(smallest) => smallest.area() as u64,
            None if self.minimises_area => cost_to_beat(self.problem, turn),
            None => cost_limit(self.problem),
        };
        let reason = "every way of filling the box fails";
        turn.refuted_by_search(floor, reason, HandSearch::Filling.into());
    }

    /// Goes on with the current beam. If there is none, or it dies out, starts another.
    fn run_beam(&mut self, steps: &mut i64, turn: &Turn) -> Result<SearchOutcome, Failure> {
        if let Some(beam) = &mut self.beam {
            match beam.search.run(steps, &mut self.rng) {
                SearchOutcome::Refuted => self.failures += 1,
                outcome => return Ok(outcome),
            }
        }

        let Some(sides) = self.choose_box_for_beam() else {
            return Ok(SearchOutcome::Paused);
        };
        let mut search = match self.beam.take() {
            Some(beam) if beam.sides == sides => beam.search,
            _ => FillingBeam::new(self.set_up(sides, BoxSearch::Beams, turn)?, steps),
        };
        search.restart(self.beam_width(sides, turn));
        self.beam = Some(BeamInBox { sides, search });
        Ok(SearchOutcome::Paused)
    }

    /// Beams prefer the larger boxes, which are easier, and the squarer of those. But among many
    /// empty cells the pieces of a grid seldom meet, so roomy boxes wait until others have failed.
    fn choose_box_for_beam(&mut self) -> Option<Sides> {
        let roomy_area = self.problem.size() * (ROOMY_CELLS + self.failures as usize) / ROOMY_TILES;
        let candidates = self
            .open
            .iter()
            .copied()
            .filter(|sides| sides.is_fillable(self.problem))
            .take_while_inclusive(|sides| sides.area() <= roomy_area)
            .tail(CANDIDATE_BOXES);

        candidates.min_by_key(|sides| {
            sides.rows.abs_diff(sides.columns) + self.rng.random_range(0..SQUARENESS_NOISE)
        })
    }

    /// Beams widen as they fail, as far as memory allows.
    fn beam_width(&self, sides: Sides, turn: &Turn) -> usize {
        let doublings = (self.failures / FAILURES_A_DOUBLING).min(MOST_DOUBLINGS);
        let wanted = turn.tuning().narrowest_beam << doublings;
        let widest = memory_of_each_search(turn) / FillingBeam::bytes_a_frontier(sides.area());
        wanted.min(widest).max(1)
    }
}

fn memory_of_each_search(turn: &Turn) -> usize {
    turn.session.search_memory() / BoxSearch::BOTH.len()
}

impl Stage for BoxFilling<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let tuning = turn.tuning();
        let steps_a_share = tuning.steps_for(tuning.search_turn(work)) / FULL_SHARE + 1;
        for search in BoxSearch::BOTH {
            let share = search.share(self.problem, tuning);
            self.steps_of(search).grant(share * steps_a_share);
        }

        loop {
            self.close_boxes(turn);
            if self.open.is_empty() {
                self.raise_floor(turn);
                return Ok(Progress::Spent);
            }

            turn.session.check()?;
            let Some(search) = self.next_search(tuning) else {
                return Ok(Progress::Paused);
            };

            if let SearchOutcome::Found(layout) = self.run_slice(search, turn)? {
                offer_layout(self.problem, &layout, turn)?;
                self.failures = self.failures.saturating_sub(FAILURES_FORGIVEN);
                return Ok(if self.minimises_area {
                    Progress::Paused
                } else {
                    Progress::Spent
                });
            }
        }
    }
}
