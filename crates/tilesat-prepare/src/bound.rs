//! What makes one solution better than another.

use tilesat_model::{Goal, Puzzle};

use crate::game2048::{Ceiling, may_stay, starting_value};

/// What a solution must do to beat the best so far: earn a higher *reward*, or the same at a lower *cost*.
///
/// A play's reward is its measure, up to the goal, and its cost is its moves. A grid has no reward, and its cost is the
/// quantity minimised, if any.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// The least reward that counts, and the most that matters.
    least: u128,
    most: u128,
    /// Every solution costs less than this.
    cost_limit: u64,
    best: Option<(u128, u64)>,
}

impl Bound {
    /// Before any solution is known but the play of no moves, if that is one.
    pub fn new(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Bananagrams(hand) => Self {
                least: 0,
                most: 0,
                cost_limit: above(hand.minimize.and(hand.at_most)),
                best: None,
            },
            Puzzle::Game2048(game) => {
                let (least, most) = match game.goal {
                    Goal::Reach(_, wanted) => (wanted, wanted),
                    Goal::Maximize(_) => (0, Ceiling::new(game).within(u32::MAX)),
                };
                let mut bound = Self {
                    least,
                    most,
                    cost_limit: above(game.max_moves.map(u64::from)),
                    best: None,
                };
                may_stay(game).then(|| bound.tighten(starting_value(game), 0u32));
                bound
            }
        }
    }

    /// One that no play of up to `max_moves` beats, though none is ruled out by its length.
    pub fn out_of_reach(max_moves: Option<u32>) -> Self {
        Self {
            least: u128::MAX,
            most: u128::MAX,
            cost_limit: above(max_moves.map(u64::from)),
            best: None,
        }
    }

    /// The best solution's reward and cost.
    pub fn best(&self) -> Option<(u128, u64)> {
        self.best
    }

    /// The reward that a solution of this cost must earn, if any is enough. It never falls as the cost grows.
    pub fn wanted(&self, cost: impl Into<u64>) -> Option<u128> {
        let cost = cost.into();
        let wanted = self.best.map_or(self.least, |(reward, best_cost)| {
            reward + u128::from(cost >= best_cost)
        });
        (cost < self.cost_limit && wanted <= self.most).then_some(wanted)
    }

    /// Every better solution costs less than this.
    pub fn cost_limit(&self) -> u64 {
        self.best
            .filter(|best| best.0 == self.most)
            .map_or(self.cost_limit, |best| best.1)
    }

    /// No solution earns more than this.
    pub fn most_reward(&self) -> u128 {
        self.most
    }

    /// The most moves that a better play can have, or 0.
    pub fn horizon(&self) -> u32 {
        self.cost_limit()
            .saturating_sub(1)
            .try_into()
            .unwrap_or(u32::MAX)
    }

    /// Makes this solution the one to beat if it is better, and says whether it is.
    pub fn tighten(&mut self, reward: u128, cost: impl Into<u64> + Copy) -> bool {
        let is_better = self.wanted(cost).is_some_and(|wanted| reward >= wanted);
        if is_better {
            self.best = Some((reward.min(self.most), cost.into()));
        }
        is_better
    }
}

fn above(most: Option<u64>) -> u64 {
    most.map_or(u64::MAX, |most| most + 1)
}
