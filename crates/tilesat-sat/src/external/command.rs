//! From the words that the user typed to the arguments of one run.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use tilesat_runtime::Failure;

use super::conventions::{CNF, Convention, OUT, PROOF};
use super::files::RunFiles;

/// A command with every argument that its solver needs, and paths in place of its placeholders.
pub(super) struct Invocation {
    program: OsString,
    arguments: Vec<OsString>,
    convention: &'static Convention,
}

impl Invocation {
    /// The solver is asked for a proof if that has a path.
    pub(super) fn new(
        command: &[String],
        files: &RunFiles,
        proof: Option<&Path>,
    ) -> Result<Self, Failure> {
        let convention = Convention::of(command);
        let mut words = with_required_arguments(command, convention)?;
        if proof.is_some() {
            words.extend(proof_arguments(command, convention)?);
        }

        let paths = [
            (CNF, absolute(&files.cnf())),
            (OUT, absolute(&files.out())),
            (PROOF, absolute(proof.unwrap_or(&files.proof()))),
        ];
        let mut words = words.into_iter().map(|word| substituted(word, &paths));
        Ok(Self {
            program: words.next().unwrap_or_default(),
            arguments: words.collect(),
            convention,
        })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }

    /// Whether a clean exit with no verdict means that it reached a limit of its own.
    pub(super) fn gives_up_in_silence(&self) -> bool {
        self.convention.gives_up_in_silence
    }
}

/// Some solvers change their working directory, or must be started in another.
fn absolute(path: &Path) -> OsString {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.into_os_string()
}

fn mentions(command: &[String], placeholder: &str) -> bool {
    command.iter().any(|word| word.contains(placeholder))
}

/// The user's words, and then the arguments for the formula and the result unless those have them.
fn with_required_arguments<'a>(
    command: &'a [String],
    convention: &Convention,
) -> Result<Vec<&'a str>, Failure> {
    if command.is_empty() {
        return Err(Failure::Unsuitable("the solver's command is empty".into()));
    }

    let mut words: Vec<&str> = command.iter().map(String::as_str).collect();
    if !mentions(command, CNF) {
        words.extend(convention.formula);
    }
    if !mentions(command, OUT) {
        words.extend(convention.result);
    }
    Ok(words)
}

/// The arguments that ask for a proof. None if the user has written them.
fn proof_arguments(
    command: &[String],
    convention: &Convention,
) -> Result<&'static [&'static str], Failure> {
    if mentions(command, PROOF) {
        return Ok(&[]);
    }
    if convention.proof.is_empty() {
        return Err(Failure::Unsuitable(format!(
            "{} is not known to write DRAT or LRAT; choose another solver, or put {PROOF} in its command",
            convention.name
        )));
    }
    Ok(convention.proof)
}

/// Replaces each placeholder in `word` by its path, from the left. A path is never searched for more.
fn substituted(word: &str, paths: &[(&str, OsString)]) -> OsString {
    let mut result = OsString::new();
    let mut rest = word;
    loop {
        let occurrences = paths
            .iter()
            .filter_map(|(placeholder, path)| Some((rest.find(placeholder)?, placeholder, path)));
        let Some((start, placeholder, path)) = occurrences.min() else {
            break;
        };
        result.push(&rest[..start]);
        result.push(path);
        rest = &rest[start + placeholder.len()..];
    }
    result.push(rest);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words_of(typed: &str) -> Vec<String> {
        typed.split(' ').map(String::from).collect()
    }

    #[test]
    fn bare_commands_get_the_arguments_that_their_solver_needs() {
        for (typed, expected) in [
            ("nice /opt/minisat-2.2", "nice /opt/minisat-2.2 {cnf} {out}"),
            ("minisat {cnf} {out}", "minisat {cnf} {out}"),
            ("minisat_wrapper.sh", "minisat_wrapper.sh {cnf}"),
            ("minisat_static", "minisat_static {cnf} {out}"),
            ("MiniSat_v1.14_linux", "MiniSat_v1.14_linux {cnf} {out}"),
            ("simp/glucose_static", "simp/glucose_static {cnf} {out}"),
            ("glucose_release.exe", "glucose_release.exe {cnf} {out}"),
            ("glucose-syrup", "glucose-syrup {cnf} -model"),
            (
                "glucose-syrup_static -nthreads=4",
                "glucose-syrup_static -nthreads=4 {cnf} -model",
            ),
            ("glucose.sh", "glucose.sh {cnf}"),
            ("z3", "z3 -dimacs {cnf}"),
            (
                "mpirun -np 4 build/mallob -t=8",
                "mpirun -np 4 build/mallob -t=8 -mono={cnf} -s2f={out}",
            ),
        ] {
            let command = words_of(typed);
            let words = with_required_arguments(&command, Convention::of(&command)).unwrap();
            assert_eq!(words.join(" "), expected);
        }
    }

    #[test]
    fn the_arguments_for_a_proof_come_last() {
        for (typed, expected) in [
            ("solver -q", "solver -q {cnf} {proof}"),
            (
                "glucose-simp",
                "glucose-simp {cnf} {out} -certified -certified-output={proof}",
            ),
        ] {
            let command = words_of(typed);
            let convention = Convention::of(&command);
            let mut words = with_required_arguments(&command, convention).unwrap();
            words.extend(proof_arguments(&command, convention).unwrap());
            assert_eq!(words.join(" "), expected);
        }
    }

    #[test]
    fn a_competition_build_is_its_solver() {
        assert_eq!(Convention::of(&["kissat-sc2024".into()]).name, "kissat");
        assert_eq!(
            Convention::of(&["cadical-3.0.1-linux-x86_64".into()]).name,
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
