//! What the fuzz targets share.

use tempfile::TempDir;
use tilesat_formats::{Instance, Override, Source, WordCache};
use tilesat_model::{Puzzle, WordList};
use tilesat_reduce::Problem;

/// Whether an input might name a file, which a fuzzer must not be allowed to open.
pub fn may_name_a_file(text: &str) -> bool {
    // These keys take a path, and an escape in JSON could spell either.
    let signs = ["dictionary", "prefer", "\\u"];
    signs.iter().any(|sign| text.contains(sign))
}

/// A new folder that holds one file, for the readers that take a path.
pub fn folder_with(name: &str, bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

/// A field of an instance, as a flag of the command gives it.
pub fn flag(key: &'static str, text: &str) -> Override {
    Override {
        key,
        value: Source::flag(key, text),
    }
}

/// An instance must be written as JSON and read back the same.
pub fn check_round_trip(instance: &Instance) {
    let written = instance.to_json();
    let reread = Instance::from_json("written", &written).unwrap();
    assert_eq!(reread.to_json(), written);
}

/// The instance that `problem` reduces to must read back from its JSON, as the reduction of its
/// `source`.
pub fn check_reduction(problem: &Problem) {
    let written = problem.reduce().to_json();
    let instance = Instance::from_json("written", &written).unwrap();

    let source = Problem::of(&instance).unwrap();
    source.check_reduction(&instance.puzzle).unwrap();
}

/// Every word that a list yields must be one line of text, and be found again.
pub fn check_words(list: &WordList) {
    for word in list.texts() {
        assert!(!word.is_empty());
        assert!(!word.contains(char::is_control), "{word:?}");
        assert!(list.has_text(word), "{word:?}");
    }
}

/// If these fields make a hand, its list must pass [`check_words`].
pub fn check_words_of_hand(fields: &[Override]) {
    if let Ok(instance) = Instance::read(None, fields, &WordCache::default())
        && let Puzzle::Bananagrams(hand) = instance.puzzle
    {
        check_words(&hand.words);
    }
}
