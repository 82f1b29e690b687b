//! Checking a certificate.
//!
//! Its claim is turned into questions that must have no solution but the listed ones. The manifest
//! says only how each is settled: the questions themselves, and the boxes that one is split into,
//! are worked out here.

use std::collections::BTreeSet;

use tilesat_formats::{InputError, Instance};
use tilesat_model::{Puzzle, StatedAnswer};
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_runtime::IsStopped;

use crate::claim::{read_answers, verify_answers};
use crate::export::word_list_hash;
use crate::failure::{AuditFailure, invalid};
use crate::files::Files;
use crate::formula_check::FormulaCheck;
use crate::manifest::Manifest;
use crate::names::INSTANCE_FILE;
use crate::questions::Question;
use crate::same_question::difference;
use crate::trees::check_tree;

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
/// An error means that they are not a certificate at all: its manifest, instance or answers cannot
/// be read.
pub fn certify(
    files: &dyn Files,
    asked: Option<&Puzzle>,
    is_stopped: IsStopped,
) -> Result<Certification, InputError> {
    let manifest = Manifest::read(files)?;
    let puzzle = Instance::read_stored(&files.text(INSTANCE_FILE)?)?.puzzle;
    let answers = read_answers(files, manifest.claim, &puzzle)?;

    let mut audit = Audit {
        files,
        manifest: &manifest,
        is_stopped,
        checked: Vec::new(),
        is_partial: false,
    };

    Ok(match audit.check(&puzzle, &answers, asked) {
        Ok(()) if audit.is_partial => Certification::Partial(audit.checked),
        Ok(()) => Certification::Valid(audit.checked),
        Err(AuditFailure::Invalid(reason)) => Certification::Invalid(reason),
        Err(AuditFailure::Stopped) => {
            Certification::Partial(vec!["the check was stopped before its end".into()])
        }
    })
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
        answers: &[StatedAnswer],
        asked: Option<&Puzzle>,
    ) -> Result<(), AuditFailure> {
        let thesis = verify_answers(self.manifest, puzzle, answers)?;
        self.checked.push(thesis.describe());
        self.compare_with(asked, puzzle)?;

        let mut cases = Vec::new();
        for question in thesis.questions(puzzle) {
            cases.extend(self.cases_of(question)?);
        }

        let names: BTreeSet<&String> = cases.iter().map(|case| &case.name).collect();
        let mut with_files = self.manifest.questions_with_files();
        if let Some(name) = with_files.find(|name| !names.contains(name)) {
            return Err(invalid(format!(
                "the proof of {name:?} is no part of the claim"
            )));
        }

        for case in &cases {
            self.check_question(case)?;
        }
        Ok(())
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

    /// The question itself, or its boxes if the manifest splits it.
    fn cases_of(&mut self, question: Question) -> Result<Vec<Question>, AuditFailure> {
        let name = &question.name;
        if !self.manifest.by_boxes.contains(name) {
            return Ok(vec![question]);
        }
        let Some(cases) = question.by_boxes() else {
            return Err(invalid(format!("{name:?} cannot be split into boxes")));
        };

        let names: Vec<&str> = cases.iter().map(|case| case.name.as_str()).collect();
        self.checked.push(format!(
            "{name}: any such grid fits one of the boxes {}",
            names.join(", ")
        ));
        Ok(cases)
    }

    fn check_question(&mut self, question: &Question) -> Result<(), AuditFailure> {
        let name = &question.name;
        let mut formulas = self.manifest.formulas.iter();

        if let Some(formula) = formulas.find(|formula| formula.name == *name) {
            let check = FormulaCheck {
                files: self.files,
                question,
                listed: formula,
                is_stopped: self.is_stopped,
            };
            let outcome = check.run()?;
            self.is_partial |= !outcome.was_rebuilt;
            self.checked.extend(outcome.lines);
        } else if let Some(&kind) = self.manifest.trees.get(name) {
            let lines = check_tree(self.files, question, kind, self.is_stopped)?;
            self.checked.push(format!(
                "{name}: the tree of {lines} lines has every case, and each of its leaves holds"
            ));
        } else {
            self.check_argument(question)?;
        }
        Ok(())
    }

    fn check_argument(&mut self, question: &Question) -> Result<(), AuditFailure> {
        let Question { name, puzzle, .. } = question;

        let by_weighing = || impossible_by_weighing(puzzle, self.manifest.weights.get(name)?);
        let Some(reason) = impossible_by_argument(puzzle).or_else(by_weighing) else {
            return Err(invalid(format!(
                "{name:?} has no formula, and no argument refutes it"
            )));
        };

        self.checked
            .push(format!("{name}: refuted by an argument: {reason}"));
        Ok(())
    }
}
