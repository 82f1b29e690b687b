//! The stage in which native search plays.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_model::{Evidence, Game, Play};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::count_moves;
use tilesat_runtime::Failure;
use tilesat_search::game2048::{Referee, Search};

use super::proof::positions_for_proof;
use super::{next_length, verify, warn_of_hopeless_proof};
use crate::engine::{Progress, Refutation, Searcher, Stage, Turn};
use crate::{ProofHint, Work};

const STAGE: &str = "look-ahead";

pub(super) struct Lookahead<'a> {
    game: &'a Game,
    /// Made on first use, since most games never need it.
    search: Option<Search<'a>>,
    /// The best solution, and the work since it was found, until the user has been told that its proof is hopeless.
    standing: Option<(Option<(u128, u64)>, Work)>,
}

impl<'a> Lookahead<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            search: None,
            standing: Some((None, 0)),
        }
    }
}

impl Stage for Lookahead<'_> {
    fn name(&self) -> &'static str {
        STAGE
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let (game, session, judge) = (
            self.game,
            turn.session,
            Judge {
                game: self.game,
                turn,
            },
        );
        turn.report(&count_moves(next_length(turn.incumbent)));
        let tuning = &session.options.tuning;
        let search = self.search.get_or_insert_with(|| {
            Search::new(game, session.search_memory(), session.options.threads)
        });
        let spell = work.min(tuning.before_giving_up_hope / 4).max(1);
        let mut is_over = false;
        for _ in 0..work / spell {
            is_over = session.timed(STAGE, || {
                search.advance((spell / tuning.search_slice) as u64, &judge)
            })?;
            session.count_many("positions", search.take_count());
            if is_over {
                break;
            }
            let bound = turn.incumbent.bound();
            self.standing = self.standing.map(|(best, since)| {
                (
                    bound.best(),
                    if best == bound.best() {
                        since + spell
                    } else {
                        0
                    },
                )
            });
            let is_stale = |(best, since): &mut (Option<_>, Work)| {
                best.is_some() && *since >= tuning.before_giving_up_hope
            };
            self.standing
                .take_if(|standing| is_stale(standing) && search.is_out_of_reach(&bound))
                .inspect(|_| warn_of_hopeless_proof(game, turn));
        }
        if !is_over {
            return Ok(Progress::Paused);
        }
        let within = game.max_moves.map_or(String::new(), |moves| {
            format!(" within {}", count_moves(moves))
        });
        let reachable = search.take_reachable();
        let (reason, hint) = (
            format!("no play wins{within}"),
            ProofHint::Reachable(Arc::new(reachable)),
        );
        turn.refuted(
            u64::MAX,
            Refutation {
                evidence: Evidence::Search,
                reason,
                hint,
            },
            Size::default(),
        );
        Ok(Progress::Spent)
    }
}

struct Judge<'a> {
    game: &'a Game,
    turn: &'a Turn<'a>,
}

impl Referee for Judge<'_> {
    type Error = Failure;

    fn bound(&self) -> Bound {
        self.turn.incumbent.bound()
    }

    fn found(&self, play: Play, _: u128) -> Result<(), Failure> {
        self.turn.found(
            self.turn
                .session
                .timed("verify", || verify(self.game, play))?,
            Size::default(),
        );
        Ok(())
    }

    fn refuted(&self, moves: u32) {
        // The last length waits for the end of the search, which brings the positions with it.
        if moves < self.bound().horizon() {
            let reason = format!("no play wins within {}", count_moves(moves));
            self.turn.refuted(
                u64::from(moves) + 1,
                Refutation::new(Evidence::Search, reason),
                Size::default(),
            );
            self.turn
                .report(&count_moves(next_length(self.turn.incumbent)));
        }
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
