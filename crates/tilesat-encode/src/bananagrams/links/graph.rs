//! The links between tiles, and the constraints on them as a graph.
//!
//! - next(a, b), for each axis: the tile b comes directly after the tile a.

use itertools::{Itertools, iproduct};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Objective;
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Halted;

use super::tiles::HandTiles;
use crate::bananagrams::reachability::{Adjacency, connect, first_of};

/// The links along both axes.
pub(super) struct Links {
    pub across: AxisLinks,
    pub down: AxisLinks,
}

/// The links along one axis.
pub(super) struct AxisLinks {
    pub next: Vec<Vec<Lit>>,
    /// has_next(a) ↔ ∨ next(a, b)
    pub has_next: Vec<Lit>,
    /// has_previous(b) ↔ ∨ next(a, b)
    pub has_previous: Vec<Lit>,
}

impl Links {
    pub fn new(problem: &Problem, tiles: &HandTiles, sink: &mut dyn Sink) -> Self {
        sink.group("links");
        let across = AxisLinks::new(problem, tiles, sink);
        let down = AxisLinks::new(problem, tiles, sink);
        Self { across, down }
    }

    /// A word starts at each tile that has a next tile and no previous one. Σ starts ≤ the bound.
    pub fn bound_words(&self, problem: &Problem, sink: &mut dyn Sink) {
        sink.group("objective");
        let Some(most_words) = problem.limit(Objective::Words) else {
            return;
        };

        let mut starts = Vec::new();
        for links in [&self.across, &self.down] {
            for (&has_next, &has_previous) in links.has_next.iter().zip(&links.has_previous) {
                starts.push(sink.all_of([has_next, !has_previous]));
            }
        }
        sink.between(starts, 0, most_words);
    }

    /// Links join every present tile to the first.
    pub fn connect(&self, tiles: &HandTiles, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("connectedness");
        let across = &self.across;
        let down = &self.down;

        let mut edges = vec![Vec::new(); tiles.count()];
        for (a, b) in (0..tiles.count()).tuple_combinations() {
            let touches = sink.any_of([
                across.next[a][b],
                across.next[b][a],
                down.next[a][b],
                down.next[b][a],
            ]);
            edges[a].push(Adjacency { from: b, touches });
            edges[b].push(Adjacency { from: a, touches });
        }

        let spanning_links = tiles.count().saturating_sub(1);
        let roots = first_of(tiles.present.iter().copied(), sink);
        connect(&tiles.present, roots, &edges, spanning_links, sink)?;

        // It follows that there are as many links as in a spanning tree, but a solver is slow to
        // see it.
        let links_or_absence = |tile: usize| {
            [
                across.has_next[tile],
                down.has_next[tile],
                !tiles.present[tile],
            ]
        };
        let counted = (0..tiles.count()).flat_map(links_or_absence);
        sink.between(counted, spanning_links, usize::MAX);
        Ok(())
    }
}

impl AxisLinks {
    /// There is a link only between letters that follow each other in some word, or with a blank.
    fn new(problem: &Problem, tiles: &HandTiles, sink: &mut dyn Sink) -> Self {
        let count = tiles.count();
        let pairs = problem.words.pairs();

        let mut next = vec![vec![Lit::FALSE; count]; count];
        for (a, b) in iproduct!(0..count, 0..count) {
            let letters = tiles.kinds[a].zip(tiles.kinds[b]);
            if a != b && letters.is_none_or(|letters| pairs.contains(&letters)) {
                next[a][b] = sink.fresh();
            }
        }

        let mut has_next = Vec::new();
        for (outgoing, &present) in next.iter().zip(&tiles.present) {
            has_next.push(at_most_one_link(outgoing, present, sink));
        }
        let mut has_previous = Vec::new();
        for (tile, &present) in tiles.present.iter().enumerate() {
            let incoming = next.iter().map(|outgoing| outgoing[tile]).collect_vec();
            has_previous.push(at_most_one_link(&incoming, present, sink));
        }

        Self {
            next,
            has_next,
            has_previous,
        }
    }

    /// (a, b, next(a, b)) for each link that can hold.
    pub fn listed(&self) -> Vec<(usize, usize, Lit)> {
        let count = self.next.len();
        iproduct!(0..count, 0..count)
            .map(|(a, b)| (a, b, self.next[a][b]))
            .filter(|&(_, _, link)| link != Lit::FALSE)
            .collect()
    }
}

/// One side of a tile has at most one of `links`, and only if it is `present`. Returns ∨ links.
fn at_most_one_link(links: &[Lit], present: Lit, sink: &mut dyn Sink) -> Lit {
    sink.at_most_one(links.iter().copied());
    let is_linked = sink.any_of(links.iter().copied());
    sink.implies(is_linked, present);
    is_linked
}
