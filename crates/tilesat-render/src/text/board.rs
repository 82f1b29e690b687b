//! A line of play, board by board.

use anstyle::{AnsiColor, Style};
use tilesat_model::{Board, Claim, Game, Goal, Play, Spawn};
use tilesat_verify::Step;

use super::{Painter, counted, standing};

/// Beyond these a board would wrap, or the boards would scroll the answer far out of sight.
const MAX_COLUMNS: usize = 40;
const MAX_ROWS_IN_ALL: usize = 5000;

pub(super) fn summary(game: &Game, play: &Play, claim: &Claim) -> String {
    let optimal = claim
        .optimal
        .filter(|_| matches!(game.goal, Goal::Reach(..)));
    counted(play.moves.len(), "move") + &standing(optimal, "the fewest")
}

pub(super) fn lines(game: &Game, play: &Play, painter: Painter) -> Vec<String> {
    let mut lines = vec![String::new()];
    if game.board.columns <= MAX_COLUMNS
        && game.board.rows * (play.moves.len() + 1) <= MAX_ROWS_IN_ALL
    {
        lines.extend(boards(game, play, painter));
    } else {
        lines.push("boards: too large to show; use render".into());
    }
    let letters: String = play.moves.iter().map(|step| step.letter()).collect();
    lines.push(format!("moves: {letters}").trim_end().to_owned());
    let spawn = |spawn: &Spawn| {
        format!(
            "{}@{},{}",
            1u128 << spawn.exponent,
            spawn.cell.0,
            spawn.cell.1
        )
    };
    let listed: Vec<_> = play.spawns.iter().map(spawn).collect();
    let (opening, spawns) = listed.split_at(listed.len().min(game.opening_spawns as usize));
    for (label, list) in [("opening", opening), ("spawns", spawns)] {
        lines.extend((!list.is_empty()).then(|| format!("{label}: {}", list.join(" "))));
    }
    lines
}

fn boards(game: &Game, play: &Play, painter: Painter) -> Vec<String> {
    let steps: Vec<Step> = tilesat_verify::replay(game, play)
        .map_while(Result::ok)
        .collect();
    let start = tilesat_verify::opened(game, play).unwrap_or_else(|_| game.board.clone());
    let last = steps.last().map_or(&start, |step| &step.board);
    let width = last
        .exponents
        .iter()
        .map(|&exponent| cell_text(exponent).len())
        .max()
        .unwrap_or(1);
    let mut lines = vec!["start:".to_owned()];
    lines.extend(picture(&start, width, painter));
    for ((number, direction), step) in (1..).zip(&play.moves).zip(&steps) {
        let mut heading = format!("move {number}: {direction:?}").to_lowercase();
        heading.extend((step.points > 0).then(|| format!(", scoring {}", step.points)));
        heading.extend(step.spawn.map(
            |Spawn {
                 exponent,
                 cell: (row, column),
             }| {
                format!(
                    ", then a new {} at row {}, column {}",
                    cell_text(exponent),
                    row + 1,
                    column + 1
                )
            },
        ));
        lines.push(heading);
        lines.extend(picture(&step.board, width, painter));
    }
    lines
}

fn cell_text(exponent: u8) -> String {
    if exponent == 0 {
        ".".into()
    } else {
        (1u128 << exponent).to_string()
    }
}

/// The rows, and a blank line below them.
fn picture(board: &Board, width: usize, painter: Painter) -> impl Iterator<Item = String> {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let cell = move |cell: usize| {
        let exponent = board.exponents[cell];
        let colour = [Blue, Cyan, Green, Yellow, Red, Magenta][usize::from(exponent) % 6];
        let style = if exponent == 0 {
            Style::new().dimmed()
        } else {
            colour.on_default().bold()
        };
        let text = if board.walls.contains(&cell) {
            "#".into()
        } else {
            cell_text(exponent)
        };
        painter.paint(style, &format!("{text:>width$}"))
    };
    let row = move |row: usize| {
        (row * board.columns..(row + 1) * board.columns)
            .map(cell)
            .collect::<Vec<_>>()
            .join(" ")
    };
    (0..board.rows).map(row).chain([String::new()])
}
