//! A line of play as text, board by board.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use tilesat_model::{Board, Game, Goal, Move, Play, Spawn, StatedAnswer};
use tilesat_verify::{Step, opened, replay};

use super::Painter;
use super::facts::optimality;
use crate::wording::counted;

/// A wider board would wrap.
const MAX_COLUMNS: usize = 40;
/// More rows, in all boards together, would scroll the answer far out of sight.
const MAX_ROWS_IN_ALL: usize = 5000;

/// Tiles take these colours in turn, by exponent.
const TILE_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Blue,
    AnsiColor::Cyan,
    AnsiColor::Green,
    AnsiColor::Yellow,
    AnsiColor::Red,
    AnsiColor::Magenta,
];

/// "3 moves, the fewest possible".
pub(super) fn summary(game: &Game, play: &Play, claim: &StatedAnswer) -> String {
    let moves = counted(play.moves.len(), "move");
    match game.goal {
        Goal::Reach(..) => moves + &optimality(claim, "the fewest"),
        // Here "optimal" is said of the value, and not of the number of moves.
        Goal::Maximize(_) => moves,
    }
}

/// The boards, and then the moves and spawns in the form that `verify` reads.
pub(super) fn lines(
    game: &Game,
    play: &Play,
    claim: &StatedAnswer,
    painter: Painter,
) -> Vec<String> {
    let mut lines = vec![String::new()];

    let rows_in_all = game.board.rows * (play.moves.len() + 1);
    if game.board.columns <= MAX_COLUMNS && rows_in_all <= MAX_ROWS_IN_ALL {
        lines.extend(every_board(game, play, painter));
    } else {
        // A chosen start is part of the answer, however large it is.
        if let Some(start) = &claim.start {
            lines.push("start:".to_owned());
            lines.extend(board_lines(start, 1, painter));
        }
        lines.push("boards: too large to show; use render".to_owned());
    }

    let letters: String = play.moves.iter().map(|step| step.letter()).collect();
    lines.push(format!("moves: {letters}").trim_end().to_owned());

    let (opening, later) = claim.opening_and_later_spawns();
    if !opening.is_empty() {
        lines.push(format!("opening: {}", spawn_list(opening)));
    }
    if !later.is_empty() {
        lines.push(format!("spawns: {}", spawn_list(later)));
    }
    lines
}

/// "2@0,3 4@1,1": the value, row and column of each spawn.
fn spawn_list(spawns: &[Spawn]) -> String {
    let spawn_text = |spawn: &Spawn| {
        let (row, column) = spawn.cell;
        format!("{}@{row},{column}", 1u128 << spawn.exponent)
    };
    spawns.iter().map(spawn_text).join(" ")
}

/// The board at the start and after each move, each under a caption.
fn every_board(game: &Game, play: &Play, painter: Painter) -> Vec<String> {
    let start = opened(game, play).unwrap_or_else(|_| game.board.clone());
    let steps: Vec<Step> = replay(game, play).map_while(Result::ok).collect();

    // Tiles only grow, so the last board has the widest one.
    let last = steps.last().map_or(&start, |step| &step.board);
    let largest = last.exponents.iter().copied().max().unwrap_or(0);
    let cell_width = tile_text(largest).len();

    let mut lines = vec!["start:".to_owned()];
    lines.extend(board_lines(&start, cell_width, painter));
    for (index, step) in steps.iter().enumerate() {
        lines.push(caption(index + 1, play.moves[index], step));
        lines.extend(board_lines(&step.board, cell_width, painter));
    }
    lines
}

/// "move 2: left, scoring 8, then a new 2 at row 1, column 3".
fn caption(number: usize, direction: Move, step: &Step) -> String {
    let mut parts = vec![format!("move {number}: {direction:?}").to_lowercase()];
    if step.points > 0 {
        parts.push(format!("scoring {}", step.points));
    }
    if let Some(spawn) = step.spawn {
        let (row, column) = spawn.cell;
        let place = format!("row {}, column {}", row + 1, column + 1);
        let tile = tile_text(spawn.exponent);
        parts.push(format!("then a new {tile} at {place}"));
    }
    parts.join(", ")
}

/// The rows of a board, and a blank line below them.
fn board_lines(board: &Board, cell_width: usize, painter: Painter) -> Vec<String> {
    let mut lines = Vec::new();
    for row in 0..board.rows {
        let cells = row * board.columns..(row + 1) * board.columns;
        let mut texts = cells.map(|cell| painted_cell(board, cell, cell_width, painter));
        lines.push(texts.join(" "));
    }
    lines.push(String::new());
    lines
}

fn painted_cell(board: &Board, cell: usize, width: usize, painter: Painter) -> String {
    let exponent = board.exponents[cell];
    let text = if board.walls.contains(&cell) {
        "#".to_owned()
    } else {
        tile_text(exponent)
    };

    let style = if exponent == 0 {
        Style::new().dimmed()
    } else {
        let colour = TILE_COLOURS[usize::from(exponent) % TILE_COLOURS.len()];
        colour.on_default().bold()
    };
    painter.paint(style, &format!("{text:>width$}"))
}

/// The value of a tile, or a dot for an empty cell.
fn tile_text(exponent: u8) -> String {
    if exponent == 0 {
        ".".to_owned()
    } else {
        (1u128 << exponent).to_string()
    }
}
