//! Beam search: it proves nothing, but puts a win in hand and tightens the bound for the exact searches.

use std::cmp::Reverse;

use tilesat_model::{Game, Measure, Spawns};
use tilesat_prepare::game2048::measure;

use super::Referee;
use super::breadth::{Expander, report};
use super::rules::Position;
use super::table::Table;

/// The beam gives up after this many layers that bring nothing more promising.
const PATIENCE: u32 = 100;
const NARROWEST: usize = 4;

/// Keeps as many positions a layer as take about `effort` cells to expand.
pub(super) fn search<R: Referee>(game: &Game, effort: usize, memory: usize, referee: &R) -> Result<(), R::Error> {
    let cells = game.board.exponents.len();
    let children = if game.spawns == Spawns::Best { 2 * cells } else { 4 };
    let width = (effort / children / (cells + 16)).max(NARROWEST);
    let (mut table, mut expander) = (Table::with_start(game), Expander::new(game));
    let (mut bound, mut best, mut layer) = (referee.bound(), None, 0..1);
    let (mut record, mut idle) = ((0, 0), 0);
    while !layer.is_empty() && idle < PATIENCE && table.memory() < memory / 2 {
        let (mut candidates, mut ranks) = (Table::new(game), Vec::new());
        for index in layer.clone() {
            expander.load(&table, index);
            while let Some((child, action)) = expander.next(|| referee.poll())? {
                if bound.tighten(child.value, child.moves) {
                    best = Some((index, action, child.value));
                }
                let is_kept = candidates.memory() < memory / 2 && child.has_hope(game, &bound);
                if is_kept && candidates.insert(child, index, action) {
                    ranks.push((Reverse(promise(game, child)), ranks.len()));
                }
            }
        }
        ranks.sort_unstable();
        let top = ranks.first().map_or(record, |rank| rank.0.0);
        (record, idle) = if top > record { (top, 0) } else { (record, idle + 1) };
        for (_, index) in ranks {
            let (parent, action) = candidates.origin(index);
            expander.pacer.tick(|| referee.poll())?;
            expander.load(&candidates, index);
            if table.insert(&expander.parent, parent, action) && table.len() == layer.end + width {
                break;
            }
        }
        layer = layer.end..table.len();
    }
    report(&table, best, referee)
}

/// Larger is better. Σ exponent · tile grows with every merge by its points, so it favours large merges made early.
/// Where merging moves count, tiles are worth more unmerged.
fn promise(game: &Game, position: &Position) -> (u128, u128) {
    let tiles = position.cells.iter().filter(|&&exponent| exponent > 0);
    let weight = || tiles.clone().map(|&exponent| u128::from(exponent) << exponent).sum();
    match measure(game) {
        Measure::Tile => (weight(), 0),
        Measure::Score => (position.value, weight()),
        Measure::MergingMoves => (position.value, tiles.clone().count() as u128),
    }
}
