//! The real game, whose answer is a strategy. No SAT solver can ask about every spawn, so this is
//! native search alone, and the verifier then plays what it finds.

use tilesat_model::{Evidence, Game, Spawns, StatedChances};
use tilesat_prepare::game2048::{check, count_moves, impossible_by_argument};
use tilesat_runtime::Failure;
use tilesat_search::game2048::real::{Setting, best_play};
use tilesat_verify::{VerifiedStrategy, verify_chances};

use crate::report::Report;
use crate::session::Session;

/// The search may keep the memory limit divided by this, which leaves room for its strategy.
const MEMORY_DIVISOR: u64 = 2;

/// The answer to a game with unforeseen spawns.
#[derive(Clone, Debug)]
pub enum RealVerdict {
    /// The strategy has a chance, and search found none that has a better one.
    Best(VerifiedStrategy),
    /// The strategy has a chance, but a limit came before the best was known.
    Bounded {
        /// It gives the lower bound.
        strategy: VerifiedStrategy,
        /// Search found that no strategy has a better chance than this.
        at_most: f64,
        /// Which limit it was.
        limit: String,
    },
    /// No strategy has any chance.
    No {
        /// An argument, or search.
        evidence: Evidence,
        /// The reason, for a person.
        reason: String,
    },
    /// This limit came first.
    Unknown(String),
}

/// Decides a game with unforeseen spawns. Reaching a limit is not an error.
pub fn solve_real_game(game: &Game, session: &Session) -> Result<RealVerdict, Failure> {
    check(game)?;
    if session.options.pure || session.options.encoding.is_some() {
        return Err(Failure::Unsuitable(
            "no SAT solver can ask about every spawn, so this needs look-ahead; for a QBF solver, \
             encode --format qdimacs writes the game under \"worst\" spawns and max_moves"
                .into(),
        ));
    }

    if let Some(reason) = impossible_by_argument(game) {
        let evidence = Evidence::Argument;
        return Ok(RealVerdict::No { evidence, reason });
    }

    let mut bounded = None;
    let mut keep_bounds = |stated: StatedChances| {
        if let Some((least, at_most)) = stated.bounds
            && least > 0.0
        {
            bounded = Some((verify(game, &stated, session)?, at_most));
        }
        Ok(())
    };

    let exact = search(game, session, &mut keep_bounds).and_then(|stated| {
        if stated.chance == Some(0.0) {
            Ok(refutation(game))
        } else {
            verify(game, &stated, session).map(RealVerdict::Best)
        }
    });

    exact.or_else(|failure| {
        let limit = session.limit_reached(failure)?;
        Ok(match bounded {
            Some((strategy, at_most)) => RealVerdict::Bounded {
                strategy,
                at_most,
                limit,
            },
            None => RealVerdict::Unknown(limit),
        })
    })
}

fn search(
    game: &Game,
    session: &Session,
    found_bounds: &mut dyn FnMut(StatedChances) -> Result<(), Failure>,
) -> Result<StatedChances, Failure> {
    let memory = match session.stop.memory_limit() {
        Some(limit) => limit / MEMORY_DIVISOR,
        None => session.tuning().real_game_memory,
    };

    let count = |afterstates: u64| {
        session.count_many("positions", afterstates);
        session.report(Report::Progress {
            stage: "look-ahead",
            detail: &format!("{} positions", session.counts()["positions"]),
        });
    };

    let setting = Setting {
        memory: memory.try_into().unwrap_or(usize::MAX),
        threads: session.options.threads,
        is_stopped: &|| session.stop.is_set(),
        count: &count,
    };
    session.timed("look-ahead", || best_play(game, &setting, found_bounds))
}

/// The verifier must come to the very chances that search did.
fn verify(
    game: &Game,
    stated: &StatedChances,
    session: &Session,
) -> Result<VerifiedStrategy, Failure> {
    let is_stopped = || session.stop.is_set();
    Ok(session.timed("verify", || verify_chances(game, stated, &is_stopped))??)
}

fn refutation(game: &Game) -> RealVerdict {
    let within = game
        .max_moves
        .map(|moves| format!(" within {}", count_moves(moves)));
    let within = within.unwrap_or_default();

    let reason = if game.spawns == Spawns::Worst {
        format!("whatever is played, some spawns stop a win{within}")
    } else {
        format!("no play wins{within}, whatever spawns")
    };
    RealVerdict::No {
        evidence: Evidence::Search,
        reason,
    }
}
