//! Bounded model checking: the solver is asked about one more move at a time, on one incremental formula.

use std::sync::{Arc, Mutex, PoisonError};

use tilesat_cnf::Lit;
use tilesat_encode::game2048::{Keep, Recipe, check_size, clauses_per_move};
use tilesat_model::{Evidence, Game, Measure};
use tilesat_prepare::game2048::{ceiling_within, count_moves, measure};
use tilesat_runtime::Failure;

use super::unrolled::Unrolled;
use super::{cost_of_conflict, next_length, verify};
use crate::engine::{Attempt, CubeQueue, CubeSolver, Progress, Refutation, Searcher, Stage, Turn};
use crate::tuning::UNLIMITED;
use crate::{ProofHint, Tuning, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    /// Does a play of exactly so many moves reach this value?
    Reaches(u32, u128),
    /// Does any play last so long without a loop?
    Lasts(u32),
}

/// The question that the leading lane has split into cubes, for all lanes to take.
#[derive(Default)]
pub(super) struct OpenQuestion(Mutex<Option<(Question, Arc<CubeQueue>)>>);

impl OpenQuestion {
    fn queue_of(&self, question: Question, may_open: bool) -> Option<Arc<CubeQueue>> {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if may_open {
            *open = Some((question, Arc::default()));
        }
        open.as_ref()
            .filter(|open| open.0 == question)
            .map(|open| open.1.clone())
    }
}

/// A question that the solver has been given.
struct Posed {
    question: Question,
    assumptions: Vec<Lit>,
    cubes: CubeSolver,
    /// Whether a quick try of the whole has failed.
    is_hard: bool,
}

pub(super) struct Deepening<'a> {
    game: &'a Game,
    clauses_per_move: u64,
    /// The stage gives up rather than build a larger formula.
    most_clauses: u64,
    open: &'a OpenQuestion,
    /// The leader asks every question. Other lanes only take cubes of the hard ones.
    is_leader: bool,
    /// Made on first use, since even the start of a huge board is large.
    unrolled: Option<Unrolled<'a>>,
    posed: Option<Posed>,
    /// Some play is known to last this long.
    lasts: u32,
    credit: Work,
}

impl<'a> Deepening<'a> {
    pub fn new(game: &'a Game, most_clauses: u64, open: &'a OpenQuestion, is_leader: bool) -> Self {
        let clauses_per_move = clauses_per_move(game);
        Self {
            game,
            clauses_per_move,
            most_clauses,
            open,
            is_leader,
            unrolled: None,
            posed: None,
            lasts: 0,
            credit: 0,
        }
    }

    fn next_question(&self, turn: &Turn) -> Option<Question> {
        // The floor is read first: a bound from before it rose might ask for too little.
        let moves = next_length(turn.incumbent);
        let wanted = turn.incumbent.bound().wanted(moves)?;
        let refuted = moves - 1;
        let is_due =
            refuted == 1 || refuted.is_multiple_of(turn.session.options.tuning.life_check_period);
        let is_built = self
            .unrolled
            .as_ref()
            .is_some_and(|unrolled| unrolled.unrolling.moves() == refuted);
        let checks_life = self.is_leader && is_due && is_built && self.lasts < refuted;
        Some(if checks_life {
            Question::Lasts(refuted)
        } else {
            Question::Reaches(moves, wanted)
        })
    }

    /// Works on one question. Returns how the turn ends, unless there is more to do.
    fn step(&mut self, turn: &Turn) -> Result<Option<Progress>, Failure> {
        let (session, tuning) = (turn.session, &turn.session.options.tuning);
        let Some(question) = self.next_question(turn) else {
            return Ok(Some(Progress::Spent));
        };
        let mut may_split = false;
        if let Question::Reaches(moves, wanted) = question {
            let clauses = u64::from(moves) * self.clauses_per_move;
            if clauses > self.most_clauses
                || (self.most_clauses < u64::MAX && !session.can_hold(4 * clauses))
            {
                return Ok(Some(Progress::Spent));
            }
            check_size(self.game, moves)?;
            if ceiling_within(self.game, measure(self.game), moves) < wanted {
                self.refute(question, turn);
                return Ok(None);
            }
            let built = self
                .unrolled
                .as_ref()
                .map_or(0, |unrolled| unrolled.unrolling.moves());
            let cost = tuning
                .cost_of_clauses(u64::from(moves.saturating_sub(built)) * self.clauses_per_move);
            // Where search may answer at once, building a formula must not keep it waiting.
            if !session.options.pure && cost > self.credit {
                return Ok(Some(Progress::Paused));
            }
            may_split =
                turn.is_racing && session.options.pure && clauses <= tuning.clauses_to_split;
        }
        let mut posed = match self.posed.take().filter(|posed| posed.question == question) {
            Some(posed) => posed,
            None if self.is_leader || self.open.queue_of(question, false).is_some() => {
                self.pose(question, turn)?
            }
            None => return Ok(Some(Progress::Waiting)),
        };
        if may_split && posed.is_hard && !posed.cubes.is_shared {
            let Some(queue) = self.open.queue_of(question, self.is_leader) else {
                return Ok(None);
            };
            self.split(&mut posed, &queue, turn)?;
        }
        let (cost, Some(unrolled)) = (cost_of_conflict(self.game, session), &mut self.unrolled)
        else {
            return Ok(None);
        };
        let granted = if may_split && !posed.is_hard {
            self.credit.min(tuning.before_splitting)
        } else {
            self.credit
        };
        let mut left = granted;
        let attempt = posed.cubes.advance(
            &mut unrolled.solver,
            &posed.assumptions,
            &mut left,
            cost,
            session,
        )?;
        self.credit -= granted - left;
        match (attempt, question) {
            (Attempt::Paused, _) => {
                self.posed = Some(Posed {
                    is_hard: true,
                    ..posed
                })
            }
            (Attempt::NoCubeLeft, _) => {
                self.posed = Some(posed);
                return Ok(Some(Progress::Waiting));
            }
            (Attempt::Refuted, _) => {
                posed
                    .assumptions
                    .first()
                    .inspect(|&&goal| unrolled.require([!goal]));
                self.refute(question, turn);
            }
            (Attempt::Model(_), Question::Lasts(moves)) => self.lasts = moves,
            (Attempt::Model(model), Question::Reaches(_, wanted)) => {
                let solution =
                    session.timed("verify", || verify(self.game, unrolled.play(&model)))?;
                if let Some(value) = solution.value().filter(|&value| value < wanted) {
                    return Err(Failure::SolverFailed(format!(
                        "the solver's play reaches {value}, and not {wanted}"
                    )));
                }
                turn.found(solution, unrolled.solver.size());
            }
        }
        Ok(None)
    }

    fn pose(&mut self, question: Question, turn: &Turn) -> Result<Posed, Failure> {
        let (game, session) = (self.game, turn.session);
        let unrolled = self
            .unrolled
            .get_or_insert_with(|| Unrolled::new(game, Keep::SomeShortest, session));
        let before = unrolled.solver.size().clauses;
        let assumptions = match question {
            Question::Reaches(moves, wanted) => {
                let assumptions = unrolled.pose(moves, wanted, session)?;
                turn.report(&format!(
                    "{}, {} clauses",
                    count_moves(moves),
                    unrolled.solver.size().clauses
                ));
                assumptions.into()
            }
            Question::Lasts(moves) => {
                let Unrolled {
                    solver, unrolling, ..
                } = unrolled;
                session.timed("encode", || {
                    match needs_loop_clauses(game, moves, &session.options.tuning) {
                        true => unrolling.forbid_loops(solver),
                        false => unrolling.enforce_rules(solver),
                    }
                })?;
                Vec::new()
            }
        };
        self.credit -= session
            .options
            .tuning
            .cost_of_clauses(unrolled.solver.size().clauses - before);
        Ok(Posed {
            question,
            assumptions,
            cubes: CubeSolver::default(),
            is_hard: !self.is_leader,
        })
    }

    /// The cubes are the openings.
    fn split(
        &mut self,
        posed: &mut Posed,
        queue: &Arc<CubeQueue>,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let (options, tuning) = (&turn.session.options, &turn.session.options.tuning);
        let Some(Unrolled {
            solver, unrolling, ..
        }) = &mut self.unrolled
        else {
            return Ok(());
        };
        if needs_loop_clauses(self.game, unrolling.moves(), tuning) {
            unrolling.forbid_loops(solver)?;
        }
        let each = if options.backend.is_external() {
            tuning.external_cubes_a_thread
        } else {
            tuning.cubes_a_thread
        };
        posed.cubes = CubeSolver::shared(&unrolling.map().choices(), each * options.threads, queue);
        Ok(())
    }

    fn refute(&self, question: Question, turn: &Turn) {
        // The solver skips the lengths that look-ahead has refuted, so its answer may rest on them.
        let evidence = if turn.incumbent.has_lookahead() {
            Evidence::Search
        } else {
            Evidence::Solver
        };
        let size = self
            .unrolled
            .as_ref()
            .map(|unrolled| unrolled.solver.size())
            .unwrap_or_default();
        match question {
            Question::Reaches(moves, _) => {
                let reason = format!("no play wins within {}", count_moves(moves));
                turn.refuted(
                    u64::from(moves) + 1,
                    Refutation::new(evidence, reason),
                    size,
                );
            }
            Question::Lasts(moves) => {
                let reason = match moves {
                    1 => "no move is possible".into(),
                    _ => format!(
                        "no play wins within {moves} moves, and a longer one can reach nothing new"
                    ),
                };
                let hint = ProofHint::Refuted(tilesat_encode::Recipe::Game2048(Recipe::LoopFree {
                    moves,
                }));
                turn.refuted(
                    u64::MAX,
                    Refutation {
                        evidence,
                        reason,
                        hint,
                    },
                    size,
                );
            }
        }
    }
}

impl Stage for Deepening<'_> {
    fn name(&self) -> &'static str {
        "deepening"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Solver
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        self.credit = (self.credit + work).min(UNLIMITED);
        while self.credit > 0 {
            turn.session.check()?;
            if let Some(progress) = self.step(turn)? {
                return Ok(progress);
            }
        }
        Ok(Progress::Paused)
    }
}

fn needs_loop_clauses(game: &Game, moves: u32, tuning: &Tuning) -> bool {
    let has_deadline = measure(game) == Measure::Tile && clauses_per_move(game) > tuning.small_move;
    moves
        >= if has_deadline {
            tuning.loops_from_moves_with_target
        } else {
            tuning.loops_from_moves
        }
}
