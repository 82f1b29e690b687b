//! Why a `no` may not be the answer that the user was after: words that the list's file has, and the list has not.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

use tilesat_model::{BLANK, Folding, Hand, Word, letter_mask};

use crate::folded_letters::FoldedLetters;
use crate::source::excerpt;

/// Notes to go with a `no`. Each names words that these tiles might have had, and the way to have them.
pub fn caveats(hand: &Hand) -> Vec<String> {
    let omissions = hand.words.omissions();
    let rack = Rack::new(hand, hand.words.folding());

    let playable = LazyCell::new(|| {
        let words = hand
            .words
            .texts_by_mask(|mask| rack.blanks > 0 || mask & !rack.mask == 0);
        words
            .filter(|word| !rack.lacks_too_many(word.chars()) && rack.covers(word))
            .collect::<HashSet<_>>()
    });
    let is_ruled_on = |word: String| {
        let word = Word::Text(word);
        hand.rules.allow.contains(&word) || hand.rules.forbid.contains(&word)
    };
    let is_new = |text: &str| {
        rack.spell(text)
            .is_some_and(|word| !playable.contains(&*word) && !is_ruled_on(word))
    };

    let mut caveats: Vec<String> = hand.words.doubts().collect();
    for (reason, mut entries) in omissions.dropped() {
        let hides_one = |entry: &str| {
            reason.may_hide_words()
                && entry
                    .split(|c: char| c.is_whitespace() || ",;:".contains(c))
                    .any(is_new)
        };
        if let Some(example) = entries.find(|entry| is_new(entry) || hides_one(entry)) {
            let (kind, remedy) = reason.wording();
            let file = &omissions.file;
            let example = excerpt(example);
            caveats.push(format!(
                "{file}: entries {kind} were dropped, such as {example}, which fits the tiles; {remedy}"
            ));
        }
    }

    if let Some(word) = word_lost_to_accents(hand, &rack) {
        caveats.push(format!(
            "but for accents or final forms, the tiles spell {}; see --ignore-accents",
            excerpt(word)
        ));
    }
    caveats
}

/// A word of the list that the tiles would spell if accents were ignored.
fn word_lost_to_accents<'a>(hand: &'a Hand, rack: &Rack) -> Option<&'a str> {
    let plain_tiles = hand.tiles.iter().all(|symbol| symbol.is_ascii());
    if hand.words.folding().ignore_accents || (plain_tiles && hand.words.is_ascii()) {
        return None;
    }
    let bare = Rack::new(
        hand,
        Folding {
            ignore_accents: true,
            ..hand.words.folding()
        },
    );
    let mut words = hand
        .words
        .texts()
        .filter(|word| !(plain_tiles && word.is_ascii()));
    words.find(|word| bare.spell(word).is_some() && rack.spell(word).is_none())
}

/// The letters on a hand's tiles. A tile of several letters counts as so many tiles, which errs towards a note.
struct Rack {
    folder: FoldedLetters,
    letters: BTreeMap<char, usize>,
    mask: u32,
    blanks: usize,
    shortest: usize,
}

impl Rack {
    fn new(hand: &Hand, folding: Folding) -> Self {
        let (blanks, tiles): (Vec<_>, Vec<_>) =
            hand.tiles.iter().partition(|symbol| *symbol == BLANK);
        let text: String = tiles
            .into_iter()
            .map(|symbol| folding.apply(symbol))
            .collect();
        let mut letters = BTreeMap::new();
        for letter in text.chars() {
            *letters.entry(letter).or_default() += 1;
        }

        let shortest = hand.rules.min_word_length.max(2);
        Self {
            folder: FoldedLetters::new(folding),
            letters,
            mask: letter_mask(&text),
            blanks: blanks.len(),
            shortest,
        }
    }

    /// The folded `entry`, less any spaces and punctuation that no tile shows, if the tiles can spell that.
    fn spell(&self, entry: &str) -> Option<String> {
        let folded = entry
            .chars()
            .map_while(|letter| self.folder.letter(letter))
            .flat_map(str::chars);
        // An accent that follows its letter would change it.
        if self.lacks_too_many(folded.filter(|letter| letter.is_alphabetic()))
            && !entry.contains(|c| ('\u{300}'..'\u{370}').contains(&c))
        {
            return None;
        }
        let is_mark = |c: char| c.is_whitespace() || c.is_ascii_punctuation() || c == '’';
        let word = self
            .folder
            .apply(entry)
            .replace(|c| is_mark(c) && !self.letters.contains_key(&c), "");
        (word.chars().count() >= self.shortest
            && !word.chars().all(char::is_numeric)
            && self.covers(&word))
        .then_some(word)
    }

    /// A quick test that rules out most words.
    fn lacks_too_many(&self, letters: impl Iterator<Item = char>) -> bool {
        letters
            .filter(|letter| !self.letters.contains_key(letter))
            .nth(self.blanks)
            .is_some()
    }

    /// Whether the tiles and blanks have enough of each letter.
    fn covers(&self, word: &str) -> bool {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        let lacked = |run: &[char]| {
            run.len()
                .saturating_sub(self.letters.get(&run[0]).copied().unwrap_or(0))
        };
        letters.chunk_by(|a, b| a == b).map(lacked).sum::<usize>() <= self.blanks
    }
}
