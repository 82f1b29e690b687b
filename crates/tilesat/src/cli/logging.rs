//! The log on stderr, which `--verbose` and `RUST_LOG` control.

use std::io::{self, Write};

use env_logger::fmt::Formatter;
use log::{Level, LevelFilter, Log, Metadata, Record};

use super::progress;

/// Starts the log. `verbosity` is the number of times that `--verbose` was given.
pub fn start(verbosity: u8) {
    let own_level = match verbosity {
        0 => LevelFilter::Warn,
        1 => LevelFilter::Info,
        2 => LevelFilter::Debug,
        _ => LevelFilter::Trace,
    };
    let inner = env_logger::Builder::new()
        .filter_level(LevelFilter::Warn)
        .filter_module("tilesat", own_level)
        .parse_default_env()
        .format(write_record)
        .build();

    let max_level = inner.filter();
    if log::set_boxed_logger(Box::new(Logger { inner })).is_ok() {
        log::set_max_level(max_level);
    }
}

/// Writes a line such as `info: text`. A warning is labelled `note`.
fn write_record(out: &mut Formatter, record: &Record<'_>) -> io::Result<()> {
    let label = match record.level() {
        Level::Warn => "note".to_owned(),
        level => level.as_str().to_lowercase(),
    };
    let style = out.default_level_style(record.level());
    writeln!(out, "{style}{label}{style:#}: {}", record.args())
}

/// A logger that hides the progress line while it writes.
struct Logger {
    inner: env_logger::Logger,
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        self.inner.enabled(metadata)
    }

    fn log(&self, record: &Record<'_>) {
        if self.inner.matches(record) {
            progress::suspend(|| self.inner.log(record));
        }
    }

    fn flush(&self) {}
}
