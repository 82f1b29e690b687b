//! The stage in which native search plays.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_model::{Evidence, Game, Play};
use tilesat_prepare::game2048::count_moves;
use tilesat_prepare::{Bound, Merit};
use tilesat_runtime::Failure;
use tilesat_search::game2048::{Reachable, Referee, Search};

use super::notices::warn_of_hopeless_proof;
use super::plays::{next_length, verify};
use super::proof::positions_for_proof;
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};
use crate::result::ProofHint;
use crate::tuning::Work;

const STAGE: &str = "look-ahead";

/// The best play is looked at so many times before its proof can be called hopeless.
const LOOKS_BEFORE_WARNING: Work = 4;

pub(super) struct NativeSearch<'a> {
    game: &'a Game,
    /// Made on first use, since most games never need it.
    search: Option<Search<'a>>,
    stagnation: Stagnation,
}

/// How long the best play has stood.
#[derive(Default)]
struct Stagnation {
    best: Option<Merit>,
    work: Work,
    has_warned: bool,
}

impl Stagnation {
    fn record(&mut self, bound: &Bound, work: Work) {
        if self.best == bound.best() {
            self.work += work;
        } else {
            self.best = bound.best();
            self.work = 0;
        }
    }

    fn has_lasted(&self, work: Work) -> bool {
        self.best.is_some() && self.work >= work
    }
}

impl<'a> NativeSearch<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            search: None,
            stagnation: Stagnation::default(),
        }
    }
}

impl Stage for NativeSearch<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let game = self.game;
        let session = turn.session;
        let tuning = session.tuning();
        turn.report(&count_moves(next_length(turn.incumbent)));

        let referee = EngineReferee { game, turn };
        let search = self.search.get_or_insert_with(|| {
            Search::new(game, session.search_memory(), session.options.threads)
        });

        let patience = tuning.before_giving_up_hope;
        let spell = work.min(patience / LOOKS_BEFORE_WARNING).max(1);
        let slices = (spell / tuning.search_slice) as u64;
        for _ in 0..work / spell {
            let is_exhausted = session.timed(STAGE, || search.advance(slices, &referee))?;
            session.count_many("positions", search.take_count());
            if is_exhausted {
                refute_every_length(game, search.take_reachable(), turn);
                return Ok(Progress::Spent);
            }

            let bound = turn.incumbent.bound();
            let stagnation = &mut self.stagnation;
            stagnation.record(&bound, spell);
            if !stagnation.has_warned
                && stagnation.has_lasted(patience)
                && search.is_out_of_reach(&bound)
            {
                stagnation.has_warned = true;
                warn_of_hopeless_proof(game, turn);
            }
        }
        Ok(Progress::Paused)
    }
}

fn refute_every_length(game: &Game, reachable: Reachable, turn: &Turn) {
    let reason = match game.max_moves {
        Some(moves) => format!("no play wins within {}", count_moves(moves)),
        None => "no play wins".into(),
    };
    let hint = ProofHint::Reachable(Arc::new(reachable));
    let refutation = Refutation::new(Evidence::Search, reason).with_hint(hint);
    turn.refuted(u64::MAX, refutation, Size::default());
}

/// Passes what the search finds to the verifier and the incumbent.
struct EngineReferee<'a> {
    game: &'a Game,
    turn: &'a Turn<'a>,
}

impl Referee for EngineReferee<'_> {
    type Error = Failure;

    fn bound(&self) -> Bound {
        self.turn.incumbent.bound()
    }

    fn found(&self, play: Play, _: u128) -> Result<(), Failure> {
        let session = self.turn.session;
        let solution = session.timed("verify", || verify(self.game, play))?;
        self.turn.found(solution, Size::default());
        Ok(())
    }

    fn refuted(&self, moves: u32) {
        // The last length waits for the end of the search, which brings the positions with it.
        if moves >= self.bound().horizon() {
            return;
        }

        let turn = self.turn;
        let reason = format!("no play wins within {}", count_moves(moves));
        turn.refuted_by_search(u64::from(moves) + 1, reason, ProofHint::None);
        turn.report(&count_moves(next_length(turn.incumbent)));
    }

    fn positions_to_keep(&self) -> usize {
        let options = &self.turn.session.options;
        if options.wants_proof {
            positions_for_proof(self.game, self.bound().horizon(), &options.tuning)
        } else {
            0
        }
    }

    fn poll(&self) -> Result<(), Failure> {
        self.turn.session.check()
    }
}
