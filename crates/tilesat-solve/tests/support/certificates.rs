//! Certificates that are written into memory, and checked.

use std::collections::BTreeMap;

use tilesat_formats::Instance;
use tilesat_model::Puzzle;
use tilesat_proof::{Certification, DraftInMemory, Thesis, certify};
use tilesat_runtime::Failure;
use tilesat_solve::{ProofHint, ProofHints, Session, write_certificate};

pub type Files = BTreeMap<String, Vec<u8>>;

/// Generators also make a few puzzles that the reader takes for slips, and no user can ask.
pub fn can_be_stored(puzzle: &Puzzle) -> bool {
    Instance::from_json("test", &Instance::from(puzzle.clone()).to_json()).is_ok()
}

/// The files that are written for a thesis, whether or not it is true.
pub fn written(
    puzzle: &Puzzle,
    thesis: &Thesis,
    hint: &ProofHint,
    session: &Session,
) -> Result<Files, Failure> {
    let draft = DraftInMemory::default();
    let hints = ProofHints {
        verdict: hint,
        count: hint,
    };
    write_certificate(&puzzle.clone().into(), thesis, hints, session, &draft)?;
    Ok(draft.into_files())
}

pub fn checked(files: &Files) -> Certification {
    certify(files, None, &|| false).unwrap()
}

/// Whether a certificate of `thesis` can be written, and is valid.
pub fn is_certified(puzzle: &Puzzle, thesis: &Thesis, hint: &ProofHint, session: &Session) -> bool {
    written(puzzle, thesis, hint, session)
        .is_ok_and(|files| matches!(checked(&files), Certification::Valid(_)))
}
