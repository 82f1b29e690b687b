//! One rule of a `PFX` or `SFX` table, and how it changes a word.

pub(super) type Flag = u64;

/// The end of a word at which an affix stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AffixSide {
    Prefix,
    Suffix,
}

pub(super) struct Affix {
    pub side: AffixSide,
    /// Whether it may be joined by an affix at the other end.
    pub crosses: bool,
    pub strip: String,
    pub add: String,
    pub ending: RequiredEnding,
    /// The flags of the affixed word.
    pub flags: Vec<Flag>,
    /// A test for each letter, from the affix's end of the word inwards.
    pub condition: Vec<LetterTest>,
}

impl Affix {
    /// `word` with this affix, if it can take it. With `full_strip`, nothing of the word need be
    /// left.
    pub fn apply(&self, word: &str, full_strip: bool) -> Option<String> {
        let (root, fits) = match self.side {
            AffixSide::Prefix => (word.strip_prefix(&self.strip)?, self.accepts(word.chars())),
            AffixSide::Suffix => (
                word.strip_suffix(&self.strip)?,
                self.accepts(word.chars().rev()),
            ),
        };
        if !fits || (root.is_empty() && !full_strip) {
            return None;
        }

        Some(match self.side {
            AffixSide::Prefix => [&self.add, root].concat(),
            AffixSide::Suffix => [root, &self.add].concat(),
        })
    }

    fn accepts(&self, mut letters: impl Iterator<Item = char>) -> bool {
        self.condition
            .iter()
            .all(|test| letters.next().is_some_and(|letter| test.passes(letter)))
    }
}

/// The last eight bytes of a word. Polish has thousands of rules, and one comparison of these rules
/// out most.
pub(super) fn last_bytes(word: &str) -> u64 {
    word.bytes()
        .fold(0, |ending, byte| ending << 8 | u64::from(byte))
}

/// The [`last_bytes`] that a word must have to take an affix.
pub(super) struct RequiredEnding {
    bytes: u64,
    /// The bytes that count.
    mask: u64,
}

impl RequiredEnding {
    /// The plain letters at the end of a suffix's condition.
    pub fn of(pattern: &str, side: AffixSide) -> Self {
        let letters = match side {
            AffixSide::Prefix => "",
            AffixSide::Suffix => pattern.rsplit([']', '.']).next().unwrap_or(""),
        };
        Self {
            bytes: last_bytes(letters),
            mask: letters.bytes().fold(0, |mask, _| mask << 8 | 0xff),
        }
    }

    pub fn matches(&self, last_bytes: u64) -> bool {
        last_bytes & self.mask == self.bytes
    }
}

pub(super) enum LetterTest {
    OneOf(Vec<char>),
    NoneOf(Vec<char>),
}

impl LetterTest {
    fn passes(&self, letter: char) -> bool {
        match self {
            Self::OneOf(letters) => letters.contains(&letter),
            Self::NoneOf(letters) => !letters.contains(&letter),
        }
    }
}

/// Reads a pattern of letters, `.`, `[abc]` and `[^abc]`.
pub(super) fn condition(pattern: &str, side: AffixSide) -> Vec<LetterTest> {
    let mut tests = Vec::new();
    let mut letters = pattern.chars().peekable();
    while let Some(letter) = letters.next() {
        tests.push(match letter {
            '.' => LetterTest::NoneOf(Vec::new()),
            '[' => {
                let is_negated = letters.next_if_eq(&'^').is_some();
                let set = letters
                    .by_ref()
                    .take_while(|&letter| letter != ']')
                    .collect();
                if is_negated {
                    LetterTest::NoneOf(set)
                } else {
                    LetterTest::OneOf(set)
                }
            }
            _ => LetterTest::OneOf(vec![letter]),
        });
    }

    if side == AffixSide::Suffix {
        tests.reverse();
    }
    tests
}
