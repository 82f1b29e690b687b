//! Every chain of links along an axis spells a word.

use itertools::Itertools;
use smallvec::SmallVec;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::{Letter, Problem};
use tilesat_runtime::Halted;

use super::{Links, Tiles};
use crate::bananagrams::rules::WordUses;

/// The tiles that can play one position of one word, each with the literal that says it does.
type Players = SmallVec<[(usize, Lit); 4]>;

/// The roles along one axis.
pub(super) struct Roles {
    /// For each tile, in an order that equal tiles share.
    of_tile: Vec<Vec<Lit>>,
}

impl Roles {
    pub(super) fn new<'a>(
        problem: &'a Problem,
        tiles: &Tiles,
        links: &Links,
        uses: &mut WordUses<'a>,
        sink: &mut dyn Sink,
    ) -> Result<Self, Halted> {
        let count = tiles.kinds.len();
        let mut readers = vec![Vec::new(); problem.symbols.len()];
        for (tile, face) in tiles.faces.iter().enumerate() {
            face.letters
                .iter()
                .for_each(|&(letter, _)| readers[usize::from(letter)].push(tile));
        }
        let mut of_tile = vec![Vec::new(); count];
        // For each link, the roles of its first tile, and of its second, that agree with it.
        let mut reasons = vec![vec![[Vec::new(), Vec::new()]; count]; count];
        let scarcity = |word: &&[Letter]| {
            word.iter()
                .filter_map(|&letter| readers[usize::from(letter)].first())
                .min()
        };
        // Words through scarce letters come first, so that they take the first of any equal tiles.
        for word in problem.words.iter().sorted_by_key(scarcity) {
            sink.checkpoint()?;
            let cast = |&letter: &Letter| {
                readers[usize::from(letter)]
                    .iter()
                    .map(|&t| (t, sink.fresh()))
                    .collect()
            };
            let positions: Vec<Players> = word.iter().map(cast).collect();
            for (&letter, players) in word.iter().zip(&positions) {
                for &(tile, role) in players {
                    sink.implies(role, tiles.faces[tile].reads(letter));
                    of_tile[tile].push(role);
                }
            }
            for &(tile, role) in &positions[0] {
                sink.implies(role, !links.has_previous[tile]);
                uses.record(word, role);
            }
            positions[word.len() - 1]
                .iter()
                .for_each(|&(tile, role)| sink.implies(role, !links.has_next[tile]));
            for (before, after) in positions.iter().tuple_windows() {
                continue_word(before, after, |a, b| links.next[a][b], sink);
                continue_word(after, before, |b, a| links.next[a][b], sink);
                for (&(a, first), &(b, second)) in before.iter().cartesian_product(after) {
                    reasons[a][b][0].push(first);
                    reasons[a][b][1].push(second);
                }
            }
        }
        for roles in &of_tile {
            sink.checkpoint()?;
            sink.at_most_one(roles.iter().copied());
        }
        for (a, b, link) in links.listed() {
            sink.checkpoint()?;
            reasons[a][b]
                .iter()
                .for_each(|roles| sink.implies_any([link], roles.iter().copied()));
        }
        Ok(Self { of_tile })
    }

    pub(super) fn of_tile(&self, tile: usize) -> Vec<Lit> {
        self.of_tile[tile].clone()
    }
}

/// Equal tiles can be exchanged, so they are sorted: by their roles across, and those that have none by their roles down.
pub(super) fn order_equal_tiles(
    tiles: &Tiles,
    across: &Roles,
    down: &Roles,
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    for (a, b) in (0..tiles.kinds.len())
        .tuple_windows()
        .filter(|&(a, b)| tiles.kinds[a] == tiles.kinds[b])
    {
        sink.checkpoint()?;
        let mut a_has_role_so_far = Lit::FALSE;
        let b_is_across = sink.any_of(across.of_tile(b));
        for (roles, b_is_sorted) in [(across, Lit::FALSE), (down, b_is_across)] {
            for (&of_a, &of_b) in roles.of_tile[a].iter().zip(&roles.of_tile[b]) {
                a_has_role_so_far = sink.any_of([a_has_role_so_far, of_a]);
                sink.implies_any([of_b], [a_has_role_so_far, b_is_sorted]);
            }
        }
    }
    Ok(())
}

/// A tile in one position of a word is linked to a tile in the adjacent position.
///
/// role(a) → ∨ link(a, b), role(a) ∧ link(a, b) → role(b), and, to propagate sooner, role(a) → ∨ role(b).
fn continue_word(
    here: &Players,
    adjacent: &Players,
    link: impl Fn(usize, usize) -> Lit,
    sink: &mut dyn Sink,
) {
    for &(a, role) in here {
        let others = || adjacent.iter().filter(move |&&(b, _)| b != a);
        sink.implies_any([role], others().map(|&(b, _)| link(a, b)));
        sink.implies_any([role], others().map(|&(_, theirs)| theirs));
        if others().count() > 1 {
            others().for_each(|&(b, theirs)| sink.implies_any([role, link(a, b)], [theirs]));
        }
    }
}
