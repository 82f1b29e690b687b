//! One call of the engine, from options to answer.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_formats::{Instance, caveats};
use tilesat_model::{Game, Outcome, Puzzle};
use tilesat_solve::{Count, Report, Session, SolveResult, Verdict, Wanted};

use crate::answer::{Answer, Optimality, Statistics, Subject};
use crate::error::Result;
use crate::options::{Event, Options};

pub(crate) struct EngineRun<'a> {
    pub instance: &'a Instance,
    pub subject: Arc<Subject>,
    pub session: Session,
    pub options: &'a Options,
}

impl<'a> EngineRun<'a> {
    pub fn new(instance: &'a Instance, options: &'a Options) -> Self {
        let subject = Arc::new(Subject::of(instance));
        let session = observed(options.unobserved_session(), options, subject.clone());
        Self {
            instance,
            subject,
            session,
            options,
        }
    }

    /// Solves, and lists the solutions that are `wanted`.
    pub fn list(&self, wanted: Wanted) -> Result<(Answer, Count)> {
        let (result, count) = tilesat_solve::list(&self.instance.puzzle, &self.session, wanted)?;
        Ok((self.answer(&result), count))
    }

    /// Decides the instance's game, whose spawns are unforeseen.
    pub fn solve_real_game(&self, game: &Game) -> Result<Answer> {
        let answer = self
            .subject
            .real_answer(tilesat_solve::solve_real_game(game, &self.session)?);

        let stage = match answer.verdict() {
            Outcome::Unknown => "none",
            Outcome::Yes | Outcome::No if answer.used_lookahead() => "look-ahead",
            Outcome::Yes | Outcome::No => "argument",
        };
        Ok(answer.with_statistics(statistics(&self.session, stage, Size::default())))
    }

    /// The session for solving that a certificate will follow.
    pub fn proving(&self) -> Session {
        let mut session = self.session.clone();
        session.options.wants_proof = true;
        observed(session, self.options, self.subject.clone())
    }

    /// The answer that ends the run. With a `no`, the observer hears what may have caused it.
    pub fn answer(&self, result: &SolveResult) -> Answer {
        if let Verdict::No { .. } = result.verdict
            && let Puzzle::Bananagrams(hand) = &self.instance.puzzle
            && self.options.observer.is_some()
        {
            for caveat in caveats(hand) {
                self.session.notice(&caveat);
            }
        }

        let statistics = statistics(&self.session, result.stage, result.size);
        self.subject.result(result).with_statistics(statistics)
    }
}

fn statistics(session: &Session, stage: &'static str, size: Size) -> Statistics {
    Statistics {
        stage,
        backend: session.options.backend.name(),
        variables: size.variables,
        clauses: size.clauses,
        positions: session.counts().get("positions").copied().unwrap_or(0),
        phases: session.phases(),
        total: session.elapsed(),
    }
}

impl Answer {
    /// The same answer, with the times so far of a call that is still running under these
    /// [started](Options::start) options. Its stage is `none`.
    #[must_use]
    pub fn timed_so_far(self, options: &Options) -> Self {
        let session = options.unobserved_session();
        self.with_statistics(statistics(&session, "none", Size::default()))
    }
}

impl Options {
    /// The session of a call that reports no solutions, and so needs no instance.
    pub(crate) fn session(&self) -> Session {
        observed(self.unobserved_session(), self, Arc::default())
    }
}

/// Passes the engine's reports to the observer of `options`, with its solutions made into answers.
fn observed(session: Session, options: &Options, subject: Arc<Subject>) -> Session {
    let Some(observer) = options.observer.clone() else {
        return session;
    };
    let wants_proof = session.options.wants_proof;

    session.observed_by(Arc::new(move |report| match report {
        Report::Progress { stage, detail } => observer(Event::Progress { stage, detail }),
        Report::Notice(notice) => observer(Event::Notice(notice)),
        Report::Improved {
            solution,
            bound,
            is_optimal,
            lookahead,
        } => {
            let optimality = if !is_optimal {
                Optimality::Bounded(bound)
            } else if wants_proof {
                Optimality::Uncertified(bound)
            } else {
                Optimality::Optimal
            };
            let answer = subject.so_far(solution, optimality);
            observer(Event::Improved(&answer.with_lookahead(lookahead)));
        }
        Report::Counted {
            solution,
            count,
            lookahead,
        } => {
            let answer = subject
                .so_far(solution, Optimality::Unknown)
                .with_lookahead(lookahead)
                .with_count(count);
            observer(Event::Improved(&answer));
        }
    }))
}
