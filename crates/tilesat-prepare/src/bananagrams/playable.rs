//! Cutting a word list down to the words that a hand can play.

use super::counted::named_words;
use rustc_hash::FxHashSet;
use tilesat_model::{Entry, Hand, Word, WordList, letters};
use tilesat_runtime::{Halted, IsStopped};

use super::lexicon::{Letter, Lexicon};
use super::spelling::{Speller, WordRef, all_words};

/// A lone tile is not a word.
const SHORTEST_WORD: usize = 2;
const WORDS_PER_POLL: usize = 4096;

/// Every spelling that the tiles can lay of every word that the house rules allow.
pub(super) fn playable_words(
    hand: &Hand,
    speller: &mut Speller,
    is_stopped: IsStopped,
) -> Result<Lexicon, Halted> {
    let rules = &hand.rules;
    let shortest = rules.min_word_length.max(SHORTEST_WORD);
    let forbidden: FxHashSet<WordRef<'_>> = rules.forbid.iter().map(WordRef::from).collect();
    let forbidden_lengths: FxHashSet<usize> =
        forbidden.iter().map(|word| word.text_length()).collect();

    let symbols = speller.symbols.clone();
    let is_forbidden = |spelling: &[Letter]| {
        let symbol = |&letter: &Letter| symbols[usize::from(letter)].clone();
        let run: Vec<String> = spelling.iter().map(symbol).collect();
        let folding = hand.words.folding();
        let text: String = run.iter().map(|symbol| folding.apply(symbol)).collect();
        forbidden.contains(&WordRef::Text(&text)) || forbidden.contains(&WordRef::Symbols(&run))
    };

    let listed = speller.candidates(&hand.words);
    let allowed = rules.allow.iter().map(WordRef::from);
    let mut playable = Lexicon::default();
    for (index, word) in listed.chain(allowed).enumerate() {
        if (index + 1) % WORDS_PER_POLL == 0 && is_stopped() {
            return Err(Halted);
        }

        // The full test is slow, and the length rules out most words.
        let may_be_forbidden =
            !forbidden_lengths.is_empty() && forbidden_lengths.contains(&word.text_length());
        speller.spell(word, &mut |spelling| {
            if spelling.len() >= shortest && !(may_be_forbidden && is_forbidden(spelling)) {
                playable.push(spelling);
            }
        });
    }
    Ok(playable.sorted())
}

/// The spellings of `word` that are among the `playable` ones.
pub(super) fn playable_spellings(
    word: &Word,
    playable: &Lexicon,
    speller: &mut Speller,
) -> Vec<Vec<Letter>> {
    let mut spellings = Vec::new();
    speller.spell(word.into(), &mut |spelling| {
        if playable.contains(spelling) {
            spellings.push(spelling.to_vec());
        }
    });
    spellings
}

/// The same question with a list of only the words that the tiles can spell.
///
/// Where there is a blank, one word also stays for each symbol, since the list says what a blank
/// can stand for. So do the words that clauses name, which would otherwise read back as mistakes.
pub(crate) fn self_contained(hand: &Hand) -> Hand {
    let mut speller = Speller::new(hand);
    let has_blank = speller.rack.blanks > 0;
    let candidates = if has_blank {
        Box::new(all_words(&hand.words))
    } else {
        speller.candidates(&hand.words)
    };

    let mut kept = Vec::new();
    let mut seen_symbols = FxHashSet::default();
    for word in candidates {
        let is_playable = speller.can_spell(word);
        let has_new_symbol = has_blank && add_symbols(word, &mut seen_symbols);
        if is_playable || has_new_symbol || speller.has_given_up {
            kept.push(word);
        }
    }

    let kept = kept.into_iter().map(WordRef::to_word);
    let mut words = WordList::new(kept, hand.words.folding());
    add_named_words(hand, &mut words);
    Hand {
        words: words.into(),
        prefer: None,
        entries: hand
            .entries
            .iter()
            .map(|entry| Entry::bare(&entry.word))
            .collect(),
        ..hand.clone()
    }
}

/// Adds the symbols of `word` to those seen, and says whether any is new.
fn add_symbols<'a>(word: WordRef<'a>, seen: &mut FxHashSet<&'a str>) -> bool {
    let before = seen.len();
    match word {
        WordRef::Text(text) => seen.extend(letters(text)),
        WordRef::Symbols(symbols) => seen.extend(symbols.iter().map(String::as_str)),
    }
    seen.len() > before
}

/// Adds each word of the hand's list whose text a clause names.
fn add_named_words(hand: &Hand, words: &mut WordList) {
    for text in named_words(hand)
        .map(Word::text)
        .chain(word_with_a_star(hand))
    {
        if hand.words.has_text(&text) && !words.has_text(&text) {
            words.push_text(&text);
        }
        for symbols in hand.words.symbol_words() {
            if symbols.concat() == text {
                words.push(&Word::Symbols(symbols.to_vec()));
            }
        }
    }
}

/// One is enough to keep a `*` in a clause from reading back as a wildcard.
fn word_with_a_star(hand: &Hand) -> Option<String> {
    if hand.clauses.is_empty() {
        return None;
    }

    let has_star = |word: &WordRef<'_>| match word {
        WordRef::Text(text) => text.contains('*'),
        WordRef::Symbols(symbols) => symbols.iter().any(|symbol| symbol == "*"),
    };
    all_words(&hand.words)
        .find(has_star)
        .map(|word| word.to_word().text())
}
