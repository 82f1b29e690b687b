//! Which words can cross where, in a grid that is connected.
//!
//! Take any word through a tile that must be in the grid. Every other word is reached from it by a
//! shortest chain of crossings. This follows such chains three words at a time, and checks only
//! that tiles side by side form a pair that some word has. That finds every crossing that a
//! solution could hold, and with a small word list few others. It lays words against each other, so
//! it counts as native search.

mod chains;

use std::collections::BTreeSet;

use itertools::Itertools;
use tilesat_prepare::bananagrams::{Letter, Problem};

use chains::{Chains, Occurrence, TileRoles};

/// Chains start from this many of the commonest letters. A crossing must be found from each.
const ROOTS: usize = 3;

/// A word that a solution could have.
pub struct HoldingWord<'a> {
    /// Its letters.
    pub letters: &'a [Letter],
    /// The positions at which it holds its tiles.
    pub held_positions: Vec<usize>,
}

/// Roughly how many steps [`holding_positions`] takes.
pub fn estimate(problem: &Problem) -> u64 {
    const BITS_A_STEP: u64 = 16;
    const STEPS_A_LETTER: u64 = 20;

    let mut occurrences = vec![0u64; problem.symbols.len()];
    for &letter in problem.words.iter().flatten() {
        occurrences[usize::from(letter)] += 1;
    }

    // Any two occurrences of a letter can cross, and a chain can go on to either side.
    let chain_ends: u64 = occurrences.iter().map(|&count| 2 * count * count).sum();
    let largest_set = occurrences.iter().copied().max().unwrap_or(0);
    let steps_each = largest_set / BITS_A_STEP + STEPS_A_LETTER * problem.words.longest() as u64;

    chain_ends
        .saturating_mul(steps_each)
        .saturating_mul(ROOTS as u64)
}

/// For each word that a solution could have, positions chosen so that every tile of a solution is
/// at one of them.
///
/// Every tile must be in a word.
pub fn holding_positions<E>(
    problem: &Problem,
    poll: impl FnMut() -> Result<(), E>,
) -> Result<Vec<HoldingWord<'_>>, E> {
    let Some(possible) = possible_roles(problem, poll)? else {
        let words = problem.words.iter().map(|letters| HoldingWord {
            letters,
            held_positions: (0..letters.len()).collect(),
        });
        return Ok(words.collect());
    };

    // A tile that is in one word only must be held by that word.
    let mut holding: BTreeSet<Occurrence> = possible
        .iter()
        .filter(|roles| roles.crossing.is_none())
        .map(|roles| roles.own)
        .collect();
    let mut playable = holding.clone();

    // A crossing must be possible as seen from each of its words, and one of them must hold it.
    for &TileRoles { own, crossing } in &possible {
        if let Some(other) = crossing
            && possible.contains(&TileRoles::crossed(other, own))
        {
            playable.insert(own);
            if !holding.contains(&other) {
                holding.insert(own);
            }
        }
    }

    let mut words = Vec::new();
    for (word, letters) in problem.words.iter().enumerate() {
        if positions_in(&playable, word).count() == letters.len() {
            words.push(HoldingWord {
                letters,
                held_positions: positions_in(&holding, word).collect(),
            });
        }
    }
    Ok(words)
}

/// The roles that the chains from every root allow a tile. `None` if the hand is all blanks.
fn possible_roles<E>(
    problem: &Problem,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<Option<BTreeSet<TileRoles>>, E> {
    let chains = Chains::new(problem);
    let rack = &problem.rack;
    let roots = rack
        .letters()
        .k_largest_by_key(ROOTS, |&letter| (rack.counts[usize::from(letter)], letter));

    let mut possible: Option<BTreeSet<TileRoles>> = None;
    for root in roots {
        let found = chains.roles_from(root, &mut poll)?;
        possible = match possible {
            Some(so_far) => Some(&so_far & &found),
            None => Some(found),
        };
    }
    Ok(possible)
}

/// The positions of those `occurrences` that are in `word`.
fn positions_in(occurrences: &BTreeSet<Occurrence>, word: usize) -> impl Iterator<Item = usize> {
    let start_of = |word| Occurrence { word, position: 0 };
    occurrences
        .range(start_of(word)..start_of(word + 1))
        .map(|occurrence| occurrence.position)
}
