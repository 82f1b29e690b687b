//! Whether the player can force the goal against an opponent who places the tiles: an AND-OR search, depth first.
//!
//! One good move settles a position, and one bad spawn settles an afterstate. So the player tries the move that looks
//! best first, and the opponent the spawn after which the best move looks worst. Threads share one table.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use tilesat_model::StatedChances;
use tilesat_runtime::Failure;

use super::Setting;
use super::rules::{Choice, Position, RealRules};
use super::strategy::Start;
use crate::game2048::evaluation::Evaluation;
use crate::game2048::threads::Threads;

/// The table has so many parts, each with a lock of its own.
const SHARDS: usize = 256;

/// The bits of a hash from this one up choose the part. The parts use the lowest bits and the highest.
const SHARD_SHIFT: u32 = 40;

/// A longer play might overflow the stack.
const MOST_MOVES: usize = 1_500;

const AFTERSTATES_A_POLL: usize = 4096;

/// A hash table takes up to so many times the room of its entries.
const TABLE_OVERHEAD: usize = 2;

/// The afterstates that the player can choose from, the most promising first.
type Options<const N: usize> = SmallVec<[Position<N>; 4]>;

pub(super) fn best_play<const N: usize>(
    rules: &RealRules<N>,
    start: &Start<N>,
    setting: &Setting,
) -> Result<StatedChances, Failure> {
    let search = Search {
        rules,
        setting,
        evaluation: Evaluation::new(&rules.game.board),
        table: (0..SHARDS).map(|_| Mutex::default()).collect(),
        stored: AtomicUsize::new(0),
    };

    let threads = Threads::new(setting.threads, 1);
    match start {
        Start::Moves(moves) => {
            for (_, afterstate) in moves {
                let positions: Vec<_> = rules.with_any_spawn(afterstate).collect();
                let is_forced = search.wins_from_all(&positions, &threads)?;
                search.shard(afterstate).insert(*afterstate, is_forced);
            }
        }
        Start::Opening { positions, .. } => {
            search.wins_from_all(positions, &threads)?;
        }
    }
    (setting.count)((search.stored.load(Ordering::Relaxed) % AFTERSTATES_A_POLL) as u64);

    let chance_of =
        |afterstate: &Position<N>| f64::from(u8::from(search.known(afterstate) == Some(true)));
    let chances = start.chances(rules, chance_of);
    let strategy = if chances.overall > 0.0 {
        Some(start.strategy(rules, chance_of, setting)?.into())
    } else {
        None
    };

    Ok(StatedChances {
        strategy,
        ..(&chances).into()
    })
}

struct Search<'a, const N: usize> {
    rules: &'a RealRules<'a, N>,
    setting: &'a Setting<'a>,
    evaluation: Evaluation,
    /// For each afterstate that is settled, whether the goal can be forced from it.
    table: Vec<Mutex<FxHashMap<Position<N>, bool>>>,
    stored: AtomicUsize,
}

impl<const N: usize> Search<'_, N> {
    /// Whether the player wins from each of the positions. Threads take one at a time, until one is lost.
    fn wins_from_all(&self, positions: &[Position<N>], threads: &Threads) -> Result<bool, Failure> {
        let is_one_lost = AtomicBool::new(false);
        let results = threads.map_pieces(positions, |piece| {
            self.setting.check()?;

            if !is_one_lost.load(Ordering::Relaxed)
                && let Some((_, options)) = self.threats(piece).pop()
                && !self.forces_from_any(&options, 1)?
            {
                is_one_lost.store(true, Ordering::Relaxed);
            }
            Ok(())
        });

        if is_one_lost.into_inner() {
            return Ok(false);
        }
        results.into_iter().collect::<Result<(), Failure>>()?;
        Ok(true)
    }

    /// The options in each position that is not known to be won, the worst looking first.
    fn threats(&self, positions: &[Position<N>]) -> Vec<(f32, Options<N>)> {
        let mut threats = Vec::new();
        self.rules
            .for_each_choice(positions, |choice| threats.extend(self.options(choice)));

        threats.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        threats
    }

    /// The afterstates that are not known to lose, and how good the best of them looks. `None` if the player has won,
    /// or is known to.
    fn options(&self, choice: Choice<N>) -> Option<(f32, Options<N>)> {
        let Choice::Among(moves) = choice else {
            return None;
        };

        let mut open = SmallVec::<[(f32, Position<N>); 4]>::new();
        for &(_, afterstate) in moves {
            match self.known(&afterstate) {
                Some(true) => return None,
                Some(false) => {}
                None => open.push((self.evaluation.worth(&afterstate.cells), afterstate)),
            }
        }

        open.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let best_worth = open.first().map_or(f32::MIN, |&(worth, _)| worth);
        Some((
            best_worth,
            open.into_iter().map(|(_, afterstate)| afterstate).collect(),
        ))
    }

    fn forces_from_any(&self, options: &[Position<N>], moves: usize) -> Result<bool, Failure> {
        // One may have been settled since the options were listed.
        if options
            .iter()
            .any(|afterstate| self.known(afterstate) == Some(true))
        {
            return Ok(true);
        }

        for afterstate in options {
            if self.known(afterstate) != Some(false) && self.forces_from(afterstate, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Settles an afterstate that so many moves have led to.
    fn forces_from(&self, afterstate: &Position<N>, moves: usize) -> Result<bool, Failure> {
        if moves > MOST_MOVES {
            let advice = format!("a play may last over {MOST_MOVES} moves; give a lower max_moves");
            return Err(Failure::TooLarge(advice));
        }

        let spawned: Vec<_> = self.rules.with_any_spawn(afterstate).collect();
        let mut is_forced = true;
        for (_, options) in &self.threats(&spawned) {
            is_forced = self.forces_from_any(options, moves + 1)?;
            if !is_forced {
                break;
            }
        }

        self.store(afterstate, is_forced)?;
        Ok(is_forced)
    }

    fn store(&self, afterstate: &Position<N>, is_forced: bool) -> Result<(), Failure> {
        self.shard(afterstate).insert(*afterstate, is_forced);

        let stored = self.stored.fetch_add(1, Ordering::Relaxed) + 1;
        if stored * TABLE_OVERHEAD * size_of::<(Position<N>, bool)>() > self.setting.memory {
            return Err(self.setting.out_of_memory());
        }
        if stored.is_multiple_of(AFTERSTATES_A_POLL) {
            (self.setting.count)(AFTERSTATES_A_POLL as u64);
            self.setting.check()?;
        }
        Ok(())
    }

    fn known(&self, afterstate: &Position<N>) -> Option<bool> {
        self.shard(afterstate).get(afterstate).copied()
    }

    fn shard(&self, afterstate: &Position<N>) -> MutexGuard<'_, FxHashMap<Position<N>, bool>> {
        let index = (FxBuildHasher.hash_one(afterstate) >> SHARD_SHIFT) as usize % SHARDS;
        self.table[index]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
