//! The stretches of a board: its rows and columns, cut at the walls. Each slides on its own.

use tilesat_model::Board;

/// The cells of each stretch along the rows, and along the columns.
pub(super) struct Stretches(pub [Vec<Vec<usize>>; 2]);

impl Stretches {
    /// One circuit slides the nth stretch of either axis, so both lists have the longest first.
    pub fn new(board: &Board) -> Self {
        let along = |lines: usize, next_line: usize, length: usize, step: usize| {
            let mut stretches = Vec::new();
            for line in 0..lines {
                let cells: Vec<usize> = (0..length)
                    .map(|place| line * next_line + place * step)
                    .collect();
                stretches.extend(
                    cells
                        .split(|cell| board.walls.contains(cell))
                        .map(<[usize]>::to_vec),
                );
            }
            stretches.retain(|stretch| !stretch.is_empty());
            stretches.sort_by_key(|stretch| std::cmp::Reverse(stretch.len()));
            stretches
        };
        Self([
            along(board.rows, board.columns, board.columns, 1),
            along(board.columns, 1, board.rows, board.columns),
        ])
    }

    /// For each of so many cells: its stretch and place in it when the board slides left, right, up and down.
    /// A wall is in none.
    pub fn places(&self, cells: usize) -> Vec<[(usize, usize); 4]> {
        let mut places = vec![[(usize::MAX, 0); 4]; cells];
        for (axis, stretches) in self.0.iter().enumerate() {
            for (index, stretch) in stretches.iter().enumerate() {
                for (place, &cell) in stretch.iter().enumerate() {
                    places[cell][2 * axis] = (index, place);
                    places[cell][2 * axis + 1] = (index, stretch.len() - 1 - place);
                }
            }
        }
        places
    }
}
