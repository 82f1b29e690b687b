//! Writing a certificate for what the engine has found. `tilesat-proof` defines what it holds.
//!
//! Each question is settled by the first of these that works:
//!
//! 1. A one-line argument.
//! 2. If it bounds the area, each of its boxes as a question of its own.
//! 3. If search refuted it: the solver for a short while, and then that search, which this time
//!    writes down its work.
//! 4. The solver, for as long as it takes.

mod by_search;
mod by_solver;
mod filling;

use tilesat_cnf::Size;
use tilesat_encode::bananagrams::Recipe;
use tilesat_formats::Instance;
use tilesat_model::{Hand, Puzzle};
use tilesat_prepare::bananagrams::restated;
use tilesat_prepare::{impossible_by_argument, impossible_by_weighing};
use tilesat_proof::export::{stored_form, word_list_hash};
use tilesat_proof::{CertificateWriter, Draft, Question, Thesis};
use tilesat_runtime::Failure;

use crate::result::{HandSearch, ProofHint, ProofHints};
use crate::session::Session;

/// What a certificate's proofs add to the result.
#[derive(Clone, Copy, Debug, Default)]
pub struct ProofSummary {
    /// The size of the last formula, which for a tree is zero. There is none if arguments were
    /// enough.
    pub size: Option<Size>,
    /// Whether native search wrote any proof, or shaped any formula.
    pub lookahead: bool,
}

/// Writes every file of the certificate of `thesis`, which must be true. It is not yet checked.
pub fn write_certificate(
    instance: &Instance,
    thesis: &Thesis,
    hints: ProofHints,
    session: &Session,
    draft: &dyn Draft,
) -> Result<ProofSummary, Failure> {
    // The proofs are about the hand that the engine worked on.
    let mut instance = instance.clone();
    if let Puzzle::Bananagrams(hand) = &mut instance.puzzle {
        *hand = Hand {
            restated_clauses: Vec::new(),
            ..restated(hand)
        };
    }

    let stored = stored_form(&instance);
    let hash = word_list_hash(&instance.puzzle);
    let mut prover = Prover {
        writer: CertificateWriter::new(&stored, hash, thesis, draft),
        session,
        summary: ProofSummary::default(),
    };

    for question in prover.writer.questions() {
        let hint = if question.known.is_empty() {
            hints.verdict
        } else {
            hints.count
        };
        prover.settle(&question, hint)?;
    }

    prover.writer.finish()?;
    Ok(prover.summary)
}

struct Prover<'a> {
    writer: CertificateWriter<'a>,
    session: &'a Session,
    summary: ProofSummary,
}

impl Prover<'_> {
    fn settle(&mut self, question: &Question, hint: &ProofHint) -> Result<(), Failure> {
        if self.by_argument(question, hint) {
            return Ok(());
        }
        if self.session.options.encoding.is_some() {
            return self.by_chosen_encoding(question, hint);
        }

        if pays_to_split(hint)
            && let Some(boxes) = question.by_boxes()
        {
            self.writer.split_into_boxes(question);
            for case in &boxes {
                self.settle(case, &ProofHint::Searched(HandSearch::Filling))?;
            }
            return Ok(());
        }

        if let ProofHint::Searched(method) = *hint
            && let Puzzle::Bananagrams(hand) = &question.puzzle
            && self.by_solver_or_search(question, hand, method)?
        {
            return Ok(());
        }
        self.by_solver(question, hint)
    }

    /// Returns whether there is an argument.
    fn by_argument(&mut self, question: &Question, hint: &ProofHint) -> bool {
        if let Some(reason) = impossible_by_argument(&question.puzzle) {
            self.writer.add_argument(question, reason, None);
            return true;
        }

        if let ProofHint::Weighed(weighed) = hint
            && let Some(reason) = impossible_by_weighing(&question.puzzle, &weighed.weights)
        {
            self.writer
                .add_argument(question, reason, Some(&weighed.weights));
            return true;
        }
        false
    }
}

/// It does not if the refutation did not go box by box, or knew nothing of the area.
fn pays_to_split(hint: &ProofHint) -> bool {
    match hint {
        ProofHint::Searched(method) => *method == HandSearch::Filling,
        ProofHint::Refuted(tilesat_encode::Recipe::Bananagrams(recipe)) => {
            matches!(recipe, Recipe::Lines {} | Recipe::Cells { .. })
        }
        _ => true,
    }
}
