//! What a grid grows from: nothing, or as much of the table as is a crossword already.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::IteratorRandom;
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::{Laid, Layout, Problem, Room, Span, neighbours};

use super::Partial;

type Tiles = BTreeMap<Cell, Laid>;

/// A random start that obeys the rules so far, if this try finds one.
pub(super) fn start(problem: &Problem, rng: &mut impl Rng) -> Option<Partial> {
    let keeps_previous = problem.hand.minimize == Some(Objective::Moved);
    let is_fixed = |cell: &Cell| problem.fixed.contains_key(cell);
    let mut rack = problem.rack.clone();
    let mut tiles = Tiles::new();
    for (cell, tile) in problem.table().tiles().filter(|(cell, _)| keeps_previous || is_fixed(cell)) {
        if rack.take(tile.kind()) {
            tiles.insert(cell, tile);
        } else if is_fixed(&cell) && problem.blankable[usize::from(tile.letter)] && rack.take(None) {
            tiles.insert(cell, Laid { blank: true, ..tile });
        }
    }
    let may_move = problem.limit(Objective::Moved).unwrap_or(usize::MAX);
    while may_move > 0 && rng.random_bool(if may_move < problem.keepable() { 0.5 } else { 0.75 }) {
        let Some((span, _)) = layout_of(&tiles).runs().choose(rng) else { break };
        let own: Vec<Cell> = span.cells().filter(|cell| !is_fixed(cell) && !is_crossed(&tiles, *cell, span)).collect();
        own.iter().for_each(|cell| _ = tiles.remove(cell));
    }
    while let Some(span) = first_bad_run(problem, &layout_of(&tiles)) {
        tiles.remove(&span.cells().filter(|cell| !is_fixed(cell)).choose(rng)?);
    }
    let layout = layout_of(&main_island(problem, tiles));
    let kept =
        layout.tiles().filter(|(cell, tile)| problem.previous.get(cell).is_some_and(|t| t.kind() == tile.kind()));
    let is_legal = problem.keepable() - kept.count() <= may_move
        && problem.fixed.keys().all(|&cell| layout.letter(cell).is_some())
        && layout.extent().is_none_or(|extent| Room::new(problem, true).holds(extent));
    let mut rack = problem.rack.clone();
    layout.tiles().for_each(|(_, tile)| _ = rack.take(tile.kind()));
    let (anchored, words_at_start) = (!layout.is_empty(), layout.runs().count());
    let words = layout.runs().map(|(_, word)| problem.identity(&word)).collect();
    is_legal.then_some(Partial { layout, rack, anchored, parts: Vec::new(), words, words_at_start })
}

fn layout_of(tiles: &Tiles) -> Layout {
    tiles.iter().map(|(&cell, &tile)| (cell, tile)).collect()
}

fn is_crossed(tiles: &Tiles, cell: Cell, span: Span) -> bool {
    [-1, 1].into_iter().any(|steps| tiles.contains_key(&span.axis.other().step(cell, steps)))
}

fn first_bad_run(problem: &Problem, layout: &Layout) -> Option<Span> {
    let mut seen = BTreeSet::new();
    let distinct = problem.hand.rules.distinct_words;
    let mut runs = layout.runs();
    runs.find(|(_, word)| !problem.words.contains(word) || (distinct && !seen.insert(problem.identity(word))))
        .map(|(span, _)| span)
}

/// The connected tiles that include a fixed one, or else the most.
fn main_island(problem: &Problem, mut tiles: Tiles) -> Tiles {
    let mut islands = Vec::new();
    while let Some(&first) = tiles.keys().next() {
        let (mut island, mut frontier) = (Tiles::new(), vec![first]);
        while let Some(cell) = frontier.pop() {
            if let Some(tile) = tiles.remove(&cell) {
                island.insert(cell, tile);
                frontier.extend(neighbours(cell));
            }
        }
        islands.push(island);
    }
    let rank = |island: &Tiles| (problem.fixed.keys().any(|cell| island.contains_key(cell)), island.len());
    islands.into_iter().max_by_key(rank).unwrap_or_default()
}
