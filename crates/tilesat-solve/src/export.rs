//! Writing a formula for a solver that is run by hand, and reading its answer.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use tilesat_cnf::dimacs::{Claim, Writer, read_claim};
use tilesat_cnf::{Assignment, Cnf, Size};
use tilesat_encode::{encode, export_recipe, self_contained};
use tilesat_model::output::write_file;
use tilesat_model::{Evidence, Instance, Puzzle, Source, WordList};
use tilesat_proof::{ClauseDigest, Edit, FormulaFile, Header, Stoppable, parse_file, word_list_hash};

use crate::files::unwritable;
use crate::{Finding, Session, SolveError, Verdict, decode};

/// What was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exported {
    /// The formula's size.
    pub size: Size,
    /// Whether UNSAT means `no`.
    pub complete: bool,
}

/// The instance as stored files hold it: with its label and its playable words, and without its source problem.
pub(crate) fn stored_form(instance: &Instance) -> Instance {
    let mut puzzle = self_contained(&instance.puzzle);
    // An answer names the built-in list, also when it is decoded from a file.
    if let (Puzzle::Bananagrams(stored), Puzzle::Bananagrams(hand)) = (&mut puzzle, &instance.puzzle) {
        stored.words = Arc::new(WordList::clone(&stored.words).with_name(hand.words.name()));
    }
    Instance { id: instance.id.clone(), source: None, puzzle }
}

/// Writes the formula of `instance` as DIMACS, and a complete one if that is practical or `complete` is set.
///
/// The encoder runs twice, first only to count and hash, so that no formula is held in memory.
pub fn export(instance: &Instance, complete: bool, path: &Path, session: &Session) -> Result<Exported, SolveError> {
    let stored = stored_form(instance);
    let recipe = export_recipe(&stored.puzzle, complete, session.options.seed)?;
    let is_stopped = &|| session.stop.is_set();
    let (digest, encoded) = ClauseDigest::build(&stored.puzzle, &recipe, is_stopped)?;
    let size = digest.size();
    let header = Header::new(stored, word_list_hash(&instance.puzzle), &recipe, encoded);
    write_file(path, |output: &mut dyn Write| {
        header.write_sealed(output, &digest, &[]).map_err(unwritable(path))?;
        let mut writer = Writer::new(output, size);
        encode(&header.instance.puzzle, &recipe, &mut Stoppable { sink: &mut writer, is_stopped })?;
        writer.finish().map_err(unwritable(path))?;
        Ok(Exported { size, complete: header.complete })
    })
}

/// Turns the solver's output at `path` into a verdict. A model must satisfy the clauses, and then the rules.
pub fn decode_output(file: &FormulaFile, path: &Path) -> Result<Finding, SolveError> {
    let unknown = |reason: &str| Verdict::Unknown { reason: reason.into() };
    let verdict = match read_output(&file.formula, path)? {
        Claim::Satisfiable(model) => {
            check_model(&file.formula, &model, path)?;
            decode_model(&file.header, &model).or_else(|error| match file.edit() {
                Some(edit @ Edit::Clauses) => Ok(unknown(&format!("{edit}, and its model is no solution"))),
                _ => Err(error),
            })?
        }
        Claim::Unsatisfiable if file.cubes.is_some() => unknown("the cubes are refuted; join checks that they cover"),
        Claim::Unsatisfiable if !file.header.complete => {
            unknown("the solver refuted a narrowed formula, which leaves the puzzle open")
        }
        Claim::Unsatisfiable => match file.edit() {
            Some(edit) => unknown(&format!("{edit}, so refuting it leaves the puzzle open")),
            None => Verdict::No { evidence: Evidence::Solver, reason: "the solver refuted a complete formula".into() },
        },
        Claim::Unknown => unknown("the solver gave up"),
        Claim::Silent => return Err(false_output(path, "it holds no verdict, such as a line \"s UNSATISFIABLE\"")),
    };
    Ok(Finding { size: file.formula.size(), ..Finding::new(verdict, "decode") })
}

/// A file that is not there is bad input. One that is there and wrong is the solver's failure.
pub(crate) fn read_output(formula: &Cnf, path: &Path) -> Result<Claim, SolveError> {
    let mut is_open = false;
    let claim = parse_file(path, |input| {
        is_open = input.fill_buf().is_ok();
        read_claim(input, formula.size().variables)
    });
    claim.map_err(|error| if is_open { SolveError::SolverFailed(error.to_string()) } else { error.into() })
}

pub(crate) fn check_model(formula: &Cnf, model: &Assignment, path: &Path) -> Result<(), SolveError> {
    match formula.first_false_clause(model) {
        Some(index) => Err(false_output(path, &format!("the model is false: it breaks clause {}", index + 1))),
        None => Ok(()),
    }
}

pub(crate) fn decode_model(header: &Header, model: &Assignment) -> Result<Verdict, SolveError> {
    let Header { instance: Instance { puzzle, .. }, map, .. } = header;
    let Some(map) = map else {
        return Ok(Verdict::Unknown { reason: "this formula can only refute, so a model shows nothing".into() });
    };
    let optimal = matches!(puzzle, Puzzle::Game2048(_)).then_some(false);
    Ok(Verdict::Yes { solution: decode(puzzle, map, model)?, optimal })
}

fn false_output(path: &Path, problem: &str) -> SolveError {
    SolveError::SolverFailed(format!("{}: {problem}", Source::name_of(path)))
}
