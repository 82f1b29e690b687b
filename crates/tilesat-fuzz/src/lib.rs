//! What the fuzz targets share.

use tempfile::TempDir;
use tilesat_formats::Instance;
use tilesat_model::WordList;
use tilesat_reduce::Problem;

/// Whether an input might name a file, which a fuzzer must not be allowed to open.
pub fn may_name_a_file(text: &str) -> bool {
    ["dictionary", "prefer", "\\u"]
        .iter()
        .any(|key| text.contains(key))
}

/// A new folder that holds one file, for the readers that take a path.
pub fn folder_with(name: &str, bytes: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    folder
}

/// The instance that `problem` reduces to must read back from its JSON, as the reduction of its `source`.
pub fn check_reduction(problem: &Problem) {
    let instance = Instance::from_json("written", &problem.reduce().to_json()).unwrap();
    Problem::of(&instance)
        .unwrap()
        .check_reduction(&instance.puzzle)
        .unwrap();
}

/// Every word that a list yields must be one line of text, and be found again.
pub fn check_words(list: &WordList) {
    for word in list.texts() {
        assert!(
            !word.is_empty() && !word.contains(char::is_control) && list.has_text(word),
            "{word:?}"
        );
    }
}
