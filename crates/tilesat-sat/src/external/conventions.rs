//! The arguments that well-known solvers need, and how to tell from a command which solver it runs.

use std::path::Path;

// The placeholders for the formula, the file of the result, and the proof.
pub(super) const CNF: &str = "{cnf}";
pub(super) const OUT: &str = "{out}";
pub(super) const PROOF: &str = "{proof}";

/// How a family of solvers is called. Each list is added only if the user has not written its placeholder.
pub(super) struct Convention {
    /// What the program's name starts with.
    pub name: &'static str,
    /// The arguments that name the formula.
    pub formula: &'static [&'static str],
    /// Those that make it write a model, if it does not print one anyway.
    pub result: &'static [&'static str],
    /// Empty if it writes neither DRAT nor LRAT, or, like Z3 4.8, writes DRAT that does not check.
    pub proof: &'static [&'static str],
    /// A clean exit with no verdict means that it reached a limit of its own.
    pub gives_up_in_silence: bool,
}

/// As the SAT Competition calls a solver, and as any that is not known is called.
const COMPETITION: Convention = Convention {
    name: "",
    formula: &[CNF],
    result: &[],
    proof: &[PROOF],
    gives_up_in_silence: false,
};

const KNOWN: [Convention; 9] = [
    Convention {
        name: "cadical",
        gives_up_in_silence: true,
        ..COMPETITION
    },
    Convention {
        name: "kissat",
        gives_up_in_silence: true,
        ..COMPETITION
    },
    Convention {
        name: "minisat",
        result: &[OUT],
        proof: &[],
        ..COMPETITION
    },
    // The parallel Glucose leaves its result file empty.
    Convention {
        name: "glucose-syrup",
        result: &["-model"],
        proof: &[],
        ..COMPETITION
    },
    Convention {
        name: "glucose",
        result: &[OUT],
        proof: &["-certified", "-certified-output={proof}"],
        ..COMPETITION
    },
    Convention {
        name: "picosat",
        proof: &["-R", PROOF],
        ..COMPETITION
    },
    Convention {
        name: "cryptominisat",
        proof: &[],
        ..COMPETITION
    },
    Convention {
        name: "z3",
        formula: &["-dimacs", CNF],
        proof: &[],
        ..COMPETITION
    },
    Convention {
        name: "mallob",
        formula: &["-mono={cnf}"],
        result: &["-s2f={out}"],
        proof: &[],
        gives_up_in_silence: true,
    },
];

/// What may follow a solver's name in that of its program, besides digits and punctuation.
const BUILD_WORDS: &str =
    "core simp simple static release debug profile sc v rc exe bin linux macos win x amd arm aarch";

impl Convention {
    /// The solver need not be the first word: it may follow `nice` or `mpirun`.
    pub(super) fn of(command: &[String]) -> &'static Self {
        for word in command {
            if let Some(known) = KNOWN.iter().find(|known| known.is_for_program(word)) {
                return known;
            }
        }
        &COMPETITION
    }

    /// Whether `path` names a build of this solver. A script named after one is not it.
    fn is_for_program(&self, path: &str) -> bool {
        let file_name = Path::new(path).file_name().and_then(|name| name.to_str());
        let file_name = file_name
            .unwrap_or_default()
            .to_lowercase()
            .replace('_', "-");
        let Some(suffix) = file_name.strip_prefix(self.name) else {
            return false;
        };

        suffix
            .split(|letter: char| letter.is_ascii_digit() || "-.".contains(letter))
            .filter(|part| !part.is_empty())
            .all(|part| BUILD_WORDS.split(' ').any(|word| word == part))
    }
}
