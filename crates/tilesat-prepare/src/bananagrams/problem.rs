//! A hand prepared for encoding: symbols numbered, and only the playable words kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use tilesat_model::{BLANK, Cell, Grid, Hand, Name, Objective, Word, WordList, letters, names};
use tilesat_runtime::{Failure, IsStopped};

use super::spelling::{Entry, Speller, entries};
use super::{Letter, Lexicon, Rack};

/// A tile that lies on the table before solving starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Given {
    /// What it reads as, unless it is a blank that may read as anything.
    pub letter: Option<Letter>,
    /// Whether it must be a blank.
    pub blank: bool,
}

impl Given {
    /// The tile in the hand: a letter, or `None` for a blank.
    pub fn kind(self) -> Option<Letter> {
        self.letter.filter(|_| !self.blank)
    }
}

/// A hand in the form that encoders and look-ahead share. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The question.
    pub hand: Hand,
    /// The symbol of each letter.
    pub symbols: Arc<[String]>,
    /// The hand's tiles.
    pub rack: Rack,
    /// Whether a blank may stand for each letter.
    pub blankable: Vec<bool>,
    /// The words that the house rules allow and that the tiles can spell.
    pub words: Arc<Lexicon>,
    /// For each required word, its spellings in `words`.
    pub required: Vec<Vec<Vec<Letter>>>,
    /// The same for each word that a clause names.
    pub named: BTreeMap<Word, Vec<Vec<Letter>>>,
    /// Whether the empty grid must be kept, where dumping allows it. Otherwise a lone tile stands for it.
    pub keeps_empty_grid: bool,
    /// The hand's `fixed`.
    pub fixed: BTreeMap<Cell, Given>,
    /// The hand's `previous`.
    pub previous: BTreeMap<Cell, Given>,
    /// If given, each formula uses one of these words at least, and one other word at most.
    pub familiar: Option<Arc<Lexicon>>,
    /// Whether solutions may be missing, through `familiar` or words left out, so that no formula is complete.
    pub narrowed: bool,
    /// Whether the tiles split the words in too many ways to list, so that the problem was narrowed from the start.
    pub lacks_spellings: bool,
}

impl Problem {
    /// Prepares a hand.
    pub fn new(hand: &Hand) -> Result<Self, Failure> {
        Self::prepare(hand, &|| false)
    }

    /// The same, unless it is stopped.
    pub fn prepare(hand: &Hand, is_stopped: IsStopped) -> Result<Self, Failure> {
        let mut speller = Speller::new(hand);
        let fixed = standing_tiles(hand.fixed.as_ref(), hand, &mut speller);
        let previous = standing_tiles(hand.previous.as_ref(), hand, &mut speller);
        if speller.rack.blanks > 0 && !speller.blankable.contains(&true) {
            // With no word list to speak of, a lone blank stands for itself.
            let letter = speller.intern(BLANK, &hand.words);
            speller.blankable[usize::from(letter)] = true;
        }
        if speller.symbols.len() >= Letter::MAX.into() {
            return Err(Failure::TooLarge(format!(
                "more than {} different symbols: use fewer",
                Letter::MAX - 1
            )));
        }
        let words = playable_words(hand, &mut speller, is_stopped)?;
        let mut playable = |word: &Word| {
            let mut spellings = spellings(word, &mut speller);
            spellings.retain(|spelling| words.contains(spelling));
            spellings
        };
        let required = hand.rules.require.iter().map(&mut playable).collect();
        let named_words = names(&hand.clauses).filter_map(Name::word).unique();
        let named = named_words
            .map(|word| (word.clone(), playable(word)))
            .collect();
        let keeps_empty_grid = hand.names_a_cell();
        let Speller {
            symbols,
            rack,
            blankable,
            has_given_up: lacks_spellings,
            ..
        } = speller;
        let (hand, symbols, words) = (hand.clone(), symbols.into(), words.into());
        Ok(Self {
            hand,
            symbols,
            rack,
            blankable,
            words,
            required,
            named,
            keeps_empty_grid,
            fixed,
            previous,
            familiar: None,
            narrowed: lacks_spellings,
            lacks_spellings,
        })
    }

    /// The number of tiles.
    pub fn size(&self) -> usize {
        self.hand.tiles.len()
    }

    /// The bound on `objective`, if that is what the hand bounds.
    pub fn limit(&self, objective: Objective) -> Option<usize> {
        let at_most = self
            .hand
            .at_most
            .filter(|_| self.hand.minimize == Some(objective))?;
        Some(at_most.min(u32::MAX.into()) as usize)
    }

    /// How many tiles may be left out.
    pub fn may_dump(&self) -> usize {
        match self.hand.minimize {
            // Two words at most share a tile.
            _ if self.hand.interlock => self.rack.counts.iter().map(|count| count / 2).sum(),
            Some(Objective::Dumped) => self.limit(Objective::Dumped).unwrap_or(usize::MAX),
            _ => 0,
        }
        .min(
            self.size()
                .saturating_sub(usize::from(!self.keeps_empty_grid)),
        )
    }

    /// Whether every tile is certain to be in a word.
    pub fn every_tile_is_in_a_word(&self) -> bool {
        self.size() >= 2 && self.may_dump() == 0
    }

    /// How many tiles of `previous` are still in the hand.
    pub fn keepable(&self) -> usize {
        let mut rack = self.rack.clone();
        self.previous
            .values()
            .filter(|tile| rack.take(tile.kind()))
            .count()
    }

    /// Whether any rule is about positions, rather than words and tiles alone.
    pub fn has_geometry(&self) -> bool {
        self.hand.bounds.is_some()
            || self.limit(Objective::Area).is_some()
            || self.has_standing_tiles()
    }

    /// Whether the tiles must fill a shape, or half of their room or more.
    pub fn is_dense(&self) -> bool {
        self.hand.shape.is_some()
            || super::Room::new(self, false).area() <= 2 * (self.size() - self.may_dump())
    }

    /// The same problem with another bound on its objective.
    pub fn at_most(&self, at_most: Option<u64>) -> Self {
        Self {
            hand: Hand {
                at_most,
                ..self.hand.clone()
            },
            ..self.clone()
        }
    }

    /// The same problem, with the empty grid among its solutions where dumping allows that.
    pub fn with_empty_grid(&self) -> Self {
        Self {
            keeps_empty_grid: true,
            ..self.clone()
        }
    }

    /// The letter of a symbol, if it is in the alphabet.
    pub fn letter_of(&self, symbol: &str) -> Option<Letter> {
        let index = self.symbols.iter().position(|known| known == symbol)?;
        Some(index as Letter)
    }

    /// The same problem with only `words`, which must be playable, and those that a rule names.
    pub fn narrowed_to<'a>(&'a self, words: impl IntoIterator<Item = &'a [Letter]>) -> Self {
        let required = self
            .required
            .iter()
            .chain(self.named.values())
            .flatten()
            .map(Vec::as_slice);
        let words: Lexicon = words.into_iter().chain(required).collect();
        Self {
            narrowed: self.narrowed || words.len() < self.words.len(),
            words: words.into(),
            ..self.clone()
        }
    }

    /// The same problem, narrowed to grids that are nearly all of `familiar` words.
    pub fn mostly(&self, familiar: Lexicon) -> Self {
        Self {
            familiar: Some(familiar.into()),
            narrowed: true,
            ..self.clone()
        }
    }

    /// The playable words that `list` has too.
    pub fn words_in(&self, list: &WordList) -> Lexicon {
        let (mut speller, mut common) = (Speller::new(&self.hand), Lexicon::default());
        for entry in speller.likely(list) {
            speller.spell(entry, &mut |word| {
                if self.words.contains(word) {
                    common.push(word);
                }
            });
        }
        common.sorted()
    }

    /// The number of words that have each letter.
    pub fn words_with_each_letter(&self) -> Vec<usize> {
        let mut uses = vec![0; self.symbols.len()];
        let mut last_word = vec![usize::MAX; self.symbols.len()];
        for (index, word) in self.words.iter().enumerate() {
            for letter in word.iter().map(|&letter| usize::from(letter)) {
                uses[letter] +=
                    usize::from(std::mem::replace(&mut last_word[letter], index) != index);
            }
        }
        uses
    }

    /// The hand's letters, starting with the one that is in the fewest words.
    pub fn letters_by_scarcity(&self) -> Vec<Letter> {
        let uses = self.words_with_each_letter();
        let mut letters: Vec<Letter> = self.rack.letters().collect();
        letters.sort_by_key(|&letter| uses[usize::from(letter)]);
        letters
    }

    /// Whether a rule is about the words of a grid as a whole, so that [`allows`](Self::allows) can refuse.
    pub fn restricts_words(&self) -> bool {
        !self.required.is_empty()
            || self.hand.rules.distinct_words
            || self.limit(Objective::Words).is_some()
    }

    /// Whether a grid may have just these playable words.
    pub fn allows(&self, words: &[impl AsRef<[Letter]>]) -> bool {
        let words = || words.iter().map(AsRef::as_ref);
        self.required.iter().all(|spellings| {
            spellings
                .iter()
                .any(|spelling| words().contains(&spelling[..]))
        }) && (!self.hand.rules.distinct_words
            || words().map(|word| self.identity(word)).all_unique())
            && self
                .limit(Objective::Words)
                .is_none_or(|most| words().len() <= most)
    }

    /// What `distinct_words` compares: two splits of one text are the same word.
    pub fn identity(&self, word: &[Letter]) -> Word {
        let symbols = word
            .iter()
            .map(|&letter| &self.symbols[usize::from(letter)]);
        let list = &self.hand.words;
        let text = Word::Text(
            symbols
                .clone()
                .map(|symbol| list.folding().apply(symbol))
                .collect(),
        );
        let allow = &self.hand.rules.allow;
        let only_texts = list.symbol_words().next().is_none()
            && allow.iter().all(|word| matches!(word, Word::Text(_)));
        if only_texts || allow.contains(&text) || list.has_text(&text.to_string()) {
            text
        } else {
            Word::Symbols(symbols.cloned().collect())
        }
    }
}

fn standing_tiles(
    grid: Option<&Grid>,
    hand: &Hand,
    speller: &mut Speller,
) -> BTreeMap<Cell, Given> {
    let tiles = grid
        .into_iter()
        .flat_map(|grid| &grid.tiles)
        .map(|(&cell, tile)| {
            let letter = (tile.symbol != BLANK).then(|| speller.intern(&tile.symbol, &hand.words));
            (
                cell,
                Given {
                    letter,
                    blank: tile.blank || letter.is_none(),
                },
            )
        });
    tiles.collect()
}

fn spellings(word: &Word, speller: &mut Speller) -> Vec<Vec<Letter>> {
    let mut spellings = Vec::new();
    speller.spell(word.into(), &mut |spelling| {
        spellings.push(spelling.to_vec())
    });
    spellings
}

fn playable_words(
    hand: &Hand,
    speller: &mut Speller,
    is_stopped: IsStopped,
) -> Result<Lexicon, Failure> {
    let rules = &hand.rules;
    let forbidden: FxHashSet<Entry<'_>> = rules.forbid.iter().map(Entry::from).collect();
    let (symbols, shortest) = (speller.symbols.clone(), rules.min_word_length.max(2));
    let is_forbidden = |word: &[Letter]| {
        let run: Vec<String> = word
            .iter()
            .map(|&letter| symbols[usize::from(letter)].clone())
            .collect();
        let text: String = run
            .iter()
            .map(|symbol| hand.words.folding().apply(symbol))
            .collect();
        forbidden.contains(&Entry::Text(&text)) || forbidden.contains(&Entry::Symbols(&run))
    };
    let lengths: FxHashSet<usize> = forbidden.iter().map(|entry| entry.text_length()).collect();
    let mut words = Lexicon::default();
    for (index, entry) in speller
        .likely(&hand.words)
        .chain(rules.allow.iter().map(Entry::from))
        .enumerate()
    {
        if index % 4096 == 4095 && is_stopped() {
            return Err(tilesat_runtime::Halted.into());
        }
        let may_be_forbidden = !lengths.is_empty() && lengths.contains(&entry.text_length());
        speller.spell(entry, &mut |word| {
            if word.len() >= shortest && !(may_be_forbidden && is_forbidden(word)) {
                words.push(word);
            }
        });
    }
    Ok(words.sorted())
}

/// The same question with a list of only the words that the tiles can spell.
///
/// Where there is a blank, one word also stays for each symbol, since the list says what a blank can stand for.
/// So do the words that clauses name, which would otherwise read back as mistakes.
pub(crate) fn self_contained(hand: &Hand) -> Hand {
    let mut speller = Speller::new(hand);
    let has_blank = speller.rack.blanks > 0;
    let mut shown = FxHashSet::<&str>::default();
    let candidates = if has_blank {
        Box::new(entries(&hand.words, |_| true))
    } else {
        speller.likely(&hand.words)
    };
    let kept = candidates.filter(|&entry| {
        let mut playable = false;
        speller.spell(entry, &mut |_| playable = true);
        let before = shown.len();
        match entry {
            Entry::Text(text) if has_blank => shown.extend(letters(text)),
            Entry::Symbols(symbols) if has_blank => {
                shown.extend(symbols.iter().map(String::as_str))
            }
            _ => {}
        }
        playable || speller.has_given_up || shown.len() > before
    });
    let mut words = WordList::new(kept.map(Entry::to_word), hand.words.folding());
    for text in names(&hand.clauses).filter_map(Name::word).map(Word::text) {
        if hand.words.has_text(&text) && !words.has_text(&text) {
            words.push_text(&text);
        }
        let split = hand
            .words
            .symbol_words()
            .filter(|symbols| symbols.concat() == text);
        split.for_each(|symbols| words.push(&Word::Symbols(symbols.to_vec())));
    }
    Hand {
        words: words.into(),
        prefer: None,
        ..hand.clone()
    }
}
