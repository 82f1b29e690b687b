//! From the words that the user typed to the arguments of one run.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::Files;
use crate::SatError;

const CNF: &str = "{cnf}";
const OUT: &str = "{out}";
const PROOF: &str = "{proof}";

/// How a family of solvers is called. Each list is added only if the user has not written its placeholder.
struct Habits {
    /// What the program's name starts with.
    name: &'static str,
    formula: &'static [&'static str],
    result: &'static [&'static str],
    /// Empty if it writes neither DRAT nor LRAT, or, like Z3 4.8, writes DRAT that does not check.
    proof: &'static [&'static str],
    gives_up_in_silence: bool,
}

const COMPETITION: Habits = Habits {
    name: "",
    formula: &[CNF],
    result: &[],
    proof: &[PROOF],
    gives_up_in_silence: false,
};

const KNOWN: [Habits; 9] = [
    Habits {
        name: "cadical",
        gives_up_in_silence: true,
        ..COMPETITION
    },
    Habits {
        name: "kissat",
        gives_up_in_silence: true,
        ..COMPETITION
    },
    Habits {
        name: "minisat",
        result: &[OUT],
        proof: &[],
        ..COMPETITION
    },
    // The parallel Glucose leaves its result file empty.
    Habits {
        name: "glucose-syrup",
        result: &["-model"],
        proof: &[],
        ..COMPETITION
    },
    Habits {
        name: "glucose",
        result: &[OUT],
        proof: &["-certified", "-certified-output={proof}"],
        ..COMPETITION
    },
    Habits {
        name: "picosat",
        proof: &["-R", PROOF],
        ..COMPETITION
    },
    Habits {
        name: "cryptominisat",
        proof: &[],
        ..COMPETITION
    },
    Habits {
        name: "z3",
        formula: &["-dimacs", CNF],
        proof: &[],
        ..COMPETITION
    },
    Habits {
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

pub(super) struct Invocation {
    program: OsString,
    arguments: Vec<OsString>,
    habits: &'static Habits,
}

impl Invocation {
    pub(super) fn new(
        command: &[String],
        files: &Files,
        proof: Option<&Path>,
    ) -> Result<Self, SatError> {
        let habits = habits(command);
        let words = completed(command, habits, proof.is_some())?;
        let proof = proof.map_or_else(|| files.proof(), Path::to_owned);
        // Some solvers change their working directory, or must be started in another.
        let absolute = |path: &Path| {
            std::path::absolute(path)
                .unwrap_or_else(|_| path.to_owned())
                .into_os_string()
        };
        let paths = [
            (CNF, absolute(&files.cnf())),
            (OUT, absolute(&files.out())),
            (PROOF, absolute(&proof)),
        ];
        let mut words = words.into_iter().map(|word| substituted(word, &paths));
        Ok(Self {
            program: words.next().unwrap_or_default(),
            arguments: words.collect(),
            habits,
        })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Whether a clean exit with no verdict means that it reached a limit of its own.
    pub(super) fn gives_up_in_silence(&self) -> bool {
        self.habits.gives_up_in_silence
    }
}

/// The solver need not be the first word: it may follow `nice` or `mpirun`. A script named after one is not it.
fn habits(command: &[String]) -> &'static Habits {
    let is_named = |word: &String, name: &str| {
        let file = Path::new(word)
            .file_name()
            .and_then(|file| file.to_str())
            .unwrap_or_default();
        let is_build_word =
            |part: &str| part.is_empty() || BUILD_WORDS.split(' ').any(|word| word == part);
        let names_a_build = |rest: &str| {
            rest.split(|c: char| c.is_ascii_digit() || "-.".contains(c))
                .all(is_build_word)
        };
        file.to_lowercase()
            .replace('_', "-")
            .strip_prefix(name)
            .is_some_and(names_a_build)
    };
    command
        .iter()
        .find_map(|word| KNOWN.iter().find(|habits| is_named(word, habits.name)))
        .unwrap_or(&COMPETITION)
}

fn completed<'a>(
    command: &'a [String],
    habits: &Habits,
    wants_proof: bool,
) -> Result<Vec<&'a str>, SatError> {
    if command.is_empty() {
        return Err(SatError::Unsuitable("the solver's command is empty".into()));
    }
    let lacks = |placeholder| !command.iter().any(|word| word.contains(placeholder));
    if wants_proof && lacks(PROOF) && habits.proof.is_empty() {
        return Err(SatError::Unsuitable(format!(
            "{} is not known to write DRAT or LRAT; choose another solver, or put {PROOF} in its command",
            habits.name
        )));
    }
    let additions = [
        (lacks(CNF), habits.formula),
        (lacks(OUT), habits.result),
        (wants_proof && lacks(PROOF), habits.proof),
    ];
    let added = additions
        .into_iter()
        .filter(|addition| addition.0)
        .flat_map(|addition| addition.1.iter().copied());
    Ok(command.iter().map(String::as_str).chain(added).collect())
}

fn substituted(mut word: &str, paths: &[(&str, OsString)]) -> OsString {
    let mut result = OsString::new();
    let first = |word: &str| {
        paths
            .iter()
            .filter_map(|path| Some((word.find(path.0)?, path)))
            .min()
    };
    while let Some((start, (placeholder, path))) = first(word) {
        result.push(&word[..start]);
        result.push(path);
        word = &word[start + placeholder.len()..];
    }
    result.push(word);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bare_commands_get_the_arguments_that_their_solver_needs() {
        for (typed, wants_proof, expected) in [
            ("solver -q", true, "solver -q {cnf} {proof}"),
            (
                "nice /opt/minisat-2.2",
                false,
                "nice /opt/minisat-2.2 {cnf} {out}",
            ),
            ("minisat {cnf} {out}", false, "minisat {cnf} {out}"),
            ("minisat_wrapper.sh", false, "minisat_wrapper.sh {cnf}"),
            ("minisat_static", false, "minisat_static {cnf} {out}"),
            (
                "MiniSat_v1.14_linux",
                false,
                "MiniSat_v1.14_linux {cnf} {out}",
            ),
            (
                "glucose-simp",
                true,
                "glucose-simp {cnf} {out} -certified -certified-output={proof}",
            ),
            (
                "simp/glucose_static",
                false,
                "simp/glucose_static {cnf} {out}",
            ),
            (
                "glucose_release.exe",
                false,
                "glucose_release.exe {cnf} {out}",
            ),
            ("glucose-syrup", false, "glucose-syrup {cnf} -model"),
            (
                "glucose-syrup_static -nthreads=4",
                false,
                "glucose-syrup_static -nthreads=4 {cnf} -model",
            ),
            ("glucose.sh", false, "glucose.sh {cnf}"),
            ("z3", false, "z3 -dimacs {cnf}"),
            (
                "mpirun -np 4 build/mallob -t=8",
                false,
                "mpirun -np 4 build/mallob -t=8 -mono={cnf} -s2f={out}",
            ),
        ] {
            let command: Vec<String> = typed.split(' ').map(String::from).collect();
            assert_eq!(
                completed(&command, habits(&command), wants_proof)
                    .unwrap()
                    .join(" "),
                expected
            );
        }
    }

    #[test]
    fn a_competition_build_is_its_solver() {
        assert_eq!(habits(&["kissat-sc2024".into()]).name, "kissat");
        assert_eq!(
            habits(&["cadical-3.0.1-linux-x86_64".into()]).name,
            "cadical"
        );
    }

    #[test]
    fn placeholders_are_replaced_inside_words_and_only_once() {
        let paths = [(CNF, "a {out}".into()), (OUT, "b".into())];
        assert_eq!(
            substituted("-x={out},{cnf},{cnf}{}", &paths),
            "-x=b,a {out},a {out}{}"
        );
    }
}
