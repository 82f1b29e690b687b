//! What a reader sees as one letter, and so what one cell holds.
//!
//! That is a grapheme cluster of Unicode, with two additions. The default clusters split off some
//! spacing signs, such as the vowel and tone signs of Myanmar and Tai Tham; here a sign stays with
//! its letter. So does a consonant that is stacked under the one before it.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// The signs that have no form of their own, and put the next consonant under the last: Unicode's
/// `Invisible_Stacker`.
const STACKERS: [char; 14] = [
    '\u{1039}',
    '\u{17d2}',
    '\u{1a60}',
    '\u{1bab}',
    '\u{aaf6}',
    '\u{10a3f}',
    '\u{11133}',
    '\u{113d0}',
    '\u{1193e}',
    '\u{11a47}',
    '\u{11a99}',
    '\u{11d45}',
    '\u{11d97}',
    '\u{11f42}',
];

/// The letters of a text, as a reader would count them.
pub fn letters(text: &str) -> impl Iterator<Item = &str> {
    let mut clusters = text.grapheme_indices(true);
    std::iter::from_fn(move || {
        let (start, first) = clusters.next()?;
        let mut end = start + first.len();
        while continues_letter(&text[start..end], &text[end..]) {
            let (_, cluster) = clusters.next()?;
            end += cluster.len();
        }
        Some(&text[start..end])
    })
}

/// Whether the cluster at the start of `rest` is part of `letter`.
fn continues_letter(letter: &str, rest: &str) -> bool {
    let Some(next) = rest.chars().next().filter(|next| !next.is_ascii()) else {
        return false;
    };

    // Spaces, commas, blanks and the marks of empty cells carry no sign.
    let is_layout = |c: char| c.is_whitespace() || c.is_control() || c.is_ascii_punctuation();
    let is_stacked = letter.ends_with(STACKERS) && next.is_alphabetic();
    (is_combining_mark(next) || is_stacked) && !letter.starts_with(is_layout)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_and_stacked_consonants_stay_with_their_letter() {
        for expected in [
            &["e\u{301}", "t", "e"][..],
            &["ကျော", "င်း", "သား"],
            &["က", "မ္ဘာ"],
            &["ខ្មែ", "រ"],
            &["น้ำ", "ต", "า"],
            &["ນ້ຳ", "ຕ", "າ"],
            &["\u{1a20}\u{1a63}\u{1a60}\u{1a36}", "\u{1a3e}\u{1a61}"],
            &["कि", "ता", "ब"],
            &[",", "\u{102c}\u{1038}"],
        ] {
            assert_eq!(letters(&expected.concat()).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn no_combining_sign_is_parted_from_its_letter() {
        for sign in ('\0'..=char::MAX).filter(|&c| is_combining_mark(c)) {
            let text = format!("\u{1000}{sign}{sign}");
            assert_eq!(letters(&text).count(), 1, "{sign:?}");
        }
    }
}
