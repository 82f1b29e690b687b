//! Answers, positions and formulas, as the page shows them.

use tilesat_core::formulas::Formula;
use tilesat_core::input::{Claim, Source};
use tilesat_core::pictures::{PictureFormat, describe, on_one_line, render};
use tilesat_core::{Answer, Error, ErrorKind, Instance, Result, Violation, reductions};
use tilesat_model::{BLANK, Board, Game, Grid, Hand, Move, Play, Puzzle, Solution, Tile};
use tilesat_render::text::is_unfamiliar;
use tilesat_verify::{VerifiedPlay, replay, runs};

use crate::protocol::{FormulaSize, GroupSize, Shown, ShownGrid, ShownPosition, ShownWord};

/// The SVG of a puzzle. Only a reduced one keeps its heading and legend, which explain it.
pub fn picture(instance: &Instance, answer: Option<&Answer>) -> Result<String> {
    let format = if instance.source.is_some() {
        PictureFormat::Svg
    } else {
        PictureFormat::BareSvg
    };
    render(instance, answer, format)
}

pub fn answer(instance: &Instance, answer: &Answer) -> Result<Shown> {
    let mut shown = Shown {
        answer: serde_json::from_str(&answer.to_json()).unwrap_or_default(),
        picture: None,
        table: None,
        hint: answer.hint().map(|_| hint_sentence(instance, answer)),
        witness: None,
    };
    let Some(solution) = answer.solution() else {
        return Ok(shown);
    };

    shown.picture = Some(picture(instance, Some(answer))?);
    if let (Puzzle::Bananagrams(hand), Solution::Grid(grid)) = (&instance.puzzle, solution) {
        shown.table = Some(table(hand, grid));
    }
    if instance.source.is_some() {
        let witness = reductions::lift(instance, solution)?;
        shown.witness = serde_json::from_str(&witness.to_string()).ok();
    }
    Ok(shown)
}

/// The first line of what the command prints, less its verdict.
fn hint_sentence(instance: &Instance, answer: &Answer) -> String {
    let text = describe(instance, answer, false);
    let headline = text.lines().next().unwrap_or_default();
    headline.trim_start_matches("yes: ").into()
}

fn table(hand: &Hand, grid: &Grid) -> ShownGrid {
    let mut words = Vec::new();
    for run in runs(grid) {
        words.push(ShownWord {
            word: run.symbols.concat(),
            is_unfamiliar: is_unfamiliar(hand, &run),
        });
    }

    let mut tiles: Vec<String> = grid.tiles.values().map(typed_tile).collect();
    tiles.sort();

    ShownGrid {
        grid: on_one_line(grid),
        tiles: tiles.concat(),
        words,
    }
}

/// A tile as it is typed in a hand: `a`, `[qu]` or `?`.
fn typed_tile(tile: &Tile) -> String {
    if tile.blank {
        BLANK.to_owned()
    } else if tile.symbol.chars().count() == 1 {
        tile.symbol.clone()
    } else {
        format!("[{}]", tile.symbol)
    }
}

/// The board after some typed moves, by the verifier's rules.
pub fn position(instance: &Instance, moves: &str) -> Result<ShownPosition> {
    let Puzzle::Game2048(game) = &instance.puzzle else {
        let message = "only a board can be played";
        return Err(Error::new(ErrorKind::BadInput, message));
    };

    let claim = Claim::read(&Source::flag("moves", moves), instance)?;
    let mut board = game.board.clone();
    if let Some(Solution::Play(play)) = claim.solution() {
        for step in replay(game, play) {
            board = step.map_err(Violation::from)?.board;
        }
    }

    let rest_of_game = Game::new(board, game.goal);
    Ok(ShownPosition {
        cells: cells(&rest_of_game.board),
        legal: legal_moves(&rest_of_game),
        is_won: VerifiedPlay::new(&rest_of_game, Play::default()).is_ok(),
        picture: picture(&Puzzle::Game2048(rest_of_game).into(), None)?,
    })
}

/// The letter of each first move that the verifier accepts.
fn legal_moves(game: &Game) -> String {
    let mut letters = String::new();
    for direction in Move::ALL {
        let play = Play {
            moves: vec![direction],
            spawns: Vec::new(),
        };
        if replay(game, &play).all(|step| step.is_ok()) {
            letters.push(direction.letter());
        }
    }
    letters
}

/// The rows of a board, with each cell as it is typed.
pub fn cells(board: &Board) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for row in 0..board.rows {
        let cells = row * board.columns..(row + 1) * board.columns;
        rows.push(cells.map(|cell| typed_cell(board, cell)).collect());
    }
    rows
}

fn typed_cell(board: &Board, cell: usize) -> String {
    match board.exponents[cell] {
        0 if board.walls.contains(&cell) => "#".to_owned(),
        0 if board.unknown.contains(&cell) => "?".to_owned(),
        0 => "0".to_owned(),
        exponent => (1u128 << exponent).to_string(),
    }
}

pub fn size(formula: &Formula) -> FormulaSize {
    let mut groups = Vec::new();
    for group in formula.groups() {
        groups.push(GroupSize {
            name: group.name.to_owned(),
            variables: group.variables,
            clauses: group.clauses,
        });
    }

    FormulaSize {
        encoding: formula.encoding().to_owned(),
        is_complete: formula.is_complete(),
        groups,
    }
}
