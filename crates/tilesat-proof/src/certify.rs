//! Checking a certificate.

use std::io::ErrorKind;

use crate::export::{ClauseDigest, Encoding, FormulaFile, Header, parse_named, word_list_hash};
use tilesat_cnf::clausal::{Format, ProofError, check_proof};
use tilesat_cnf::{Cnf, dimacs};
use tilesat_encode::Recipe;
use tilesat_formats::{InputError, Instance, read_claim};
use tilesat_model::{Puzzle, StatedAnswer};
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_runtime::{Failure, IsStopped};
use tilesat_verify::{Verified, verify_claim};

use crate::{
    ANSWER_FILE, Assertion, Files, INSTANCE_FILE, Manifest, Question, questions, same_question,
};

const REBUILT: &str = "was rebuilt and is complete";
const NOT_REBUILT: &str = "was not rebuilt, since this version of its encoding is no longer built";

/// How a certificate fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certification {
    /// Its claim holds. The lines say what was checked.
    Valid(Vec<String>),
    /// Nothing in it is wrong, but not all could be checked. The lines say what was and what was not.
    Partial(Vec<String>),
    /// It does not prove its claim, for this reason.
    Invalid(String),
}

/// Checks the certificate in `files`, and that it is about `asked` if that is given.
///
/// An error means that they are not a certificate at all: its manifest, instance or answer cannot be read.
pub fn certify(
    files: &dyn Files,
    asked: Option<&Puzzle>,
    is_stopped: IsStopped,
) -> Result<Certification, InputError> {
    let manifest = Manifest::read(files)?;
    let puzzle = Instance::read_stored(&files.text(INSTANCE_FILE)?)?.puzzle;
    let answer = match manifest.claim {
        Assertion::No => None,
        Assertion::Optimal => Some(read_claim(&files.text(ANSWER_FILE)?, &puzzle)?),
    };
    let mut audit = Audit {
        files,
        manifest: &manifest,
        is_stopped,
        checked: Vec::new(),
        is_partial: false,
    };
    Ok(match audit.check(&puzzle, answer, asked) {
        Ok(()) if audit.is_partial => Certification::Partial(audit.checked),
        Ok(()) => Certification::Valid(audit.checked),
        Err(Fault::Invalid(reason)) => Certification::Invalid(reason),
        Err(Fault::Stopped) => {
            Certification::Partial(vec!["the check was stopped before its end".into()])
        }
    })
}

enum Fault {
    Invalid(String),
    Stopped,
}

fn invalid(reason: impl ToString) -> Fault {
    Fault::Invalid(reason.to_string())
}

struct Audit<'a> {
    files: &'a dyn Files,
    manifest: &'a Manifest,
    is_stopped: IsStopped<'a>,
    checked: Vec<String>,
    is_partial: bool,
}

impl Audit<'_> {
    fn check(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<StatedAnswer>,
        asked: Option<&Puzzle>,
    ) -> Result<(), Fault> {
        let best = answer.map(|answer| verified(puzzle, answer)).transpose()?;
        self.checked.push(match best {
            Some(_) => format!(
                "claim: {ANSWER_FILE}, which obeys the rules, is optimal for {INSTANCE_FILE}"
            ),
            None => format!("claim: {INSTANCE_FILE} has no solution"),
        });
        self.compare_with(asked, puzzle)?;
        let questions = questions(puzzle, best.as_ref());
        let formulas = &self.manifest.formulas;
        if let Some(stray) = formulas
            .iter()
            .find(|formula| questions.iter().all(|asked| asked.name != formula.name))
        {
            return Err(invalid(format!(
                "the formula {:?} is no part of the claim",
                stray.name
            )));
        }
        questions.iter().try_for_each(|question| {
            match formulas
                .iter()
                .find(|formula| formula.name == question.name)
            {
                Some(formula) => self.check_formula(question, &formula.encoding),
                None => self.check_argument(question),
            }
        })
    }

    fn compare_with(&mut self, asked: Option<&Puzzle>, puzzle: &Puzzle) -> Result<(), Fault> {
        if let Some(difference) = asked.and_then(|asked| same_question::difference(asked, puzzle)) {
            return Err(invalid(format!(
                "it is about another question: {difference}"
            )));
        }
        let note = match (asked, puzzle) {
            (None, Puzzle::Game2048(_)) => return Ok(()),
            (None, _) => {
                "taken on trust, as no instance was given: that its words are all the playable ones"
            }
            (Some(asked), _) if word_list_hash(asked) == self.manifest.word_list_sha256 => {
                "it is the given question"
            }
            (Some(_), _) => {
                "it is the given question: the word lists differ, but only in words that cannot be played"
            }
        };
        self.checked.push(note.into());
        Ok(())
    }

    fn check_argument(&mut self, Question { name, puzzle }: &Question) -> Result<(), Fault> {
        let weighed = || impossible_by_weighing(puzzle, self.manifest.weights.get(*name)?);
        let reason = impossible_by_argument(puzzle).or_else(weighed);
        let reason = reason.ok_or_else(|| {
            invalid(format!(
                "{name:?} has no formula, and no argument refutes it"
            ))
        })?;
        self.checked
            .push(format!("{name}: refuted by an argument: {reason}"));
        Ok(())
    }

    fn check_formula(&mut self, question: &Question, encoding: &Encoding) -> Result<(), Fault> {
        let file = format!("{}.cnf", question.name);
        let (place, input) = (self.files.place(&file), || self.files.open(&file));
        // LRAT numbers the clauses, so a proof is checked against the stored formula and not the rebuilt one.
        let formula = parse_named(&place, input(), |input| dimacs::read(input)).map_err(invalid)?;
        let origin = match encoding.recipe() {
            Some(recipe) => self
                .compare_with_rebuilt(question, &recipe, &formula, &place)
                .map(|()| REBUILT)?,
            None => {
                self.is_partial = true;
                let header = parse_named(&place, input(), |input| FormulaFile::parse(input))
                    .map_err(invalid)?
                    .header;
                check_header(question, &header, &place).map(|()| NOT_REBUILT)?
            }
        };
        let lemmas = self.check_proofs(&formula, question.name, &place)?;
        let Encoding { name, version, .. } = encoding;
        self.checked.push(format!(
            "{}: the formula ({} {version}) {origin}",
            question.name,
            name.escape_debug()
        ));
        let clauses = formula.size().clauses;
        self.checked.push(format!(
            "{}: the proof refutes its {clauses} clauses in {lemmas} lemmas",
            question.name
        ));
        Ok(())
    }

    fn compare_with_rebuilt(
        &self,
        asked: &Question,
        recipe: &Recipe,
        stored: &Cnf,
        place: &str,
    ) -> Result<(), Fault> {
        let problem = match ClauseDigest::of(stored).matches(&asked.puzzle, recipe, self.is_stopped)
        {
            Ok(Some(encoded)) if encoded.complete => return Ok(()),
            Ok(Some(_)) => "the formula is narrowed, so refuting it proves nothing".into(),
            Ok(None) => format!("this is not the formula of {INSTANCE_FILE}: its clauses differ"),
            Err(Failure::Stopped) => return Err(Fault::Stopped),
            Err(error) => format!("no such formula can be built: {error}"),
        };
        Err(invalid(format!("{place}: {problem}")))
    }

    /// A formula may have a proof in each format. All that are there must hold.
    fn check_proofs(&self, formula: &Cnf, name: &str, place: &str) -> Result<u64, Fault> {
        let mut lemmas = Err(invalid(format!(
            "{place} has no .drat or .lrat file beside it"
        )));
        for file in Format::ALL.map(|format| format!("{name}.{}", format.extension())) {
            let proof = self.files.open(&file).map_err(ProofError::Io);
            match proof.and_then(|proof| check_proof(formula, proof, self.is_stopped)) {
                Ok(count) => lemmas = Ok(count),
                Err(ProofError::Io(error)) if error.kind() == ErrorKind::NotFound => {}
                Err(ProofError::Stopped) => return Err(Fault::Stopped),
                Err(error) => return Err(invalid(format!("{}: {error}", self.files.place(&file)))),
            }
        }
        lemmas
    }
}

fn verified(puzzle: &Puzzle, answer: StatedAnswer) -> Result<Verified, Fault> {
    let best = verify_claim(puzzle, &answer)
        .map_err(|violation| invalid(format!("{ANSWER_FILE}: {violation}")))?;
    match (puzzle, best.value()) {
        (Puzzle::Bananagrams(_), None) => {
            Err(invalid(format!("{INSTANCE_FILE} minimises nothing")))
        }
        _ => Ok(best),
    }
}

/// At least the stored formula's own header must say that it is a complete one for the question.
fn check_header(question: &Question, header: &Header, place: &str) -> Result<(), Fault> {
    match same_question::difference(&question.puzzle, &header.instance.puzzle) {
        Some(difference) => Err(invalid(format!(
            "{place} is about another question: {difference}"
        ))),
        None if !header.complete => Err(invalid(format!("{place}: the formula is narrowed"))),
        None => Ok(()),
    }
}
