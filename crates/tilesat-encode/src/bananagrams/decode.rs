//! From a model to a grid.

use std::collections::BTreeMap;

use tilesat_cnf::Assignment;
use tilesat_model::{Cell, Grid, Tile};
use tilesat_prepare::bananagrams::{Axis, Laid};
use tilesat_runtime::Failure;

use super::{Face, VariableMap};

/// Cells further out than this come from a corrupt map.
const FURTHEST: u32 = 1 << 28;

/// The grid in `model`. Nothing says that it obeys the rules.
pub fn decode(map: &VariableMap, model: &Assignment) -> Result<Grid, Failure> {
    let (symbols, tiles) = match map {
        VariableMap::Cells { symbols, cells } => (symbols, read_cells(cells, model).collect()),
        VariableMap::Links {
            symbols,
            tiles,
            across,
            down,
        } => {
            let links = [(Axis::Across, across), (Axis::Down, down)]
                .into_iter()
                .flat_map(|(axis, links)| {
                    links
                        .iter()
                        .filter(|link| model.holds(link.2))
                        .map(move |&(from, to, _)| (from, to, axis))
                });
            (
                symbols,
                lay_out(tiles.iter().map(|face| read(face, model)).collect(), links)?,
            )
        }
    };
    let tile = |(cell, Laid { letter, blank }): (Cell, Laid)| {
        let symbol = symbols
            .get(usize::from(letter))
            .ok_or_else(|| corrupt("a letter that is not in its alphabet"))?;
        if cell.0.unsigned_abs().max(cell.1.unsigned_abs()) > FURTHEST {
            return Err(corrupt("a cell that is out of range"));
        }
        Ok((
            cell,
            Tile {
                symbol: symbol.clone(),
                blank,
            },
        ))
    };
    Vec::into_iter(tiles).map(tile).collect()
}

fn corrupt(what: &str) -> Failure {
    Failure::Unsuitable(format!("the variable map has {what}"))
}

fn read(face: &Face, model: &Assignment) -> Option<Laid> {
    let &(letter, _) = face.letters.iter().find(|(_, reads)| model.holds(*reads))?;
    Some(Laid {
        letter,
        blank: model.holds(face.blank),
    })
}

/// The tiles that `model` puts on cells.
pub fn read_cells(
    cells: &[(Cell, Face)],
    model: &Assignment,
) -> impl Iterator<Item = (Cell, Laid)> {
    cells
        .iter()
        .filter_map(|(cell, face)| Some((*cell, read(face, model)?)))
}

/// Follows the links out from the first tile. A tile that they do not reach is left out, for the verifier to miss.
fn lay_out(
    mut tiles: Vec<Option<Laid>>,
    links: impl Iterator<Item = (usize, usize, Axis)>,
) -> Result<Vec<(Cell, Laid)>, Failure> {
    let mut neighbours = BTreeMap::<usize, Vec<(usize, Axis, i32)>>::new();
    for (from, to, axis) in links {
        if from.max(to) >= tiles.len() {
            return Err(corrupt("a link to a tile that it does not list"));
        }
        neighbours.entry(from).or_default().push((to, axis, 1));
        neighbours.entry(to).or_default().push((from, axis, -1));
    }
    let mut frontier = Vec::from_iter(
        tiles
            .iter()
            .position(Option::is_some)
            .map(|first| (first, (0, 0))),
    );
    let mut laid = Vec::new();
    while let Some((index, cell)) = frontier.pop() {
        let Some(tile) = tiles[index].take() else {
            continue;
        };
        laid.push((cell, tile));
        let onward = neighbours.remove(&index).into_iter().flatten();
        frontier.extend(onward.map(|(other, axis, steps)| (other, axis.step(cell, steps))));
    }
    Ok(laid)
}
