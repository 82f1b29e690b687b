//! `tilesat solve`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use tilesat_model::{Instance, Objective, Outcome, Puzzle};
use tilesat_solve::{Count, Event, Finding, Session, Verdict};

use super::{AnswerArgs, Exit, InstanceArgs, SolverArgs, batch, print_line, progress, text};
use crate::{Answer, Error, Result, formulas};

pub const EXAMPLES: &str = "\
Examples:
  tilesat solve --tiles aaaacettp
  tilesat solve --tiles 'catso?' --previous cat --dictionary words.txt
  tilesat solve --tiles qqvcat --minimize dumped
  tilesat solve --board '2 2 4/0 0 8' --target 16
  tilesat solve hand.json --json --timeout 10
  tilesat solve --batch hands.jsonl";

#[derive(clap::Args)]
pub struct Args {
    /// A JSON instance or a typed board; - for standard input
    #[arg(value_name = "INSTANCE")]
    path: Option<PathBuf>,
    /// Solve one instance a line, and print one JSON answer a line, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["path", "all", "proof"])]
    batch: Option<PathBuf>,
    /// Print every distinct solution, one JSON answer a line
    #[arg(long, conflicts_with = "unique")]
    all: bool,
    /// Count the distinct solutions
    #[arg(long, conflicts_with = "unique")]
    count: bool,
    /// Say whether there is just one solution, by counting as far as two
    #[arg(long)]
    unique: bool,
    /// Write a certificate of a no, or of an optimum, into this folder
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// Add the stage that answered, the size of its formula, and times
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    pub instance: InstanceArgs,
    #[command(flatten)]
    pub solver: SolverArgs,
    #[command(flatten)]
    output: AnswerArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    if let Some(path) = &args.batch {
        return batch::run(args, path);
    }
    args.proof.as_deref().map_or(Ok(()), formulas::check_folder)?;
    let start = Instant::now();
    let mut session = args.solver.session();
    session.options.wants_proof = args.proof.is_some();
    let instance = session.timed("read", || args.instance.load(args.path.as_deref()))?;
    let session = announcing_improvements(session, &instance.puzzle);
    if args.all {
        return print_all(args, &instance, &session, start);
    }
    args.output.print(&instance, &args.answer(&instance, &session, start)?)
}

impl Args {
    /// Solves an instance whose reading began at `start`.
    pub fn answer(&self, instance: &Instance, session: &Session, start: Instant) -> Result<Answer> {
        let (finding, count) = if self.count || self.unique {
            let mut seen = 0u64;
            let mut go_on = |_| {
                seen += 1;
                self.count || seen < 2
            };
            tilesat_solve::enumerate(&instance.puzzle, session, &mut go_on).map(|found| (found.0, Some(found.1)))?
        } else {
            (tilesat_solve::solve(&instance.puzzle, session)?, None)
        };
        self.complete(instance, finding, count, session, start)
    }

    /// Adds the proof, the count and the statistics that were asked for.
    fn complete(
        &self,
        instance: &Instance,
        finding: Finding,
        count: Option<Count>,
        session: &Session,
        start: Instant,
    ) -> Result<Answer> {
        let finding = match &self.proof {
            Some(folder) => formulas::prove(instance, finding, folder, session)?,
            None => finding,
        };
        let answer = count.into_iter().fold(Answer::found(instance, &finding), Answer::with_count);
        Ok(if self.stats { answer.with_stats(&finding, session, start.elapsed()) } else { answer })
    }
}

/// Each line is held until the next is found, so that the last can say what is known only at the end.
fn print_all(args: &Args, instance: &Instance, session: &Session, start: Instant) -> Result<Exit> {
    let (mut held, mut failure) = (None, None::<Error>);
    let (mut finding, count) = tilesat_solve::enumerate(&instance.puzzle, session, &mut |solution| {
        let earlier = held.replace(solution).map(|earlier| Answer::verified(instance, earlier));
        failure = earlier.and_then(|answer| print_line(answer.to_json()).err());
        failure.is_none()
    })?;
    failure.map_or(Ok(()), Err)?;
    if let (Verdict::Yes { solution, .. }, Some(last)) = (&mut finding.verdict, held) {
        *solution = last;
    }
    let answer = args.complete(instance, finding, Some(count), session, start)?;
    let cut_short = answer.verdict() == Outcome::Yes && !count.exact;
    if cut_short {
        log::warn!("stopped after {} solutions; there may be more", count.solutions);
    }
    let verdict = if cut_short { Outcome::Unknown } else { answer.verdict() };
    super::print::print_verdict(answer.to_json(), args.output.exit(verdict))
}

/// Minimising area or words can take for ever, so each better grid is shown at once.
fn announcing_improvements(session: Session, puzzle: &Puzzle) -> Session {
    let unit = match puzzle {
        Puzzle::Bananagrams(hand) if hand.at_most.is_some() => return session,
        Puzzle::Bananagrams(hand) if hand.minimize == Some(Objective::Area) => "cells",
        Puzzle::Bananagrams(hand) if hand.minimize == Some(Objective::Words) => "words",
        _ => return session,
    };
    session.observed_by(Arc::new(move |event| {
        if let Event::Improved { solution: tilesat_verify::Verified::Grid(grid), .. } = event {
            let value = grid.value().unwrap_or_default();
            progress::announce(&format!("best so far: {value} {unit}: {}", text::on_one_line(grid.grid())));
        }
        progress::observe(event);
    }))
}
