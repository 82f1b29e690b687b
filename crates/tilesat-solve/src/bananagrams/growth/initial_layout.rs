//! What a grid grows from: nothing, or as much of the table as is a crossword already.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::{Laid, Layout, Letter, Problem, Rack, Room, Span, neighbours};

use super::Partial;

type Tiles = BTreeMap<Cell, Laid>;

/// A random start that obeys the rules so far, if this try finds one.
pub(super) fn start(problem: &Problem, rng: &mut impl Rng) -> Option<Partial> {
    let keeps_previous = problem.hand.minimize == Some(Objective::Moved);
    let is_fixed = |cell: &Cell| problem.fixed.contains_key(cell);
    let mut rack = problem.rack.clone();
    let mut tiles = Tiles::new();
    for (cell, tile) in problem
        .table()
        .tiles()
        .filter(|(cell, _)| keeps_previous || is_fixed(cell))
    {
        if rack.take(tile.kind()) {
            tiles.insert(cell, tile);
        } else if is_fixed(&cell) && problem.blankable[usize::from(tile.letter)] && rack.take(None)
        {
            tiles.insert(
                cell,
                Laid {
                    blank: true,
                    ..tile
                },
            );
        }
    }
    let may_move = problem.limit(Objective::Moved).unwrap_or(usize::MAX);
    let is_aimed = keeps_previous
        && may_move > 0
        && rng.random()
        && free_tiles_for_a_word(problem, &rack, &mut tiles, rng).is_some();
    while may_move > 0
        && !is_aimed
        && rng.random_bool(if may_move < problem.keepable() {
            0.5
        } else {
            0.75
        })
    {
        let Some((span, _)) = layout_of(&tiles).runs().choose(rng) else {
            break;
        };
        let own: Vec<Cell> = span
            .cells()
            .filter(|cell| !is_fixed(cell) && !is_crossed(&tiles, *cell, span))
            .collect();
        own.iter().for_each(|cell| _ = tiles.remove(cell));
    }
    while let Some(span) = first_bad_run(problem, &layout_of(&tiles)) {
        tiles.remove(&span.cells().filter(|cell| !is_fixed(cell)).choose(rng)?);
    }
    let layout = layout_of(&main_island(problem, tiles));
    let kept = layout.tiles().filter(|(cell, tile)| {
        problem
            .previous
            .get(cell)
            .is_some_and(|t| t.kind() == tile.kind())
    });
    let is_legal = problem.keepable() - kept.count() <= may_move
        && problem
            .fixed
            .keys()
            .all(|&cell| layout.letter(cell).is_some())
        && layout
            .extent()
            .is_none_or(|extent| Room::new(problem, true).holds(extent));
    let mut rack = problem.rack.clone();
    layout
        .tiles()
        .for_each(|(_, tile)| _ = rack.take(tile.kind()));
    let (anchored, words_at_start) = (!layout.is_empty(), layout.runs().count());
    let words = layout
        .runs()
        .map(|(_, word)| problem.identity(&word))
        .collect();
    is_legal.then_some(Partial {
        layout,
        rack,
        anchored,
        parts: Vec::new(),
        words,
        words_at_start,
    })
}

/// Takes up what a short word lacks, to play the letter in hand that fewest words have. Chance seldom frees a u for a q.
fn free_tiles_for_a_word(
    problem: &Problem,
    rack: &Rack,
    tiles: &mut Tiles,
    rng: &mut impl Rng,
) -> Option<()> {
    let short_words = |letter: Letter| {
        problem
            .words
            .iter()
            .filter(move |word| word.len() <= 5 && word.contains(&letter))
    };
    let hardest = rack
        .letters()
        .min_by_key(|&letter| short_words(letter).count())?;
    let (word, mut rack) = (short_words(hardest).choose(rng)?, rack.clone());
    let mut lacking = word
        .iter()
        .filter(|&&letter| !rack.take(Some(letter)))
        .collect_vec();
    // One letter can stay where it is, to be crossed.
    lacking.shuffle(rng);
    for &letter in lacking.into_iter().skip(1) {
        let holders = tiles
            .iter()
            .filter(|(cell, tile)| tile.letter == letter && !problem.fixed.contains_key(cell));
        let ties = |cell: &Cell| {
            neighbours(*cell)
                .into_iter()
                .filter(|next| tiles.contains_key(next))
                .count()
        };
        let loosest = holders
            .map(|holder| *holder.0)
            .min_by_key(|cell| ties(cell) + rng.random_range(0..3))?;
        tiles.remove(&loosest);
    }
    Some(())
}

fn layout_of(tiles: &Tiles) -> Layout {
    tiles.iter().map(|(&cell, &tile)| (cell, tile)).collect()
}

fn is_crossed(tiles: &Tiles, cell: Cell, span: Span) -> bool {
    [-1, 1]
        .into_iter()
        .any(|steps| tiles.contains_key(&span.axis.other().step(cell, steps)))
}

fn first_bad_run(problem: &Problem, layout: &Layout) -> Option<Span> {
    let mut seen = BTreeSet::new();
    let distinct = problem.hand.rules.distinct_words;
    let mut runs = layout.runs();
    runs.find(|(_, word)| {
        !problem.words.contains(word) || (distinct && !seen.insert(problem.identity(word)))
    })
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
    let rank = |island: &Tiles| {
        (
            problem.fixed.keys().any(|cell| island.contains_key(cell)),
            island.len(),
        )
    };
    islands.into_iter().max_by_key(rank).unwrap_or_default()
}
