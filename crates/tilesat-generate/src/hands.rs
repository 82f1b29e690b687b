//! Hands dealt from the standard bag.

use std::iter::repeat_n;
use std::path::PathBuf;

use rand::prelude::*;
use tilesat_formats::WordCache;
use tilesat_model::limits::MAX_TILES;
use tilesat_model::{Hand, Puzzle, WordList};
use tilesat_solve::{Session, Verdict, solve};

use crate::{GenerateError, accepted, decided, has_exactly, require};

/// How many tiles of each letter the bag holds, from A to Z.
const BAG: [usize; 26] = [13, 3, 3, 6, 18, 3, 4, 3, 12, 2, 2, 5, 3, 8, 11, 3, 2, 9, 6, 9, 6, 3, 3, 2, 3, 2];

/// Which hands to deal. The default is any 21 tiles, with the built-in word list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hands {
    /// The tiles in a hand. Above 144, as many bags as it takes are mixed.
    pub tiles: usize,
    /// The word list, if not the built-in one.
    pub dictionary: Option<PathBuf>,
    /// Only hands that form a crossword.
    pub solvable: bool,
    /// Only hands that form exactly one, up to translation and transposition.
    pub unique: bool,
}

impl Default for Hands {
    fn default() -> Self {
        Self { tiles: 21, dictionary: None, solvable: false, unique: false }
    }
}

/// Hands without end, from the session's seed.
pub fn hands(
    request: Hands,
    session: Session,
) -> Result<impl Iterator<Item = Result<Puzzle, GenerateError>>, GenerateError> {
    require(request.tiles <= MAX_TILES, format!("a hand has at most {MAX_TILES} tiles; ask for fewer"))?;
    let words = request.dictionary.map_or_else(|| Ok(WordList::built_in()), |path| WordCache::default().load(&path))?;
    Ok(accepted(session, "try another number of tiles or another word list", move |random, session| {
        let hand = Puzzle::Bananagrams(Hand::new(deal(request.tiles, random), words.clone()));
        let fits = if request.unique {
            has_exactly(&hand, 1, session)?
        } else {
            !request.solvable || matches!(decided(solve(&hand, session)?.verdict, session)?, Verdict::Yes { .. })
        };
        Ok(fits.then_some(hand))
    }))
}

fn deal(tiles: usize, random: &mut impl Rng) -> Vec<String> {
    let bags = tiles.div_ceil(BAG.iter().sum());
    let mut pool: Vec<char> = ('a'..='z').zip(BAG).flat_map(|(letter, count)| repeat_n(letter, bags * count)).collect();
    let (hand, _) = pool.partial_shuffle(random, tiles);
    hand.sort_unstable();
    hand.iter().map(char::to_string).collect()
}
