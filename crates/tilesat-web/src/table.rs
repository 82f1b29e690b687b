//! A player's hand, with the grid on the table and the rack beside it.

use std::collections::BTreeMap;

use itertools::Itertools;
use tilesat_core::generate::{self, Hands};
use tilesat_core::{Instance, Options, Result};
use tilesat_model::{Cell, Grid, Hand};
use tilesat_render::cells_at_fault;
use tilesat_render::text::is_unfamiliar;
use tilesat_verify::changes::{Changes, printed_symbol};
use tilesat_verify::{GridFault, VerifiedGrid, runs, slid_into_place};

use crate::errors::bad_input;
use crate::grid::{self, typed_tiles};
use crate::protocol::{ShownWord, Table, TileMark, TradeForm, Traded};
use crate::puzzle::{self, hand_of};
use crate::word_lists::WordLists;
use crate::wording::sentence;

/// Has the verifier judge `grid`, and marks how it differs from the one `before` it.
pub fn judge(instance: &Instance, grid: &str, before: &str) -> Result<Table> {
    let hand = hand_of(instance)?;
    let given = hand.folded(grid::read("own", grid, instance)?);
    let before = hand.folded(grid::read("before", before, instance).unwrap_or_default());

    // The verifier slides a grid to the origin, and its faults speak of it there.
    let slid = slid_into_place(hand, given.clone());
    let to_origin = shift_between(&given, &slid);
    let verdict = VerifiedGrid::judge(hand, slid.clone());
    let is_solved = verdict.is_ok();

    let rack = rack(hand, &slid);
    let mut faults = verdict.err().unwrap_or_default();
    if !rack.is_empty() {
        faults
            .retain(|fault| !matches!(fault, GridFault::TilesLeftOver(_) | GridFault::Missing(_)));
    }

    let changes = changes(hand, &slid, before.shifted(to_origin));
    let mut tiles = grid::shown(&slid, &marks(&changes, &faults));

    // In a box a grid keeps its margins, which are the room that it has to grow.
    let keeps_margins = fits_box(hand, &given);
    if keeps_margins {
        let (down, right) = to_origin;
        for tile in &mut tiles {
            tile.row -= down;
            tile.column -= right;
        }
    }

    Ok(Table {
        grid: grid::stored(if keeps_margins { &given } else { &slid }),
        tiles,
        bounds: hand.bounds.map(|size| (size.rows, size.columns)),
        laid: typed_tiles(slid.tiles.values().map(printed_symbol).sorted()),
        words: words(hand, &slid, &changes, &faults),
        is_from_hand: rack.len() + slid.tiles.len() == hand.tiles.len(),
        rack,
        faults: faults.iter().map(fault_sentence).unique().collect(),
        is_solved,
    })
}

fn shift_between(from: &Grid, to: &Grid) -> Cell {
    let ((from_row, from_column), _) = from.corners().unwrap_or_default();
    let ((to_row, to_column), _) = to.corners().unwrap_or_default();
    (to_row - from_row, to_column - from_column)
}

fn fits_box(hand: &Hand, grid: &Grid) -> bool {
    let Some(size) = hand.bounds else {
        return false;
    };
    let is_inside = |&(row, column): &Cell| {
        (0..size.rows as i32).contains(&row) && (0..size.columns as i32).contains(&column)
    };
    grid.tiles.keys().all(is_inside)
}

/// The tiles of the hand that are not in `grid`.
fn rack(hand: &Hand, grid: &Grid) -> Vec<String> {
    let mut rack = hand.tiles.clone();
    for tile in grid.tiles.values() {
        take_out(&mut rack, printed_symbol(tile));
    }
    rack
}

/// Says whether there was such a tile.
fn take_out(tiles: &mut Vec<String>, symbol: &str) -> bool {
    let index = tiles.iter().position(|tile| tile == symbol);
    index.map(|index| tiles.remove(index)).is_some()
}

fn changes(hand: &Hand, grid: &Grid, before: Grid) -> Changes {
    if before.tiles.is_empty() {
        return Changes::default();
    }

    let mut vacated = Vec::new();
    for (cell, tile) in &before.tiles {
        if grid.tiles.get(cell).map(printed_symbol) != Some(printed_symbol(tile)) {
            vacated.push(*cell);
        }
    }

    let mut hand = hand.clone();
    hand.previous = Some(before);
    Changes::new(&hand, grid, &vacated)
}

fn marks(changes: &Changes, faults: &[GridFault]) -> BTreeMap<Cell, TileMark> {
    let new = changes.new_tiles.iter().map(|&cell| (cell, TileMark::New));
    let moved = changes
        .moves
        .iter()
        .map(|moved| (moved.to, TileMark::Moved));
    let faulty = faults.iter().flat_map(cells_at_fault);
    new.chain(moved)
        .chain(faulty.map(|cell| (cell, TileMark::Faulty)))
        .collect()
}

/// The runs that the word list has.
fn words(hand: &Hand, grid: &Grid, changes: &Changes, faults: &[GridFault]) -> Vec<ShownWord> {
    let mut words = Vec::new();
    for run in runs(grid) {
        if !faults.contains(&GridFault::NotAWord(run.clone())) {
            words.push(ShownWord {
                word: run.symbols.concat(),
                is_unfamiliar: is_unfamiliar(hand, &run),
                is_new: changes.new_words.contains(&run),
            });
        }
    }
    words
}

fn fault_sentence(fault: &GridFault) -> String {
    match fault {
        GridFault::ExtraTile {
            symbol, held: 0, ..
        } => format!("You have no {symbol}."),
        GridFault::ExtraTile { symbol, held, .. } => format!("You have only {held} of {symbol}."),
        _ => sentence(&fault.to_string()),
    }
}

/// Gives tiles back and takes others. The table loses a tile only if the rack has none like it.
pub fn trade(form: &TradeForm, lists: &WordLists) -> Result<Traded> {
    let instance = puzzle::read(&form.puzzle, lists)?;
    let hand = hand_of(&instance)?;
    let tiles_in = |field: &str, text: &str| {
        let mut puzzle = form.puzzle.clone();
        puzzle.fields.insert("tiles".into(), text.into());
        let read = puzzle::read(&puzzle, lists)
            .map_err(|error| bad_input(error.to_string().replacen("tiles", field, 1)))?;
        hand_of(&read).map(|hand| hand.tiles.clone())
    };

    let mut tiles = hand.tiles.clone();
    let mut table = hand.folded(grid::read("own", &form.grid, &instance)?);
    let mut rack = rack(hand, &table);
    for symbol in tiles_in("given", &form.given)? {
        if !take_out(&mut tiles, &symbol) {
            return Err(bad_input(format!(
                "given: you have no {symbol} to give back"
            )));
        }
        if !take_out(&mut rack, &symbol) {
            table = with_one_lifted(hand, &table, &symbol);
        }
    }

    tiles.extend(tiles_in("taken", &form.taken)?);
    Ok(Traded {
        tiles: typed_tiles(tiles),
        grid: grid::stored(&table),
    })
}

/// The table without one tile of `symbol`: the one that leaves the fewest faults behind.
fn with_one_lifted(hand: &Hand, table: &Grid, symbol: &str) -> Grid {
    let mut candidates = Vec::new();
    for (cell, tile) in &table.tiles {
        if printed_symbol(tile) == symbol {
            let mut rest = table.clone();
            rest.tiles.remove(cell);
            candidates.push(rest);
        }
    }

    let count_faults = |rest: &Grid| {
        let faults = VerifiedGrid::judge(hand, rest.clone()).err();
        faults.map_or(0, |faults| faults.len())
    };
    let best = candidates.into_iter().min_by_key(count_faults);
    best.unwrap_or_else(|| table.clone())
}

/// The tiles of a hand that familiar words can solve.
pub fn deal(seed: u64) -> Result<String> {
    let mut request = Hands::default();
    request.familiar = true;
    request.solvable = true;

    let options = Options::default().seed(seed);
    let dealt = generate::hands(request, &options)?.next();
    let instance = dealt.expect("a generator never ends")?;
    Ok(typed_tiles(&hand_of(&instance)?.tiles))
}
