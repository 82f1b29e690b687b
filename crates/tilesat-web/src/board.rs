//! Boards of 2048: a position by the verifier's rules, help with a real game, and dealing.

use std::time::Duration;

use itertools::Itertools;
use tilesat_core::generate::{self, Boards};
use tilesat_core::input::{Reader, Source};
use tilesat_core::pictures::{PictureFormat, render};
use tilesat_core::{Answer, Instance, Options, Outcome, Result, Violation};
use tilesat_model::{Board, Game, Goal, Move, Play, Puzzle, Solution};
use tilesat_render::wording::chance;
use tilesat_verify::replay;

use crate::errors::bad_input;
use crate::protocol::{Advice, BoardForm, DealtBoard, PageReply, Position};
use crate::puzzle::read_claim;
use crate::solving::Listener;
use crate::wording::reworded;

/// A larger board has cells too small to tap.
const LONGEST_SIDE: usize = 32;
const TIME_FOR_CHANCES: Duration = Duration::from_secs(5);

/// The board after some typed moves. No goal or limit plays a part.
pub fn position(board: &str, moves: &str) -> Result<Position> {
    let instance = read_board(board)?;
    let game = game_of(&instance);

    let mut board = game.board.clone();
    if let Some(Solution::Play(play)) = read_claim("moves", moves, &instance)?.solution() {
        for step in replay(game, play) {
            board = step.map_err(Violation::from)?.board;
        }
    }

    let exponent = board.exponents.iter().copied().max().unwrap_or(0);
    let rest_of_game = Game::new(board, game.goal);
    Ok(Position {
        cells: cells(&rest_of_game.board),
        legal: legal_moves(&rest_of_game),
        largest: tile_text(exponent),
        picture: render(
            &Puzzle::Game2048(rest_of_game).into(),
            None,
            PictureFormat::BareSvg,
        )?,
    })
}

fn read_board(board: &str) -> Result<Instance> {
    if board.contains('?') {
        return Err(bad_input("board: every cell must be a tile, 0 or #"));
    }

    // An instance needs a goal, and this one never ends a play.
    let instance = Reader::default()
        .field("board", Source::flag("board", board))
        .field("maximize", Source::flag("maximize", "tile"))
        .instance(None, &Options::default())?;
    let Board { rows, columns, .. } = game_of(&instance).board;
    if rows.max(columns) > LONGEST_SIDE {
        return Err(bad_input(format!(
            "board: this has {rows} by {columns} cells, and the page takes up to {LONGEST_SIDE} each way"
        )));
    }
    Ok(instance)
}

fn game_of(instance: &Instance) -> &Game {
    match &instance.puzzle {
        Puzzle::Game2048(game) => game,
        Puzzle::Bananagrams(_) => unreachable!("a board makes a game"),
    }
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
fn cells(board: &Board) -> Vec<Vec<String>> {
    let cell_text = |cell: usize| {
        if board.walls.contains(&cell) {
            "#".to_owned()
        } else {
            tile_text(board.exponents[cell])
        }
    };
    let row = |row: usize| {
        (row * board.columns..(row + 1) * board.columns)
            .map(cell_text)
            .collect()
    };
    (0..board.rows).map(row).collect()
}

fn tile_text(exponent: u8) -> String {
    match exponent {
        0 => "0".to_owned(),
        _ => (1u128 << exponent).to_string(),
    }
}

/// A guess at once, which `listener` hears. With a `goal`, each move's chance follows.
pub fn advise(board: &str, goal: &str, within: &str, listener: Listener) -> Result<Advice> {
    let guess = tilesat_core::advise(&read_board(board)?)?.map(Move::letter);
    let guess_alone = || Advice {
        guess,
        outlook: String::new(),
        chances: Vec::new(),
        best: None,
    };
    if goal.is_empty() || guess.is_none() {
        return Ok(guess_alone());
    }
    listener(&PageReply::Advise(guess_alone()));

    let mut reader = Reader::default()
        .field("board", Source::flag("board", board))
        .field("spawns", Source::flag("spawns", "random"))
        .field("target", Source::flag("goal", goal));
    if !within.is_empty() {
        reader = reader.field("max_moves", Source::flag("within", within));
    }
    let options = Options::default().timeout(TIME_FOR_CHANCES);
    let answer = tilesat_core::solve(&reader.instance(None, &options)?, &options)?;

    let by_move = answer.chances().unwrap_or_default().iter();
    let best_first = by_move.sorted_by(|(_, a), (_, b)| b.total_cmp(a));
    Ok(Advice {
        guess,
        outlook: outlook(&answer),
        chances: best_first
            .map(|&(direction, after)| (direction.letter(), chance(after)))
            .collect(),
        best: answer
            .best_move()
            .filter(|_| answer.chance() > Some(0.0))
            .map(Move::letter),
    })
}

fn outlook(answer: &Answer) -> String {
    const TOO_FAR: &str = "is too far ahead to work out here. Try fewer moves, or a smaller goal";

    match (answer.verdict(), answer.chance(), answer.chance_bounds()) {
        (Outcome::No, ..) => {
            let reason = reworded(answer.reason().unwrap_or_default());
            format!("The goal has no chance: {reason}.")
        }
        (Outcome::Yes, Some(1.0), _) => "With the best play, the goal is certain.".into(),
        (Outcome::Yes, None, Some((1.0, _))) => {
            format!("With the best play, the goal is certain. Each move's chance {TOO_FAR}.")
        }
        (Outcome::Yes, Some(exact), _) => {
            format!(
                "With the best play, the chance of the goal is {}.",
                chance(exact)
            )
        }
        (Outcome::Yes, None, Some((least, _))) => format!(
            "The chance of the goal is at least {}. The exact one {TOO_FAR}.",
            chance(least)
        ),
        _ => format!("The chance of the goal {TOO_FAR}."),
    }
}

pub fn deal(form: &BoardForm) -> Result<DealtBoard> {
    let mut request = Boards::default();
    request.rows = form.rows;
    request.columns = form.columns;
    request.walls = form.walls;
    request.shortest = Some(form.moves);

    let options = Options::default().seed(form.seed);
    let dealt = generate::boards(request, &options)?.next();
    let instance = dealt.expect("a generator never ends")?;

    let game = game_of(&instance);
    let Goal::Reach(_, target) = game.goal else {
        unreachable!("a generated board has a target");
    };
    Ok(DealtBoard {
        cells: cells(&game.board),
        target: target.to_string(),
    })
}
