//! DIMACS files that say what they mean, so that any solver's answer can be decoded and no edit goes unnoticed.

mod digest;
mod formula_file;
mod header;

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Stoppable};
use tilesat_encode::{Encoded, Recipe};
use tilesat_formats::Instance;
use tilesat_model::{Puzzle, WordList};
use tilesat_runtime::{Failure, IsStopped};

pub use digest::ClauseDigest;
pub use formula_file::{Edit, FormulaFile, parse_file, parse_named};
pub use header::{Encoding, Header};

/// The program and version, as stored files name them.
pub const GENERATOR: &str = concat!("tilesat ", env!("CARGO_PKG_VERSION"));

/// The formula that `recipe` names, in memory.
pub fn build(
    puzzle: &Puzzle,
    recipe: &Recipe,
    is_stopped: IsStopped,
) -> Result<(Cnf, Encoded), Failure> {
    let mut formula = Cnf::default();
    let encoded = tilesat_encode::encode(
        puzzle,
        recipe,
        &mut Stoppable {
            sink: &mut formula,
            is_stopped,
        },
    )?;
    Ok((formula, encoded))
}

/// The instance as stored files hold it: with its label and its playable words, and without its source problem.
pub fn stored_form(instance: &Instance) -> Instance {
    let mut puzzle = tilesat_prepare::self_contained(&instance.puzzle);
    // An answer names the built-in list, also when it is decoded from a file.
    if let (Puzzle::Bananagrams(stored), Puzzle::Bananagrams(hand)) =
        (&mut puzzle, &instance.puzzle)
    {
        stored.words = Arc::new(WordList::clone(&stored.words).with_name(hand.words.name()));
    }
    Instance {
        id: instance.id.clone(),
        source: None,
        puzzle,
    }
}

/// The SHA-256 of a hand's words: sorted, without repeats, a line feed after each, a tab before each given symbol.
pub fn word_list_hash(puzzle: &Puzzle) -> Option<String> {
    let Puzzle::Bananagrams(hand) = puzzle else {
        return None;
    };
    let given_as_symbols: Vec<String> = hand
        .words
        .symbol_words()
        .map(|word| format!("\t{}", word.join("\t")))
        .collect();
    let mut lines: Vec<&str> = hand
        .words
        .texts()
        .chain(given_as_symbols.iter().map(String::as_str))
        .collect();
    lines.sort_unstable();
    lines.dedup();
    let hash = lines.iter().fold(Sha256::new(), |hash, line| {
        hash.chain_update(line).chain_update("\n")
    });
    Some(format!("{:x}", hash.finalize()))
}
