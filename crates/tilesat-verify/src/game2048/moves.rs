//! Making moves: the slide, and the tile that appears after it.

use std::ops::RangeInclusive;

use tilesat_model::{Board, Game, Move, Play, Spawn, Spawns};

use super::boards::chosen_start;
use super::fault::PlayFault;

/// The exponent of a cell with no tile.
const EMPTY: u8 = 0;
/// A chosen spawn is a 2 or a 4.
const SPAWN_EXPONENTS: RangeInclusive<u8> = 1..=2;

/// What one move did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The board after the move and its spawn.
    pub board: Board,
    /// The sum of the tiles that its merges made.
    pub points: u128,
    /// The tile that appeared.
    pub spawn: Option<Spawn>,
}

/// Plays the moves one at a time, whatever the goal. Nothing after an error means anything.
pub fn replay<'a>(
    game: &'a Game,
    play: &'a Play,
) -> impl Iterator<Item = Result<Step, PlayFault>> + 'a {
    let mut opened = opened(game, play);
    (0..play.moves.len()).map(move |index| {
        let board = opened.as_mut().map_err(|fault| fault.clone())?;
        let (points, spawn) = make_move(board, game, play, index)?;
        Ok(Step {
            board: board.clone(),
            points,
            spawn,
        })
    })
}

/// The board on which a play makes its first move.
pub fn opened(game: &Game, play: &Play) -> Result<Board, PlayFault> {
    let mut board = chosen_start(game, play)?;
    place_opening(&mut board, game, play)?;
    Ok(board)
}

/// Puts down the tiles that a play chooses before its first move.
pub(super) fn place_opening(board: &mut Board, game: &Game, play: &Play) -> Result<(), PlayFault> {
    for index in 0..game.opening_spawns as usize {
        let claimed = play.spawns.get(index).copied();
        let spawn = chosen_spawn(board, claimed)
            .map_err(|problem| PlayFault::BadOpening { index, problem })?;
        put(board, spawn);
    }
    Ok(())
}

/// Makes one move of a play. Returns its points, and the tile that appeared.
pub(super) fn make_move(
    board: &mut Board,
    game: &Game,
    play: &Play,
    index: usize,
) -> Result<(u128, Option<Spawn>), PlayFault> {
    let direction = play.moves[index];
    let points = slide(board, direction).ok_or(PlayFault::NothingMoves { index, direction })?;

    let claimed = play
        .spawns
        .get(game.spawns_before_first_move() + index)
        .copied();
    let spawn = match &game.spawns {
        Spawns::Best => chosen_spawn(board, claimed),
        Spawns::Random | Spawns::Worst => return Err(PlayFault::NeedsStrategy),
        Spawns::Listed(list) => match list.get(index) {
            Some(&listed) => listed_spawn(board, listed, claimed),
            None => return Ok((points, None)),
        },
    };
    let spawn = spawn.map_err(|problem| PlayFault::BadSpawn { index, problem })?;

    put(board, spawn);
    Ok((points, Some(spawn)))
}

/// Returns the sum of the tiles that merges made, unless the board stays as it was.
pub(super) fn slide(board: &mut Board, direction: Move) -> Option<u128> {
    let (lines, length) = match direction {
        Move::Left | Move::Right => (board.rows, board.columns),
        Move::Up | Move::Down => (board.columns, board.rows),
    };

    let mut points = None;
    let mut cells = Vec::with_capacity(length);
    for line in 0..lines {
        cells.clear();
        cells.extend((0..length).map(|from_edge| cell_on_line(board, direction, line, from_edge)));

        for stretch in cells.split(|cell| board.walls.contains(cell)) {
            if let Some(more) = slide_stretch(&mut board.exponents, stretch) {
                points = Some(points.unwrap_or(0) + more);
            }
        }
    }
    points
}

/// The cell of a row or column that is so far from the edge that the tiles slide to.
fn cell_on_line(board: &Board, direction: Move, line: usize, from_edge: usize) -> usize {
    let (row, column) = match direction {
        Move::Left => (line, from_edge),
        Move::Right => (line, board.columns - 1 - from_edge),
        Move::Up => (from_edge, line),
        Move::Down => (board.rows - 1 - from_edge, line),
    };
    row * board.columns + column
}

/// Slides the tiles on `cells`, which have no wall, towards the first. Returns the points, unless
/// nothing moves.
fn slide_stretch(exponents: &mut [u8], cells: &[usize]) -> Option<u128> {
    let mut tiles: Vec<u8> = cells.iter().map(|&cell| exponents[cell]).collect();
    tiles.retain(|&tile| tile != EMPTY);
    let mut waiting = tiles.into_iter().peekable();

    let mut points = 0;
    let mut has_changed = false;
    for &cell in cells {
        let mut tile = waiting.next().unwrap_or(EMPTY);
        if waiting.next_if_eq(&tile).is_some() {
            tile += 1;
            points += 1 << tile;
        }
        has_changed |= exponents[cell] != tile;
        exponents[cell] = tile;
    }
    has_changed.then_some(points)
}

/// A listed tile takes the first empty cell from its own on, in reading order and round to the top.
fn listed_spawn(board: &Board, listed: Spawn, claimed: Option<Spawn>) -> Result<Spawn, String> {
    let size = board.exponents.len();
    let first = index_of(board, listed);
    let mut onwards = (0..size).map(|step| (first + step) % size);
    let index = onwards
        .find(|&index| board.is_empty(index))
        .ok_or("finds no empty cell")?;

    let spawn = Spawn {
        exponent: listed.exponent,
        cell: (index / board.columns, index % board.columns),
    };
    if claimed.is_some_and(|claimed| claimed != spawn) {
        let value = 1u128 << spawn.exponent;
        return Err(format!("is a {value} at {}", place(spawn)));
    }
    Ok(spawn)
}

/// A chosen tile is a 2 or a 4, on an empty cell.
fn chosen_spawn(board: &Board, claimed: Option<Spawn>) -> Result<Spawn, String> {
    let spawn = claimed.ok_or("is missing from the answer")?;
    if !SPAWN_EXPONENTS.contains(&spawn.exponent) {
        return Err("is neither a 2 nor a 4".into());
    }
    let (row, column) = spawn.cell;
    if row >= board.rows || column >= board.columns {
        return Err("is off the board".into());
    }

    let index = index_of(board, spawn);
    if !board.is_empty(index) {
        let is_wall = board.walls.contains(&index);
        let obstacle = if is_wall { "wall" } else { "tile" };
        return Err(format!("lands on the {obstacle} at {}", place(spawn)));
    }
    Ok(spawn)
}

fn put(board: &mut Board, spawn: Spawn) {
    let index = index_of(board, spawn);
    board.exponents[index] = spawn.exponent;
}

fn index_of(board: &Board, spawn: Spawn) -> usize {
    let (row, column) = spawn.cell;
    row * board.columns + column
}

/// A spawn's cell in a message, counted from 1.
fn place(spawn: Spawn) -> String {
    let (row, column) = spawn.cell;
    format!("row {}, column {}", row + 1, column + 1)
}
