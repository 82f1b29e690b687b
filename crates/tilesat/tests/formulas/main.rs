//! Formulas as files and solvers as programs, through the real command.
//!
//! These tests have a harness of their own, so that one that needs a program which is not
//! installed is shown as ignored. If `CI` is set, it fails instead.

mod certificates;
mod clauses;
mod counters;
mod counts;
mod damaged_certificates;
mod dimacs;
mod edits;
mod encodings;
mod harness;
mod inputs;
#[cfg(unix)]
mod jobs;
mod maxsat;
mod output_names;
mod quantified;
mod search_proofs;
#[cfg(unix)]
mod solvers;
mod stored;
#[path = "../support/mod.rs"]
pub mod support;
mod unknown_cells;
mod wildcards;

use libtest_mimic::Arguments;

fn main() {
    let groups = [
        certificates::all(),
        clauses::all(),
        counters::all(),
        counts::all(),
        damaged_certificates::all(),
        dimacs::all(),
        edits::all(),
        encodings::all(),
        #[cfg(unix)]
        jobs::all(),
        maxsat::all(),
        output_names::all(),
        quantified::all(),
        search_proofs::all(),
        #[cfg(unix)]
        solvers::all(),
        stored::all(),
        unknown_cells::all(),
        wildcards::all(),
    ];
    let trials = groups.into_iter().flatten().collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
