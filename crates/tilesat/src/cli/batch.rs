//! `tilesat solve --batch`: lines are solved on many threads, and answered in order as soon as they can be.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use super::solve::{Args, Attempt};
use super::watchdog::Watchdog;
use super::{Exit, interrupt, locked, print_line, progress};
use crate::input::{Lines, Reader, Source};
use crate::{Answer, Error, ErrorKind, Event, InputError, Options, Result};

pub fn run(args: &Args, path: &Path) -> Result<Exit> {
    let threads = args.solver.threads();
    let memory = args.solver.hard_limits(true).memory.unwrap_or(u64::MAX);
    let batch = Batch {
        args,
        reader: args.instance.reader()?,
        lines: Mutex::new(Lines::open(path)?.within_memory(memory).enumerate()),
        long_line_bytes: memory / 4 / threads as u64,
        printer: Mutex::new(Printer {
            waiting: BTreeMap::new(),
            printed: 0,
            result: Ok(Exit::SUCCESS),
        }),
    };
    // A list that every line needs is bad usage if it is missing, not a fault of each line.
    args.instance.list.load_dictionary(&batch.reader)?;

    thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot start, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, || batch.work());
        }
        batch.work();
    });

    let exit = locked(&batch.printer).result.clone()?;
    if interrupt::stop().is_cancelled() {
        return Err(Error::new(ErrorKind::Stopped, "interrupted"));
    }
    Ok(exit)
}

type Line = Result<Source, InputError>;

struct Batch<'a> {
    args: &'a Args,
    reader: Reader,
    lines: Mutex<std::iter::Enumerate<Lines>>,
    /// If every thread held a line of this length, they would take a quarter of the memory limit.
    long_line_bytes: u64,
    printer: Mutex<Printer>,
}

impl Batch<'_> {
    /// Answers lines until none is left.
    fn work(&self) {
        Watchdog::during(self.args.solver.hard_limits(false), |watchdog| {
            while !interrupt::stop().is_cancelled() {
                let mut lines = locked(&self.lines);
                let Some((index, line)) = lines.next() else {
                    break;
                };

                // A long line keeps the lock until it is answered, so that only one is held at a time.
                let length = line.as_ref().map_or(0, |line| line.text.len());
                if length as u64 <= self.long_line_bytes {
                    drop(lines);
                }
                self.answer(index, &Arc::new(line), watchdog);
            }
        });
    }

    fn answer<'a>(&'a self, index: usize, line: &Arc<Line>, watchdog: &Watchdog<'a>) {
        let load = |options: &Options| match &**line {
            Ok(source) => self.reader.instance(Some(source), options),
            Err(error) => Err(error.clone().into()),
        };

        let number = match &**line {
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

        let options = self.args.solver.start(1);
        Attempt::run(self.args, options, watchdog, load, observe, deliver);
    }

    fn deliver(&self, index: usize, line: &Line, answer: Result<Answer>) {
        let (text, exit) = match answer {
            Ok(answer) => (answer.to_json(), Exit::SUCCESS),
            Err(error) => (error_line(&error, line.as_ref().ok()), Exit::of(&error)),
        };

        let can_print = locked(&self.printer).add(index, text, exit);
        if !can_print {
            interrupt::stop().cancel();
        }
    }
}

fn error_line(error: &Error, line: Option<&Source>) -> String {
    #[derive(serde::Deserialize)]
    struct Labelled {
        id: Value,
    }
    match line.and_then(|line| serde_json::from_str(&line.text).ok()) {
        Some(Labelled { id }) => json!({"id": id, "error": error.to_string()}).to_string(),
        None => json!({"error": error.to_string()}).to_string(),
    }
}

/// Puts answers back in the order of their lines.
struct Printer {
    waiting: BTreeMap<usize, String>,
    printed: usize,
    result: Result<Exit>,
}

impl Printer {
    /// Returns whether output is still possible.
    fn add(&mut self, index: usize, text: String, exit: Exit) -> bool {
        self.waiting.insert(index, text);
        if let Ok(worst) = self.result {
            self.result = self.flush().map(|()| worst.max(exit));
        }
        self.result.is_ok()
    }

    fn flush(&mut self) -> Result<()> {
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
