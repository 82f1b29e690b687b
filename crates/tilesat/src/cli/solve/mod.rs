//! `tilesat solve`.

mod args;
mod attempt;
mod batch;

use std::path::Path;
use std::sync::Mutex;

use super::exit::{Exit, conclude};
use super::lock::locked;
use super::overwrite::refuse_overwrite;
use super::print::print_verdict;
use super::progress;
use super::watchdog::Watchdog;
use crate::output::write_file;
use crate::pictures::on_one_line;
use crate::{Answer, Event, Hand, Instance, Objective, Options, Outcome, Result, Solution};
pub use args::{EXAMPLES, SolveArgs};
use attempt::Attempt;
pub use batch::error_line;

pub fn run(args: &SolveArgs) -> Result<Exit> {
    progress::start();
    match &args.batch {
        Some(path) => batch::run(args, path),
        None => solve_one(args),
    }
}

/// Solves one instance. Whichever thread has the answer prints it and ends the process, so this
/// returns only an error.
fn solve_one(args: &SolveArgs) -> Result<Exit> {
    let mut options = args.solver.start(args.solver.threads());
    if let Some(folder) = &args.proof {
        refuse_overwrite(&folder.join("instance.json"), &args.path)?;
        options = options.proof_folder(folder);
    }

    let load = |options: &Options| match &args.strategy {
        Some(file) => args.instance.load_sparing(args.path.as_deref(), file),
        None => args.instance.load_within(args.path.as_deref(), options),
    };

    let may_show_grids = !args.hint;
    let best_grids = BestGridPrinter::default();
    let observe = move |attempt: &Attempt, event: Event<'_>| {
        if may_show_grids
            && let Event::Improved(answer) = event
            && let Some(instance) = attempt.instance()
        {
            best_grids.print_if_better(instance, answer);
        }
        progress::observe(event);
    };

    let deliver = |attempt: &Attempt, answer: Result<Answer>| {
        conclude(answer.and_then(|answer| print(args, attempt, &answer)))
    };

    Watchdog::during(args.solver.hard_limits(), |watchdog| {
        Attempt::run(args, options, watchdog, load, observe, deliver);
    });
    unreachable!("the answer ends the process")
}

/// Prints the answer, which with `--all` is the last line of the list.
fn print(args: &SolveArgs, attempt: &Attempt, answer: &Answer) -> Result<Exit> {
    if let Some(file) = &args.strategy {
        write_strategy(file, answer)?;
    }
    if !args.all {
        return args.output.print(attempt.instance(), answer);
    }

    let mut verdict = answer.verdict();
    let is_cut_short = verdict == Outcome::Yes && answer.exact() != Some(true);
    if is_cut_short {
        let listed = attempt.solutions_listed();
        log::warn!("stopped after {listed} solutions; there may be more");
        verdict = Outcome::Unknown;
    }
    print_verdict(answer.to_json(), args.output.exit(verdict))
}

fn write_strategy(path: &Path, answer: &Answer) -> Result<()> {
    if answer.has_strategy() {
        write_file(path, |file| answer.write_strategy(file))?;
    } else {
        log::warn!(
            "no strategy is written, as the answer is not a yes under random or worst spawns"
        );
    }
    Ok(())
}

/// Minimising area or words can take very long, so each better grid is shown at once, on stderr.
#[derive(Default)]
struct BestGridPrinter {
    last_value: Mutex<Option<u128>>,
}

impl BestGridPrinter {
    fn print_if_better(&self, instance: &Instance, answer: &Answer) {
        let unit = match Hand::objective_of(instance) {
            Some(Objective::Area) => "cells",
            Some(Objective::Words) => "words",
            _ => return,
        };
        let (Some(Solution::Grid(grid)), Some(value)) = (answer.solution(), answer.value()) else {
            return;
        };

        // An answer also improves when only its bound or its count does.
        let last_value = locked(&self.last_value).replace(value);
        if last_value == Some(value) || answer.count().is_some() {
            return;
        }

        let grid = on_one_line(grid);
        progress::print_to_stderr(&format!("best so far: {value} {unit}: {grid}"));
    }
}
