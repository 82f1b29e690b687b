//! The still picture: a frame with the board after each move, side by side.
//!
//! Frames are placed in pixels. Inside a frame, lengths are in units, of which a cell has 100.

use std::collections::HashMap;

use askama::Template;
use itertools::Itertools;
use tilesat_model::{Board, Move, Spawn};
use tilesat_reduce::lattice;
use tilesat_verify::{Step, replay};

use super::BoardView;
use super::labels::{Label, Side};
use super::overlay::{GADGET_LEGEND, NamedGadget, Overlay};
use super::tile_style::{FIRST_EXPONENT_AS_POWER, TileStyle};
use crate::markup::to_markup;
use crate::sheet::{LegendEntry, Sheet};

/// If all frames together would have more cells than this, only the first and last are drawn.
const MAX_CELLS_IN_ALL: usize = 5_000;
const UNITS_PER_CELL: usize = 100;

/// Frames wrap at this width.
const ROW_WIDTH: usize = 900;
const FRAME_GAP: usize = 22;
const CAPTION_HEIGHT: usize = 22;
/// The length of a board's longer side, as far as the limits on the size of a cell allow.
const SIDE_OF_LONE_BOARD: usize = 280;
const SIDE_OF_BOARD_IN_PLAY: usize = 160;
const MIN_CELL_SIZE: usize = 28;
const MAX_CELL_SIZE: usize = 64;

const SPAWN_LEGEND: [LegendEntry; 1] = [LegendEntry {
    class: "spawned",
    text: "the tile that appeared after the move",
}];

#[derive(Template)]
#[template(path = "board.svg")]
struct Picture<'a> {
    sheet: Sheet,
    board: &'a Board,
    pixels_per_unit: f32,
    frames: Vec<Frame<'a>>,
    overlay: Option<&'a Overlay<'a>>,
}

/// The board at one point of the play.
#[derive(Default)]
struct Frame<'a> {
    x: usize,
    y: usize,
    is_start: bool,
    caption: String,
    cells: Vec<DrawnCell<'a>>,
    spawn: Option<Spawn>,
}

/// A cell that differs from the backdrop.
struct DrawnCell<'a> {
    x: usize,
    y: usize,
    style: TileStyle,
    /// The tile's value in full, if it is written as a power.
    full_value: Option<u128>,
    gadget: Option<&'a NamedGadget>,
    /// Whether it is one of the 2s and 4s that fill a reduced board.
    is_lattice: bool,
}

/// The rounded rectangle behind a label.
struct LabelBox {
    centre_x: f32,
    centre_y: f32,
    width: f32,
}

impl BoardView<'_> {
    /// The picture, with its heading and legend.
    pub fn svg(&self) -> String {
        let cell_size = self.cell_size();
        let board = &self.game.board;
        // From one frame to the next.
        let step_x = cell_size * board.columns + FRAME_GAP;
        let step_y = CAPTION_HEIGHT + cell_size * board.rows + FRAME_GAP;

        let mut frames = self.frames();
        let frames_across = ((ROW_WIDTH + FRAME_GAP) / step_x).clamp(1, frames.len());
        let frames_down = frames.len().div_ceil(frames_across);
        for (index, frame) in frames.iter_mut().enumerate() {
            frame.x = (index % frames_across) * step_x;
            frame.y = (index / frames_across) * step_y + CAPTION_HEIGHT;
        }

        // Moves that have no frame are listed in the heading.
        let mut heading = self.heading.clone();
        let moves = &self.play.moves;
        if !self.shows_every_move() && !moves.is_empty() {
            let letters = moves.iter().map(|direction| direction.letter()).join(" ");
            heading.lines.push(letters);
        }

        let width = frames_across * step_x - FRAME_GAP;
        let height = frames_down * step_y - FRAME_GAP;
        let sheet = Sheet::around(width, height, &heading, self.legend(&frames));
        self.draw(sheet, frames, cell_size)
    }

    /// The board at the start, and nothing else.
    pub fn bare_svg(&self) -> String {
        let width = MAX_CELL_SIZE * self.game.board.columns;
        let height = MAX_CELL_SIZE * self.game.board.rows;
        let sheet = Sheet::bare(width, height, &self.heading);
        self.draw(sheet, vec![self.start_frame("")], MAX_CELL_SIZE)
    }

    fn draw(&self, sheet: Sheet, frames: Vec<Frame>, cell_size: usize) -> String {
        to_markup(&Picture {
            sheet,
            board: &self.game.board,
            pixels_per_unit: cell_size as f32 / UNITS_PER_CELL as f32,
            frames,
            overlay: self.overlay.as_ref(),
        })
    }

    /// The side of a cell, in pixels.
    fn cell_size(&self) -> usize {
        let board_side = if self.play.moves.is_empty() {
            SIDE_OF_LONE_BOARD
        } else {
            SIDE_OF_BOARD_IN_PLAY
        };
        let cells_on_side = self.game.board.rows.max(self.game.board.columns);
        (board_side / cells_on_side).clamp(MIN_CELL_SIZE, MAX_CELL_SIZE)
    }

    fn shows_every_move(&self) -> bool {
        let cells_in_all = self.game.board.exponents.len() * (self.play.moves.len() + 1);
        self.overlay.is_none() && cells_in_all <= MAX_CELLS_IN_ALL
    }

    fn legend(&self, frames: &[Frame]) -> &'static [LegendEntry] {
        if self.overlay.is_some() {
            &GADGET_LEGEND
        } else if frames.iter().any(|frame| frame.spawn.is_some()) {
            &SPAWN_LEGEND
        } else {
            &[]
        }
    }

    /// The frames in order, not yet placed.
    fn frames(&self) -> Vec<Frame<'_>> {
        let moves = &self.play.moves;
        let mut frames = vec![self.start_frame("start")];

        for (index, step) in replay(self.game, &self.play).flatten().enumerate() {
            let number = index + 1;
            if self.shows_every_move() {
                let caption = format!("{number} {}", move_name(moves[index]));
                frames.push(self.frame_after(&step, caption));
            } else if number == moves.len() {
                frames.push(self.frame_after(&step, "end".to_owned()));
            }
        }
        frames
    }

    fn start_frame(&self, caption: &str) -> Frame<'_> {
        let mut gadget_at = HashMap::new();
        if let Some(overlay) = &self.overlay {
            for gadget in &overlay.gadgets {
                for &cell in &gadget.cells {
                    gadget_at.insert(cell, gadget);
                }
            }
        }

        Frame {
            is_start: true,
            caption: caption.to_owned(),
            cells: self.drawn_cells(&self.start, &gadget_at),
            ..Frame::default()
        }
    }

    /// No gadget is coloured in this frame, because the overlay only knows where they start.
    fn frame_after(&self, step: &Step, caption: String) -> Frame<'_> {
        Frame {
            caption,
            cells: self.drawn_cells(&step.board, &HashMap::new()),
            spawn: step.spawn,
            ..Frame::default()
        }
    }

    /// The cells that differ from the backdrop, which is the lattice on a reduced board and is
    /// otherwise empty.
    fn drawn_cells<'a>(
        &self,
        board: &Board,
        gadget_at: &HashMap<usize, &'a NamedGadget>,
    ) -> Vec<DrawnCell<'a>> {
        let is_reduced = self.overlay.is_some();
        let mut cells = Vec::new();

        for (cell, &exponent) in board.exponents.iter().enumerate() {
            let row = cell / board.columns;
            let column = cell % board.columns;
            let backdrop = if is_reduced { lattice(row, column) } else { 0 };
            let is_unknown = board.unknown.contains(&cell);
            if exponent == backdrop && !is_unknown {
                continue;
            }

            let is_power = exponent >= FIRST_EXPONENT_AS_POWER;
            cells.push(DrawnCell {
                x: UNITS_PER_CELL * column,
                y: UNITS_PER_CELL * row,
                style: if is_unknown {
                    TileStyle::unknown()
                } else {
                    TileStyle::of(exponent)
                },
                full_value: is_power.then(|| 1 << exponent),
                gadget: gadget_at.get(&cell).copied(),
                is_lattice: is_reduced && exponent <= 2,
            });
        }
        cells
    }
}

impl Label {
    /// Where the label lies in a frame.
    fn background(&self) -> LabelBox {
        const CHARACTER_WIDTH: f32 = 30.0;
        const PADDING: f32 = 44.0;
        const CENTRE_ABOVE_OR_BELOW: f32 = 48.0;
        const GAP_ON_THE_RIGHT: f32 = 14.0;

        let width = CHARACTER_WIDTH * self.text.chars().count() as f32 + PADDING;
        let x = UNITS_PER_CELL as f32 * self.x;
        let y = UNITS_PER_CELL as f32 * self.y;
        let (centre_x, centre_y) = match self.side {
            Side::Above => (x, y - CENTRE_ABOVE_OR_BELOW),
            Side::Below => (x, y + CENTRE_ABOVE_OR_BELOW),
            Side::Left => (x - width / 2.0 - GAP_ON_THE_RIGHT, y),
        };
        LabelBox {
            centre_x,
            centre_y,
            width,
        }
    }
}

fn move_name(direction: Move) -> &'static str {
    match direction {
        Move::Left => "← left",
        Move::Right => "→ right",
        Move::Up => "↑ up",
        Move::Down => "↓ down",
    }
}
