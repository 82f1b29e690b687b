//! Expectimax and minimax for the real game, with no symmetry and no pruning.

use std::collections::HashMap;

use tilesat_model::{Chances, Game, Goal, Move, Spawns};

use super::state::State;

/// The chances under best play, unless that takes more than `most_positions`.
pub fn chances(game: &Game, most_positions: usize) -> Option<Chances> {
    let mut search = Search {
        game,
        most_positions,
        known: HashMap::new(),
    };
    let start = State::start(game);

    let overall = search.before_spawns(&start, game.opening_spawns, 0)?;
    let by_move = if game.opening_spawns == 0 {
        Some(search.by_move(&start, 0)?)
    } else {
        None
    };
    Some(Chances { overall, by_move })
}

struct Search<'a> {
    game: &'a Game,
    most_positions: usize,
    known: HashMap<(State, u32), f64>,
}

impl Search<'_> {
    /// The chance when the player is to move, after `made` moves.
    fn best(&mut self, state: &State, made: u32) -> Option<f64> {
        let Goal::Reach(_, wanted) = self.game.goal else {
            panic!("the real game has a goal to reach");
        };
        if state.value(self.game) >= wanted {
            return Some(1.0);
        }

        let key = (state.clone(), made);
        if let Some(&chance) = self.known.get(&key) {
            return Some(chance);
        }
        if self.known.len() > self.most_positions {
            return None;
        }

        let by_move = self.by_move(state, made)?;
        let best = by_move
            .iter()
            .map(|&(_, chance)| chance)
            .fold(0.0, f64::max);
        self.known.insert(key, best);
        Some(best)
    }

    fn by_move(&mut self, state: &State, made: u32) -> Option<Vec<(Move, f64)>> {
        let mut by_move = Vec::new();
        for direction in Move::ALL {
            let slid = state.slid(self.game, direction);
            if slid.cells != state.cells && self.game.max_moves != Some(made) {
                by_move.push((direction, self.before_spawns(&slid, 1, made + 1)?));
            }
        }
        Some(by_move)
    }

    /// The chance when so many tiles appear before the next move.
    fn before_spawns(&mut self, state: &State, tiles: u32, made: u32) -> Option<f64> {
        if tiles == 0 {
            return self.best(state, made);
        }

        let empty: Vec<usize> = (0..state.cells.len())
            .filter(|cell| state.cells[*cell] == 0 && !self.game.board.walls.contains(cell))
            .collect();
        let mut mean = 0.0;
        let mut least: f64 = 1.0;

        for &cell in &empty {
            for (exponent, weight) in [(1, 0.9), (2, 0.1)] {
                let mut spawned = state.clone();
                spawned.cells[cell] = exponent;
                let chance = self.before_spawns(&spawned, tiles - 1, made)?;
                mean += chance * weight / empty.len() as f64;
                least = least.min(chance);
            }
        }
        Some(if self.game.spawns == Spawns::Worst {
            least
        } else {
            mean
        })
    }
}
