//! When two texts are the same symbol, or the same word.
//!
//! Tiles and words are folded once, as the instance is read. From then on, equal symbols are equal
//! strings, and a run spells the concatenation of its symbols.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A list looks Turkish if more than one word in this many has a Turkish letter.
const WORDS_TO_A_TURKISH_ONE: usize = 20;

/// The combining marks below this are those of Latin, Greek, Cyrillic, Hebrew and Arabic. Those of
/// Indic scripts, which come later, are vowels.
const END_OF_ACCENTS: char = '\u{700}';

/// The differences between texts that do not count. How an accent is composed never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Folding {
    /// Capitals and ligatures are symbols of their own.
    pub case_sensitive: bool,
    /// `I` is the capital of `ı` and not of `i`, as in Turkish and Azeri.
    pub dotless_i: bool,
    /// Accents and final forms are dropped.
    pub ignore_accents: bool,
}

impl Folding {
    /// Symbols are taken as they are written.
    pub const EXACT: Self = Self {
        case_sensitive: true,
        dotless_i: false,
        ignore_accents: false,
    };

    /// The form of `text` that is compared.
    pub fn apply(self, text: &str) -> String {
        let mut folded = self.lower_case(text);
        if folded.is_ascii() {
            return folded;
        }

        if !self.case_sensitive {
            let plain = without_ligatures(&folded);
            folded = plain.chars().default_case_fold().nfc().collect();
        }

        if self.ignore_accents {
            let bare = without_accents(&folded);
            // An accent that is a tile by itself stays one.
            if !bare.is_empty() {
                return bare;
            }
        }
        folded
    }

    /// `text` as a person would write it in small letters, unless case counts.
    pub fn lower_case(self, text: &str) -> String {
        if text.is_ascii() && !self.dotless_i {
            return if self.case_sensitive {
                text.to_owned()
            } else {
                text.to_ascii_lowercase()
            };
        }
        if self.case_sensitive {
            return text.nfc().collect();
        }

        let lower_turkish_i = |letter: char| match letter {
            'İ' => 'i',
            'I' if self.dotless_i => 'ı',
            other => other,
        };
        let letters = text.nfc().map(lower_turkish_i);
        letters.flat_map(char::to_lowercase).nfc().collect()
    }

    /// Whether enough of `words` have `ı` or `İ`. About half of Turkish words do; a few loans in
    /// English do not count.
    pub fn looks_turkish<'a>(words: impl IntoIterator<Item = &'a str>) -> bool {
        let is_turkish = |word: &str| {
            !word.is_ascii() && (word.contains(['ı', 'İ']) || word.contains("I\u{307}"))
        };

        let mut all = 0usize;
        let mut turkish = 0;
        for word in words {
            all += 1;
            turkish += usize::from(is_turkish(word));
        }
        turkish * WORDS_TO_A_TURKISH_ONE > all
    }
}

/// Only these compatibility forms are taken apart: the others include letters, such as Korean jamo
/// and Thai am.
fn without_ligatures(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            'œ' => plain.push_str("oe"),
            'ĳ'
            | 'ǆ'
            | 'ǉ'
            | 'ǌ'
            | 'ǳ'
            | 'ａ'..='ｚ'
            | '\u{fb00}'..='\u{fdc7}'
            | '\u{fe80}'..='\u{fefc}' => {
                plain.extend(letter.nfkc());
            }
            _ => plain.push(letter),
        }
    }
    plain
}

fn without_accents(text: &str) -> String {
    let is_accent = |mark: char| is_combining_mark(mark) && mark < END_OF_ACCENTS;
    let letters = text.nfd().filter(|&mark| !is_accent(mark));
    let bare: String = letters.map(without_stroke_or_final_form).nfc().collect();
    bare.replace('æ', "ae")
}

/// Unicode does not decompose these.
fn without_stroke_or_final_form(letter: char) -> char {
    const MARKED: &str = "łŁøØđĐħĦıςךםןףץ";
    const PLAIN: &str = "lLoOdDhHiσכמנפצ";

    let mut pairs = MARKED.chars().zip(PLAIN.chars());
    pairs
        .find(|&(marked, _)| marked == letter)
        .map_or(letter, |(_, plain)| plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_fold_as_their_languages_do() {
        let plain = Folding::default();
        let turkish = Folding {
            dotless_i: true,
            ..plain
        };
        let bare = Folding {
            ignore_accents: true,
            ..plain
        };
        for (folding, text, expected) in [
            (plain, "CAFE\u{301}", "café"),
            (plain, "İKI", "iki"),
            (turkish, "İKI", "ikı"),
            (turkish, "I\u{307}", "i"),
            (plain, "ΦΩΣ φως", "φωσ φωσ"),
            (plain, "Ĳs ﬁn Œuf Maße Ǆep", "ijs fin oeuf masse džep"),
            (plain, "ㄱㅏ", "ㄱㅏ"),
            (bare, "Forêt Łąka Καλή", "foret laka καλη"),
            (bare, "שָׁלוֹם", "שלומ"),
            (bare, "कुल \u{301}", "कुल "),
            (bare, "\u{301}", "\u{301}"),
            (Folding::EXACT, "E\u{301}ĳ", "Éĳ"),
        ] {
            assert_eq!(folding.apply(text), expected);
            assert_eq!(folding.apply(expected), expected);
        }
    }

    #[test]
    fn a_loan_word_does_not_make_a_list_turkish() {
        assert!(Folding::looks_turkish(["kır", "su", "el"]));
        assert!(Folding::looks_turkish(["İKİ", "SU"]));

        let with_a_loan = ["İzmir"].into_iter().chain(["it"; 50]);
        assert!(!Folding::looks_turkish(with_a_loan));
    }
}
