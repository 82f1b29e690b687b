//! The work on one instance, which gives exactly one answer.
//!
//! Usually the library stops at a limit by itself, and returns an answer. If it does not, the
//! watchdog makes one from what the library has reported so far.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, OnceLock};

use super::args::SolveArgs;
use crate::cli::exit::bad_input;
use crate::cli::lock::locked;
use crate::cli::print::print_line;
use crate::cli::watchdog::Watchdog;
use crate::{Answer, Event, Hand, Instance, Options, Result};

/// A second solution shows that the first is not unique.
const COUNT_FOR_UNIQUENESS: u64 = 2;

/// What is known of one instance so far.
#[derive(Default)]
pub struct Attempt {
    instance: OnceLock<Instance>,
    best: Mutex<Option<Answer>>,
    listing: Mutex<PrintedSolutions>,
}

/// The state of `--all`. Each solution is held back until the next is found, so that the last line
/// can say what is known only at the end, such as the count.
#[derive(Default)]
struct PrintedSolutions {
    held_back: Option<Answer>,
    found: u64,
    /// Whether the last line has been made, so that no other may follow.
    is_closed: bool,
}

impl Attempt {
    /// Loads an instance, and gives its answer to `deliver`: once, and within the limits.
    pub fn run<'a>(
        args: &'a SolveArgs,
        mut options: Options,
        watchdog: &Watchdog<'a>,
        load: impl FnOnce(&Options) -> Result<Instance>,
        observe: impl Fn(&Self, Event<'_>) + Send + Sync + 'static,
        deliver: impl Fn(&Self, Result<Answer>) + Clone + Send + 'a,
    ) {
        if let Some(name) = &args.encoding {
            options = options.encoding(name);
        }

        let attempt = Arc::new(Self::default());

        let observed = Arc::clone(&attempt);
        let options = options.observer(move |event| {
            if let Event::Improved(answer) = event {
                *locked(&observed.best) = Some(answer.clone());
            }
            observe(&observed, event);
        });

        let work = || {
            let loaded = load(&options)?;
            let instance = attempt.instance.get_or_init(|| loaded);
            attempt.solve(args, instance, &options)
        };
        let on_limit = {
            let attempt = Arc::clone(&attempt);
            let deliver = deliver.clone();
            let options = options.clone();
            move |limit: &str| {
                let answer = attempt.answer_so_far(args, &options, limit);
                deliver(&attempt, Ok(attempt.finish(args, answer)));
            }
        };

        if let Some(result) = watchdog.within(work, on_limit) {
            let result = result.map(|answer| attempt.finish(args, answer));
            deliver(&attempt, result);
        }
    }

    /// The instance, once it is loaded.
    pub fn instance(&self) -> Option<&Instance> {
        self.instance.get()
    }

    /// How many solutions `--all` has found.
    pub fn solutions_listed(&self) -> u64 {
        locked(&self.listing).found
    }

    fn solve(&self, args: &SolveArgs, instance: &Instance, options: &Options) -> Result<Answer> {
        if args.hint && Hand::tiles_of(instance).is_none() {
            return Err(bad_input(
                "--hint is for hands; on a board, the first move of the answer is the hint",
            ));
        }

        if args.unique {
            crate::count(instance, Some(COUNT_FOR_UNIQUENESS), options)
        } else if args.count {
            crate::count(instance, None, options)
        } else if args.all {
            self.list_all(instance, options)
        } else {
            crate::solve(instance, options)
        }
    }

    /// Prints every solution but the last, and returns the answer that sums them up.
    fn list_all(&self, instance: &Instance, options: &Options) -> Result<Answer> {
        let mut print_error = None;
        let summary = crate::solve_all(instance, options, |answer| {
            let mut listing = locked(&self.listing);
            if listing.is_closed {
                return ControlFlow::Break(());
            }

            listing.found += 1;
            if let Some(earlier) = listing.held_back.replace(answer)
                && let Err(error) = print_line(earlier.to_json())
            {
                print_error = Some(error);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });

        match print_error {
            Some(error) => Err(error),
            None => summary,
        }
    }

    /// The answer of work that has passed `limit` and is still running.
    fn answer_so_far(&self, args: &SolveArgs, options: &Options, limit: &str) -> Answer {
        let best = locked(&self.best).take();
        let answer = best
            .unwrap_or_else(|| Answer::unknown(self.instance(), limit))
            .timed_so_far(options);

        if args.count || args.unique || args.all {
            answer.counted_so_far()
        } else {
            answer
        }
    }

    /// Closes the list of solutions, and puts the answer into the form that the flags ask for.
    fn finish(&self, args: &SolveArgs, mut answer: Answer) -> Answer {
        let mut listing = locked(&self.listing);
        listing.is_closed = true;
        if let Some(last_solution) = listing.held_back.take() {
            answer = last_solution.summarised_by(answer);
        }

        if args.hint
            && let Some(instance) = self.instance()
        {
            answer = answer.into_hint(instance);
        }
        if args.stats {
            answer = answer.showing_statistics();
        }
        answer
    }
}
