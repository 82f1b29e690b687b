//! From a model to a grid. The map may come from a file, so nothing in it is trusted.

use tilesat_cnf::{Assignment, Lit};
use tilesat_model::{Cell, Grid, Tile};
use tilesat_prepare::bananagrams::{Axis, Laid};
use tilesat_runtime::Failure;

use super::map::{Face, VariableMap};

/// Cells further out than this come from a corrupt map.
const FURTHEST: u32 = 1 << 28;

/// The grid in `model`. Nothing says that it obeys the rules.
pub fn decode(map: &VariableMap, model: &Assignment) -> Result<Grid, Failure> {
    match map {
        VariableMap::Cells { symbols, cells } => to_grid(read_cells(cells, model), symbols),
        VariableMap::Links {
            symbols,
            tiles,
            across,
            down,
        } => {
            let mut neighbours = vec![Vec::new(); tiles.len()];
            read_links(across, Axis::Across, model, &mut neighbours)?;
            read_links(down, Axis::Down, model, &mut neighbours)?;

            let tiles = tiles.iter().map(|face| read_face(face, model)).collect();
            to_grid(follow_links(tiles, &neighbours), symbols)
        }
    }
}

/// The tiles that `model` puts on cells.
pub fn read_cells(
    cells: &[(Cell, Face)],
    model: &Assignment,
) -> impl Iterator<Item = (Cell, Laid)> {
    cells
        .iter()
        .filter_map(|(cell, face)| Some((*cell, read_face(face, model)?)))
}

fn read_face(face: &Face, model: &Assignment) -> Option<Laid> {
    let &(letter, _) = face.letters.iter().find(|(_, reads)| model.holds(*reads))?;
    let blank = model.holds(face.blank);
    Some(Laid { letter, blank })
}

/// A tile that is linked to another, and lies one step from it.
#[derive(Clone, Copy)]
struct LinkedTile {
    tile: usize,
    axis: Axis,
    /// 1 or −1.
    step: i32,
}

/// Notes each link that holds among the `neighbours` of both its tiles.
fn read_links(
    links: &[(usize, usize, Lit)],
    axis: Axis,
    model: &Assignment,
    neighbours: &mut [Vec<LinkedTile>],
) -> Result<(), Failure> {
    let linked = |tile: usize, step: i32| LinkedTile { tile, axis, step };

    for &(from, to, link) in links {
        if !model.holds(link) {
            continue;
        }
        if from.max(to) >= neighbours.len() {
            return Err(corrupt("a link to a tile that it does not list"));
        }
        neighbours[from].push(linked(to, 1));
        neighbours[to].push(linked(from, -1));
    }
    Ok(())
}

/// Follows the links out from the first tile. A tile that they do not reach is left out, which the
/// verifier then reports.
fn follow_links(
    mut unplaced: Vec<Option<Laid>>,
    neighbours: &[Vec<LinkedTile>],
) -> Vec<(Cell, Laid)> {
    let Some(first) = unplaced.iter().position(Option::is_some) else {
        return Vec::new();
    };

    let mut placed = Vec::new();
    let mut frontier = vec![(first, (0, 0))];
    while let Some((index, cell)) = frontier.pop() {
        let Some(tile) = unplaced[index].take() else {
            continue;
        };
        placed.push((cell, tile));
        for neighbour in &neighbours[index] {
            frontier.push((neighbour.tile, neighbour.axis.step(cell, neighbour.step)));
        }
    }
    placed
}

fn to_grid(
    tiles: impl IntoIterator<Item = (Cell, Laid)>,
    symbols: &[String],
) -> Result<Grid, Failure> {
    let mut grid = Grid::default();
    for ((row, column), Laid { letter, blank }) in tiles {
        let Some(symbol) = symbols.get(usize::from(letter)).cloned() else {
            return Err(corrupt("a letter that is not in its alphabet"));
        };
        if row.unsigned_abs().max(column.unsigned_abs()) > FURTHEST {
            return Err(corrupt("a cell that is out of range"));
        }
        grid.tiles.insert((row, column), Tile { symbol, blank });
    }
    Ok(grid)
}

fn corrupt(what: &str) -> Failure {
    Failure::Unsuitable(format!("the variable map has {what}"))
}
