//! A grid that breaks the rules, with the tiles at fault marked.

use tilesat_model::{Cell, Grid, Hand};
use tilesat_verify::changes::Changes;
use tilesat_verify::{GridFault, VerifiedGrid, slid_into_place};

use super::marks::{Mark, MarkedTile, marked_grid};
use super::{CrosswordView, left_over};
use crate::sheet::Heading;
use crate::wording::counted;

/// The heading names no more faults than this.
const MOST_NAMED: usize = 12;

impl CrosswordView {
    /// There is no such view of a valid grid, or of one that is too far out to judge.
    pub fn with_faults(hand: &Hand, grid: &Grid, heading: Heading) -> Option<Self> {
        let faults = VerifiedGrid::judge(hand, grid.clone()).err()?;
        if matches!(faults[..], [GridFault::TooFar(_)]) {
            return None;
        }

        // This is the grid that the faults speak of.
        let grid = hand.folded(slid_into_place(hand, grid.clone()));
        let mut view = Self::new(hand, None, None, heading);
        view.grid = marked_grid(hand, &grid, &Changes::default(), &[]);
        for cell in faults.iter().flat_map(cells_at_fault) {
            view.grid
                .entry(cell)
                .or_insert_with(MarkedTile::empty_square)
                .mark = Mark::Faulty;
        }

        view.rack.clear();
        if faults
            .iter()
            .any(|fault| matches!(fault, GridFault::TilesLeftOver(_)))
        {
            view.rack = left_over(hand, &grid, Mark::Faulty);
        }

        let lines = &mut view.heading.lines;
        *lines = vec![format!(
            "This is no solution. It has {}:",
            counted(faults.len(), "fault")
        )];
        lines.extend(
            faults
                .iter()
                .take(MOST_NAMED)
                .map(|fault| format!("• {fault}")),
        );
        if faults.len() > MOST_NAMED {
            lines.push(format!("• and {} more", faults.len() - MOST_NAMED));
        }
        Some(view)
    }
}

/// The cells to mark for a fault.
pub fn cells_at_fault(fault: &GridFault) -> Vec<Cell> {
    match fault {
        GridFault::NotAWord(run)
        | GridFault::Forbidden(run)
        | GridFault::TooShort(run, _)
        | GridFault::Repeated(run)
        | GridFault::TooOften(run) => run.cells().collect(),
        GridFault::ExtraTile { cell, .. }
        | GridFault::BadBlank { cell, .. }
        | GridFault::Disconnected { cell, .. }
        | GridFault::OutsideBox { cell, .. }
        | GridFault::FixedTileMoved { cell, .. }
        | GridFault::OutsideShape(cell)
        | GridFault::EmptyCell(cell) => vec![*cell],
        _ => Vec::new(),
    }
}
