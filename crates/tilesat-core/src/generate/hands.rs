//! Hands dealt from the standard bag.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::Arc;

use rand::prelude::*;
use tilesat_formats::WordCache;
use tilesat_model::limits::MAX_TILES;
use tilesat_model::{Hand, Puzzle, Rank, WordList};
use tilesat_runtime::Failure;
use tilesat_solve::{Session, Tuning};

use super::sampling::{accepted_puzzles, count_is, find_solution, refuse};
use crate::{Instance, Options, Result};

/// How many tiles of each letter the bag holds, from A to Z.
const LETTER_COUNTS: [usize; 26] = [
    13, 3, 3, 6, 18, 3, 4, 3, 12, 2, 2, 5, 3, 8, 11, 3, 2, 9, 6, 9, 6, 3, 3, 2, 3, 2,
];

/// Which hands to deal. The default is any 21 tiles, with the built-in word list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hands {
    /// The tiles in a hand. Above 144, as many bags as it takes are mixed.
    pub tiles: usize,
    /// The word list, if not the built-in one.
    pub dictionary: Option<PathBuf>,
    /// Whether only its familiar words are legal.
    pub familiar: bool,
    /// Only hands that form a crossword. With the built-in list, it needs no obscure word.
    pub solvable: bool,
    /// Only hands that form exactly one, up to translation and transposition.
    pub unique: bool,
}

impl Default for Hands {
    fn default() -> Self {
        Self {
            tiles: 21,
            dictionary: None,
            familiar: false,
            solvable: false,
            unique: false,
        }
    }
}

/// Hands from the standard bag, without end.
pub fn hands(
    request: Hands,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Instance>> + use<>> {
    if request.tiles > MAX_TILES {
        return refuse(format!(
            "a hand has at most {MAX_TILES} tiles; ask for fewer"
        ));
    }
    let mut session = options.session();
    if request.unique && !session.options.pure {
        session.options.tuning = search_first_tuning().into();
    }

    let dealer = Dealer::new(request)?;
    let advice = "try another number of tiles or another word list";
    Ok(accepted_puzzles(session, advice, move |rng, session| {
        dealer.attempt(rng, session)
    }))
}

/// Lets native search start at once, on one thread. When a unique grid is asked for, most hands are
/// rejected for a second grid, and search finds that far sooner than a SAT solver.
fn search_first_tuning() -> Tuning {
    Tuning {
        head_start: 1,
        head_start_a_tile: 0,
        first_round: 200,
        listing_clauses: 0,
        listing_shapes_from: usize::MAX,
        head_starts_alone: 1_000_000,
        ..Tuning::default()
    }
}

/// A request, with its word lists loaded.
struct Dealer {
    request: Hands,
    /// The words that a dealt hand may use.
    legal_words: Arc<WordList>,
    /// The words that must be enough for a solvable hand: the legal ones, less the obscure words of
    /// the built-in list.
    ordinary_words: Arc<WordList>,
}

impl Dealer {
    fn new(request: Hands) -> Result<Self> {
        let mut legal_words = match &request.dictionary {
            Some(path) => WordCache::default().load(path)?,
            None => WordList::built_in(),
        };
        if request.familiar {
            legal_words = legal_words.only_familiar(None).into();
        }

        let ordinary_words = if request.familiar || request.dictionary.is_some() {
            legal_words.clone()
        } else {
            WordList::up_to(Rank::Ordinary).into()
        };
        Ok(Self {
            request,
            legal_words,
            ordinary_words,
        })
    }

    /// Deals one hand, and returns it if it meets the request.
    fn attempt(&self, rng: &mut impl Rng, session: &Session) -> Result<Option<Puzzle>, Failure> {
        let tiles = deal(self.request.tiles, rng);
        let hand = Puzzle::Bananagrams(Hand::new(tiles.clone(), self.legal_words.clone()));

        if self.request.unique && !count_is(&hand, 1, session)? {
            return Ok(None);
        }

        if self.request.solvable || self.request.unique {
            let ordinary_hand = Hand::new(tiles, self.ordinary_words.clone());
            if find_solution(&Puzzle::Bananagrams(ordinary_hand), session)?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(hand))
    }
}

/// Draws so many tiles from as few bags as hold them, and sorts them.
fn deal(tiles: usize, rng: &mut impl Rng) -> Vec<String> {
    let bags = tiles.div_ceil(LETTER_COUNTS.iter().sum());
    let mut pool = Vec::new();
    for (letter, count) in ('a'..='z').zip(LETTER_COUNTS) {
        pool.extend(repeat_n(letter, bags * count));
    }

    let (hand, _) = pool.partial_shuffle(rng, tiles);
    hand.sort_unstable();
    hand.iter().map(char::to_string).collect()
}
