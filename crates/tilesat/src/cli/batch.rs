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
    let batch = Batch {
        args,
        reader: args.instance.reader()?,
        lines: Mutex::new(Lines::open(path)?.enumerate()),
        printer: Mutex::new(Printer {
            waiting: BTreeMap::new(),
            printed: 0,
            result: Ok(Exit::SUCCESS),
        }),
    };
    // A list that every line needs is bad usage if it is missing, not a fault of each line.
    args.instance.list.load_dictionary(&batch.reader)?;
    thread::scope(|scope| {
        (1..args.solver.threads())
            .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, || batch.work()));
        batch.work();
    });
    let exit = locked(&batch.printer).result.clone()?;
    if interrupt::stop().is_cancelled() {
        Err(Error::new(ErrorKind::Stopped, "interrupted"))
    } else {
        Ok(exit)
    }
}

struct Batch<'a> {
    args: &'a Args,
    reader: Reader,
    lines: Mutex<std::iter::Enumerate<Lines>>,
    printer: Mutex<Printer>,
}

impl Batch<'_> {
    fn work(&self) {
        let next = || {
            if interrupt::stop().is_cancelled() {
                None
            } else {
                locked(&self.lines).next()
            }
        };
        Watchdog::during(self.args.solver.hard_limits(false), |watchdog| {
            while let Some((index, line)) = next() {
                self.answer(index, Arc::new(line), watchdog);
            }
        });
    }

    fn answer<'a>(
        &'a self,
        index: usize,
        line: Arc<Result<Source, InputError>>,
        watchdog: &Watchdog<'a>,
    ) {
        let kept = line.clone();
        let deliver = move |_: &Attempt, answer: Result<Answer>| {
            let (text, exit) = match answer {
                Ok(answer) => (answer.to_json(), Exit::SUCCESS),
                Err(error) => (error_line(&error, (*kept).as_ref().ok()), Exit::of(&error)),
            };
            if !locked(&self.printer).add(index, text, exit) {
                interrupt::stop().cancel();
            }
        };
        let line = &*line;
        let number = line
            .as_ref()
            .ok()
            .and_then(|line| line.first_line)
            .unwrap_or_default();
        let load = |options: &Options| {
            self.reader
                .instance(Some(line.as_ref().map_err(InputError::clone)?), options)
        };
        let observe = move |_: &Attempt, event: Event<'_>| {
            if let Event::Notice(notice) = event {
                log::warn!("line {number}: {notice}");
            }
        };
        Attempt::run(
            self.args,
            self.args.solver.start(1),
            watchdog,
            load,
            observe,
            deliver,
        );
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
        self.result = self
            .result
            .clone()
            .and_then(|worst| self.flush().map(|()| worst.max(exit)));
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
