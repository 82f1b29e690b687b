//! Exact play in the real game, where tiles spawn at random or against the player.
//!
//! An *afterstate* is a position just after a slide, before its tile spawns. Both searches give afterstates their
//! chances: `expectimax` layer by layer for random spawns, and `hostile` depth first for an opponent's. `strategy` then
//! writes down the moves that those chances lead to.

mod batch;
mod expectimax;
mod hostile;
mod rules;
mod strategy;

use tilesat_model::limits::MAX_REAL_CELLS;
use tilesat_model::{Game, Spawns, StatedChances};
use tilesat_runtime::Failure;

use rules::RealRules;

/// The exponents of the tiles that spawn, each with its chance.
pub(super) const SPAWNS: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];

/// Boards of up to so many cells, which is nearly all, get a smaller position.
const USUAL_CELLS: usize = 16;

/// What a search may use, and whom it tells how it is going.
pub struct Setting<'a> {
    /// The bytes that its tables may take.
    pub memory: usize,
    /// At least one.
    pub threads: usize,
    /// Asked every few milliseconds, from any thread.
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Told how many more afterstates have been stored.
    pub count: &'a (dyn Fn(u64) + Sync),
}

/// The chances under best play, with a strategy that has them. They are not yet verified.
///
/// While they are unknown, `found_bounds` may be given strategies that have some chance, each with bounds. The game
/// must have passed [`check`](tilesat_prepare::game2048::check).
pub fn best_play(
    game: &Game,
    setting: &Setting,
    found_bounds: &mut dyn FnMut(StatedChances) -> Result<(), Failure>,
) -> Result<StatedChances, Failure> {
    if game.board.exponents.len() <= USUAL_CELLS {
        best_play_within(&RealRules::<USUAL_CELLS>::new(game), setting, found_bounds)
    } else {
        best_play_within(
            &RealRules::<MAX_REAL_CELLS>::new(game),
            setting,
            found_bounds,
        )
    }
}

fn best_play_within<const N: usize>(
    rules: &RealRules<N>,
    setting: &Setting,
    found_bounds: &mut dyn FnMut(StatedChances) -> Result<(), Failure>,
) -> Result<StatedChances, Failure> {
    let start = strategy::Start::new(rules, setting)?;

    if rules.game.spawns == Spawns::Worst {
        hostile::best_play(rules, &start, setting)
    } else {
        expectimax::best_play(rules, &start, setting, found_bounds)
    }
}

impl Setting<'_> {
    fn check(&self) -> Result<(), Failure> {
        if (self.is_stopped)() {
            Err(Failure::Stopped)
        } else {
            Ok(())
        }
    }

    fn out_of_memory(&self) -> Failure {
        Failure::TooLarge(format!(
            "the positions do not fit in {} MB; give a lower max_moves, or a higher --memory-limit",
            self.memory >> 20
        ))
    }
}
