//! How an answer was found, and how long that took.

use std::time::Duration;

use serde_json::{Map, Value, json};

const MICROSECONDS_A_SECOND: f64 = 1e6;

/// How an answer was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// The stage that gave the verdict.
    pub stage: &'static str,
    /// The SAT solver.
    pub backend: String,
    /// The variables of the formula that gave it, or of all of them if several did.
    pub variables: u32,
    /// Its clauses.
    pub clauses: u64,
    /// The positions of 2048 that look-ahead made.
    pub positions: u64,
    /// The time of each phase, summed over threads.
    pub phases: Vec<(&'static str, Duration)>,
    /// The time on the clock.
    pub total: Duration,
}

impl Statistics {
    /// The `stats` of an answer's JSON, which also say whether native search helped.
    pub(super) fn to_json(&self, lookahead: bool) -> Value {
        let mut seconds = Map::new();
        for &(phase, time) in &self.phases {
            seconds.insert(phase.into(), in_seconds(time));
        }
        seconds.insert("total".into(), in_seconds(self.total));

        let mut stats = json!({
            "stage": self.stage,
            "backend": self.backend,
            "variables": self.variables,
            "clauses": self.clauses,
            "lookahead": lookahead,
            "seconds": seconds,
        });
        if self.positions > 0 {
            stats["positions"] = self.positions.into();
        }
        stats
    }
}

/// Rounds down to whole microseconds.
fn in_seconds(time: Duration) -> Value {
    json!(time.as_micros() as f64 / MICROSECONDS_A_SECOND)
}
