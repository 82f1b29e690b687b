//! The cells on which some solution lies, if any does.

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use tilesat_model::{BoxSize, Cell, Objective};
use tilesat_prepare::bananagrams::{Extent, Given, Letter, Problem, Rack, Room, neighbours};

use super::Style;

/// What ties the grid to the cells.
pub(super) enum Tie {
    /// Some tile stays where it stands.
    Standing,
    /// The grid lies anywhere in its box, since it matters where.
    Anywhere,
    /// The grid touches the top row and the left column.
    Corner,
    /// Cell (0, 0) holds this letter, or with `None` is the first tile in reading order.
    Origin(Option<Letter>),
}

/// Where tiles can be, and what is already there.
pub(super) struct Region {
    pub(super) tie: Tie,
    /// For each cell, how many spare or moved tiles it takes to get there, its own included.
    pub(super) cells: BTreeMap<Cell, usize>,
    /// Fixed tiles, and previous ones when only a few may move.
    pub(super) standing: BTreeMap<Cell, Given>,
    /// The tiles that stand nowhere.
    pub(super) spare: Rack,
    /// How many standing tiles can be picked up and laid elsewhere.
    pub(super) lifts: usize,
    /// How many standing tiles can lose their cell: the lifted, and those no longer in the hand.
    pub(super) losses: usize,
}

impl Region {
    /// Roughly the fewest cells that the region can have.
    pub(super) fn least_cells(problem: &Problem, style @ Style { reach, .. }: Style) -> u64 {
        if let Some(size) = whole_box(problem, style) {
            return u64::from(size.rows) * u64::from(size.columns);
        }
        let kept = problem
            .keepable()
            .saturating_sub(problem.limit(Objective::Moved).unwrap_or(usize::MAX));
        let loose = problem
            .size()
            .saturating_sub(kept + problem.fixed.len())
            .min(reach.unwrap_or(usize::MAX));
        (loose as u64)
            .pow(2)
            .min(Room::new(problem, false).area() as u64)
            .max(problem.size() as u64)
    }

    pub(super) fn new(problem: &Problem, style @ Style { reach, .. }: Style) -> Self {
        let lifts = problem
            .limit(Objective::Moved)
            .filter(|&moved| moved < problem.keepable());
        // With nothing else to hold it, a grid loses nothing by sliding until it covers a previous cell.
        let is_adrift = weighs_moves(problem, style)
            && problem.fixed.is_empty()
            && problem.hand.bounds.is_none();
        let lifts = lifts.or(is_adrift.then(|| problem.keepable()));
        let previous = problem.previous.iter().filter(|_| lifts.is_some());
        let standing: BTreeMap<Cell, Given> = previous
            .chain(&problem.fixed)
            .map(|(&c, &tile)| (c, tile))
            .collect();
        let mut spare = problem.rack.clone();
        let gone = standing
            .values()
            .filter(|tile| !spare.take(tile.kind()))
            .count();
        let lifts = lifts.unwrap_or(0);
        let room = Room::new(problem, !standing.is_empty());
        let reach = reach.unwrap_or(usize::MAX).min(spare.size() + lifts);
        let (tie, mut cells): (_, BTreeMap<Cell, usize>) = if !standing.is_empty() {
            let fits = |cell: Cell| {
                room.holds(
                    problem
                        .fixed
                        .keys()
                        .fold(Extent::of(cell), |all, &c| all.with(c)),
                )
            };
            (
                Tie::Standing,
                flood(standing.keys().copied(), 0, reach, fits),
            )
        } else if let Some(size) = whole_box(problem, style) {
            (
                Tie::Anywhere,
                iproduct!(0..size.rows as i32, 0..size.columns as i32)
                    .map(|cell| (cell, 1))
                    .collect(),
            )
        } else if problem.has_geometry() {
            let side = 0..reach as i32;
            let cells = iproduct!(side.clone(), side)
                .filter(|&cell| room.holds(Extent::of((0, 0)).with(cell)));
            (Tie::Corner, cells.map(|cell| (cell, 1)).collect())
        } else {
            // Any tile of the pinned letter could be the one, which would give a grid several models.
            let may_pin = problem.may_dump() == 0 && !style.is_named;
            let pinned = problem
                .letters_by_scarcity()
                .first()
                .copied()
                .filter(|_| may_pin);
            (
                Tie::Origin(pinned),
                flood([(0, 0)], 1, reach, |cell| {
                    pinned.is_some() || cell >= (0, 0)
                }),
            )
        };
        cells.retain(|cell, _| {
            problem
                .hand
                .shape
                .as_ref()
                .is_none_or(|shape| shape.contains(cell))
        });
        Self {
            tie,
            cells,
            standing,
            spare,
            lifts,
            losses: lifts + gone,
        }
    }

    /// How many tiles can lie on cells where none stands.
    pub(super) fn loose_tiles(&self) -> usize {
        self.spare.size() + self.lifts
    }

    /// The cells of which one is certainly occupied.
    pub(super) fn roots(&self, problem: &Problem) -> Vec<Cell> {
        let roots = |&(row, column): &Cell| match self.tie {
            Tie::Standing if problem.fixed.is_empty() => self.standing.contains_key(&(row, column)),
            Tie::Standing => problem.fixed.keys().next() == Some(&(row, column)),
            Tie::Anywhere => true,
            Tie::Corner => row == 0,
            Tie::Origin(_) => (row, column) == (0, 0),
        };
        self.cells.keys().copied().filter(roots).collect()
    }
}

fn weighs_moves(problem: &Problem, style: Style) -> bool {
    style.is_weighted && problem.hand.minimize == Some(Objective::Moved) && problem.keepable() > 0
}

/// The box, if it matters where in it the grid lies and no tile stands there to say.
fn whole_box(problem: &Problem, style: Style) -> Option<BoxSize> {
    let place_matters =
        problem.hand.names_a_cell() || problem.hand.shape.is_some() || weighs_moves(problem, style);
    problem
        .hand
        .bounds
        .filter(|_| place_matters && !problem.has_standing_tiles())
}

/// The allowed cells by their distance from `sources`, counted from `first` up to `last`.
fn flood(
    sources: impl IntoIterator<Item = Cell>,
    first: usize,
    last: usize,
    allowed: impl Fn(Cell) -> bool,
) -> BTreeMap<Cell, usize> {
    let mut cells = BTreeMap::new();
    let mut ring: BTreeSet<Cell> = sources.into_iter().collect();
    for distance in first..=last {
        ring.retain(|&cell| allowed(cell) && !cells.contains_key(&cell));
        cells.extend(ring.iter().map(|&cell| (cell, distance)));
        ring = ring.into_iter().flat_map(neighbours).collect();
    }
    cells
}
