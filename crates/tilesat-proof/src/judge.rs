//! The verifier's word on a grid at which a proof stops.
//!
//! A proof need not know every rule. It may stop wherever all the letters are settled, and the grid
//! there must then break a rule, or be a solution that is known.

use std::collections::HashSet;

use tilesat_model::{Cell, Grid, Hand, HandRule, Solution, Tile};
use tilesat_verify::VerifiedGrid;

use crate::claim::Identity;
use crate::legal_runs::count_tiles;

/// Under these rules it does not matter which of the tiles that read alike are the blanks, once
/// those that are fixed have theirs.
const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::MinWordLength,
    HandRule::Forbid,
    HandRule::Allow,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
    HandRule::Dumping,
    HandRule::Interlock,
];

pub(crate) struct GridJudge<'a> {
    hand: &'a Hand,
    known: HashSet<Identity>,
}

impl<'a> GridJudge<'a> {
    pub fn new(hand: &'a Hand, known: &[Solution]) -> Result<Self, String> {
        require_rules(hand, RULES)?;

        let identities = known.iter().map(|solution| Identity::of(solution, 0));
        Ok(Self {
            hand,
            known: identities.collect(),
        })
    }

    /// Fails if the cells, which read as these symbols, are a solution that is not known.
    pub fn dismiss<'s>(&self, cells: impl Iterator<Item = (Cell, &'s str)>) -> Result<(), String> {
        let mut grid = self.lay_tiles(cells);
        if self.hand.fixed.is_none() && self.hand.shape.is_none() {
            grid = grid.at_origin();
        }

        if self.known.contains(&Identity::of_grid(&grid))
            || VerifiedGrid::new(self.hand, grid).is_err()
        {
            return Ok(());
        }
        Err("this grid obeys every rule, and is no listed solution".into())
    }

    /// A tile is a blank if it is fixed as one, or if its symbol's own tiles are gone.
    fn lay_tiles<'s>(&self, cells: impl Iterator<Item = (Cell, &'s str)>) -> Grid {
        let mut left = count_tiles(&self.hand.tiles);
        let fixed = self.hand.fixed.as_ref();

        let mut grid = Grid::default();
        for (cell, symbol) in cells {
            let fixed_tile = fixed.and_then(|fixed| fixed.tiles.get(&cell));
            let mut tile = Tile::new(symbol);

            match left.get_mut(symbol) {
                Some(own) if *own > 0 && !fixed_tile.is_some_and(|tile| tile.blank) => *own -= 1,
                _ => tile.blank = true,
            }
            grid.tiles.insert(cell, tile);
        }
        grid
    }
}

/// Fails if the hand has a rule that is not among those `supported`.
pub(crate) fn require_rules(hand: &Hand, supported: &[HandRule]) -> Result<(), String> {
    let mut rules = hand.rules_in_force().into_iter();
    match rules.find(|rule| !supported.contains(rule)) {
        Some(rule) => Err(format!("such a proof cannot obey {}", rule.description())),
        None => Ok(()),
    }
}
