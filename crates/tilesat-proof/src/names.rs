//! What the files of a certificate are called.

use crate::questions::QUESTION_NAMES;

/// The manifest's name in its folder.
pub const MANIFEST_FILE: &str = "manifest.json";
/// The self-contained instance.
pub(crate) const INSTANCE_FILE: &str = "instance.json";
/// The answer that is said to be optimal.
pub(crate) const ANSWER_FILE: &str = "answer.json";
/// The solutions that are counted.
pub(crate) const SOLUTIONS_FILE: &str = "solutions.jsonl";

/// The endings of the files that are named after a question.
pub(crate) const FORMULA: &str = "cnf";
pub(crate) const FILLINGS: &str = "fillings";
pub(crate) const TREE: &str = "tree";
const ENDINGS: [&str; 5] = [FORMULA, "drat", "lrat", FILLINGS, TREE];

/// Whether some certificate could have a file of this name.
pub fn is_name_in_a_certificate(name: &str) -> bool {
    if [MANIFEST_FILE, INSTANCE_FILE, ANSWER_FILE, SOLUTIONS_FILE].contains(&name) {
        return true;
    }
    let Some(question) = question_of_file(name) else {
        return false;
    };

    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let is_box = |size: &str| {
        size.split_once('x')
            .is_some_and(|(a, b)| is_number(a) && is_number(b))
    };
    match question.split_once('-') {
        Some((whole, size)) => QUESTION_NAMES.contains(&whole) && is_box(size),
        None => QUESTION_NAMES.contains(&question),
    }
}

/// The question that a file, packed or not, would belong to.
pub(crate) fn question_of_file(name: &str) -> Option<&str> {
    let unpacked = name.strip_suffix(".gz").or(name.strip_suffix(".xz"));
    let (question, ending) = unpacked.unwrap_or(name).rsplit_once('.')?;
    ENDINGS.contains(&ending).then_some(question)
}
