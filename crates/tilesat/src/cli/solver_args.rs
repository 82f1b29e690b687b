//! The flags that say how to solve.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;
use std::time::Duration;

use super::interrupt;
use super::watchdog::Limits;
use crate::Options;

/// A time limit may be passed by half a second. Work has this much of it to stop by itself, before
/// the watchdog answers in its place.
const TIME_GRACE: Duration = Duration::from_millis(300);
/// Likewise, the watchdog lets a memory limit be passed by one part in this many.
const MEMORY_GRACE_DIVISOR: u64 = 10;
const MAX_THREADS: i64 = 1024;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;
const TIB: u64 = 1 << 40;

#[derive(clap::Args)]
#[command(next_help_heading = "Solver")]
pub struct SolverArgs {
    /// Give up, with the verdict unknown, after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Give up rather than hold more memory than this: megabytes, or a size such as 2G
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// With one thread, the same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many threads may work at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Forbid native look-ahead, so that all search is the SAT solver's
    #[arg(long)]
    pure: bool,
    /// The bundled solver: cadical or varisat [default: cadical, if it is built in]
    #[arg(long, value_name = "NAME", value_parser = parse_backend, conflicts_with = "solver")]
    backend: Option<Options>,
    /// An external solver and its arguments, run with no shell
    #[arg(long, value_name = "COMMAND", value_parser = parse_solver_command)]
    solver: Option<Options>,
}

impl SolverArgs {
    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None => available_parallelism().map_or(1, NonZeroUsize::get),
        }
    }

    /// The options that these flags give for so many threads, with the clock started. Ctrl-C
    /// cancels them.
    pub fn start(&self, threads: usize) -> Options {
        let chosen_solver = self.solver.as_ref().or(self.backend.as_ref());
        let options = chosen_solver
            .cloned()
            .unwrap_or_default()
            .seed(self.seed)
            .pure(self.pure)
            .threads(threads)
            .cancelled_by(&interrupt::cancel_flag());

        let limits = Limits {
            timeout: self.timeout,
            memory: self.memory_limit,
        };
        limits.start(options)
    }

    /// The limits past which the [watchdog](super::watchdog) does not wait.
    pub fn hard_limits(&self) -> Limits {
        let with_time_grace = |timeout: Duration| timeout.saturating_add(TIME_GRACE);
        let with_memory_grace = |bytes: u64| bytes.saturating_add(bytes / MEMORY_GRACE_DIVISOR);
        Limits {
            timeout: self.timeout.map(with_time_grace),
            memory: self.memory_limit.map(with_memory_grace),
        }
    }
}

/// Reads a time such as `10`, `0.5` or `10s`. One that is too long to hold is no limit.
fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    match text.trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds, such as 10 or 0.5"),
    }
}

/// Reads a size as bytes. Every unit is a power of 1024, and a bare number is megabytes.
fn parse_size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected megabytes, or a size such as 500M or 2G";

    let text = text.to_ascii_lowercase();
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);

    let unit_bytes = match unit {
        "b" => 1,
        "k" | "kb" | "kib" => KIB,
        "" | "m" | "mb" | "mib" => MIB,
        "g" | "gb" | "gib" => GIB,
        "t" | "tb" | "tib" => TIB,
        _ => return Err(EXPECTED),
    };
    match number.trim().parse::<f64>() {
        Ok(number) if number > 0.0 => Ok((number * unit_bytes as f64) as u64),
        _ => Err(EXPECTED),
    }
}

/// The default options, but with the bundled solver of this name.
fn parse_backend(name: &str) -> Result<Options, String> {
    Options::default()
        .bundled_solver(name)
        .map_err(|error| format!("{error}; for any other solver use --solver COMMAND"))
}

/// The default options, but with an external solver. The command is split as a shell would.
fn parse_solver_command(command: &str) -> Result<Options, &'static str> {
    let words = shlex::split(command).ok_or("a quote is not closed")?;
    let Some((program, arguments)) = words.split_first() else {
        return Err("expected a program, such as 'cadical -q'");
    };

    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    Ok(Options::default().external_solver(program, &arguments))
}
