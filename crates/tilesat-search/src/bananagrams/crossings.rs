//! Which words can cross where, in a grid that is connected.
//!
//! Take any word through a tile that must be on the table. Every other word is reached from it by a shortest chain of
//! crossings. Following such chains three words at a time, and checking only that tiles side by side form a pair that
//! some word has, finds every crossing that a solution could hold, and with a small word list few others. This lays
//! words against each other, so it counts as native search.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use tilesat_prepare::bananagrams::{Letter, Problem};

/// Chains start from this many of the commonest letters. A crossing must be found from each of them.
const ROOTS: usize = 3;

/// A word, and the positions at which it holds its tiles.
pub type Holding<'a> = (&'a [Letter], Vec<usize>);

/// A word, by its index, and a position in it.
type Role = (usize, usize);

/// A tile's role along one axis, and its role along the other if it has one.
type Crossing = (Role, Option<Role>);

/// If the word before in a chain crosses the next tile along: that word's role there, and whether that tile comes first.
type Beside = Option<(Role, bool)>;

/// A tile from which a chain may go on.
type Lead = (Role, Beside);

/// Three sets of the roles of one letter: those that can cross a tile, and those of them from which a chain may go on
/// at the tile before, and at the tile after. Many leads share them, which is what makes long word lists affordable.
type Crossers = [FixedBitSet; 3];

/// The chains from one letter, as far as they have been followed.
#[derive(Default)]
struct Walk {
    pending: Vec<Lead>,
    seen: FxHashSet<Lead>,
    found: FxHashSet<Crossing>,
    /// The tiles that are known to be crossed by any word with this letter just before them, or else just after.
    flanked: FxHashSet<(Role, Letter, bool)>,
}

impl Walk {
    fn reach(&mut self, lead: Lead) {
        self.pending.extend(self.seen.insert(lead).then_some(lead));
    }
}

struct Chains<'a> {
    words: Vec<&'a [Letter]>,
    /// For each letter, where words have it.
    roles: Vec<Vec<Role>>,
    pairs: FxHashSet<(Letter, Letter)>,
}

/// Roughly how many steps [`holding_positions`] takes.
pub fn estimate(problem: &Problem) -> u64 {
    let mut roles = vec![0u64; problem.symbols.len()];
    problem
        .words
        .iter()
        .flatten()
        .for_each(|&letter| roles[usize::from(letter)] += 1);
    let leads = roles.iter().map(|&count| 2 * count * count).sum::<u64>();
    let per_lead = roles.iter().max().unwrap_or(&0) / 16 + 20 * problem.words.longest() as u64;
    leads.saturating_mul(per_lead).saturating_mul(ROOTS as u64)
}

/// For each word that a solution could hold, positions chosen so that every tile of a solution is at one of them.
///
/// Every tile must be in a word.
pub fn holding_positions<E>(
    problem: &Problem,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<Vec<Holding<'_>>, E> {
    let chains = Chains::new(problem);
    let mut possible: Option<BTreeSet<Crossing>> = None;
    for letter in problem.rack.letters().k_largest_by_key(ROOTS, |&letter| {
        (problem.rack.counts[usize::from(letter)], letter)
    }) {
        let found = chains.crossings_from(letter, &mut poll)?;
        possible = Some(possible.map_or(found.clone(), |before| &before & &found));
    }
    let Some(possible) = possible else {
        return Ok(chains
            .words
            .iter()
            .map(|&word| (word, (0..word.len()).collect()))
            .collect());
    };
    // A tile in one word only has no other role to be counted by.
    let mut holding: BTreeSet<Role> = possible
        .iter()
        .filter(|crossing| crossing.1.is_none())
        .map(|c| c.0)
        .collect();
    let mut playable = holding.clone();
    for &(own, other) in &possible {
        if let Some(other) = other.filter(|&other| possible.contains(&(other, Some(own)))) {
            playable.insert(own);
            holding.extend((!holding.contains(&other)).then_some(own));
        }
    }
    let positions = |roles: &BTreeSet<Role>, word: usize| {
        roles
            .range((word, 0)..(word + 1, 0))
            .map(|r| r.1)
            .collect_vec()
    };
    let kept = chains
        .words
        .iter()
        .enumerate()
        .filter(|(index, word)| positions(&playable, *index).len() == word.len());
    Ok(kept
        .map(|(index, &word)| (word, positions(&holding, index)))
        .collect())
}

impl<'a> Chains<'a> {
    fn new(problem: &'a Problem) -> Self {
        let words = problem.words.iter().collect_vec();
        let mut roles = vec![Vec::new(); problem.symbols.len()];
        for (index, word) in words.iter().enumerate() {
            word.iter()
                .enumerate()
                .for_each(|(position, &letter)| roles[usize::from(letter)].push((index, position)));
        }
        Self {
            words,
            roles,
            pairs: problem.words.pairs(),
        }
    }

    /// The letter `offset` places on from a role.
    fn letter(&self, (word, position): Role, offset: isize) -> Option<Letter> {
        self.words[word]
            .get(position.checked_add_signed(offset)?)
            .copied()
    }

    /// The roles that a tile playing `role` could have along the other axis.
    fn crossers(&self, (word, position): Role) -> impl Iterator<Item = Role> {
        self.roles[usize::from(self.words[word][position])]
            .iter()
            .copied()
    }

    fn crossings_from<E>(
        &self,
        root: Letter,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<BTreeSet<Crossing>, E> {
        let mut walk = Walk::default();
        for word in self.roles[usize::from(root)]
            .iter()
            .map(|role| role.0)
            .dedup()
        {
            (0..self.words[word].len()).for_each(|at| walk.reach(((word, at), None)));
        }
        let (mut possible, mut followed) =
            (FxHashMap::default(), FxHashMap::<Role, Crossers>::default());
        while let Some((role, beside)) = walk.pending.pop() {
            poll()?;
            walk.found.insert((role, None));
            let letter = self.words[role.0][role.1];
            let possible = possible
                .entry((letter, beside))
                .or_insert_with(|| self.cross(role, beside, &mut walk));
            for ((possible, followed), offset) in possible
                .iter()
                .zip(followed.entry(role).or_default())
                .zip([0, -1, 1])
            {
                for next in possible
                    .difference(followed)
                    .map(|index| self.roles[usize::from(letter)][index])
                {
                    match offset {
                        0 => walk.found.extend([(role, Some(next)), (next, Some(role))]),
                        _ => walk.reach((
                            (next.0, next.1.wrapping_add_signed(offset)),
                            Some((role, offset > 0)),
                        )),
                    }
                }
                followed.union_with(possible);
            }
        }
        Ok(walk.found.into_iter().collect())
    }

    /// The crossers of a lead. It takes the steps that depend on the role's letter alone.
    fn cross(&self, role: Role, beside: Beside, walk: &mut Walk) -> Crossers {
        let [mut crossing, mut before, mut after] = Crossers::default();
        for (index, next) in self
            .crossers(role)
            .enumerate()
            .filter(|&(_, next)| self.can_lie_beside(next, beside))
        {
            crossing.grow_and_insert(index);
            for at in (0..self.words[next.0].len()).filter(|&at| at != next.1) {
                let (tile, offset) = ((next.0, at), at as isize - next.1 as isize);
                match beside
                    .and_then(|(earlier, is_first)| Some((self.letter(earlier, offset)?, is_first)))
                {
                    // The word through these two tiles crosses an earlier one, so no shortest chain goes this way.
                    Some((side, is_first)) if walk.flanked.insert((tile, side, is_first)) => {
                        let agrees = |&other: &Role| {
                            self.letter(other, if is_first { -1 } else { 1 }) == Some(side)
                        };
                        walk.found.extend(
                            self.crossers(tile)
                                .filter(agrees)
                                .map(|other| (tile, Some(other))),
                        );
                    }
                    Some(_) => {}
                    None if offset == -1 => before.grow_and_insert(index),
                    None if offset == 1 => after.grow_and_insert(index),
                    None => walk.reach((tile, None)),
                }
            }
        }
        [crossing, before, after]
    }

    /// Whether the word of `role` can run alongside the earlier word of a lead.
    fn can_lie_beside(&self, role: Role, beside: Beside) -> bool {
        let Some((earlier, is_first)) = beside else {
            return true;
        };
        self.words[role.0].iter().enumerate().all(|(at, &own)| {
            let side = self.letter(earlier, at as isize - role.1 as isize);
            side.is_none_or(|side| {
                self.pairs
                    .contains(&if is_first { (side, own) } else { (own, side) })
            })
        })
    }
}
