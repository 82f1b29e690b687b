//! Finding every way in which a hand's tiles spell the words of a list.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use tilesat_model::{BLANK, Hand, Word, WordList, letter_mask, letters};

use super::{Letter, Rack};

/// A word of a list, borrowed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Entry<'a> {
    Text(&'a str),
    Symbols(&'a [String]),
}

impl<'a> From<&'a Word> for Entry<'a> {
    fn from(word: &'a Word) -> Self {
        match word {
            Word::Text(text) => Self::Text(text),
            Word::Symbols(symbols) => Self::Symbols(symbols),
        }
    }
}

impl Entry<'_> {
    pub(super) fn text_length(self) -> usize {
        match self {
            Self::Text(text) => text.len(),
            Self::Symbols(symbols) => symbols.iter().map(String::len).sum(),
        }
    }

    pub(super) fn to_word(self) -> Word {
        match self {
            Self::Text(text) => Word::Text(text.to_owned()),
            Self::Symbols(symbols) => Word::Symbols(symbols.to_vec()),
        }
    }
}

/// Marks a byte that no tile spells.
const NO_LETTER: Letter = Letter::MAX;

/// Tiles of several letters can split a word in exponentially many ways. Each word may take this many steps for each
/// of its bytes, and beyond that all words draw on one reserve.
const STEPS_A_BYTE: usize = 32;
const RESERVE_STEPS: usize = 4_000_000;

/// Spells words with one hand. The alphabet starts as the hand's symbols, sorted, and grows by what blanks stand for.
pub(super) struct Speller {
    pub(super) symbols: Vec<String>,
    /// The hand, less the tiles of the word being spelt.
    pub(super) rack: Rack,
    /// Whether a blank may stand for each letter, should a word have it.
    pub(super) blankable: Vec<bool>,
    letter_of: FxHashMap<String, Letter>,
    /// By first byte: the text of each letter.
    pieces: Vec<Vec<(String, Letter)>>,
    /// While every letter is one ASCII byte of its own, text needs no splitting.
    letter_of_byte: Option<Box<[Letter; 256]>>,
    hand_mask: u32,
    /// How many more mask bits the blanks can cover.
    spare_bits: u32,
    word: Vec<Letter>,
    reserve: usize,
    /// Whether some spellings were not looked for.
    pub(super) has_given_up: bool,
}

impl Speller {
    pub(super) fn new(hand: &Hand) -> Self {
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
            letter_of: FxHashMap::default(),
            pieces: vec![Vec::new(); 256],
            letter_of_byte: Some(Box::new([NO_LETTER; 256])),
            hand_mask: 0,
            spare_bits: blanks.min(32) as u32,
            word: Vec::new(),
            reserve: RESERVE_STEPS,
            has_given_up: false,
        };
        for tile in tiles {
            let letter = speller.intern(tile, &hand.words);
            speller.rack.counts[usize::from(letter)] += 1;
        }
        speller.hand_mask = speller
            .pieces
            .iter()
            .flatten()
            .fold(0, |mask, (text, _)| mask | letter_mask(text));
        if blanks > 0 {
            speller.admit_blank_symbols(hand);
        }
        speller
    }

    /// Gives a letter to every symbol of the list, in sorted order.
    fn admit_blank_symbols(&mut self, hand: &Hand) {
        let (mut ascii, mut others) = ([false; 128], FxHashSet::<&str>::default());
        let allowed = hand.rules.allow.iter().map(Entry::from);
        for entry in entries(&hand.words, |_| true).chain(allowed) {
            match entry {
                Entry::Text(text) if text.is_ascii() => text
                    .bytes()
                    .for_each(|byte| ascii[usize::from(byte)] = true),
                Entry::Text(text) => others.extend(letters(text)),
                Entry::Symbols(symbols) => others.extend(symbols.iter().map(String::as_str)),
            }
        }
        let ascii = (0..128u8)
            .filter(|&byte| ascii[usize::from(byte)])
            .map(|byte| char::from(byte).to_string());
        let mut symbols: Vec<String> = ascii.chain(others.into_iter().map(str::to_owned)).collect();
        symbols.sort_unstable();
        self.blankable.fill(false);
        for symbol in symbols {
            let letter = self.intern(&symbol, &hand.words);
            self.blankable[usize::from(letter)] = true;
            if symbol.len() > 1 {
                self.spare_bits = u32::BITS;
            }
        }
    }

    /// The letter of a symbol, new if need be. Past 65,535 symbols letters repeat, and the caller must refuse the hand.
    pub(super) fn intern(&mut self, symbol: &str, list: &WordList) -> Letter {
        if let Some(&letter) = self.letter_of.get(symbol) {
            return letter;
        }
        let letter = self.symbols.len() as Letter;
        let text = list.folding().apply(symbol);
        match (&mut self.letter_of_byte, text.as_bytes()) {
            (Some(table), &[byte]) if table[usize::from(byte)] == NO_LETTER => {
                table[usize::from(byte)] = letter
            }
            _ => self.letter_of_byte = None,
        }
        if let Some(&first) = text.as_bytes().first() {
            self.pieces[usize::from(first)].push((text, letter));
        }
        self.letter_of.insert(symbol.to_owned(), letter);
        self.symbols.push(symbol.to_owned());
        self.rack.counts.push(0);
        self.blankable.push(false);
        letter
    }

    /// The entries of `list` that the hand might spell, judging by their masks.
    pub(super) fn likely<'a>(
        &self,
        list: &'a WordList,
    ) -> Box<dyn Iterator<Item = Entry<'a>> + 'a> {
        let (absent, spare) = (!self.hand_mask, self.spare_bits);
        match spare {
            0 => Box::new(entries(list, move |mask| mask & absent == 0)),
            _ => Box::new(entries(list, move |mask| {
                (mask & absent).count_ones() <= spare
            })),
        }
    }

    /// Calls `found` with each sequence of letters that spells `entry` and that the hand can lay.
    pub(super) fn spell(&mut self, entry: Entry<'_>, found: &mut impl FnMut(&[Letter])) {
        self.word.clear();
        match (entry, &self.letter_of_byte) {
            (Entry::Text(text), None) => return self.split(text.as_bytes(), found),
            (Entry::Text(text), Some(table)) => self
                .word
                .extend(text.bytes().map(|byte| table[usize::from(byte)])),
            (Entry::Symbols(symbols), _) => {
                self.word.extend(
                    symbols
                        .iter()
                        .map(|symbol| *self.letter_of.get(symbol).unwrap_or(&NO_LETTER)),
                );
            }
        }
        if !self.word.contains(&NO_LETTER) && self.can_lay_word() {
            found(&self.word);
        }
    }

    fn can_lay_word(&mut self) -> bool {
        // Counts wrap below zero, so that one pass finds the missing tiles and a second restores them.
        let mut missing = 0;
        for &letter in &self.word {
            let count = &mut self.rack.counts[usize::from(letter)];
            *count = count.wrapping_sub(1);
            missing += usize::from((*count as isize) < 0);
        }
        for &letter in &self.word {
            let count = &mut self.rack.counts[usize::from(letter)];
            *count = count.wrapping_add(1);
        }
        missing <= self.rack.blanks
    }

    /// Backtracks in a loop, as a word may have thousands of tiles.
    fn split(&mut self, text: &[u8], found: &mut impl FnMut(&[Letter])) {
        // For each tile laid: where it starts in the text, its place among the pieces there, and its kind.
        let mut laid = SmallVec::<[(usize, usize, Option<Letter>); 32]>::new();
        let (mut start, mut first_untried) = (0, 0);
        let mut steps_left = self.reserve + STEPS_A_BYTE * text.len();
        loop {
            steps_left = steps_left.saturating_sub(1);
            if start == text.len() {
                found(&self.word);
                steps_left = steps_left.saturating_sub(self.word.len());
            }
            let pieces = text
                .get(start)
                .filter(|_| steps_left > 0)
                .map_or(&[][..], |&byte| &self.pieces[usize::from(byte)]);
            let next = pieces.iter().enumerate().skip(first_untried).find_map(
                |(index, (piece, letter))| {
                    let kind =
                        Some(*letter).filter(|&letter| self.rack.counts[usize::from(letter)] > 0);
                    let may_show = kind.is_some() || self.blankable[usize::from(*letter)];
                    let fits = may_show
                        && text[start..].starts_with(piece.as_bytes())
                        && self.rack.take(kind);
                    fits.then_some((index, piece.len(), *letter, kind))
                },
            );
            if let Some((index, length, letter, kind)) = next {
                laid.push((start, index, kind));
                self.word.push(letter);
                (start, first_untried) = (start + length, 0);
            } else if let Some((earlier, index, kind)) = laid.pop() {
                self.word.pop();
                *self.rack.count_mut(kind) += 1;
                (start, first_untried) = (earlier, index + 1);
            } else {
                break;
            }
        }
        self.has_given_up |= steps_left == 0 && !text.is_empty();
        self.reserve = self.reserve.min(steps_left);
    }
}

/// The symbol words of `list`, and the text words whose masks pass `keep`.
pub(super) fn entries(
    list: &WordList,
    keep: impl Fn(u32) -> bool,
) -> impl Iterator<Item = Entry<'_>> {
    list.texts_by_mask(keep)
        .map(Entry::Text)
        .chain(list.symbol_words().map(Entry::Symbols))
}
