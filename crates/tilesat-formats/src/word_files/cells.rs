//! What a piece of a line looks like, and the samples by which a file is judged.

use crate::characters::trimmed;
use crate::compression::unpacked_name;

/// How far down a title or a header may lie.
pub(super) const TITLE_LINES: usize = 40;

/// What stands before the colon in the lines of a title.
pub(super) const LABELS: &str =
    "title name source author version date language license licence description total";

/// No name that [`is_among`] is asked about has this many bytes.
const TOO_LONG_FOR_A_NAME: usize = 20;

/// About how many items of a long list are looked at.
const SAMPLE_SIZE: usize = 2000;

/// The case of a text's letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LetterCase {
    Uncased,
    Mixed,
    Upper,
    Lower,
}

impl LetterCase {
    pub fn of(text: &str) -> Self {
        // There is no capital ß in most lists of capitals.
        let has_lower = text.contains(|c: char| c.is_lowercase() && c != 'ß');
        let has_upper = text.contains(char::is_uppercase);
        match (has_lower, has_upper) {
            (true, true) => Self::Mixed,
            (true, false) => Self::Lower,
            (false, true) => Self::Upper,
            (false, false) => Self::Uncased,
        }
    }

    /// The commonest case of `texts`, numbers aside. Ties go to the plainer kind.
    pub fn usual<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = [0usize; 4];
        for text in texts.filter(|text| !is_number(text)) {
            counts[Self::of(text) as usize] += 1;
        }

        let cases = [Self::Uncased, Self::Mixed, Self::Upper, Self::Lower];
        cases
            .into_iter()
            .max_by_key(|&case| counts[case as usize])
            .unwrap_or(Self::Lower)
    }
}

/// The first items and about [`SAMPLE_SIZE`] more, spread evenly: the top of a sorted list is not
/// like the rest.
pub(super) fn sample<T>(items: impl Iterator<Item = T>, count: usize) -> Vec<T> {
    let mut is_taken = sampler(count);
    items.filter(|_| is_taken()).collect()
}

/// Says of each of `count` items in turn whether it belongs to their [`sample`].
pub(super) fn sampler(count: usize) -> impl FnMut() -> bool {
    let stride = count / SAMPLE_SIZE + 1;
    let mut index = 0usize;
    move || {
        let is_taken = index < TITLE_LINES || index.is_multiple_of(stride);
        index += 1;
        is_taken
    }
}

/// Whether more than half of `items` pass.
pub(super) fn most<T>(items: impl IntoIterator<Item = T>, passes: impl Fn(T) -> bool) -> bool {
    let mut count = 0usize;
    let mut passed = 0;
    for item in items {
        count += 1;
        passed += usize::from(passes(item));
    }
    2 * passed > count
}

/// Whether `text` starts and ends in an ASCII letter or digit, as nearly every cell does.
fn is_bare(text: &str) -> bool {
    [text.bytes().next(), text.bytes().next_back()]
        .iter()
        .all(|end| end.is_some_and(|byte| byte.is_ascii_alphanumeric()))
}

/// `text` without spaces or one pair of quotes around it.
pub(super) fn unquoted(text: &str) -> &str {
    if is_bare(text) {
        return text;
    }
    let text = trimmed(text);
    let within = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('`', '`')]
        .into_iter()
        .find_map(within)
        .map_or(text, trimmed)
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(|c: char| c.is_whitespace() || ",;:|=".contains(c))
        .next()
        .unwrap_or(text)
}

pub(super) fn is_phrase(text: &str) -> bool {
    text.contains(char::is_whitespace)
}

/// Whether `text` is a count, a score, a date or the like.
pub(super) fn is_number(text: &str) -> bool {
    text.contains(char::is_numeric)
        && !text.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'))
}

pub(super) fn is_text(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains(char::is_numeric)
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '%'])
        || ["//", "; ", ";;", "--", "```", "sep=", "\"#"]
            .iter()
            .any(|m| line.starts_with(m))
}

/// Whether `text` is among the `names` that spaces part, in any case.
pub(super) fn is_among(text: &str, names: &str) -> bool {
    if text.len() >= TOO_LONG_FOR_A_NAME {
        return false;
    }
    let text = text.to_lowercase();
    names.split(' ').any(|name| name == text)
}

pub(super) fn is_part_of_speech(text: &str) -> bool {
    let tags = "n v adj adv art aux conj det interj intj num prep pron propn adp \
                nn nns nnp vb vbd vbg vbn vbz jj rb dt \
                noun verb adjective adverb article conjunction determiner interjection \
                preposition pronoun";
    is_among(text.trim_end_matches('.'), tags)
}

/// Whether a file of this name has a header even over a single column.
pub(super) fn is_spreadsheet(name: &str) -> bool {
    unpacked_name(name)
        .rsplit_once('.')
        .is_some_and(|(_, extension)| is_among(extension, "csv tsv"))
}
