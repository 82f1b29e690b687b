//! Every chain of links along an axis spells a word.
//!
//! - plays(t, w, i): along this axis, the tile t is at position i of the word w.

use itertools::{Itertools, iproduct};
use smallvec::SmallVec;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::{Axis, Letter, Problem};
use tilesat_runtime::Halted;

use super::graph::AxisLinks;
use super::tiles::HandTiles;
use crate::bananagrams::word_uses::{Place, WordUses};

/// A tile that can be at some position of some word.
#[derive(Clone, Copy)]
struct RoleCandidate {
    tile: usize,
    plays: Lit,
}

/// Those for one position of one word.
type RoleCandidates = SmallVec<[RoleCandidate; 4]>;

/// The roles of a link's two tiles that agree with it.
#[derive(Clone, Default)]
struct LinkSupport {
    of_first: Vec<Lit>,
    of_second: Vec<Lit>,
}

/// The roles along one axis.
pub(super) struct Roles {
    /// For each tile, its roles, in an order that equal tiles share.
    pub of_tile: Vec<Vec<Lit>>,
    /// For each pair of tiles.
    supports: Vec<Vec<LinkSupport>>,
}

impl Roles {
    pub fn new<'a>(
        problem: &'a Problem,
        tiles: &HandTiles,
        (axis, links): (Axis, &AxisLinks),
        uses: &mut WordUses<'a>,
        sink: &mut dyn Sink,
    ) -> Result<Self, Halted> {
        sink.group("roles in words");
        let count = tiles.count();
        let mut roles = Self {
            of_tile: vec![Vec::new(); count],
            supports: vec![vec![LinkSupport::default(); count]; count],
        };

        // Words with scarce letters come first, so that they take the first of any equal tiles.
        let readers = tiles_by_letter(problem, tiles);
        let first_reader = |&letter: &Letter| readers[usize::from(letter)].first();
        let scarcest_tile = |word: &&[Letter]| word.iter().filter_map(first_reader).min();

        for word in problem.words.iter().sorted_by_key(scarcest_tile) {
            sink.checkpoint()?;
            let positions = fresh_roles(word, &readers, sink);
            roles.read_letters(word, &positions, tiles, sink);
            end_word(&positions, links, sink);
            roles.link_positions(&positions, links, sink);

            for first in &positions[0] {
                uses.record_at(Place::Tile(first.tile, axis), word, first.plays);
            }
        }

        roles.at_most_one_per_tile(sink)?;
        roles.support_links(links, sink)?;
        Ok(roles)
    }

    /// plays(t, w, i) → reads(t, letter i of w)
    fn read_letters(
        &mut self,
        word: &[Letter],
        positions: &[RoleCandidates],
        tiles: &HandTiles,
        sink: &mut dyn Sink,
    ) {
        for (&letter, candidates) in word.iter().zip(positions) {
            for &RoleCandidate { tile, plays } in candidates {
                sink.implies(plays, tiles.faces[tile].reads(letter));
                self.of_tile[tile].push(plays);
            }
        }
    }

    /// The tiles at successive positions of a word are linked.
    fn link_positions(
        &mut self,
        positions: &[RoleCandidates],
        links: &AxisLinks,
        sink: &mut dyn Sink,
    ) {
        for (before, after) in positions.iter().tuple_windows() {
            continue_word(before, after, |a, b| links.next[a][b], sink);
            continue_word(after, before, |b, a| links.next[a][b], sink);

            for (first, second) in iproduct!(before, after) {
                let support = &mut self.supports[first.tile][second.tile];
                support.of_first.push(first.plays);
                support.of_second.push(second.plays);
            }
        }
    }

    fn at_most_one_per_tile(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        for roles in &self.of_tile {
            sink.checkpoint()?;
            sink.at_most_one(roles.iter().copied());
        }
        Ok(())
    }

    /// next(a, b) → a plays a role that b can follow, and b plays one that can follow a.
    ///
    /// This is the last use of the supports, which are large, so it frees them.
    fn support_links(&mut self, links: &AxisLinks, sink: &mut dyn Sink) -> Result<(), Halted> {
        let supports = std::mem::take(&mut self.supports);
        for (a, b, link) in links.listed() {
            sink.checkpoint()?;
            let support = &supports[a][b];
            sink.implies_any([link], support.of_first.iter().copied());
            sink.implies_any([link], support.of_second.iter().copied());
        }
        Ok(())
    }
}

/// For each letter, the tiles that can read as it.
fn tiles_by_letter(problem: &Problem, tiles: &HandTiles) -> Vec<Vec<usize>> {
    let mut readers = vec![Vec::new(); problem.symbols.len()];
    for (tile, face) in tiles.faces.iter().enumerate() {
        for &(letter, _) in &face.letters {
            readers[usize::from(letter)].push(tile);
        }
    }
    readers
}

/// For each position of `word`, a new variable for each tile that can be there.
fn fresh_roles(
    word: &[Letter],
    readers: &[Vec<usize>],
    sink: &mut dyn Sink,
) -> Vec<RoleCandidates> {
    let mut positions = Vec::with_capacity(word.len());
    for &letter in word {
        let mut candidates = RoleCandidates::new();
        for &tile in &readers[usize::from(letter)] {
            let plays = sink.fresh();
            candidates.push(RoleCandidate { tile, plays });
        }
        positions.push(candidates);
    }
    positions
}

/// A word's first tile has no previous tile, and its last has no next one.
fn end_word(positions: &[RoleCandidates], links: &AxisLinks, sink: &mut dyn Sink) {
    for first in &positions[0] {
        sink.implies(first.plays, !links.has_previous[first.tile]);
    }
    for last in &positions[positions.len() - 1] {
        sink.implies(last.plays, !links.has_next[last.tile]);
    }
}

/// A tile a in one position of a word is linked to a tile b in the adjacent position.
///
/// plays(a) → ∨ link(a, b), plays(a) ∧ link(a, b) → plays(b), and, to propagate sooner,
/// plays(a) → ∨ plays(b).
fn continue_word(
    here: &[RoleCandidate],
    adjacent: &[RoleCandidate],
    link: impl Fn(usize, usize) -> Lit,
    sink: &mut dyn Sink,
) {
    for &RoleCandidate { tile, plays } in here {
        let others = || adjacent.iter().filter(|other| other.tile != tile);
        sink.implies_any([plays], others().map(|other| link(tile, other.tile)));
        sink.implies_any([plays], others().map(|other| other.plays));

        // With one other tile, the clause above says more.
        if others().count() > 1 {
            for other in others() {
                sink.implies_any([plays, link(tile, other.tile)], [other.plays]);
            }
        }
    }
}
