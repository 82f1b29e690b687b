//! The stage in which native search builds a grid outwards from one word.
//!
//! Random dives find most grids quickly, and so get most of the work at first. Later that goes to
//! the exhaustive search, which can also refute. Its cases are the first words, and lanes share
//! them out.

use std::sync::OnceLock;

use rand_pcg::Pcg64Mcg;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Diver, Exhaustive, SearchOutcome, SearchWords};

use super::criterion::cost_limit;
use super::table_square::table_side;
use super::verifying::offer_layout;
use crate::engine::{Credit, CubeQueue, Progress, Searcher, Stage, Turn};
use crate::result::HandSearch;
use crate::session::Session;
use crate::tuning::{Tuning, Work};

pub(super) const STAGE: &str = "lookahead";

/// The search that leads gets this many times the work of the other.
const LEAD_FACTOR: Work = 4;
/// Dives get so many slices before the exhaustive search has its first.
const FIRST_DIVING_SLICES: Work = 2;

/// What the lanes that search one problem share.
#[derive(Default)]
pub(super) struct SharedSearch<'p> {
    /// Prepared only if search gets a turn.
    words: OnceLock<SearchWords<'p>>,
    /// The cases of the exhaustive search.
    cases: CubeQueue,
}

pub(super) struct OutwardSearch<'s, 'p> {
    problem: &'p Problem,
    shared: &'s SharedSearch<'p>,
    rng: Pcg64Mcg,
    diver: Option<Diver<'s>>,
    dives: usize,
    exhaustive: Option<Exhaustive<'s>>,
    /// The case that this lane has taken.
    case: Option<usize>,
    credit: Credit,
    spent_diving: Work,
    spent_exhausting: Work,
}

impl<'s, 'p> OutwardSearch<'s, 'p> {
    pub fn new(problem: &'p Problem, shared: &'s SharedSearch<'p>, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            shared,
            rng,
            diver: None,
            dives: 0,
            exhaustive: None,
            case: None,
            credit: Credit::default(),
            spent_diving: 0,
            spent_exhausting: 0,
        }
    }

    fn words(&self) -> &'s SearchWords<'s> {
        self.shared
            .words
            .get_or_init(|| SearchWords::new(self.problem))
    }

    /// Whether dives have had less than their share of the work.
    fn is_dive_due(&self, tuning: &Tuning) -> bool {
        let mut while_leading =
            LEAD_FACTOR * self.spent_exhausting + FIRST_DIVING_SLICES * tuning.slice;
        if self.problem.size() <= tuning.exhaustible_tiles {
            while_leading = while_leading.min(tuning.diving_first);
        }
        let afterwards = self.spent_exhausting / LEAD_FACTOR;

        self.spent_diving < while_leading.max(afterwards)
    }

    /// Gives one slice of work to the search that is due. `None` means that it has nothing to do.
    fn run_slice(&mut self, session: &Session) -> Option<SearchOutcome> {
        let tuning = session.tuning();
        let slice = self.credit.balance().min(tuning.slice);
        let mut steps_left = tuning.steps_for(slice);

        let (outcome, spent) = if self.is_dive_due(tuning) {
            (self.dive(&mut steps_left, session), &mut self.spent_diving)
        } else {
            (self.exhaust(&mut steps_left), &mut self.spent_exhausting)
        };

        let overrun = (-steps_left).max(0);
        let cost = slice + tuning.cost_of_steps(overrun);
        *spent += cost;
        self.credit.charge(cost);
        outcome
    }

    /// `None` if there is no word to dive from.
    fn dive(&mut self, steps: &mut i64, session: &Session) -> Option<SearchOutcome> {
        if self.diver.is_none() {
            self.diver = Diver::new(self.words(), self.rng.clone());
        }
        let diver = self.diver.as_mut()?;

        let tuning = session.tuning();
        let first_side = table_side(self.problem, tuning);
        let is_stopped = || session.stop.is_set();

        while *steps > 0 && !is_stopped() {
            let side = first_side.map(|side| side + self.dives / tuning.dives_a_widening);
            self.dives += 1;
            if let Some(layout) = diver.dive(side, steps, &is_stopped) {
                return Some(SearchOutcome::Found(layout));
            }
        }
        Some(SearchOutcome::Paused)
    }

    /// `Refuted` means that every case is, and `None` that no case is left for this lane.
    fn exhaust(&mut self, steps: &mut i64) -> Option<SearchOutcome> {
        if self.exhaustive.is_none() {
            self.exhaustive = Exhaustive::new(self.words());
        }
        let search = self.exhaustive.as_mut()?;
        let queue = &self.shared.cases;

        loop {
            if self.case.is_none() {
                let case = queue.take(search.cases())?;
                search.begin(case);
                self.case = Some(case);
            }

            let outcome = search.run(steps);
            if !matches!(outcome, SearchOutcome::Refuted) {
                return Some(outcome);
            }

            let was_last = queue.refute(search.cases());
            if was_last {
                return Some(SearchOutcome::Refuted);
            }
            self.case = None;
        }
    }
}

impl Stage for OutwardSearch<'_, '_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let session = turn.session;

        self.credit.grant(work);
        while self.credit.is_positive() {
            session.check()?;
            match session.timed(STAGE, || self.run_slice(session)) {
                Some(SearchOutcome::Paused) => continue,
                Some(SearchOutcome::Found(layout)) => offer_layout(self.problem, &layout, turn)?,
                Some(SearchOutcome::Refuted) if !self.problem.narrowed => {
                    let reason = "every way of building outwards from one word fails";
                    let hint = HandSearch::Outward.into();
                    turn.refuted_by_search(cost_limit(self.problem), reason, hint);
                }
                Some(SearchOutcome::Refuted) | None => {}
            }
            return Ok(Progress::Spent);
        }

        if let (Some(case), Some(search)) = (self.case, &self.exhaustive) {
            turn.report(&format!("first word {} of {}", case + 1, search.cases()));
        }
        Ok(Progress::Paused)
    }
}
