//! The graph that both searches walk: the first frontier, and the step from one to the next.

use super::fill_box::{BoxCell, FillBox};
use super::frontier::{Frontier, NO_ISLAND, WIDEST};
use super::label::{CellLabel, HOLE, LABELS, LabelSet, label_of};

impl FillBox<'_> {
    /// The frontier of the empty box. `None` if some line can read nothing at all.
    pub(super) fn start(&self) -> Option<Frontier> {
        if self.rows.iter().any(|row| row.start().is_none()) {
            return None;
        }

        let mut column_states = [0; WIDEST];
        let mut holes_needed = 0;
        for (automaton, state) in self.columns.iter().zip(&mut column_states) {
            *state = automaton.start()?;
            holes_needed += automaton.holes_needed(*state);
        }

        let mut rack = [0; LABELS];
        rack[usize::from(HOLE)] = self.hole_count() as u8;
        for (letter, &count) in (0..).zip(&self.problem.rack.counts) {
            rack[usize::from(label_of(letter))] = count as u8;
        }
        let held = (0..LABELS)
            .filter(|&label| rack[label] > 0)
            .map(|label| 1 << label)
            .sum();

        Some(Frontier {
            column_states,
            row_state: self.rows[0].start()?,
            rack,
            blanks: self.problem.rack.blanks as u8,
            tiles: self.problem.size() as u8,
            held,
            islands: [NO_ISLAND; WIDEST],
            island_numbers: 0,
            holes_needed,
            least_below_corner: HOLE,
        })
    }

    /// The labels that the rack can still supply.
    #[inline]
    fn playable(&self, frontier: &Frontier) -> LabelSet {
        if frontier.blanks > 0 {
            frontier.held | self.blankable
        } else {
            frontier.held
        }
    }

    /// The labels that the next cell may take.
    #[inline]
    pub(super) fn options(&self, frontier: &Frontier, cell: BoxCell) -> LabelSet {
        let BoxCell { row, column } = cell;
        let by_row = self.rows[row].labels(frontier.row_state);
        let by_column = self.columns[column].labels(frontier.column_states[column]);
        let by_fixed_tiles = self.allowed[row * self.width + column];
        let by_symmetry = if column == 0 {
            LabelSet::MAX << frontier.least_below_corner
        } else {
            LabelSet::MAX
        };

        by_row & by_column & by_fixed_tiles & by_symmetry & self.playable(frontier)
    }

    /// Whether a label leaves the next cell of its row no option. Most labels do, and this costs
    /// less than to advance.
    #[inline]
    pub(super) fn blocks_next_cell(
        &self,
        frontier: &Frontier,
        cell: BoxCell,
        label: CellLabel,
    ) -> bool {
        let next_column = cell.column + 1;
        if next_column >= self.width {
            return false;
        }

        let across = &self.rows[cell.row];
        let by_row = across.labels(across.next(frontier.row_state, label));
        let by_column = self.columns[next_column].labels(frontier.column_states[next_column]);
        by_row & by_column & self.playable(frontier) == 0
    }

    /// Gives the next cell one of its options. Returns false if no grid can come of that, and then
    /// the frontier is left in no useful state.
    #[inline]
    pub(super) fn advance(&self, frontier: &mut Frontier, cell: BoxCell, label: CellLabel) -> bool {
        frontier.take(label);
        if !self.advance_column(frontier, cell, label) {
            return false;
        }
        self.advance_row(frontier, cell, label);

        let is_next_to_corner = cell.row + cell.column == 1;
        if is_next_to_corner && self.is_transposable {
            frontier.least_below_corner = if cell.row == 0 { label } else { HOLE };
        }

        if label == HOLE {
            !self.skips_empty_first_row(frontier, cell) && frontier.add_hole(cell.column)
        } else {
            !self.skips_empty_last_row(frontier, cell) && frontier.add_tile(cell.column)
        }
    }

    /// Returns false if the rack lacks the holes for the columns, or a label for the cell below.
    #[inline]
    fn advance_column(&self, frontier: &mut Frontier, cell: BoxCell, label: CellLabel) -> bool {
        let down = &self.columns[cell.column];
        let before = frontier.column_states[cell.column];
        let after = down.next(before, label);

        frontier.column_states[cell.column] = after;
        frontier.holes_needed += down.holes_needed(after);
        frontier.holes_needed -= down.holes_needed(before);
        if frontier.holes_needed > frontier.holes_left() {
            return false;
        }

        let is_last_row = cell.row + 1 == self.height;
        is_last_row || down.labels(after) & self.playable(frontier) != 0
    }

    #[inline]
    fn advance_row(&self, frontier: &mut Frontier, cell: BoxCell, label: CellLabel) {
        frontier.row_state = if cell.column + 1 < self.width {
            self.rows[cell.row].next(frontier.row_state, label)
        } else {
            let next_row = self.rows.get(cell.row + 1);
            next_row.and_then(|row| row.start()).unwrap_or(0)
        };
    }

    /// Whether a hole here leaves the first row empty, though the grid could be moved up.
    #[inline]
    fn skips_empty_first_row(&self, frontier: &Frontier, cell: BoxCell) -> bool {
        let ends_first_row = cell.row == 0 && cell.column + 1 == self.width;
        ends_first_row && frontier.island_numbers == 0 && self.is_translatable
    }

    /// Whether a tile here leaves the last row empty, though a smaller box has such grids.
    #[inline]
    fn skips_empty_last_row(&self, frontier: &Frontier, cell: BoxCell) -> bool {
        self.is_tight && cell.row + 1 < self.height && frontier.tiles == 1
    }
}
