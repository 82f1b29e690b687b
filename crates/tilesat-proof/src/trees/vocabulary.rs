//! A hand, with its symbols and its words numbered as a tree calls them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilesat_model::{BLANK, Cell, Hand, Objective, Word};

use crate::legal_runs::HandWords;

/// A symbol, by its place in the first line of the tree.
pub(super) type Letter = usize;

/// A legal run.
#[derive(Clone)]
pub(super) struct Spelling {
    pub letters: Vec<Letter>,
    /// Each of its letters, and how often it has that.
    pub counts: Vec<(Letter, usize)>,
}

pub(super) struct FixedTile {
    pub cell: Cell,
    pub letter: Letter,
    pub is_blank: bool,
}

pub(super) struct NumberedHand<'a> {
    pub hand: &'a Hand,
    pub symbols: Vec<String>,
    /// For each letter, how many tiles show it.
    pub tiles: Vec<usize>,
    pub blanks: usize,
    /// For each letter, whether a blank may stand for it.
    pub blankable: Vec<bool>,
    /// The longest first, and then in the order of their letters.
    pub words: Vec<Spelling>,
    /// For each required word, the words that spell it.
    pub required: Vec<Vec<usize>>,
    /// In reading order.
    pub fixed: Vec<FixedTile>,
}

impl<'a> NumberedHand<'a> {
    pub fn new(hand: &'a Hand, symbols: Vec<String>) -> Result<Self, String> {
        let numbers: BTreeMap<&str, Letter> = symbols.iter().map(String::as_str).zip(0..).collect();
        if numbers.len() != symbols.len() || numbers.len() > usize::from(u16::MAX) {
            return Err("a symbol is listed twice, or there are too many".into());
        }
        let letter_of = |symbol: &str| {
            let letter = numbers.get(symbol).copied();
            letter.ok_or_else(|| format!("the symbol {symbol:?} is not listed"))
        };

        let mut tiles = vec![0; symbols.len()];
        for symbol in hand.tiles.iter().filter(|tile| *tile != BLANK) {
            tiles[letter_of(symbol)?] += 1;
        }

        let mut fixed = Vec::new();
        for (&cell, tile) in hand.fixed.iter().flat_map(|grid| &grid.tiles) {
            if tile.symbol == BLANK {
                return Err("a fixed blank must say what it stands for".into());
            }
            fixed.push(FixedTile {
                cell,
                letter: letter_of(&tile.symbol)?,
                is_blank: tile.blank,
            });
        }

        let hand_words = HandWords::of(hand);
        let mut words = Vec::new();
        for run in hand_words.legal_runs().all {
            let letters: Result<Vec<Letter>, String> = run.into_iter().map(letter_of).collect();
            words.push(Spelling::new(letters?));
        }
        words.sort_by(|a, b| a.place().cmp(&b.place()));

        let blank_symbols = hand_words.blank_symbols();
        let is_blankable = |symbol: &String| blank_symbols.contains(symbol.as_str());
        let spellings = |word| spellings_of(word, &words, &symbols);

        Ok(Self {
            hand,
            blanks: hand.tiles.len() - tiles.iter().sum::<usize>(),
            tiles,
            blankable: symbols.iter().map(is_blankable).collect(),
            required: hand.rules.require.iter().map(spellings).collect(),
            fixed,
            words,
            symbols,
        })
    }

    /// The bound on `objective`, if that is what the hand bounds.
    pub fn bound(&self, objective: Objective) -> Option<usize> {
        let at_most = self.hand.at_most?.min(u32::MAX.into()) as usize;
        (self.hand.minimize == Some(objective)).then_some(at_most)
    }

    /// For each word, 1 if it is the only spelling of a required word, and else 0.
    pub fn certain_copies(&self) -> Vec<usize> {
        let mut copies = vec![0; self.words.len()];
        for spellings in &self.required {
            if let [only_spelling] = spellings[..] {
                copies[only_spelling] = 1;
            }
        }
        copies
    }
}

impl Spelling {
    fn new(letters: Vec<Letter>) -> Self {
        let mut sorted = letters.clone();
        sorted.sort_unstable();
        let copies = sorted.chunk_by(|a, b| a == b);

        Self {
            counts: copies.map(|copies| (copies[0], copies.len())).collect(),
            letters,
        }
    }

    fn place(&self) -> (Reverse<usize>, &[Letter]) {
        (Reverse(self.letters.len()), &self.letters)
    }
}

fn spellings_of(word: &Word, words: &[Spelling], symbols: &[String]) -> Vec<usize> {
    let spells_it = |index: &usize| {
        let run = words[*index].letters.iter().map(|&letter| &symbols[letter]);
        match word {
            Word::Text(text) => run.flat_map(|symbol| symbol.bytes()).eq(text.bytes()),
            Word::Symbols(wanted) => run.eq(wanted),
        }
    };
    (0..words.len()).filter(spells_it).collect()
}
