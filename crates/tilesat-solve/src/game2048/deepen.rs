//! Bounded model checking: the solver is asked about one more move at a time, on one incremental
//! formula.
//!
//! Each refuted length raises the incumbent's floor. Now and then the solver is also asked whether
//! any play lasts that long without a loop. If none does, no longer play can win either.

use std::sync::Arc;

use tilesat_cnf::{Assignment, Lit, Size};
use tilesat_encode::game2048::{Keep, Recipe, check_size, clauses_per_move};
use tilesat_model::{Evidence, Game, Measure};
use tilesat_prepare::game2048::{ceiling_within, count_moves, measure};
use tilesat_runtime::Failure;

use super::costs::cost_of_conflict;
use super::plays::{next_length, verify};
use super::question::{LengthQuestion, OpenQuestion};
use super::unrolled::Unrolled;
use crate::engine::{
    Credit, CubeOutcome, CubeQueue, CubeSolver, Progress, Refutation, Searcher, Stage, Turn,
};

use crate::result::ProofHint;
use crate::session::Session;
use crate::tuning::{Tuning, Work};

/// A stage that others can stand in for takes at most one part in so many of the memory limit.
const PARTS_OF_MEMORY: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LaneRole {
    /// It asks every question.
    Leader,
    /// It only takes cubes of the leader's hard questions.
    Follower,
}

/// A question that the solver has been given.
struct Posed {
    question: LengthQuestion,
    /// The first, if there is any, is the goal.
    assumptions: Vec<Lit>,
    cubes: CubeSolver,
    /// Whether a quick try of the whole has failed.
    is_hard: bool,
}

pub(super) struct Deepening<'a> {
    game: &'a Game,
    clauses_per_move: u64,
    /// The stage gives up rather than build a larger formula.
    most_clauses: Option<u64>,
    open_question: &'a OpenQuestion,
    role: LaneRole,
    /// Made on first use, since even the start of a huge board is large.
    unrolled: Option<Unrolled<'a>>,
    posed: Option<Posed>,
    /// Some play is known to last this long.
    longest_play: u32,
    credit: Credit,
}

impl<'a> Deepening<'a> {
    pub fn leader(
        game: &'a Game,
        open_question: &'a OpenQuestion,
        most_clauses: Option<u64>,
    ) -> Self {
        Self {
            game,
            clauses_per_move: clauses_per_move(game),
            most_clauses,
            open_question,
            role: LaneRole::Leader,
            unrolled: None,
            posed: None,
            longest_play: 0,
            credit: Credit::default(),
        }
    }

    pub fn follower(game: &'a Game, open_question: &'a OpenQuestion, most_clauses: u64) -> Self {
        Self {
            role: LaneRole::Follower,
            ..Self::leader(game, open_question, Some(most_clauses))
        }
    }

    /// Works on one question. Returns how the turn ends, unless there is more to do.
    fn step(&mut self, turn: &Turn) -> Result<Option<Progress>, Failure> {
        let Some(question) = self.next_question(turn) else {
            return Ok(Some(Progress::Spent));
        };

        if let LengthQuestion::Reaches { moves, wanted } = question {
            if !self.has_room_for(moves, turn.session) {
                return Ok(Some(Progress::Spent));
            }
            check_size(self.game, moves)?;
            if ceiling_within(self.game, measure(self.game), moves) < wanted {
                self.refute(question, turn);
                return Ok(None);
            }
            // Where search may answer at once, building a formula must not keep it waiting.
            let options = &turn.session.options;
            let cost = self.cost_of_unrolling(moves, &options.tuning);
            if !options.pure && !self.credit.covers(cost) {
                return Ok(Some(Progress::Paused));
            }
        }

        let may_pose =
            self.role == LaneRole::Leader || self.open_question.cubes_of(question).is_some();
        let mut posed = match self.posed.take() {
            Some(posed) if posed.question == question => posed,
            _ if may_pose => self.pose(question, turn)?,
            _ => return Ok(Some(Progress::Waiting)),
        };

        let mut budget = self.credit.balance();
        if self.may_split(question, turn) {
            if !posed.is_hard {
                budget = budget.min(turn.tuning().before_splitting);
            } else if !posed.cubes.is_shared() {
                let Some(queue) = self.queue_of_cubes(question) else {
                    return Ok(None);
                };
                posed.cubes = self.split(&queue, turn.session)?;
            }
        }
        self.attempt(posed, budget, turn)
    }

    fn next_question(&self, turn: &Turn) -> Option<LengthQuestion> {
        // The floor is read first: a bound from before it rose might ask for too little.
        let moves = next_length(turn.incumbent);
        let wanted = turn.incumbent.bound().wanted(moves)?;

        let refuted = moves.saturating_sub(1);
        let period = turn.tuning().life_check_period;
        let is_due = refuted == 1 || refuted.is_multiple_of(period);
        let is_in_doubt = self.longest_play < refuted && self.moves_unrolled() == refuted;

        if self.role == LaneRole::Leader && is_due && is_in_doubt {
            Some(LengthQuestion::Lasts { moves: refuted })
        } else {
            Some(LengthQuestion::Reaches { moves, wanted })
        }
    }

    fn moves_unrolled(&self) -> u32 {
        match &self.unrolled {
            Some(unrolled) => unrolled.unrolling.moves(),
            None => 0,
        }
    }

    fn clauses_of(&self, moves: u32) -> u64 {
        u64::from(moves) * self.clauses_per_move
    }

    fn has_room_for(&self, moves: u32, session: &Session) -> bool {
        let clauses = self.clauses_of(moves);
        self.most_clauses
            .is_none_or(|most| clauses <= most && session.can_hold(PARTS_OF_MEMORY * clauses))
    }

    fn cost_of_unrolling(&self, moves: u32, tuning: &Tuning) -> Work {
        let new_moves = moves.saturating_sub(self.moves_unrolled());
        tuning.cost_of_clauses(self.clauses_of(new_moves))
    }

    /// Whether other lanes could take cubes of this question, each in a formula of its own.
    fn may_split(&self, question: LengthQuestion, turn: &Turn) -> bool {
        let LengthQuestion::Reaches { moves, .. } = question else {
            return false;
        };
        let options = &turn.session.options;
        turn.is_racing && options.pure && self.clauses_of(moves) <= options.tuning.clauses_to_split
    }

    /// A follower finds none if the leader has gone on to another question.
    fn queue_of_cubes(&self, question: LengthQuestion) -> Option<Arc<CubeQueue>> {
        match self.role {
            LaneRole::Leader => Some(self.open_question.open(question)),
            LaneRole::Follower => self.open_question.cubes_of(question),
        }
    }

    fn unrolled(&mut self, session: &Session) -> &mut Unrolled<'a> {
        self.unrolled
            .get_or_insert_with(|| Unrolled::new(self.game, Keep::SomeShortest, session))
    }

    /// Adds the clauses that the question needs.
    fn pose(&mut self, question: LengthQuestion, turn: &Turn) -> Result<Posed, Failure> {
        let game = self.game;
        let session = turn.session;
        let tuning = session.tuning();
        let unrolled = self.unrolled(session);
        let clauses_before = unrolled.solver.size().clauses;

        let mut assumptions = Vec::new();
        match question {
            LengthQuestion::Reaches { moves, wanted } => {
                assumptions.extend(unrolled.pose(moves, wanted, session)?);
                let clauses = unrolled.solver.size().clauses;
                turn.report(&format!("{}, {clauses} clauses", count_moves(moves)));
            }
            LengthQuestion::Lasts { moves } => session.timed("encode", || {
                if needs_loop_clauses(game, moves, tuning) {
                    unrolled.unrolling.forbid_loops(&mut unrolled.solver)
                } else {
                    unrolled.unrolling.enforce_rules(&mut unrolled.solver)
                }
            })?,
        }

        let new_clauses = unrolled.solver.size().clauses - clauses_before;
        self.credit.charge(tuning.cost_of_clauses(new_clauses));
        Ok(Posed {
            question,
            assumptions,
            cubes: CubeSolver::whole(),
            is_hard: self.role == LaneRole::Follower,
        })
    }

    /// Splits the posed question by the first moves.
    fn split(&mut self, queue: &Arc<CubeQueue>, session: &Session) -> Result<CubeSolver, Failure> {
        let game = self.game;
        let options = &session.options;
        let Unrolled {
            solver, unrolling, ..
        } = self.unrolled(session);

        if needs_loop_clauses(game, unrolling.moves(), &options.tuning) {
            unrolling.forbid_loops(solver)?;
        }

        let cubes_a_thread = if options.backend.is_external() {
            options.tuning.external_cubes_a_thread
        } else {
            options.tuning.cubes_a_thread
        };
        let cubes = cubes_a_thread * options.threads;
        Ok(CubeSolver::shared(&unrolling.map().choices(), cubes, queue))
    }

    /// Has the solver work on the question for at most `budget`. Returns as [`Self::step`] does.
    fn attempt(
        &mut self,
        mut posed: Posed,
        budget: Work,
        turn: &Turn,
    ) -> Result<Option<Progress>, Failure> {
        let session = turn.session;
        let cost = cost_of_conflict(self.game, session.tuning());
        let solver = &mut self.unrolled(session).solver;

        let mut left = Credit::new(budget);
        let outcome = posed
            .cubes
            .advance(solver, &posed.assumptions, &mut left, cost, session)?;
        self.credit.charge(budget - left.balance());

        match outcome {
            CubeOutcome::Paused => {
                posed.is_hard = true;
                self.posed = Some(posed);
            }
            CubeOutcome::NoCubeLeft => {
                self.posed = Some(posed);
                return Ok(Some(Progress::Waiting));
            }
            CubeOutcome::Refuted => {
                if let Some(&goal) = posed.assumptions.first() {
                    self.unrolled(session).solver.add_clause([!goal]);
                }
                self.refute(posed.question, turn);
            }
            CubeOutcome::Model(model) => match posed.question {
                LengthQuestion::Reaches { wanted, .. } => self.offer(&model, wanted, turn)?,
                LengthQuestion::Lasts { moves } => self.longest_play = moves,
            },
        }
        Ok(None)
    }

    /// Verifies the model's play, and offers it.
    fn offer(&mut self, model: &Assignment, wanted: u128, turn: &Turn) -> Result<(), Failure> {
        let game = self.game;
        let session = turn.session;
        let unrolled = self.unrolled(session);
        let solution = session.timed("verify", || verify(game, unrolled.play(model)))?;

        if let Some(value) = solution.value()
            && value < wanted
        {
            return Err(Failure::SolverFailed(format!(
                "the solver's play reaches {value}, and not {wanted}"
            )));
        }
        turn.found(solution, unrolled.solver.size());
        Ok(())
    }

    /// Reports that the answer to the question is no.
    fn refute(&self, question: LengthQuestion, turn: &Turn) {
        // The solver skips the lengths that search has refuted, so its answer may rest on them.
        let evidence = if turn.incumbent.used_native_search() {
            Evidence::Search
        } else {
            Evidence::Solver
        };
        let size = match &self.unrolled {
            Some(unrolled) => unrolled.solver.size(),
            None => Size::default(),
        };

        match question {
            LengthQuestion::Reaches { moves, .. } => {
                let reason = format!("no play wins within {}", count_moves(moves));
                let refutation = Refutation::new(evidence, reason);
                turn.refuted(u64::from(moves) + 1, refutation, size);
            }
            LengthQuestion::Lasts { moves } => {
                let reason = if moves == 1 && !self.game.clauses.is_empty() {
                    "no move is possible that obeys the clauses".into()
                } else if moves == 1 {
                    "no move is possible".into()
                } else {
                    format!(
                        "no play wins within {moves} moves, and a longer one can reach nothing new"
                    )
                };
                let recipe = tilesat_encode::Recipe::Game2048(Recipe::LoopFree { moves });
                let refutation =
                    Refutation::new(evidence, reason).with_hint(ProofHint::Refuted(recipe));
                turn.refuted(u64::MAX, refutation, size);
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
        self.credit.grant(work);
        while self.credit.is_positive() {
            turn.session.check()?;
            if let Some(progress) = self.step(turn)? {
                return Ok(progress);
            }
        }
        Ok(Progress::Paused)
    }
}

/// Clauses against loops slow the solver down, so they come only once plays are long.
fn needs_loop_clauses(game: &Game, moves: u32, tuning: &Tuning) -> bool {
    let has_deadline = measure(game) == Measure::Tile && clauses_per_move(game) > tuning.small_move;
    if has_deadline {
        moves >= tuning.loops_from_moves_with_target
    } else {
        moves >= tuning.loops_from_moves
    }
}
