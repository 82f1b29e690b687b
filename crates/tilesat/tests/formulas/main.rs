//! Formulas as files and solvers as programs, through the real command.
//!
//! A test that needs a program which is not installed is ignored, or fails if `CI` is set.

mod certificates;
mod clauses;
mod counters;
mod dimacs;
mod edits;
mod encodings;
#[cfg(unix)]
mod jobs;
mod maxsat;
mod output_names;
#[cfg(unix)]
mod solvers;
mod stored;
#[path = "../support/mod.rs"]
mod support;

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;
use support::{Sandbox, is_installed};

/// A sandbox with instances of both puzzles. No one-line argument refutes those that have no solution.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let words =
        r#""words": ["cat", "act", "at", "to", "ta", "cod", "dog", "go", "do", "god", "zebra"]"#;
    let board = r#""puzzle": "2048", "board": [[2, 16, 8], [0, 8, 2], [8, 8, 16]], "target": 64"#;
    sandbox
        .write(
            "hand-yes.json",
            format!(r#"{{"id": "h", "tiles": "catodog", {words}}}"#),
        )
        .write(
            "hand-no.json",
            r#"{"tiles": "aabbcc", "words": ["abc", "cab", "bca", "zoo"], "box": [2, 4]}"#,
        )
        .write("board-yes.json", format!(r#"{{{board}, "max_moves": 7}}"#))
        .write("board-no.json", format!(r#"{{{board}, "max_moves": 5}}"#));
    sandbox
}

const PUZZLES: [&str; 2] = ["hand", "board"];

impl Sandbox {
    fn edit(&self, name: &str, change: impl FnOnce(String) -> String) {
        let (old, new) = (self.read(name), change(self.read(name)));
        assert_ne!(old, new, "the edit of {name} changes nothing");
        self.write(name, new);
    }

    fn edit_json(&self, name: &str, change: impl FnOnce(&mut Value)) {
        let mut value = serde_json::from_str(&self.read(name)).unwrap();
        change(&mut value);
        self.write(name, value.to_string());
    }

    /// Runs another program, with arguments split as a shell would split them.
    fn tool(&self, command: &str) -> support::Run {
        let words = shlex::split(command).unwrap();
        support::Run::of(self.program(&words[0]).args(&words[1..]), b"")
    }
}

fn trial(name: String, needs: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let skipped = !needs.iter().all(|program| is_installed(program))
        && std::env::var("CI").as_deref() != Ok("true");
    let run = move || {
        test();
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(skipped)
}

/// The trials of functions that need these programs.
macro_rules! trials {
    ($needs:expr; $($test:ident),+ $(,)?) => {
        vec![$(crate::trial(format!("{}::{}", module_path!(), stringify!($test)), &$needs, $test)),+]
    };
}
use trials;

fn main() {
    let groups = [
        certificates::all(),
        clauses::all(),
        encodings::all(),
        maxsat::all(),
        dimacs::all(),
        counters::all(),
        output_names::all(),
        edits::all(),
        stored::all(),
        #[cfg(unix)]
        jobs::all(),
        #[cfg(unix)]
        solvers::all(),
    ];
    libtest_mimic::run(
        &Arguments::from_args(),
        groups.into_iter().flatten().flatten().collect(),
    )
    .exit();
}
