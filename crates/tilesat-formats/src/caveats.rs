//! Why a `no` may not be the answer that the user was after: words that the list's file has, and
//! the list has not.
//!
//! A dropped entry is worth a note only if the tiles can spell it, and no playable word is the
//! same.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use tilesat_model::{BLANK, Folding, Hand, Word, letter_mask};

use crate::error::excerpt;
use crate::folded_letters::FoldedLetters;
use crate::word_files::ReasonWording;

/// Unicode's block of combining accents.
const COMBINING_ACCENTS: Range<char> = '\u{300}'..'\u{370}';
/// A run of fewer tiles is no word.
const SHORTEST_RUN: usize = 2;

/// Notes to go with a `no`. Each names words that these tiles might have had, and the way to have
/// them.
pub fn caveats(hand: &Hand) -> Vec<String> {
    let letters = HeldLetters::new(hand, hand.words.folding());

    let mut caveats: Vec<String> = hand.words.doubts().collect();
    caveats.extend(about_dropped_entries(hand, &letters));
    if let Some(word) = word_lost_to_accents(hand, &letters) {
        caveats.push(format!(
            "but for accents or final forms, the tiles spell {}; see --ignore-accents",
            excerpt(word)
        ));
    }
    caveats
}

/// A note for each reason for which an entry that fits the tiles was dropped.
fn about_dropped_entries(hand: &Hand, letters: &HeldLetters) -> Vec<String> {
    let playable = LazyCell::new(|| playable_words(hand, letters));
    let is_new_word = |text: &str| {
        letters
            .spell(text)
            .is_some_and(|word| !playable.contains(word.as_str()) && !is_in_a_rule(hand, word))
    };

    let omissions = hand.words.omissions();
    let mut notes = Vec::new();
    for (reason, entries) in omissions.dropped() {
        let holds_a_new_word = |entry: &&str| {
            is_new_word(entry) || (reason.may_hide_words() && words_in(entry).any(is_new_word))
        };
        let Some(example) = entries.lines().find(holds_a_new_word) else {
            continue;
        };

        let ReasonWording { kind, remedy } = ReasonWording::of(reason);
        notes.push(format!(
            "{}: entries {kind} were dropped, such as {}, which fits the tiles; {remedy}",
            omissions.file,
            excerpt(example)
        ));
    }
    notes
}

fn playable_words<'a>(hand: &'a Hand, letters: &HeldLetters) -> HashSet<&'a str> {
    hand.words
        .texts_by_mask(|mask| letters.blanks > 0 || mask & !letters.mask == 0)
        .filter(|word| !letters.lacks_too_many(word.chars()) && letters.covers(word))
        .collect()
}

/// Whether the user has already allowed or forbidden this word.
fn is_in_a_rule(hand: &Hand, word: String) -> bool {
    let word = Word::Text(word);
    hand.rules.allow.contains(&word) || hand.rules.forbid.contains(&word)
}

fn words_in(entry: &str) -> impl Iterator<Item = &str> {
    entry.split(|c: char| c.is_whitespace() || ",;:".contains(c))
}

/// A word of the list that the tiles would spell if accents were ignored.
fn word_lost_to_accents<'a>(hand: &'a Hand, letters: &HeldLetters) -> Option<&'a str> {
    let folding = hand.words.folding();
    let are_tiles_ascii = hand.tiles.iter().all(|symbol| symbol.is_ascii());
    if folding.ignore_accents || (are_tiles_ascii && hand.words.is_ascii()) {
        return None;
    }

    let without_accents = Folding {
        ignore_accents: true,
        ..folding
    };
    let bare_letters = HeldLetters::new(hand, without_accents);
    hand.words
        .texts()
        .filter(|word| !(are_tiles_ascii && word.is_ascii()))
        .find(|word| bare_letters.spell(word).is_some() && letters.spell(word).is_none())
}

/// The letters on a hand's tiles. A tile of several letters counts as so many tiles, which errs
/// towards a note.
struct HeldLetters {
    folder: FoldedLetters,
    counts: BTreeMap<char, usize>,
    mask: u32,
    blanks: usize,
    shortest_word: usize,
}

impl HeldLetters {
    fn new(hand: &Hand, folding: Folding) -> Self {
        let mut blanks = 0;
        let mut letters = String::new();
        for symbol in &hand.tiles {
            if symbol == BLANK {
                blanks += 1;
            } else {
                letters.push_str(&folding.apply(symbol));
            }
        }

        let mut counts = BTreeMap::new();
        for letter in letters.chars() {
            *counts.entry(letter).or_default() += 1;
        }

        Self {
            folder: FoldedLetters::new(folding),
            counts,
            mask: letter_mask(&letters),
            blanks,
            shortest_word: hand.rules.min_word_length.max(SHORTEST_RUN),
        }
    }

    /// The folded `entry`, less any spaces and punctuation that no tile shows, if the tiles can
    /// spell that.
    fn spell(&self, entry: &str) -> Option<String> {
        if self.is_surely_unspellable(entry) {
            return None;
        }

        let is_mark = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || c == '’';
        let is_skipped = |c: char| is_mark(c) && !self.counts.contains_key(&c);
        let word = self.folder.apply(entry).replace(is_skipped, "");

        let is_playable = word.chars().count() >= self.shortest_word
            && !word.chars().all(char::is_numeric)
            && self.covers(&word);
        is_playable.then_some(word)
    }

    /// Rules out most entries without folding them whole.
    fn is_surely_unspellable(&self, entry: &str) -> bool {
        let folded = entry
            .chars()
            .map_while(|letter| self.folder.letter(letter))
            .flat_map(str::chars)
            .filter(|letter| letter.is_alphabetic());

        // An accent that follows its letter would change it.
        self.lacks_too_many(folded) && !entry.contains(|c| COMBINING_ACCENTS.contains(&c))
    }

    /// Whether more of `letters` are on no tile than there are blanks.
    fn lacks_too_many(&self, letters: impl Iterator<Item = char>) -> bool {
        let mut lacking = letters.filter(|letter| !self.counts.contains_key(letter));
        lacking.nth(self.blanks).is_some()
    }

    /// Whether the tiles and blanks have enough of each letter.
    fn covers(&self, word: &str) -> bool {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();

        let mut blanks_needed = 0;
        for copies in letters.chunk_by(|a, b| a == b) {
            let held = self.counts.get(&copies[0]).copied().unwrap_or(0);
            blanks_needed += copies.len().saturating_sub(held);
        }
        blanks_needed <= self.blanks
    }
}
