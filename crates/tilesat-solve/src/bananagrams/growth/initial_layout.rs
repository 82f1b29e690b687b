//! What a grid grows from: nothing, or as much of the table as is a crossword already.
//!
//! Where tiles may move, some are taken up at random. More are taken up until every run is a word,
//! and of what is left one connected piece stays.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use tilesat_model::{Cell, Objective};
use tilesat_prepare::bananagrams::{Laid, Layout, Letter, Problem, Rack, Room, Span, neighbours};

/// The probability of taking up one more word, where few tiles may move.
const TAKE_UP_CHANCE: f64 = 0.5;
/// The same, where all may.
const FREE_TAKE_UP_CHANCE: f64 = 0.75;
/// A word that tiles are freed for has at most so many letters.
const SHORT_WORD: usize = 5;
/// Less than this is added at random to a tile's number of neighbours, to vary which is freed.
const NEIGHBOURS_NOISE: usize = 3;

type TableTiles = BTreeMap<Cell, Laid>;

/// A random start that obeys the rules so far, if this try finds one.
pub(super) fn choose(problem: &Problem, rng: &mut impl Rng) -> Option<Layout> {
    let (mut tiles, rack) = lay_table(problem)?;

    if most_moved(problem) > 0 {
        let has_freed_a_word = keeps_previous(problem)
            && rng.random()
            && free_tiles_for_a_word(problem, rack, &mut tiles, rng);
        if !has_freed_a_word {
            take_up_random_words(problem, &mut tiles, rng);
        }
    }

    while let Some(span) = first_bad_run(problem, &layout_of(&tiles)) {
        let movable = span.cells().filter(|&cell| !is_fixed(problem, cell));
        tiles.remove(&movable.choose(rng)?);
    }

    let layout = layout_of(&main_component(problem, tiles));
    obeys_rules(problem, &layout).then_some(layout)
}

fn keeps_previous(problem: &Problem) -> bool {
    problem.hand.minimize == Some(Objective::Moved)
}

fn most_moved(problem: &Problem) -> usize {
    problem.limit(Objective::Moved).unwrap_or(usize::MAX)
}

fn is_fixed(problem: &Problem, cell: Cell) -> bool {
    problem.fixed.contains_key(&cell)
}

fn layout_of(tiles: &TableTiles) -> Layout {
    tiles.iter().map(|(&cell, &tile)| (cell, tile)).collect()
}

/// Lays from the rack the tiles that should stay on the table. Returns them and the rest, unless a fixed
/// blank stands for what no blank may.
fn lay_table(problem: &Problem) -> Option<(TableTiles, Rack)> {
    let mut tiles = TableTiles::new();
    let mut rack = problem.rack.clone();

    for (cell, tile) in problem.table().tiles() {
        let must_stay = is_fixed(problem, cell);
        if !must_stay && !keeps_previous(problem) {
            continue;
        }

        let is_blankable = problem.blankable[usize::from(tile.letter)];
        if tile.blank && !is_blankable {
            if must_stay {
                return None;
            }
            continue;
        }

        let may_be_blank = must_stay && is_blankable;
        if rack.take(tile.kind()) {
            tiles.insert(cell, tile);
        } else if may_be_blank && rack.take(None) {
            tiles.insert(
                cell,
                Laid {
                    blank: true,
                    ..tile
                },
            );
        }
    }
    Some((tiles, rack))
}

/// Takes up what a short word lacks, to play the letter in hand that fewest words have. Chance
/// seldom frees a u for a q. Returns whether the table had all that is lacking.
fn free_tiles_for_a_word(
    problem: &Problem,
    mut rack: Rack,
    tiles: &mut TableTiles,
    rng: &mut impl Rng,
) -> bool {
    let Some(word) = word_with_hardest_letter(problem, &rack, rng) else {
        return false;
    };

    let mut lacking = Vec::new();
    for &letter in word {
        let is_in_hand = rack.take(Some(letter));
        if !is_in_hand {
            lacking.push(letter);
        }
    }

    // One letter can stay where it is, to be crossed.
    lacking.shuffle(rng);
    for letter in lacking.into_iter().skip(1) {
        let Some(cell) = loosest_tile(problem, tiles, letter, rng) else {
            return false;
        };
        tiles.remove(&cell);
    }
    true
}

/// A random short word with the rack's letter that the fewest short words have.
fn word_with_hardest_letter<'a>(
    problem: &'a Problem,
    rack: &Rack,
    rng: &mut impl Rng,
) -> Option<&'a [Letter]> {
    let short_words_with = |letter: Letter| {
        let is_wanted = move |word: &&[Letter]| word.len() <= SHORT_WORD && word.contains(&letter);
        problem.words.iter().filter(is_wanted)
    };

    let hardest = rack
        .letters()
        .min_by_key(|&letter| short_words_with(letter).count())?;
    short_words_with(hardest).choose(rng)
}

/// A tile of this letter that may move, and has few neighbours.
fn loosest_tile(
    problem: &Problem,
    tiles: &TableTiles,
    letter: Letter,
    rng: &mut impl Rng,
) -> Option<Cell> {
    let count_neighbours = |cell: Cell| {
        let around = neighbours(cell).into_iter();
        around.filter(|next| tiles.contains_key(next)).count()
    };

    tiles
        .iter()
        .filter(|&(&cell, tile)| tile.letter == letter && !is_fixed(problem, cell))
        .map(|(&cell, _)| cell)
        .min_by_key(|&cell| count_neighbours(cell) + rng.random_range(0..NEIGHBOURS_NOISE))
}

/// Takes up a random number of words, but for their tiles that are fixed or in another word.
fn take_up_random_words(problem: &Problem, tiles: &mut TableTiles, rng: &mut impl Rng) {
    let chance = if most_moved(problem) < problem.keepable() {
        TAKE_UP_CHANCE
    } else {
        FREE_TAKE_UP_CHANCE
    };

    while rng.random_bool(chance) {
        let Some((span, _)) = layout_of(tiles).runs().choose(rng) else {
            return;
        };
        for cell in span.cells() {
            if !is_fixed(problem, cell) && !is_crossed(tiles, cell, span) {
                tiles.remove(&cell);
            }
        }
    }
}

fn is_crossed(tiles: &TableTiles, cell: Cell, span: Span) -> bool {
    let across = span.axis.other();
    tiles.contains_key(&across.step(cell, -1)) || tiles.contains_key(&across.step(cell, 1))
}

/// The first run that is no word, or that repeats one where words must be distinct.
fn first_bad_run(problem: &Problem, layout: &Layout) -> Option<Span> {
    let mut seen = BTreeSet::new();

    for (span, word) in layout.runs() {
        if !problem.words.contains(&word) {
            return Some(span);
        }
        if problem.hand.rules.distinct_words {
            let is_new = seen.insert(problem.identity(&word));
            if !is_new {
                return Some(span);
            }
        }
    }
    None
}

/// The largest connected component with a fixed tile, or else the largest of all.
fn main_component(problem: &Problem, mut tiles: TableTiles) -> TableTiles {
    let mut components = Vec::new();
    while let Some(&first) = tiles.keys().next() {
        components.push(take_component(&mut tiles, first));
    }

    let rank = |component: &TableTiles| {
        let has_fixed_tile = problem
            .fixed
            .keys()
            .any(|cell| component.contains_key(cell));
        (has_fixed_tile, component.len())
    };
    components.into_iter().max_by_key(rank).unwrap_or_default()
}

/// Removes the tiles that are connected to `first`, and returns them.
fn take_component(tiles: &mut TableTiles, first: Cell) -> TableTiles {
    let mut component = TableTiles::new();
    let mut frontier = vec![first];

    while let Some(cell) = frontier.pop() {
        if let Some(tile) = tiles.remove(&cell) {
            component.insert(cell, tile);
            frontier.extend(neighbours(cell));
        }
    }
    component
}

/// Whether the layout moves few enough tiles, has every fixed one, and is within the room.
fn obeys_rules(problem: &Problem, layout: &Layout) -> bool {
    let has_stayed = |(cell, tile): &(Cell, Laid)| {
        let before = problem.previous.get(cell);
        before.is_some_and(|before| before.kind() == tile.kind())
    };
    let moved = problem.keepable() - layout.tiles().filter(has_stayed).count();

    let has_fixed_tiles = problem
        .fixed
        .keys()
        .all(|&cell| layout.letter(cell).is_some());
    let is_within_room = layout
        .extent()
        .is_none_or(|extent| Room::anchored(problem).holds(extent));

    moved <= most_moved(problem) && has_fixed_tiles && is_within_room
}
