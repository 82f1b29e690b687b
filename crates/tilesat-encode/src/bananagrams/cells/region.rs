//! The cells on which some solution lies, if any does.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use itertools::iproduct;
use tilesat_model::{BoxSize, Cell, Objective, Symmetry};
use tilesat_prepare::bananagrams::{Extent, Given, Letter, Problem, Rack, Room, neighbours};

pub(super) const ORIGIN: Cell = (0, 0);

/// What a formula is for, which decides how many places of one grid its region must have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::bananagrams) enum Purpose {
    /// Some place of some solution is enough.
    Decide {
        /// Use only the cells that so many tiles can get to.
        reach: Option<usize>,
    },
    /// Each solution must have exactly one place.
    Count,
    /// So it must, and where moves are counted, every place that could keep a tile is another
    /// solution.
    Optimise,
}

impl Purpose {
    pub const DECIDE: Self = Self::Decide { reach: None };

    /// That of a formula with names, which may be `weighted` for MaxSAT.
    pub fn of_named(weighted: bool) -> Self {
        if weighted {
            Self::Optimise
        } else {
            Self::Count
        }
    }

    fn reach(self) -> usize {
        match self {
            Self::Decide { reach: Some(reach) } => reach,
            Self::Decide { reach: None } | Self::Count | Self::Optimise => usize::MAX,
        }
    }
}

/// What keeps the grid from sliding over the cells.
pub(super) enum Anchoring {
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
    pub(super) anchoring: Anchoring,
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
    pub(super) fn least_cells(problem: &Problem, purpose: Purpose) -> u64 {
        if let Some(shape) = &problem.hand.shape {
            return shape.len() as u64;
        }
        if let Some(size) = whole_box(problem, purpose) {
            return u64::from(size.rows) * u64::from(size.columns);
        }

        let may_move = problem.limit(Objective::Moved).unwrap_or(usize::MAX);
        let staying = problem.keepable().saturating_sub(may_move) + problem.fixed.len();
        let loose = problem.size().saturating_sub(staying).min(purpose.reach()) as u64;
        let room = Room::floating(problem).area() as u64;

        loose.pow(2).min(room).max(problem.size() as u64)
    }

    pub(super) fn new(problem: &Problem, purpose: Purpose) -> Self {
        let lifts = most_lifts(problem, purpose);
        let mut standing = if lifts.is_some() {
            problem.previous.clone()
        } else {
            BTreeMap::new()
        };
        standing.extend(&problem.fixed);
        let lifts = lifts.unwrap_or(0);

        let mut spare = problem.rack.clone();
        let mut not_in_hand = 0;
        for tile in standing.values() {
            if !spare.take(tile.kind()) {
                not_in_hand += 1;
            }
        }

        let reach = purpose.reach().min(spare.size() + lifts);
        let (anchoring, mut cells) = if standing.is_empty() {
            cells_for_loose_tiles(problem, purpose, reach)
        } else {
            let room = Room::anchored(problem);
            let fixed = Extent::around(problem.fixed.keys().copied());
            let fits = |cell: Cell| room.holds(fixed.unwrap_or(Extent::of(cell)).with(cell));
            let cells = flood(standing.keys().copied(), 0..=reach, fits);
            (Anchoring::Standing, cells)
        };
        if let Some(shape) = &problem.hand.shape {
            cells.retain(|cell, _| shape.contains(cell));
        }

        Self {
            anchoring,
            cells,
            standing,
            spare,
            lifts,
            losses: lifts + not_in_hand,
        }
    }

    /// Whether some cell may stay empty.
    pub(super) fn has_holes(&self, problem: &Problem) -> bool {
        self.cells.len() > problem.fewest_tiles()
    }

    /// How many tiles can lie on cells where none stands.
    pub(super) fn loose_tiles(&self) -> usize {
        self.spare.size() + self.lifts
    }

    /// The cells of which one is certainly occupied.
    pub(super) fn roots(&self, problem: &Problem) -> Vec<Cell> {
        let is_root = |cell @ &(row, _): &Cell| match self.anchoring {
            Anchoring::Standing if problem.fixed.is_empty() => self.standing.contains_key(cell),
            Anchoring::Standing => problem.fixed.keys().next() == Some(cell),
            Anchoring::Anywhere => true,
            Anchoring::Corner => row == 0,
            Anchoring::Origin(_) => *cell == ORIGIN,
        };
        self.cells.keys().copied().filter(is_root).collect()
    }
}

/// How many tiles of the previous grid may move, if that grid is to stand in the region.
fn most_lifts(problem: &Problem, purpose: Purpose) -> Option<usize> {
    if let Some(moved) = problem.limit(Objective::Moved)
        && moved < problem.keepable()
    {
        return Some(moved);
    }

    // With nothing else to hold it, a grid loses nothing by sliding until it covers a previous
    // cell.
    let may_slide = problem.fixed.is_empty() && problem.hand.bounds.is_none();
    if counts_moves(problem, purpose) && may_slide {
        return Some(problem.keepable());
    }
    None
}

fn counts_moves(problem: &Problem, purpose: Purpose) -> bool {
    purpose == Purpose::Optimise
        && problem.hand.minimize == Some(Objective::Moved)
        && problem.keepable() > 0
}

/// The box, if it matters where in it the grid lies and no tile stands there to say.
fn whole_box(problem: &Problem, purpose: Purpose) -> Option<BoxSize> {
    let place_matters = !problem.keeps(Symmetry::Translation) || counts_moves(problem, purpose);
    if !place_matters || problem.has_standing_tiles() {
        return None;
    }
    problem.hand.bounds
}

/// The anchoring and the cells of a region in which no tile stands.
fn cells_for_loose_tiles(
    problem: &Problem,
    purpose: Purpose,
    reach: usize,
) -> (Anchoring, BTreeMap<Cell, usize>) {
    let one_tile_away = |cell: Cell| (cell, 1);

    if let Some(shape) = &problem.hand.shape {
        let cells = shape.iter().copied();
        return (Anchoring::Anywhere, cells.map(one_tile_away).collect());
    }
    if let Some(size) = whole_box(problem, purpose) {
        let cells = iproduct!(0..size.rows as i32, 0..size.columns as i32);
        return (Anchoring::Anywhere, cells.map(one_tile_away).collect());
    }
    if problem.has_geometry() {
        let room = Room::floating(problem);
        let square = iproduct!(0..reach as i32, 0..reach as i32);
        let cells = square.filter(|&cell| room.holds(Extent::of(ORIGIN).with(cell)));
        return (Anchoring::Corner, cells.map(one_tile_away).collect());
    }

    // Any tile of the pinned letter could be the one at the origin, which would give a grid several
    // models.
    let may_pin = problem.may_dump() == 0 && matches!(purpose, Purpose::Decide { .. });
    if may_pin && let Some(&scarcest) = problem.letters_by_scarcity().first() {
        let cells = flood([ORIGIN], 1..=reach, |_| true);
        return (Anchoring::Origin(Some(scarcest)), cells);
    }

    let cells = flood([ORIGIN], 1..=reach, |cell| cell >= ORIGIN);
    (Anchoring::Origin(None), cells)
}

/// The allowed cells by their distance, in a breadth-first search. `sources` have the first of the
/// `distances`.
fn flood(
    sources: impl IntoIterator<Item = Cell>,
    distances: RangeInclusive<usize>,
    allowed: impl Fn(Cell) -> bool,
) -> BTreeMap<Cell, usize> {
    let mut cells = BTreeMap::new();
    let mut ring: BTreeSet<Cell> = sources.into_iter().collect();
    for distance in distances {
        ring.retain(|&cell| allowed(cell) && !cells.contains_key(&cell));
        cells.extend(ring.iter().map(|&cell| (cell, distance)));
        ring = ring.into_iter().flat_map(neighbours).collect();
    }
    cells
}
