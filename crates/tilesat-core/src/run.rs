//! One call of the engine, from options to answer.

use std::sync::Arc;

use tilesat_cnf::Size;
use tilesat_formats::{Instance, caveats};
use tilesat_model::Puzzle;
use tilesat_solve::{Count, Event as News, Session, SolveResult, Verdict, Wanted};
use web_time::Instant;

use crate::answer::{Standing, Subject};
use crate::{Answer, Event, Options, Result, Statistics};

pub(crate) struct Run<'a> {
    pub instance: &'a Instance,
    pub subject: Arc<Subject>,
    pub session: Session,
    start: Instant,
    options: &'a Options,
}

impl<'a> Run<'a> {
    pub fn new(instance: &'a Instance, options: &'a Options) -> Self {
        let (subject, (session, start)) = (Arc::new(Subject::of(instance)), options.clock());
        let session = observed(session, options, subject.clone());
        Self {
            instance,
            subject,
            session,
            start,
            options,
        }
    }

    /// Solves, lists the solutions that are `wanted`, and proves the result if the options name a folder for that.
    pub fn solve(&self, wanted: Wanted) -> Result<(Answer, Count)> {
        let enumerate = |session| tilesat_solve::list(&self.instance.puzzle, session, wanted);
        #[cfg(feature = "system")]
        if let Some(folder) = &self.options.proof_folder {
            crate::formulas::earlier_certificate(folder)?;
            let proving = self.proving();
            let (result, count) = enumerate(&proving)?;
            return Ok((
                self.answer(&crate::formulas::prove_into(folder, self, result)?),
                count,
            ));
        }
        Ok(enumerate(&self.session).map(|(result, count)| (self.answer(&result), count))?)
    }

    /// The session for solving that a certificate will follow.
    pub fn proving(&self) -> Session {
        let mut session = self.session.clone();
        session.options.wants_proof = true;
        observed(session, self.options, self.subject.clone())
    }

    pub fn answer(&self, result: &SolveResult) -> Answer {
        if let (Verdict::No { .. }, Puzzle::Bananagrams(hand), true) = (
            &result.verdict,
            &self.instance.puzzle,
            self.options.observer.is_some(),
        ) {
            caveats(hand)
                .iter()
                .for_each(|caveat| self.session.report(News::Notice(caveat)));
        }
        let statistics = statistics(&self.session, self.start, result.stage, result.size);
        Answer {
            statistics: Some(statistics.into()),
            ..self.subject.result(result)
        }
    }
}

fn statistics(session: &Session, start: Instant, stage: &'static str, size: Size) -> Statistics {
    let stats = session.stats();
    Statistics {
        stage,
        backend: session.options.backend.name(),
        variables: size.variables,
        clauses: size.clauses,
        positions: stats.counts.get("positions").copied().unwrap_or(0),
        phases: stats.phases,
        total: start.elapsed(),
    }
}

impl Answer {
    /// The same answer, with the times so far of a call that is still running under these [started](Options::start)
    /// options. Its stage is `none`.
    #[must_use]
    pub fn timed_so_far(self, options: &Options) -> Self {
        let (session, start) = options.clock();
        Self {
            statistics: Some(statistics(&session, start, "none", Size::default()).into()),
            ..self
        }
    }
}

impl Options {
    /// The session of a call that finds no solutions of one instance.
    pub(crate) fn session(&self) -> Session {
        observed(self.clock().0, self, Arc::default())
    }
}

fn observed(session: Session, options: &Options, subject: Arc<Subject>) -> Session {
    let Some(observer) = options.observer.clone() else {
        return session;
    };
    let wants_proof = session.options.wants_proof;

    session.observed_by(Arc::new(move |news| match news {
        News::Progress { stage, detail } => observer(Event::Progress { stage, detail }),
        News::Notice(notice) => observer(Event::Notice(notice)),
        News::Improved {
            solution,
            bound,
            is_optimal,
            lookahead,
        } => {
            let standing = if !is_optimal {
                Standing::Bounded(bound)
            } else if wants_proof {
                Standing::Uncertified(bound)
            } else {
                Standing::Optimal
            };
            observer(Event::Improved(
                &subject.so_far(solution, standing, lookahead),
            ));
        }
        News::Counted {
            solution,
            solutions,
            lookahead,
        } => {
            let count = Count {
                solutions,
                exact: false,
            };
            observer(Event::Improved(&counted((
                subject.so_far(solution, Standing::Unknown, lookahead),
                count,
            ))));
        }
    }))
}

pub(crate) fn counted((mut answer, count): (Answer, Count)) -> Answer {
    (answer.claim.count, answer.claim.exact) = (Some(count.solutions), Some(count.exact));
    answer
}
