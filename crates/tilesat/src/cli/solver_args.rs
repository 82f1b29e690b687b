//! The flags that say how to solve.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::interrupt;
use super::watchdog::Limits;
use crate::Options;

/// How long work may take to wind up by itself, of the half second by which a time limit may be passed.
const GRACE: Duration = Duration::from_millis(300);
const MAX_THREADS: u16 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverArgs {
    /// Give up, with the verdict unknown, after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Give up rather than hold more memory than this: megabytes, or a size such as 2G
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<u64>,
    /// With one thread, the same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many threads may work at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Forbid native look-ahead, so that all search is the SAT solver's
    #[arg(long)]
    pure: bool,
    /// The bundled solver: cadical or varisat [default: cadical, if it is built in]
    #[arg(long, value_name = "NAME", value_parser = bundled, conflicts_with = "solver")]
    backend: Option<Options>,
    /// An external solver and its arguments, run with no shell
    #[arg(long, value_name = "COMMAND", value_parser = external)]
    solver: Option<Options>,
}

impl SolverArgs {
    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            usize::from,
        )
    }

    /// The options that these flags give for so many threads, with the clock started. Ctrl-C cancels them.
    pub fn start(&self, threads: usize) -> Options {
        let options = self
            .solver
            .clone()
            .or(self.backend.clone())
            .unwrap_or_default();
        let options = options
            .seed(self.seed)
            .pure(self.pure)
            .threads(threads)
            .cancelled_by(&interrupt::stop());
        Limits {
            timeout: self.timeout,
            memory: self.memory_limit,
        }
        .start(options)
    }

    /// The limits past which the [watchdog](super::watchdog) does not wait. Memory counts only if the
    /// process will then end, as nothing else frees it.
    pub fn hard_limits(&self, ends_process: bool) -> Limits {
        let timeout = self.timeout.map(|timeout| timeout.saturating_add(GRACE));
        let memory = self
            .memory_limit
            .filter(|_| ends_process)
            .map(|bytes| bytes.saturating_add(bytes / 10));
        Limits { timeout, memory }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .trim_end_matches('s')
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds >= 0.0);
    let seconds = seconds.ok_or("expected a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        "t" | "tb" | "tib" => Some(40),
        _ => None,
    };
    let number = number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| *number > 0.0);
    let (number, shift) = number
        .zip(shift)
        .ok_or("expected megabytes, or a size such as 500M or 2G")?;
    Ok((number * (1u64 << shift) as f64) as u64)
}

fn bundled(name: &str) -> Result<Options, String> {
    Options::default()
        .bundled_solver(name)
        .map_err(|error| format!("{error}; for any other solver use --solver COMMAND"))
}

fn external(command: &str) -> Result<Options, String> {
    let words = shlex::split(command).ok_or("a quote is not closed")?;
    let (program, arguments) = words
        .split_first()
        .ok_or("expected a program, such as 'cadical -q'")?;
    Ok(Options::default().external_solver(
        program,
        &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
    ))
}
