//! `tilesat solve`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::overwrite::spare;
use super::print::print_verdict;
use super::watchdog::Watchdog;
use super::{AnswerArgs, Exit, InstanceArgs, SolverArgs, batch, locked, print_line, progress};
use crate::pictures::on_one_line;
use crate::{Answer, Error, Event, Hand, Instance, Objective, Options, Outcome, Result, Solution};

pub const EXAMPLES: &str = "\
Examples:
  tilesat solve --tiles aaaacettp
  tilesat solve --tiles 'catso?' --previous cat --dictionary words.txt
  tilesat solve --previous 'cat/..o' --peel s --vocabulary familiar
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
    /// Give one word of a solution and its place, and no grid
    #[arg(long, conflicts_with_all = ["all", "count", "unique"])]
    hint: bool,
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
    progress::start();
    if let Some(path) = &args.batch {
        return batch::run(args, path);
    }
    args.proof
        .iter()
        .try_for_each(|folder| spare(&folder.join("instance.json"), &args.path))?;
    let options = args.proof.iter().fold(
        args.solver.start(args.solver.threads()),
        Options::proof_folder,
    );
    let load = |options: &Options| args.instance.load_within(args.path.as_deref(), options);
    let hint = args.hint;
    let observe = move |attempt: &Attempt, event: Event<'_>| {
        if let (Event::Improved(answer), false) = (event, hint)
            && locked(&attempt.announced).replace(answer.value()) != Some(answer.value())
        {
            attempt
                .instance
                .get()
                .inspect(|instance| announce(instance, answer));
        }
        progress::observe(event);
    };
    Watchdog::during(args.solver.hard_limits(true), |watchdog| {
        Attempt::run(args, options, watchdog, load, observe, |attempt, answer| {
            super::conclude(answer.and_then(|answer| print(args, attempt, &answer)))
        });
    });
    unreachable!("the answer ends the process")
}

fn print(args: &Args, attempt: &Attempt, answer: &Answer) -> Result<Exit> {
    if !args.all {
        return args.output.print(attempt.instance.get(), answer);
    }
    let cut_short = answer.verdict() == Outcome::Yes && answer.exact() != Some(true);
    if cut_short {
        log::warn!(
            "stopped after {} solutions; there may be more",
            attempt.listed()
        );
    }
    print_verdict(
        answer.to_json(),
        args.output.exit(if cut_short {
            Outcome::Unknown
        } else {
            answer.verdict()
        }),
    )
}

/// Minimising area or words can take for ever, so each better grid is shown at once.
fn announce(instance: &Instance, answer: &Answer) {
    let unit = match Hand::objective_of(instance) {
        Some(Objective::Area) => "cells",
        Some(Objective::Words) => "words",
        _ => return,
    };
    if let (Some(Solution::Grid(grid)), Some(value), None) =
        (answer.solution(), answer.value(), answer.count())
    {
        progress::announce(&format!(
            "best so far: {value} {unit}: {}",
            on_one_line(grid)
        ));
    }
}

/// What is known of one instance so far, from which the watchdog can answer.
#[derive(Default)]
pub struct Attempt {
    instance: OnceLock<Instance>,
    best: Mutex<Option<Answer>>,
    /// The value that was shown last. An answer also improves when only its bound does.
    announced: Mutex<Option<Option<u128>>>,
    listing: Mutex<Listing>,
}

/// With `--all`, each line is held until the next is found, so that the last can say what is known only at the end.
#[derive(Default)]
struct Listing {
    held: Option<Answer>,
    found: u64,
    is_over: bool,
}

impl Attempt {
    /// Loads an instance, and gives its answer to `deliver`: once, and within the limits.
    pub fn run<'a>(
        args: &'a Args,
        options: Options,
        watchdog: &Watchdog<'a>,
        load: impl FnOnce(&Options) -> Result<Instance>,
        observe: impl Fn(&Self, Event<'_>) + Send + Sync + 'static,
        deliver: impl Fn(&Self, Result<Answer>) + Clone + Send + 'a,
    ) {
        let attempt = Arc::new(Self::default());
        let observed = attempt.clone();
        let options = options.observer(move |event| {
            if let Event::Improved(answer) = event {
                *locked(&observed.best) = Some(answer.clone());
            }
            observe(&observed, event);
        });
        let work = || {
            load(&options).and_then(|loaded| {
                attempt.solve(args, attempt.instance.get_or_init(|| loaded), &options)
            })
        };
        let (watched, deliver_early, clock) = (attempt.clone(), deliver.clone(), options.clone());
        let overdue =
            move |limit: &str| deliver_early(&watched, Ok(watched.cut_short(args, &clock, limit)));
        if let Some(answer) = watchdog.within(work, overdue) {
            deliver(
                &attempt,
                answer.map(|answer| attempt.last_line(args, answer)),
            );
        }
    }

    fn cut_short(&self, args: &Args, options: &Options, limit: &str) -> Answer {
        let answer = locked(&self.best)
            .take()
            .unwrap_or_else(|| Answer::unknown(self.instance.get(), limit));
        let answer = answer.timed_so_far(options);
        self.last_line(
            args,
            if args.count || args.unique || args.all {
                answer.counted_so_far()
            } else {
                answer
            },
        )
    }

    fn last_line(&self, args: &Args, answer: Answer) -> Answer {
        let mut listing = locked(&self.listing);
        listing.is_over = true;
        let answer = match listing.held.take() {
            Some(last) => last.summarised_by(answer),
            None => answer,
        };
        let answer = if let Some(instance) = self.instance.get().filter(|_| args.hint) {
            answer.into_hint(instance)
        } else {
            answer
        };
        if args.stats {
            answer.showing_statistics()
        } else {
            answer
        }
    }

    fn solve(&self, args: &Args, instance: &Instance, options: &Options) -> Result<Answer> {
        if args.hint && Hand::tiles_of(instance).is_none() {
            return Err(super::bad_input(
                "--hint is for hands; on a board, the first move of the answer is the hint",
            ));
        }
        if args.count || args.unique {
            return crate::count(instance, args.unique.then_some(2), options);
        }
        if !args.all {
            return crate::solve(instance, options);
        }
        let mut failure = None::<Error>;
        let summary = crate::solve_all(instance, options, |answer| {
            let mut listing = locked(&self.listing);
            if !listing.is_over {
                listing.found += 1;
                failure = listing
                    .held
                    .replace(answer)
                    .and_then(|earlier| print_line(earlier.to_json()).err());
            }
            if failure.is_some() || listing.is_over {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        failure.map_or(summary, Err)
    }

    fn listed(&self) -> u64 {
        locked(&self.listing).found
    }
}
