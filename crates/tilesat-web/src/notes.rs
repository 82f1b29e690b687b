//! Gathers the notes that the command would print on stderr, so that the page can show them.

use std::cell::RefCell;

use itertools::Itertools;
use log::{Level, LevelFilter, Log, Metadata, Record};

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Gatherer;

impl Log for Gatherer {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record<'_>) {
        NOTES.with_borrow_mut(|notes| notes.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// The result of `work`, and each note that it logged.
pub fn gathered<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    if log::set_logger(&Gatherer).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }

    let result = work();
    (result, NOTES.take().into_iter().unique().collect())
}
