//! Which words can cross where, in a grid that is connected.
//!
//! Take any word through a tile that must be on the table. Every other word is reached from it by a shortest chain of
//! crossings. Following such chains three words at a time, and checking only that tiles side by side form a pair that
//! some word has, finds every crossing that a solution could hold, and with a small word list few others. This lays
//! words against each other, so it counts as native search.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use tilesat_prepare::bananagrams::{Letter, Problem};

/// Chains start from this many of the commonest letters. A crossing must be found from each of them.
const ROOTS: usize = 3;

/// A word, and the positions at which it holds its tiles.
pub type Holding<'a> = (&'a [Letter], Vec<usize>);

/// A word, by its index, and a position in it.
type Role = (usize, usize);

/// A tile's role along one axis, and its role along the other if it has one.
type Crossing = (Role, Option<Role>);

/// A tile from which a chain may go on. If the word before in the chain crosses the next tile along, this holds that
/// word's role there and whether that tile comes first.
type Lead = (Role, Option<(Role, bool)>);

struct Chains<'a> {
    words: Vec<&'a [Letter]>,
    /// For each letter, where words have it.
    roles: Vec<Vec<Role>>,
    pairs: FxHashSet<(Letter, Letter)>,
}

/// Roughly how many steps [`holding_positions`] takes.
pub fn estimate(problem: &Problem) -> u64 {
    let mut roles = vec![0u64; problem.symbols.len()];
    problem.words.iter().flatten().for_each(|&letter| roles[usize::from(letter)] += 1);
    let leads = roles.iter().map(|&count| 2 * count * count).sum::<u64>();
    let per_lead = roles.iter().max().unwrap_or(&0) * problem.words.longest() as u64;
    leads.saturating_mul(per_lead).saturating_mul(ROOTS as u64)
}

/// For each word that a solution could hold, positions chosen so that every tile of a solution is at one of them.
///
/// Every tile must be in a word.
pub fn holding_positions<E>(problem: &Problem, mut poll: impl FnMut() -> Result<(), E>) -> Result<Vec<Holding<'_>>, E> {
    let chains = Chains::new(problem);
    let mut possible: Option<BTreeSet<Crossing>> = None;
    for letter in
        problem.rack.letters().k_largest_by_key(ROOTS, |&letter| (problem.rack.counts[usize::from(letter)], letter))
    {
        let found = chains.crossings_from(letter, &mut poll)?;
        possible = Some(possible.map_or(found.clone(), |before| &before & &found));
    }
    let Some(possible) = possible else {
        return Ok(chains.words.iter().map(|&word| (word, (0..word.len()).collect())).collect());
    };
    // A tile in one word only has no other role to be counted by.
    let mut holding: BTreeSet<Role> = possible.iter().filter(|crossing| crossing.1.is_none()).map(|c| c.0).collect();
    let mut playable = holding.clone();
    for &(own, other) in &possible {
        if let Some(other) = other.filter(|&other| possible.contains(&(other, Some(own)))) {
            playable.insert(own);
            holding.extend((!holding.contains(&other)).then_some(own));
        }
    }
    let positions =
        |roles: &BTreeSet<Role>, word: usize| roles.range((word, 0)..(word + 1, 0)).map(|r| r.1).collect_vec();
    let kept = chains.words.iter().enumerate().filter(|(index, word)| positions(&playable, *index).len() == word.len());
    Ok(kept.map(|(index, &word)| (word, positions(&holding, index))).collect())
}

impl<'a> Chains<'a> {
    fn new(problem: &'a Problem) -> Self {
        let words = problem.words.iter().collect_vec();
        let mut roles = vec![Vec::new(); problem.symbols.len()];
        for (index, word) in words.iter().enumerate() {
            word.iter().enumerate().for_each(|(position, &letter)| roles[usize::from(letter)].push((index, position)));
        }
        Self { words, roles, pairs: problem.words.pairs() }
    }

    /// The letter `offset` places on from a role.
    fn letter(&self, (word, position): Role, offset: isize) -> Option<Letter> {
        self.words[word].get(position.checked_add_signed(offset)?).copied()
    }

    /// The roles that a tile playing `role` could have along the other axis.
    fn crossers(&self, (word, position): Role) -> impl Iterator<Item = Role> {
        self.roles[usize::from(self.words[word][position])].iter().copied()
    }

    fn crossings_from<E>(
        &self,
        root: Letter,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<BTreeSet<Crossing>, E> {
        let first_words = self.roles[usize::from(root)].iter().map(|role| role.0).dedup();
        let leads = first_words.flat_map(|word| (0..self.words[word].len()).map(move |at| ((word, at), None)));
        let mut pending: Vec<Lead> = leads.collect();
        let mut seen: FxHashSet<Lead> = pending.iter().copied().collect();
        let mut found = FxHashSet::<Crossing>::default();
        while let Some((role, beside)) = pending.pop() {
            poll()?;
            found.insert((role, None));
            for next in self.crossers(role).filter(|&next| self.can_lie_beside(next, beside)) {
                found.extend([(role, Some(next)), (next, Some(role))]);
                for at in (0..self.words[next.0].len()).filter(|&at| at != next.1) {
                    let (tile, offset) = ((next.0, at), at as isize - next.1 as isize);
                    match beside.and_then(|(earlier, is_first)| Some((self.letter(earlier, offset)?, is_first))) {
                        // The word through these two tiles crosses an earlier one, so no shortest chain goes this way.
                        Some((side, is_first)) => {
                            let agrees =
                                |&other: &Role| self.letter(other, if is_first { -1 } else { 1 }) == Some(side);
                            found.extend(self.crossers(tile).filter(agrees).map(|other| (tile, Some(other))));
                        }
                        None => {
                            let lead = (tile, (offset.abs() == 1).then_some((role, offset > 0)));
                            pending.extend(seen.insert(lead).then_some(lead));
                        }
                    }
                }
            }
        }
        Ok(found.into_iter().collect())
    }

    /// Whether the word of `role` can run alongside the earlier word of a lead.
    fn can_lie_beside(&self, role: Role, beside: Option<(Role, bool)>) -> bool {
        let Some((earlier, is_first)) = beside else { return true };
        self.words[role.0].iter().enumerate().all(|(at, &own)| {
            let side = self.letter(earlier, at as isize - role.1 as isize);
            side.is_none_or(|side| self.pairs.contains(&if is_first { (side, own) } else { (own, side) }))
        })
    }
}
