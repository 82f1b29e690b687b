//! DIMACS files that say what they mean, so that any solver's answer can be decoded and no edit
//! goes unnoticed.

mod comments;
mod digest;
mod encoding;
mod formula_file;
mod header;
mod seal;
mod unfolded;

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tilesat_cnf::{Cnf, Stoppable};
use tilesat_encode::{Encoded, Recipe};
use tilesat_formats::Instance;
use tilesat_model::{Puzzle, WordList};
use tilesat_runtime::{Failure, IsStopped};

pub use digest::ClauseDigest;
pub use encoding::{GENERATOR, StoredEncoding};
pub use formula_file::{Edit, FormulaFile, parse_file, parse_named};
pub use header::Header;

/// The formula that `recipe` names, in memory.
pub fn build(
    puzzle: &Puzzle,
    recipe: &Recipe,
    is_stopped: IsStopped,
) -> Result<(Cnf, Encoded), Failure> {
    let mut formula = Cnf::default();
    let mut sink = Stoppable {
        sink: &mut formula,
        is_stopped,
    };
    let encoded = tilesat_encode::encode(puzzle, recipe, &mut sink)?;
    Ok((formula, encoded))
}

/// The instance as stored files hold it: with its label and its playable words, and without its
/// source problem.
pub fn stored_form(instance: &Instance) -> Instance {
    let mut puzzle = tilesat_prepare::self_contained(&instance.puzzle);
    // An answer names the built-in list, also when it is decoded from a file.
    if let Puzzle::Bananagrams(stored) = &mut puzzle
        && let Puzzle::Bananagrams(hand) = &instance.puzzle
    {
        let named = WordList::clone(&stored.words).with_name(hand.words.name());
        stored.words = Arc::new(named);
    }
    Instance {
        id: instance.id.clone(),
        source: None,
        puzzle,
    }
}

/// The SHA-256 of a hand's words: sorted, without repeats, a line feed after each, a tab before
/// each given symbol.
pub fn word_list_hash(puzzle: &Puzzle) -> Option<String> {
    let Puzzle::Bananagrams(hand) = puzzle else {
        return None;
    };
    let as_line = |word: &[String]| format!("\t{}", word.join("\t"));
    let symbol_lines: Vec<String> = hand.words.symbol_words().map(as_line).collect();

    let mut lines: Vec<&str> = hand.words.texts().collect();
    lines.extend(symbol_lines.iter().map(String::as_str));
    lines.sort_unstable();
    lines.dedup();

    let mut hash = Sha256::new();
    for line in lines {
        hash.update(line);
        hash.update("\n");
    }
    Some(format!("{:x}", hash.finalize()))
}
