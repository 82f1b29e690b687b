//! Checking a certificate.
//!
//! Its claim is turned into questions whose answer must be `no`. For each, either an argument is
//! made again, or the formula is built again, compared with the stored one, and refuted by the
//! stored proof.

use std::io::ErrorKind;

use tilesat_cnf::clausal::{Format, ProofError, check_proof};
use tilesat_cnf::{Cnf, dimacs};
use tilesat_encode::Recipe;
use tilesat_formats::{InputError, Instance, read_claim};
use tilesat_model::{Puzzle, StatedAnswer};
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_runtime::{Failure, IsStopped};
use tilesat_verify::{Verified, verify_claim};

use crate::export::{ClauseDigest, FormulaFile, StoredEncoding, parse_named, word_list_hash};
use crate::files::Files;
use crate::manifest::{ANSWER_FILE, Assertion, INSTANCE_FILE, Manifest};
use crate::questions::{Question, questions};
use crate::same_question::difference;

const REBUILT: &str = "was rebuilt and is complete";
const NOT_REBUILT: &str = "was not rebuilt, since this version of its encoding is no longer built";

/// How a certificate fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certification {
    /// Its claim holds. The lines say what was checked.
    Valid(Vec<String>),
    /// Nothing in it is wrong, but not all could be checked. The lines say what was and what was
    /// not.
    Partial(Vec<String>),
    /// It does not prove its claim, for this reason.
    Invalid(String),
}

/// Checks the certificate in `files`, and that it is about `asked` if that is given.
///
/// An error means that they are not a certificate at all: its manifest, instance or answer cannot
/// be read.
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
        Err(AuditFailure::Invalid(reason)) => Certification::Invalid(reason),
        Err(AuditFailure::Stopped) => {
            Certification::Partial(vec!["the check was stopped before its end".into()])
        }
    })
}

/// Why a check ends early.
enum AuditFailure {
    Invalid(String),
    Stopped,
}

fn invalid(reason: impl ToString) -> AuditFailure {
    AuditFailure::Invalid(reason.to_string())
}

/// The check of one certificate.
struct Audit<'a> {
    files: &'a dyn Files,
    manifest: &'a Manifest,
    is_stopped: IsStopped<'a>,
    /// A line for each thing that has been checked.
    checked: Vec<String>,
    /// Whether some formula could not be built again.
    is_partial: bool,
}

impl Audit<'_> {
    fn check(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<StatedAnswer>,
        asked: Option<&Puzzle>,
    ) -> Result<(), AuditFailure> {
        let best = self.check_claim(puzzle, answer)?;
        self.compare_with(asked, puzzle)?;

        let questions = questions(puzzle, best.as_ref());
        let formulas = &self.manifest.formulas;
        for formula in formulas {
            let name = &formula.name;
            if questions.iter().all(|question| question.name != name) {
                return Err(invalid(format!(
                    "the formula {name:?} is no part of the claim"
                )));
            }
        }

        for question in &questions {
            match formulas
                .iter()
                .find(|formula| formula.name == question.name)
            {
                Some(formula) => self.check_formula(question, &formula.encoding)?,
                None => self.check_argument(question)?,
            }
        }
        Ok(())
    }

    /// Verifies the answer that is said to be optimal, if there is one.
    fn check_claim(
        &mut self,
        puzzle: &Puzzle,
        answer: Option<StatedAnswer>,
    ) -> Result<Option<Verified>, AuditFailure> {
        let Some(answer) = answer else {
            self.checked
                .push(format!("claim: {INSTANCE_FILE} has no solution"));
            return Ok(None);
        };

        let best = verify_claim(puzzle, &answer)
            .map_err(|violation| invalid(format!("{ANSWER_FILE}: {violation}")))?;
        if matches!(puzzle, Puzzle::Bananagrams(_)) && best.value().is_none() {
            return Err(invalid(format!("{INSTANCE_FILE} minimises nothing")));
        }

        self.checked.push(format!(
            "claim: {ANSWER_FILE}, which obeys the rules, is optimal for {INSTANCE_FILE}"
        ));
        Ok(Some(best))
    }

    /// The certificate's `puzzle` must be the one `asked`, if that is given.
    fn compare_with(
        &mut self,
        asked: Option<&Puzzle>,
        puzzle: &Puzzle,
    ) -> Result<(), AuditFailure> {
        if let Some(asked) = asked
            && let Some(difference) = difference(asked, puzzle)
        {
            return Err(invalid(format!(
                "it is about another question: {difference}"
            )));
        }

        let note = match asked {
            None if matches!(puzzle, Puzzle::Game2048(_)) => return Ok(()),
            None => {
                "taken on trust, as no instance was given: that its words are all the playable ones"
            }
            Some(asked) if word_list_hash(asked) == self.manifest.word_list_sha256 => {
                "it is the given question"
            }
            Some(_) => {
                "it is the given question: the word lists differ, but only in words that cannot \
                 be played"
            }
        };
        self.checked.push(note.into());
        Ok(())
    }

    fn check_argument(&mut self, question: &Question) -> Result<(), AuditFailure> {
        let Question { name, puzzle } = question;
        let by_weighing = || impossible_by_weighing(puzzle, self.manifest.weights.get(*name)?);
        let Some(reason) = impossible_by_argument(puzzle).or_else(by_weighing) else {
            return Err(invalid(format!(
                "{name:?} has no formula, and no argument refutes it"
            )));
        };

        self.checked
            .push(format!("{name}: refuted by an argument: {reason}"));
        Ok(())
    }

    fn check_formula(
        &mut self,
        question: &Question,
        encoding: &StoredEncoding,
    ) -> Result<(), AuditFailure> {
        let name = question.name;
        let file = format!("{name}.cnf");
        let place = self.files.place(&file);

        // LRAT numbers the clauses, so a proof is checked against the stored formula and not the
        // rebuilt one.
        let input = self.files.open(&file);
        let formula = parse_named(&place, input, |input| dimacs::read(input)).map_err(invalid)?;
        let origin = if let Some(recipe) = encoding.recipe() {
            self.compare_with_rebuilt(question, &recipe, &formula, &place)?;
            REBUILT
        } else {
            self.is_partial = true;
            self.check_header(question, &file)?;
            NOT_REBUILT
        };
        let lemmas = self.check_proofs(&formula, name, &place)?;

        let encoding = format!("{} {}", encoding.name.escape_debug(), encoding.version);
        let clauses = formula.size().clauses;
        self.checked.extend([
            format!("{name}: the formula ({encoding}) {origin}"),
            format!("{name}: the proof refutes its {clauses} clauses in {lemmas} lemmas"),
        ]);
        Ok(())
    }

    /// The `stored` formula must be that of `recipe`, and complete.
    fn compare_with_rebuilt(
        &self,
        question: &Question,
        recipe: &Recipe,
        stored: &Cnf,
        place: &str,
    ) -> Result<(), AuditFailure> {
        let digest = ClauseDigest::of(stored);
        let problem = match digest.matches(&question.puzzle, recipe, self.is_stopped) {
            Ok(Some(encoded)) if encoded.complete => return Ok(()),
            Ok(Some(_)) => "the formula is narrowed, so refuting it proves nothing".into(),
            Ok(None) => format!("this is not the formula of {INSTANCE_FILE}: its clauses differ"),
            Err(Failure::Stopped) => return Err(AuditFailure::Stopped),
            Err(error) => format!("no such formula can be built: {error}"),
        };
        Err(invalid(format!("{place}: {problem}")))
    }

    /// A formula that cannot be built again must at least say that it is a complete one for the
    /// question.
    fn check_header(&self, question: &Question, file: &str) -> Result<(), AuditFailure> {
        let place = self.files.place(file);
        let input = self.files.open(file);
        let stored =
            parse_named(&place, input, |input| FormulaFile::parse(input)).map_err(invalid)?;

        if let Some(difference) = difference(&question.puzzle, &stored.header.instance.puzzle) {
            return Err(invalid(format!(
                "{place} is about another question: {difference}"
            )));
        }
        if !stored.header.complete {
            return Err(invalid(format!("{place}: the formula is narrowed")));
        }
        Ok(())
    }

    /// A formula may have a proof in each format. All that are there must hold. Returns the lemmas
    /// of the last.
    fn check_proofs(&self, formula: &Cnf, name: &str, place: &str) -> Result<u64, AuditFailure> {
        let mut lemmas = None;
        for format in Format::ALL {
            let file = format!("{name}.{}", format.extension());
            let proof = self.files.open(&file).map_err(ProofError::Io);
            match proof.and_then(|proof| check_proof(formula, proof, self.is_stopped)) {
                Ok(count) => lemmas = Some(count),
                Err(ProofError::Io(error)) if error.kind() == ErrorKind::NotFound => {}
                Err(ProofError::Stopped) => return Err(AuditFailure::Stopped),
                Err(error) => return Err(invalid(format!("{}: {error}", self.files.place(&file)))),
            }
        }
        lemmas.ok_or_else(|| invalid(format!("{place} has no .drat or .lrat file beside it")))
    }
}
