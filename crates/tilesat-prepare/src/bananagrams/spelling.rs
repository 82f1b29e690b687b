//! Finding every way in which a hand's tiles spell the words of a list.
//!
//! Where each symbol is one byte, a text has one spelling, which a table gives. Otherwise the text
//! is split into symbols by backtracking, within a budget of steps.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tilesat_model::{BLANK, Hand, Word, WordList, letter_mask, letters};

use super::lexicon::Letter;
use super::rack::Rack;

/// Marks a byte or a symbol that no tile spells.
const NO_LETTER: Letter = Letter::MAX;
const BYTE_VALUES: usize = 256;
const ASCII_VALUES: u8 = 128;

/// Tiles of several letters can split a word in exponentially many ways. Each word may take this
/// many steps for each of its bytes.
const STEPS_PER_BYTE: usize = 32;
/// Beyond that, all words draw on one reserve of steps.
const RESERVE_STEPS: usize = 4_000_000;

/// A borrowed [`Word`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum WordRef<'a> {
    Text(&'a str),
    Symbols(&'a [String]),
}

impl<'a> From<&'a Word> for WordRef<'a> {
    fn from(word: &'a Word) -> Self {
        match word {
            Word::Text(text) => Self::Text(text),
            Word::Symbols(symbols) => Self::Symbols(symbols),
        }
    }
}

impl WordRef<'_> {
    /// The number of bytes in its text.
    pub fn text_length(self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Symbols(symbols) => symbols.iter().map(String::len).sum(),
        }
    }

    pub fn to_word(self) -> Word {
        match self {
            Self::Text(text) => Word::Text(text.to_owned()),
            Self::Symbols(symbols) => Word::Symbols(symbols.to_vec()),
        }
    }
}

/// Every word of `list`.
pub(super) fn all_words(list: &WordList) -> impl Iterator<Item = WordRef<'_>> {
    words_by_mask(list, |_| true)
}

/// The text words of `list` whose masks pass `keep`, and all its symbol words.
fn words_by_mask(list: &WordList, keep: impl Fn(u32) -> bool) -> impl Iterator<Item = WordRef<'_>> {
    let texts = list.texts_by_mask(keep).map(WordRef::Text);
    texts.chain(list.symbol_words().map(WordRef::Symbols))
}

/// A letter, and the text that it spells.
#[derive(Clone)]
struct LetterText {
    letter: Letter,
    text: String,
}

/// A tile in a split of a text.
struct SplitTile {
    /// The byte of the text at which it starts.
    start: usize,
    /// Its index among the letters that begin with that byte.
    choice: usize,
    /// What was taken from the rack for it.
    kind: Option<Letter>,
}

/// Spells words with one hand. The alphabet starts as the hand's symbols, sorted, and grows by what
/// blanks may stand for.
pub(super) struct Speller {
    pub symbols: Vec<String>,
    /// The hand, less the tiles of the word being spelt.
    pub rack: Rack,
    /// Whether a blank may stand for each letter, should a word have it.
    pub blankable: Vec<bool>,
    /// Whether some spellings were not looked for.
    pub has_given_up: bool,
    letter_of: FxHashMap<String, Letter>,
    by_first_byte: Vec<Vec<LetterText>>,
    /// It exists while every letter is one byte of its own, so that text needs no splitting.
    letter_of_byte: Option<Box<[Letter; BYTE_VALUES]>>,
    /// The [`letter_mask`] of all the tiles.
    hand_mask: u32,
    /// How many more bits of a word's mask the blanks can cover.
    blank_bits: u32,
    /// The word being spelt.
    word: Vec<Letter>,
    reserve_steps: usize,
}

impl Speller {
    pub fn new(hand: &Hand) -> Self {
        let mut tiles: Vec<&String> = hand.tiles.iter().filter(|tile| *tile != BLANK).collect();
        tiles.sort_unstable();
        let blanks = hand.tiles.len() - tiles.len();

        let mut speller = Self {
            symbols: Vec::new(),
            rack: Rack {
                counts: Vec::new(),
                blanks,
            },
            blankable: Vec::new(),
            has_given_up: false,
            letter_of: FxHashMap::default(),
            by_first_byte: vec![Vec::new(); BYTE_VALUES],
            letter_of_byte: Some(Box::new([NO_LETTER; BYTE_VALUES])),
            hand_mask: 0,
            blank_bits: blanks.min(u32::BITS as usize) as u32,
            word: Vec::new(),
            reserve_steps: RESERVE_STEPS,
        };

        for tile in tiles {
            let letter = speller.intern(tile, &hand.words);
            speller.rack.counts[usize::from(letter)] += 1;
        }
        for letter in speller.by_first_byte.iter().flatten() {
            speller.hand_mask |= letter_mask(&letter.text);
        }
        if blanks > 0 {
            speller.admit_blank_symbols(hand);
        }
        speller
    }

    /// Gives a letter to every symbol of the hand's words, and lets a blank stand for it.
    fn admit_blank_symbols(&mut self, hand: &Hand) {
        for symbol in sorted_symbols_of_words(hand) {
            let letter = self.intern(&symbol, &hand.words);
            self.blankable[usize::from(letter)] = true;

            // A symbol of several bytes may set any number of bits in a mask.
            if symbol.len() > 1 {
                self.blank_bits = u32::BITS;
            }
        }
    }

    /// The letter of a symbol, which is new if need be. Past 65,535 symbols letters repeat, and the
    /// caller must refuse the hand.
    pub fn intern(&mut self, symbol: &str, list: &WordList) -> Letter {
        if let Some(&letter) = self.letter_of.get(symbol) {
            return letter;
        }

        let letter = self.symbols.len() as Letter;
        let text = list.folding().apply(symbol);
        match (&mut self.letter_of_byte, text.as_bytes()) {
            (Some(table), &[byte]) if table[usize::from(byte)] == NO_LETTER => {
                table[usize::from(byte)] = letter;
            }
            _ => self.letter_of_byte = None,
        }
        if let Some(&first) = text.as_bytes().first() {
            self.by_first_byte[usize::from(first)].push(LetterText { letter, text });
        }

        self.letter_of.insert(symbol.to_owned(), letter);
        self.symbols.push(symbol.to_owned());
        self.rack.counts.push(0);
        self.blankable.push(false);
        letter
    }

    /// The words of `list` that the hand might spell, judging by their masks.
    pub fn candidates<'a>(&self, list: &'a WordList) -> Box<dyn Iterator<Item = WordRef<'a>> + 'a> {
        let absent = !self.hand_mask;
        let blank_bits = self.blank_bits;

        // The first test is a special case of the second, and faster.
        if blank_bits == 0 {
            Box::new(words_by_mask(list, move |mask| mask & absent == 0))
        } else {
            let blanks_suffice = move |mask: u32| (mask & absent).count_ones() <= blank_bits;
            Box::new(words_by_mask(list, blanks_suffice))
        }
    }

    /// Whether the hand can lay some spelling of `word`.
    pub fn can_spell(&mut self, word: WordRef<'_>) -> bool {
        let mut has_spelling = false;
        self.spell(word, &mut |_| has_spelling = true);
        has_spelling
    }

    /// Calls `found` with each sequence of letters that spells `word` and that the hand can lay.
    pub fn spell(&mut self, word: WordRef<'_>, found: &mut impl FnMut(&[Letter])) {
        self.word.clear();
        match (word, &self.letter_of_byte) {
            (WordRef::Text(text), None) => {
                self.split(text.as_bytes(), found);
                return;
            }
            (WordRef::Text(text), Some(table)) => {
                let letters = text.bytes().map(|byte| table[usize::from(byte)]);
                self.word.extend(letters);
            }
            (WordRef::Symbols(symbols), _) => {
                let letter_of = |symbol| self.letter_of.get(symbol).copied().unwrap_or(NO_LETTER);
                self.word.extend(symbols.iter().map(letter_of));
            }
        }

        if !self.word.contains(&NO_LETTER) && self.rack.can_spell(&self.word) {
            found(&self.word);
        }
    }

    /// Finds every split of `text`. It backtracks in a loop, as a word may have thousands of tiles.
    fn split(&mut self, text: &[u8], found: &mut impl FnMut(&[Letter])) {
        let mut laid = SmallVec::<[SplitTile; 32]>::new();
        let mut start = 0;
        let mut first_untried = 0;
        let mut steps_left = self.reserve_steps + STEPS_PER_BYTE * text.len();

        loop {
            steps_left = steps_left.saturating_sub(1);
            if start == text.len() {
                found(&self.word);
                steps_left = steps_left.saturating_sub(self.word.len());
            }

            // With no steps left, the loop only puts the tiles back.
            if steps_left > 0
                && let Some((tile, end)) = self.lay_next(text, start, first_untried)
            {
                laid.push(tile);
                start = end;
                first_untried = 0;
            } else if let Some(tile) = laid.pop() {
                self.word.pop();
                *self.rack.count_mut(tile.kind) += 1;
                start = tile.start;
                first_untried = tile.choice + 1;
            } else {
                break;
            }
        }

        if steps_left == 0 && !text.is_empty() {
            self.has_given_up = true;
        }
        self.reserve_steps = self.reserve_steps.min(steps_left);
    }

    /// Lays the first untried tile that `text` goes on with at `start`. Returns it, and the byte
    /// after it. A blank is taken only once a letter's own tiles are gone.
    #[inline]
    fn lay_next(
        &mut self,
        text: &[u8],
        start: usize,
        first_untried: usize,
    ) -> Option<(SplitTile, usize)> {
        let rest = &text[start..];
        let choices = &self.by_first_byte[usize::from(*rest.first()?)];

        for (choice, next) in choices.iter().enumerate().skip(first_untried) {
            let has_own_tile = self.rack.count(next.letter) > 0;
            let kind = has_own_tile.then_some(next.letter);
            let may_show = has_own_tile || self.blankable[usize::from(next.letter)];

            if may_show && rest.starts_with(next.text.as_bytes()) && self.rack.take(kind) {
                self.word.push(next.letter);
                let tile = SplitTile {
                    start,
                    choice,
                    kind,
                };
                return Some((tile, start + next.text.len()));
            }
        }
        None
    }
}

/// Every symbol in the hand's list and in its allowed words.
fn sorted_symbols_of_words(hand: &Hand) -> Vec<String> {
    // Most text is ASCII, for which a table is much faster than a set.
    let mut has_ascii = [false; ASCII_VALUES as usize];
    let mut others = FxHashSet::<&str>::default();

    let allowed = hand.rules.allow.iter().map(WordRef::from);
    for word in all_words(&hand.words).chain(allowed) {
        match word {
            WordRef::Text(text) if text.is_ascii() => {
                for byte in text.bytes() {
                    has_ascii[usize::from(byte)] = true;
                }
            }
            WordRef::Text(text) => others.extend(letters(text)),
            WordRef::Symbols(symbols) => others.extend(symbols.iter().map(String::as_str)),
        }
    }

    let mut symbols: Vec<String> = others.into_iter().map(str::to_owned).collect();
    for byte in 0..ASCII_VALUES {
        if has_ascii[usize::from(byte)] {
            symbols.push(char::from(byte).to_string());
        }
    }
    symbols.sort_unstable();
    symbols
}
