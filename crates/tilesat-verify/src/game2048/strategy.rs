//! Playing a strategy against every spawn, to work out its chance.
//!
//! Each spawn raises the sum of the tiles. So the strategy's positions are taken in falling order of
//! that sum, and each then finds the chances of all that can follow it worked out already.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilesat_model::{Chances, Game, Move, Spawns, Strategy};
use tilesat_runtime::{Halted, IsStopped};

use super::PlayFault;
use super::positions::{Position, Symmetries, tile_sum};

/// The exponents of the tiles that spawn, each with its chance.
const SPAWNS: [(u8, f64); 2] = [(1, 0.9), (2, 0.1)];

const POSITIONS_A_POLL: usize = 4096;

/// A strategy that has some chance of the goal, or against an opponent, that forces it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifiedStrategy {
    strategy: Arc<Strategy>,
    chances: Chances,
}

impl VerifiedStrategy {
    /// Judges `strategy`, unless it is stopped. Every legal first move is played, and the strategy
    /// takes over from there.
    pub fn new(
        game: &Game,
        strategy: Arc<Strategy>,
        is_stopped: IsStopped,
    ) -> Result<Result<Self, PlayFault>, Halted> {
        // The verifier knows no other rule of the real game.
        if !game.spawns.are_unforeseen() || !game.has_only(Game::REAL_RULES) {
            return Ok(Err(PlayFault::StrategyLoses));
        }
        if let Some(fault) = first_misfit(game, &strategy) {
            return Ok(Err(fault));
        }

        let mut referee = Referee {
            game,
            symmetries: Symmetries::of(&game.board),
            chances: BTreeMap::new(),
            chances_after_slides: FxHashMap::default(),
            key: Vec::new(),
        };
        if let Err(fault) = referee.play_all(&strategy, is_stopped)? {
            return Ok(Err(fault));
        }

        let chances = referee.chances_at_start(is_stopped)?;
        Ok(match game.spawns {
            _ if chances.overall > 0.0 => Ok(Self { strategy, chances }),
            Spawns::Worst => Err(PlayFault::StrategyCanLose),
            _ => Err(PlayFault::StrategyLoses),
        })
    }

    /// The positions and their moves.
    pub fn strategy(&self) -> &Arc<Strategy> {
        &self.strategy
    }

    /// What it achieves.
    pub fn chances(&self) -> &Chances {
        &self.chances
    }
}

/// The chances of a real game that cannot be won: 0, and so after each legal first move.
pub fn chances_without_a_win(game: &Game) -> Chances {
    let start = Position::start(game);
    let legal = Move::ALL
        .into_iter()
        .filter(|&direction| start.after(direction, game).is_some());

    Chances {
        overall: 0.0,
        by_move: (game.opening_spawns == 0)
            .then(|| legal.map(|direction| (direction, 0.0)).collect()),
    }
}

/// The first position that is no position of the game's board.
fn first_misfit(game: &Game, strategy: &Strategy) -> Option<PlayFault> {
    let given = &game.board;

    strategy.iter().enumerate().find_map(|(index, (board, _))| {
        let problem = if board.len() != given.exponents.len() {
            format!(
                "has {} cells, but the board has {}",
                board.len(),
                given.exponents.len()
            )
        } else if given.walls.iter().any(|&wall| board[wall] > 0) {
            "has a tile on a wall".into()
        } else {
            return None;
        };
        Some(PlayFault::BadDecision { index, problem })
    })
}

struct Referee<'a> {
    game: &'a Game,
    symmetries: Symmetries,
    /// By the sum of the tiles, the chance from each position that has been played.
    chances: BTreeMap<u128, FxHashMap<Vec<u8>, f64>>,
    /// The same before the spawn, for the sum at hand: several positions often slide to one.
    chances_after_slides: FxHashMap<Vec<u8>, f64>,
    /// A buffer for the key at hand.
    key: Vec<u8>,
}

impl Referee<'_> {
    fn play_all(
        &mut self,
        strategy: &Strategy,
        is_stopped: IsStopped,
    ) -> Result<Result<(), PlayFault>, Halted> {
        let mut by_sum = BTreeMap::<Reverse<u128>, Vec<u32>>::new();
        for (index, (board, _)) in (0..).zip(strategy.iter()) {
            by_sum
                .entry(Reverse(tile_sum(board)))
                .or_default()
                .push(index);
        }

        // One spawn adds at most 4, and the start is followed by its opening and one more.
        let most_at_first =
            tile_sum(&self.game.board.exponents) + 4 * (u128::from(self.game.opening_spawns) + 1);
        let mut position = Position::start(self.game);

        for (Reverse(sum), indices) in by_sum {
            self.chances.split_off(&((sum + 4).max(most_at_first) + 1));

            self.chances_after_slides.clear();

            for (count, index) in indices.into_iter().enumerate() {
                if count % POSITIONS_A_POLL == 0 && is_stopped() {
                    return Err(Halted);
                }

                let index = index as usize;
                let (board, decision) = strategy.get(index);
                position.board.exponents.copy_from_slice(board);
                position.moves_made = decision.moves_made;
                position.progress = decision.progress.into();

                let Some(chance) = self.chance_after(&position, sum, decision.direction) else {
                    let problem = format!(
                        "plays {}, which is not allowed there",
                        decision.direction.letter()
                    );
                    return Ok(Err(PlayFault::BadDecision { index, problem }));
                };

                self.symmetries.write_key(&position, &mut self.key);
                let known = self.chances.entry(sum).or_default().entry(self.key.clone());
                known.or_insert(chance);
            }
        }
        Ok(Ok(()))
    }

    fn chances_at_start(&mut self, is_stopped: IsStopped) -> Result<Chances, Halted> {
        let mut start = Position::start(self.game);
        if self.game.opening_spawns > 0 {
            let known = &mut FxHashMap::default();
            return Ok(Chances {
                overall: self.chance_in_opening(
                    &mut start,
                    self.game.opening_spawns,
                    known,
                    is_stopped,
                )?,
                by_move: None,
            });
        }

        let sum = tile_sum(&start.board.exponents);
        let mut overall: f64 = if start.has_won(self.game) { 1.0 } else { 0.0 };
        let mut by_move = Vec::new();
        for direction in Move::ALL {
            if let Some(chance) = self.chance_after(&start, sum, direction) {
                overall = overall.max(chance);
                by_move.push((direction, chance));
            }
        }

        Ok(Chances {
            overall,
            by_move: Some(by_move),
        })
    }

    /// The chance with so many tiles of the opening still to come. `known` has it by position.
    fn chance_in_opening(
        &mut self,
        position: &mut Position,
        tiles: u32,
        known: &mut FxHashMap<Vec<u8>, f64>,
        is_stopped: IsStopped,
    ) -> Result<f64, Halted> {
        if tiles == 0 {
            return Ok(self.chance_from(position, tile_sum(&position.board.exponents)));
        }

        self.symmetries.write_key(position, &mut self.key);
        if let Some(&chance) = known.get(&self.key) {
            return Ok(chance);
        }
        if is_stopped() {
            return Err(Halted);
        }

        let key = self.key.clone();
        let chance = over_spawns(self.game, position, |spawned, _| {
            self.chance_in_opening(spawned, tiles - 1, known, is_stopped)
        })?;
        known.insert(key, chance);
        Ok(chance)
    }

    /// The chance after a move, unless that is not allowed. The tiles have this `sum`.
    fn chance_after(&mut self, position: &Position, sum: u128, direction: Move) -> Option<f64> {
        let mut slid = position.after(direction, self.game)?;
        self.symmetries.write_key(&slid, &mut self.key);
        if let Some(&chance) = self.chances_after_slides.get(&self.key) {
            return Some(chance);
        }
        let key = self.key.clone();

        let Ok(chance) =
            over_spawns::<std::convert::Infallible>(self.game, &mut slid, |spawned, tile| {
                Ok(self.chance_from(spawned, sum + tile))
            });
        self.chances_after_slides.insert(key, chance);
        Some(chance)
    }

    /// The chance when the player is to move. Where the strategy has no move, the player gives up.
    fn chance_from(&mut self, position: &Position, sum: u128) -> f64 {
        if position.has_won(self.game) {
            return 1.0;
        }

        self.symmetries.write_key(position, &mut self.key);
        let known = self
            .chances
            .get(&sum)
            .and_then(|chances| chances.get(&self.key));
        known.copied().unwrap_or(0.0)
    }
}

/// The mean of `chance_of` over every spawn, or against an opponent the least. That is given the
/// position with the new tile, and that tile's value.
fn over_spawns<E>(
    game: &Game,
    position: &mut Position,
    mut chance_of: impl FnMut(&mut Position, u128) -> Result<f64, E>,
) -> Result<f64, E> {
    let mut total = 0.0;
    let mut least: f64 = 1.0;
    let mut most: f64 = 0.0;
    let mut empty_cells = 0.0;

    for cell in 0..position.board.exponents.len() {
        if !position.board.is_empty(cell) {
            continue;
        }

        let mut of_this_cell = 0.0;
        for (exponent, weight) in SPAWNS {
            position.board.exponents[cell] = exponent;
            let chance = chance_of(position, 1 << exponent)?;
            of_this_cell += weight * chance;
            least = least.min(chance);
            most = most.max(chance);
        }

        position.board.exponents[cell] = 0;
        total += of_this_cell;
        empty_cells += 1.0;
    }

    if game.spawns == Spawns::Worst {
        return Ok(least);
    }

    // However small a chance is, it must not be rounded to none.
    Ok(f64::max(total / empty_cells, most.min(f64::MIN_POSITIVE)))
}
