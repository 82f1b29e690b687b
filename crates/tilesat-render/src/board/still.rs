//! The still picture: the board after each move, side by side. Inside a frame a cell is 100 units wide.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;
use tilesat_model::{Board, Move, Spawn};
use tilesat_reduce::lattice;
use tilesat_verify::{Step, replay};

use super::Scene;
use super::overlay::{LEGEND, Label, Overlay, Piece, Side};
use super::palette::Look;
use crate::sheet::{Legend, Sheet};

/// Beyond this many cells in all, only the first and last boards are drawn.
const MOST_CELLS: usize = 5_000;
/// Frames wrap at this width, in pixels.
const ROW_WIDTH: usize = 900;
const LARGEST_PITCH: usize = 64;
const GAP: usize = 22;
const CAPTION_HEIGHT: usize = 22;
const SPAWNED: Legend = Legend {
    class: "spawned",
    text: "the tile that appeared after the move",
};

#[derive(Template)]
#[template(path = "board.svg")]
struct Picture<'a> {
    sheet: Sheet,
    board: &'a Board,
    /// Pixels a unit.
    scale: f32,
    frames: Vec<Frame<'a>>,
    overlay: Option<&'a Overlay<'a>>,
}

struct Frame<'a> {
    x: usize,
    y: usize,
    at_start: bool,
    caption: String,
    faces: Vec<Face<'a>>,
    spawn: Option<Spawn>,
}

struct Face<'a> {
    x: usize,
    y: usize,
    look: Look,
    /// The value in full, where the label abbreviates it.
    value: Option<u128>,
    piece: Option<&'a Piece>,
    is_lattice: bool,
}

impl Scene<'_> {
    pub fn picture(&self) -> impl Template {
        let (board, moves) = (&self.game.board, &self.play.moves);
        let every_move =
            self.overlay.is_none() && board.exponents.len() * (moves.len() + 1) <= MOST_CELLS;
        let pitch = (if moves.is_empty() { 280 } else { 160 } / board.rows.max(board.columns))
            .clamp(28, LARGEST_PITCH);
        let (width, height) = (pitch * board.columns, CAPTION_HEIGHT + pitch * board.rows);

        let mut frames = vec![self.frame("start".into(), None)];
        for (index, step) in replay(self.game, &self.play).flatten().enumerate() {
            if every_move || index + 1 == moves.len() {
                let caption = if every_move {
                    format!("{} {}", index + 1, name(moves[index]))
                } else {
                    "end".into()
                };
                frames.push(self.frame(caption, Some(&step)));
            }
        }
        let across = ((ROW_WIDTH + GAP) / (width + GAP)).clamp(1, frames.len());
        for (index, frame) in frames.iter_mut().enumerate() {
            (frame.x, frame.y) = (
                index % across * (width + GAP),
                index / across * (height + GAP) + CAPTION_HEIGHT,
            );
        }

        let mut heading = self.heading.clone();
        if !every_move && !moves.is_empty() {
            heading
                .lines
                .push(moves.iter().map(|direction| direction.letter()).join(" "));
        }
        let spawned = frames
            .iter()
            .any(|frame| frame.spawn.is_some())
            .then_some(SPAWNED);
        let legend = if self.overlay.is_some() {
            &LEGEND
        } else {
            spawned.as_slice()
        };
        let down = frames.len().div_ceil(across);
        let sheet = Sheet::around(
            across * (width + GAP) - GAP,
            down * (height + GAP) - GAP,
            &heading,
            legend,
        );
        Picture {
            sheet,
            board,
            scale: pitch as f32 / 100.0,
            frames,
            overlay: self.overlay.as_ref(),
        }
    }

    pub fn bare_picture(&self) -> impl Template {
        let (board, frames) = (&self.game.board, vec![self.frame(String::new(), None)]);
        let sheet = Sheet::bare(
            LARGEST_PITCH * board.columns,
            LARGEST_PITCH * board.rows,
            &self.heading,
        );
        Picture {
            sheet,
            board,
            scale: LARGEST_PITCH as f32 / 100.0,
            frames,
            overlay: self.overlay.as_ref(),
        }
    }

    /// The board after a step, or at the start.
    fn frame(&self, caption: String, step: Option<&Step>) -> Frame<'_> {
        let at_start = step.is_none();
        let faces = self.faces(step.map_or(&self.start, |step| &step.board), at_start);
        Frame {
            x: 0,
            y: 0,
            at_start,
            caption,
            faces,
            spawn: step.and_then(|step| step.spawn),
        }
    }

    /// The cells that differ from the backdrop, which is the lattice on a reduced board and otherwise empty.
    fn faces(&self, board: &Board, at_start: bool) -> Vec<Face<'_>> {
        let pieces = self
            .overlay
            .iter()
            .filter(|_| at_start)
            .flat_map(|overlay| &overlay.pieces);
        let pieces: HashMap<_, _> = pieces
            .flat_map(|piece| piece.cells.iter().map(move |&cell| (cell, piece)))
            .collect();
        let faces = board
            .exponents
            .iter()
            .enumerate()
            .filter_map(|(cell, &exponent)| {
                let (row, column) = (cell / board.columns, cell % board.columns);
                let backdrop = if self.overlay.is_some() {
                    lattice(row, column)
                } else {
                    0
                };
                (exponent != backdrop).then(|| Face {
                    x: 100 * column,
                    y: 100 * row,
                    look: Look::of(exponent),
                    value: Look::is_power(exponent).then(|| 1 << exponent),
                    piece: pieces.get(&cell).copied(),
                    is_lattice: self.overlay.is_some() && exponent <= 2,
                })
            });
        faces.collect()
    }
}

impl Label {
    /// The centre and the width of the label's plate.
    fn plate(&self) -> (f32, f32, f32) {
        let width = 30.0 * self.text.chars().count() as f32 + 44.0;
        let (x, y) = (100.0 * self.x, 100.0 * self.y);
        match self.side {
            Side::Above => (x, y - 48.0, width),
            Side::Below => (x, y + 48.0, width),
            Side::Left => (x - width / 2.0 - 14.0, y, width),
        }
    }
}

fn name(direction: Move) -> &'static str {
    match direction {
        Move::Left => "← left",
        Move::Right => "→ right",
        Move::Up => "↑ up",
        Move::Down => "↓ down",
    }
}
