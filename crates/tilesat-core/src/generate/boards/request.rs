//! Which boards are asked for.

use tilesat_model::limits::{MAX_CELLS, MAX_EXPONENT, MAX_MOVES};

use crate::Result;
use crate::generate::sampling::refuse;

/// Which boards to draw. The default is 4x4 with 14 tiles up to 16, which may or may not be
/// winnable.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Boards {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
    /// How many cells hold a tile. By default, seven in eight, or fewer where `shortest` needs
    /// that.
    pub tiles: Option<usize>,
    /// The largest tile to draw, a power of two.
    pub largest: Option<u64>,
    /// The tile to make. By default, one that suits the board.
    pub target: Option<u64>,
    /// How many cells are walls.
    pub walls: usize,
    /// The length of the list of spawns.
    pub spawns: u32,
    /// Only boards whose shortest win has exactly this many moves, which becomes their
    /// `max_moves`.
    pub shortest: Option<u32>,
    /// Only boards with one shortest win, but for the direction of its last move: a merge works
    /// both ways.
    pub unique: bool,
}

impl Default for Boards {
    fn default() -> Self {
        Self {
            rows: 4,
            columns: 4,
            tiles: None,
            largest: None,
            target: None,
            walls: 0,
            spawns: 0,
            shortest: None,
            unique: false,
        }
    }
}

impl Boards {
    pub(super) fn cells(&self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// The number of cells that are not walls.
    pub(super) fn open_cells(&self) -> usize {
        self.cells().saturating_sub(self.walls)
    }

    /// Refuses a request that no board can meet.
    pub(super) fn check(&self) -> Result<()> {
        if !(1..=MAX_CELLS).contains(&self.cells()) {
            return refuse(format!("a board has from 1 to {MAX_CELLS} cells"));
        }

        let open_cells = self.open_cells();
        if open_cells == 0 {
            return refuse(format!("ask for fewer than {} walls", self.cells()));
        }
        if let Some(tiles) = self.tiles
            && !(1..=open_cells).contains(&tiles)
        {
            return refuse(format!("ask for 1 to {open_cells} tiles"));
        }

        if let Some(largest) = self.largest
            && !is_tile_value(largest)
        {
            return refuse("the largest tile must be a power of two from 2 to 2^62");
        }
        if let Some(target) = self.target
            && (!is_tile_value(target) || target <= self.largest.unwrap_or(2))
        {
            return refuse("the target must be a power of two above the largest tile");
        }

        if self.spawns > MAX_MOVES {
            return refuse(format!("ask for at most {MAX_MOVES} spawns"));
        }
        if let Some(moves) = self.shortest
            && !(1..=MAX_MOVES).contains(&moves)
        {
            return refuse(format!("the shortest win must have 1 to {MAX_MOVES} moves"));
        }
        Ok(())
    }
}

fn is_tile_value(value: u64) -> bool {
    value.is_power_of_two() && (1..=MAX_EXPONENT.into()).contains(&value.ilog2())
}
