//! Hands dealt from the standard bag.

use std::iter::repeat_n;
use std::path::PathBuf;

use rand::prelude::*;
use tilesat_formats::WordCache;
use tilesat_model::limits::MAX_TILES;
use tilesat_model::{Hand, Puzzle, Rank, WordList};
use tilesat_solve::{Session, Tuning, Verdict, solve};

use crate::{GenerateError, accepted, decided, has_exactly, require};

/// How many tiles of each letter the bag holds, from A to Z.
const BAG: [usize; 26] = [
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

/// Hands without end, from the session's seed.
pub fn hands(
    request: Hands,
    session: Session,
) -> Result<impl Iterator<Item = Result<Puzzle, GenerateError>>, GenerateError> {
    require(
        request.tiles <= MAX_TILES,
        format!("a hand has at most {MAX_TILES} tiles; ask for fewer"),
    )?;
    let words = request.dictionary.as_ref().map_or_else(
        || Ok(WordList::built_in()),
        |path| WordCache::default().load(path),
    )?;
    let words = if request.familiar {
        words.only_familiar(None).into()
    } else {
        words
    };
    let fair = if request.familiar || request.dictionary.is_some() {
        words.clone()
    } else {
        WordList::up_to(Rank::Ordinary).into()
    };
    // Most hands are rejected for a second grid, and search finds that far sooner than a solver.
    let mut session = session;
    if request.unique && !session.options.pure {
        let hasty = Tuning {
            head_start: 1,
            head_start_a_tile: 0,
            first_round: 200,
            ..Tuning::default()
        };
        session.options.tuning = Tuning {
            listing_clauses: 0,
            listing_shapes_from: usize::MAX,
            head_starts_alone: 1_000_000,
            ..hasty
        }
        .into();
    }
    Ok(accepted(
        session,
        "try another number of tiles or another word list",
        move |random, session| {
            let tiles = deal(request.tiles, random);
            let [hand, fair] = [&words, &fair]
                .map(|words| Puzzle::Bananagrams(Hand::new(tiles.clone(), words.clone())));
            let is_solvable = || {
                decided(solve(&fair, session)?.verdict, session)
                    .map(|it| matches!(it, Verdict::Yes { .. }))
            };
            let fits = (!request.unique || has_exactly(&hand, 1, session)?)
                && (!(request.solvable || request.unique) || is_solvable()?);
            Ok(fits.then_some(hand))
        },
    ))
}

fn deal(tiles: usize, random: &mut impl Rng) -> Vec<String> {
    let bags = tiles.div_ceil(BAG.iter().sum());
    let mut pool: Vec<char> = ('a'..='z')
        .zip(BAG)
        .flat_map(|(letter, count)| repeat_n(letter, bags * count))
        .collect();
    let (hand, _) = pool.partial_shuffle(random, tiles);
    hand.sort_unstable();
    hand.iter().map(char::to_string).collect()
}
