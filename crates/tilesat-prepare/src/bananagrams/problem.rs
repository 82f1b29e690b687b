//! A hand prepared for encoding: symbols numbered, and only the playable words kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::counted::{Counted, named_words};
use itertools::Itertools;
use tilesat_model::{BLANK, Cell, Count, Grid, Hand, Name, Objective, Word, WordList, names};
use tilesat_runtime::{Failure, IsStopped};

use super::lexicon::{Letter, Lexicon};
use super::playable::{playable_spellings, playable_words};
use super::rack::Rack;
use super::spelling::Speller;

/// Why a problem that [lacks spellings](Problem::lacks_spellings) cannot be refuted.
pub const TOO_MANY_SPELLINGS: &str = "the tiles spell the words in too many ways to try them all: \
                                      give those words as lists of symbols";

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

/// A hand in the form that encoders and native search share. Cloning is cheap.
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
    /// For each playable word to interlock, how often it is listed.
    pub copies: Arc<BTreeMap<Vec<Letter>, usize>>,
    /// The spellings of each word that a clause names.
    pub named: BTreeMap<Word, Vec<Vec<Letter>>>,
    /// For each count in a clause, what it is about. That may include words which a narrowed
    /// problem lacks.
    pub counted: Arc<BTreeMap<Count, Counted>>,
    /// Whether the empty grid must be kept, where dumping allows it. Otherwise a lone tile stands
    /// for it.
    pub keeps_empty_grid: bool,
    /// The hand's `fixed`.
    pub fixed: BTreeMap<Cell, Given>,
    /// The hand's `previous`.
    pub previous: BTreeMap<Cell, Given>,
    /// If given, each formula uses one of these words at least, and one other word at most.
    pub familiar: Option<Arc<Lexicon>>,
    /// Whether solutions may be missing, through `familiar` or words left out, so that no formula
    /// is complete.
    pub narrowed: bool,
    /// Whether the tiles split the words in too many ways to list, so that the problem was narrowed
    /// from the start.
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
        let fixed = given_tiles(hand.fixed.as_ref(), hand, &mut speller);
        let previous = given_tiles(hand.previous.as_ref(), hand, &mut speller);
        if speller.rack.blanks > 0 && !speller.blankable.contains(&true) {
            // The words have no symbol for a blank to stand for, so a lone blank stands for itself.
            let letter = speller.intern(BLANK, &hand.words);
            speller.blankable[usize::from(letter)] = true;
        }
        if speller.symbols.len() >= Letter::MAX.into() {
            let most = Letter::MAX - 1;
            let advice = format!("more than {most} different symbols: use fewer");
            return Err(Failure::TooLarge(advice));
        }

        let words = playable_words(hand, &mut speller, is_stopped)?;
        let mut required = Vec::new();
        for word in &hand.rules.require {
            required.push(playable_spellings(word, &words, &mut speller));
        }
        let mut copies = BTreeMap::new();
        for entry in hand.entries.iter() {
            // Each tile is one letter, so a word has one spelling at most.
            let word = Word::Text(entry.word.as_str().into());
            if let Some(spelling) = playable_spellings(&word, &words, &mut speller).pop() {
                *copies.entry(spelling).or_default() += 1;
            }
        }

        let mut named = BTreeMap::new();
        for word in named_words(hand).unique() {
            named.insert(word.clone(), playable_spellings(word, &words, &mut speller));
        }

        let mut problem = Self {
            hand: hand.clone(),
            symbols: speller.symbols.into(),
            rack: speller.rack,
            blankable: speller.blankable,
            words: words.into(),
            required,
            copies: copies.into(),
            named,
            counted: Arc::default(),
            keeps_empty_grid: hand.names_a_cell(),
            fixed,
            previous,
            familiar: None,
            narrowed: speller.has_given_up,
            lacks_spellings: speller.has_given_up,
        };

        let mut counted = BTreeMap::new();
        for count in names(&hand.clauses).filter_map(Name::count).unique() {
            if is_stopped() {
                return Err(Failure::Stopped);
            }
            counted.insert(count.clone(), problem.match_patterns(count));
        }

        problem.counted = counted.into();
        Ok(problem)
    }

    /// The number of tiles.
    pub fn size(&self) -> usize {
        self.hand.tiles.len()
    }

    /// The bound on `objective`, if that is what the hand bounds.
    pub fn limit(&self, objective: Objective) -> Option<usize> {
        if self.hand.minimize != Some(objective) {
            return None;
        }
        let at_most = self.hand.at_most?;
        Some(at_most.min(u32::MAX.into()) as usize)
    }

    /// How many tiles may be left out.
    pub fn may_dump(&self) -> usize {
        let allowed = if self.hand.interlock {
            self.most_tiles_left_over()
        } else if self.hand.minimize == Some(Objective::Dumped) {
            self.limit(Objective::Dumped).unwrap_or(usize::MAX)
        } else {
            self.hand.spare_tiles
        };

        let must_stay = if self.keeps_empty_grid { 0 } else { 1 };
        allowed.min(self.size().saturating_sub(must_stay))
    }

    /// The fewest tiles that a solution has.
    pub fn fewest_tiles(&self) -> usize {
        self.size() - self.may_dump()
    }

    /// Whether every tile is certain to be in a word.
    pub fn every_tile_is_in_a_word(&self) -> bool {
        self.size() >= 2 && self.may_dump() == 0
    }

    /// How many tiles of `previous` are still in the hand.
    pub fn keepable(&self) -> usize {
        let mut rack = self.rack.clone();
        let mut keepable = 0;
        for tile in self.previous.values() {
            if rack.take(tile.kind()) {
                keepable += 1;
            }
        }
        keepable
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

    /// The symbol of a letter.
    pub fn symbol(&self, letter: Letter) -> &str {
        &self.symbols[usize::from(letter)]
    }

    /// Whether some tile, perhaps a blank, can read as `letter`.
    pub fn can_show(&self, letter: Letter) -> bool {
        let blank_can = self.rack.blanks > 0 && self.blankable[usize::from(letter)];
        self.rack.count(letter) > 0 || blank_can
    }

    /// The spellings of every word that is required, or that a clause names.
    pub fn words_named_by_rules(&self) -> impl Iterator<Item = &[Letter]> {
        let spellings = self.required.iter().chain(self.named.values());
        spellings.flatten().map(Vec::as_slice)
    }

    /// Whether some count in a clause is about this word.
    pub fn counts_word(&self, word: &[Letter]) -> bool {
        self.counted
            .values()
            .any(|counted| counted.words.contains(word))
    }

    /// The letter of a symbol, if it is in the alphabet.
    pub fn letter_of(&self, symbol: &str) -> Option<Letter> {
        let index = self.symbols.iter().position(|known| known == symbol)?;
        Some(index as Letter)
    }

    /// The same problem with only `words`, which must be playable, and those that a rule names.
    pub fn narrowed_to<'a>(&'a self, words: impl IntoIterator<Item = &'a [Letter]>) -> Self {
        let named = self.words_named_by_rules();
        let words: Lexicon = words.into_iter().chain(named).collect();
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
        let mut speller = Speller::new(&self.hand);
        let mut common = Lexicon::default();
        for word in speller.candidates(list) {
            speller.spell(word, &mut |spelling| {
                if self.words.contains(spelling) {
                    common.push(spelling);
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
                // A word counts once, however often it has the letter.
                uses[letter] += usize::from(last_word[letter] != index);
                last_word[letter] = index;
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

    /// Whether a rule is about the words of a grid as a whole, so that [`allows`](Self::allows) can
    /// refuse.
    pub fn restricts_words(&self) -> bool {
        !self.required.is_empty()
            || self.hand.interlock
            || self.hand.rules.distinct_words
            || self.limit(Objective::Words).is_some()
    }

    /// Whether a grid may have just these playable words.
    pub fn allows(&self, words: &[impl AsRef<[Letter]>]) -> bool {
        let words = || words.iter().map(AsRef::as_ref);
        let is_used = |spelling: &Vec<Letter>| words().contains(spelling.as_slice());

        if !self
            .required
            .iter()
            .all(|spellings| spellings.iter().any(is_used))
        {
            return false;
        }
        if self.hand.rules.distinct_words && !words().map(|word| self.identity(word)).all_unique() {
            return false;
        }
        if self.hand.interlock && !self.has_the_entries(words()) {
            return false;
        }

        self.limit(Objective::Words)
            .is_none_or(|most| words().len() <= most)
    }

    /// What `distinct_words` compares: two splits of one text are the same word.
    pub fn identity(&self, word: &[Letter]) -> Word {
        let list = &self.hand.words;
        let allow = &self.hand.rules.allow;
        let symbols = || word.iter().map(|&letter| self.symbol(letter));
        let text = Word::Text(
            symbols()
                .map(|symbol| list.folding().apply(symbol))
                .collect(),
        );

        let has_only_texts = list.symbol_words().next().is_none()
            && allow.iter().all(|word| matches!(word, Word::Text(_)));
        if has_only_texts || allow.contains(&text) || list.has_text(&text.to_string()) {
            text
        } else {
            Word::Symbols(symbols().map(str::to_owned).collect())
        }
    }
}

/// The tiles of `grid`, whose symbols join the alphabet.
fn given_tiles(grid: Option<&Grid>, hand: &Hand, speller: &mut Speller) -> BTreeMap<Cell, Given> {
    let mut tiles = BTreeMap::new();
    for (&cell, tile) in grid.into_iter().flat_map(|grid| &grid.tiles) {
        let given = if tile.symbol == BLANK {
            Given {
                letter: None,
                blank: true,
            }
        } else {
            Given {
                letter: Some(speller.intern(&tile.symbol, &hand.words)),
                blank: tile.blank,
            }
        };
        tiles.insert(cell, given);
    }
    tiles
}
