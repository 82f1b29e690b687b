//! What makes one solution better than another, in any game.
//!
//! A solution earns a *reward* at a *cost*. It beats another if it earns more, or the same at a
//! lower cost. Each game says what its rewards and costs are.

use std::ops::RangeInclusive;

/// What a solution earns, and what it costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Merit {
    /// More is better.
    pub reward: u128,
    /// At the same reward, less is better.
    pub cost: u64,
}

/// What a solution must do to beat the best so far.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// Whatever earns less is no solution.
    least_reward: u128,
    /// To earn more is no better.
    most_reward: u128,
    /// Every solution costs less than this.
    cost_limit: u64,
    best: Option<Merit>,
}

impl Bound {
    /// The bound before any solution is known. `rewards` go from the least that makes a solution to
    /// the most that matters.
    pub fn new(rewards: RangeInclusive<u128>, most_cost: Option<u64>) -> Self {
        Self {
            least_reward: *rewards.start(),
            most_reward: *rewards.end(),
            cost_limit: most_cost.map_or(u64::MAX, |most| most + 1),
            best: None,
        }
    }

    /// A bound whose reward nothing earns, so that a search goes through all that is within
    /// `horizon`.
    pub fn out_of_reach(horizon: Option<u32>) -> Self {
        Self::new(u128::MAX..=u128::MAX, horizon.map(u64::from))
    }

    /// The merit of the best solution so far.
    pub fn best(&self) -> Option<Merit> {
        self.best
    }

    /// The reward that a solution of this cost must earn, if any is enough. It never falls as the
    /// cost grows.
    pub fn wanted(&self, cost: impl Into<u64>) -> Option<u128> {
        let cost = cost.into();
        let wanted = match self.best {
            None => self.least_reward,
            Some(best) if cost < best.cost => best.reward,
            Some(best) => best.reward + 1,
        };
        (cost < self.cost_limit && wanted <= self.most_reward).then_some(wanted)
    }

    /// Every better solution costs less than this.
    pub fn cost_limit(&self) -> u64 {
        match self.best {
            Some(best) if best.reward == self.most_reward => best.cost,
            _ => self.cost_limit,
        }
    }

    /// No solution earns more than this.
    pub fn most_reward(&self) -> u128 {
        self.most_reward
    }

    /// The most that a better solution can cost, or 0. A search whose steps each cost 1 need go no
    /// deeper.
    pub fn horizon(&self) -> u32 {
        let most_cost = self.cost_limit().saturating_sub(1);
        most_cost.try_into().unwrap_or(u32::MAX)
    }

    /// Makes this solution the one to beat if it is better, and says whether it is.
    pub fn tighten(&mut self, reward: u128, cost: impl Into<u64>) -> bool {
        let cost = cost.into();
        let is_better = self.wanted(cost).is_some_and(|wanted| reward >= wanted);
        if is_better {
            let reward = reward.min(self.most_reward);
            self.best = Some(Merit { reward, cost });
        }
        is_better
    }
}
