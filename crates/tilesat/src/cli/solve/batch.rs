//! `tilesat solve --batch`.
//!
//! Each thread takes the next line of the input, solves it, and hands the answer to a printer,
//! which restores the order of the lines. So a line is read only when a thread is free, and an
//! answer is printed as soon as all earlier ones are.

use std::collections::BTreeMap;
use std::iter::Enumerate;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use super::args::SolveArgs;
use super::attempt::Attempt;
use crate::cli::exit::Exit;
use crate::cli::lock::locked;
use crate::cli::print::print_line;
use crate::cli::watchdog::{Limits, Watchdog};
use crate::cli::{interrupt, progress};
use crate::input::{Lines, Reader, Source};
use crate::{Answer, Error, ErrorKind, Event, InputError, Options, Result};

/// The lines that are being solved side by side may take one part in this many of the memory limit.
const LINE_MEMORY_DIVISOR: u64 = 4;
const THREADS_FOR_A_LINE: usize = 1;

pub fn run(args: &SolveArgs, path: &Path) -> Result<Exit> {
    let threads = args.solver.threads();
    let memory = args.solver.hard_limits().memory.unwrap_or(u64::MAX);
    let batch = Batch {
        args,
        reader: args.instance.reader()?,
        lines: Mutex::new(Lines::open(path)?.within_memory(memory).enumerate()),
        long_line_bytes: memory / LINE_MEMORY_DIVISOR / threads as u64,
        printer: Mutex::new(OrderedPrinter::new()),
    };
    // A list that every line needs is bad usage if it is missing, not a fault of each line.
    args.instance.list.load_dictionary(&batch.reader)?;

    thread::scope(|scope| {
        for _ in 1..threads {
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, || batch.work()) {
                log::debug!("a thread did not start, so the others do its share: {error}");
            }
        }
        batch.work();
    });

    let exit = locked(&batch.printer).result.clone()?;
    if interrupt::cancel_flag().is_cancelled() {
        return Err(Error::new(ErrorKind::Stopped, "interrupted"));
    }
    Ok(exit)
}

/// A line of the input, or why it cannot be read.
type BatchLine = Result<Source, InputError>;

struct Batch<'a> {
    args: &'a SolveArgs,
    reader: Reader,
    lines: Mutex<Enumerate<Lines>>,
    /// Only one line that is longer than this is held at a time.
    long_line_bytes: u64,
    printer: Mutex<OrderedPrinter>,
}

impl Batch<'_> {
    /// Answers lines until none is left.
    fn work(&self) {
        // The watchdog could free memory only by ending the process, and with it the other lines.
        let limits = Limits {
            memory: None,
            ..self.args.solver.hard_limits()
        };

        Watchdog::during(limits, |watchdog| {
            while !interrupt::cancel_flag().is_cancelled() {
                let mut lines = locked(&self.lines);
                let Some((index, line)) = lines.next() else {
                    break;
                };

                // A long line keeps the lock until it is answered.
                let length = line.as_ref().map_or(0, |line| line.text.len());
                if length as u64 <= self.long_line_bytes {
                    drop(lines);
                }
                self.answer(index, &Arc::new(line), watchdog);
            }
        });
    }

    fn answer<'a>(&'a self, index: usize, line: &Arc<BatchLine>, watchdog: &Watchdog<'a>) {
        let load = |options: &Options| match line.as_ref() {
            Ok(source) => self.reader.instance(Some(source), options),
            Err(error) => Err(error.clone().into()),
        };

        let number = match line.as_ref() {
            Ok(source) => source.first_line.unwrap_or_default(),
            Err(_) => 0,
        };
        let observe = move |_: &Attempt, event: Event<'_>| {
            if let Event::Notice(notice) = event {
                log::warn!("line {number}: {notice}");
            }
        };

        // The watchdog may be the one to deliver, so this needs a share of the line.
        let shared_line = Arc::clone(line);
        let deliver = move |_: &Attempt, answer| self.deliver(index, &shared_line, answer);

        let options = self.args.solver.start(THREADS_FOR_A_LINE);
        Attempt::run(self.args, options, watchdog, load, observe, deliver);
    }

    fn deliver(&self, index: usize, line: &BatchLine, answer: Result<Answer>) {
        let (text, exit) = match answer {
            Ok(answer) => (answer.to_json(), Exit::SUCCESS),
            Err(error) => (error_line(&error, line), Exit::of(&error)),
        };

        let mut printer = locked(&self.printer);
        printer.add(index, text, exit);
        if printer.result.is_err() {
            interrupt::cancel_flag().cancel();
        }
    }
}

/// What is printed in place of an answer.
pub fn error_line(error: &Error, line: &BatchLine) -> String {
    let message = error.to_string();
    match id_of(line) {
        Some(id) => json!({"id": id, "error": message}).to_string(),
        None => json!({"error": message}).to_string(),
    }
}

/// The `id` of a line that is JSON, even if it is no instance.
fn id_of(line: &BatchLine) -> Option<Value> {
    #[derive(serde::Deserialize)]
    struct WithId {
        id: Value,
    }

    let source = line.as_ref().ok()?;
    let WithId { id } = serde_json::from_str(&source.text).ok()?;
    Some(id)
}

/// Prints answers in the order of their lines.
struct OrderedPrinter {
    /// The answers that wait for an earlier one, by the index of their line.
    waiting: BTreeMap<usize, String>,
    printed: usize,
    /// The highest exit code of any line, or the error that ended the output.
    result: Result<Exit>,
}

impl OrderedPrinter {
    fn new() -> Self {
        Self {
            waiting: BTreeMap::new(),
            printed: 0,
            result: Ok(Exit::SUCCESS),
        }
    }

    fn add(&mut self, index: usize, text: String, exit: Exit) {
        let Ok(highest_exit) = self.result else {
            return;
        };

        self.waiting.insert(index, text);
        self.result = match self.print_ready_answers() {
            Ok(()) => Ok(highest_exit.max(exit)),
            Err(error) => Err(error),
        };
    }

    fn print_ready_answers(&mut self) -> Result<()> {
        while let Some(text) = self.waiting.remove(&self.printed) {
            print_line(text)?;
            self.printed += 1;
        }

        progress::observe(Event::Progress {
            stage: "batch",
            detail: &format!("{} answered", self.printed),
        });
        Ok(())
    }
}
