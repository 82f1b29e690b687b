//! The rules of a problem, as the methods that work on it see them.

use tilesat_model::{HandRule, Objective, Symmetry};

use super::problem::Problem;
use super::room::Room;

impl Problem {
    /// The rules that a method must know. Those that only choose the playable words are met
    /// already, and a bound that every grid meets is no rule.
    pub fn rules(&self) -> Vec<HandRule> {
        let mut rules = self.hand.rules_in_force();
        rules.retain(|rule| match rule {
            HandRule::MinWordLength | HandRule::Forbid | HandRule::Allow => false,
            HandRule::MoveBound => self.must_keep_a_tile(),
            HandRule::Dumping => self.may_dump() > 0,
            // A narrowed problem may have more of these than its hand, so they are added below.
            HandRule::Require | HandRule::Fixed => false,
            _ => true,
        });

        if !self.required.is_empty() {
            rules.push(HandRule::Require);
        }
        if !self.fixed.is_empty() {
            rules.push(HandRule::Fixed);
        }
        if self.familiar.is_some() {
            rules.push(HandRule::MostlyFamiliar);
        }

        rules
    }

    /// Whether every rule is among those that a method supports. If not, the method stands aside.
    pub fn has_only(&self, supported: &[HandRule]) -> bool {
        self.rules().iter().all(|rule| supported.contains(rule))
    }

    /// Whether `symmetry` turns each solution into a solution, as long as that fits the box.
    pub fn keeps(&self, symmetry: Symmetry) -> bool {
        self.rules()
            .iter()
            .all(|rule| rule.symmetries().contains(&symmetry))
    }

    /// Whether the transpose of each solution is one, so that a method may leave it out.
    pub fn is_transposable(&self) -> bool {
        self.keeps(Symmetry::Transposition) && Room::floating(self).is_square()
    }

    /// Whether any rule is about positions, rather than words and tiles alone.
    pub fn has_geometry(&self) -> bool {
        self.hand.bounds.is_some()
            || self.limit(Objective::Area).is_some()
            || self.has_standing_tiles()
    }

    /// Whether the tiles must fill a shape, or half of their room or more.
    pub fn is_dense(&self) -> bool {
        self.hand.shape.is_some() || Room::floating(self).area() <= 2 * self.fewest_tiles()
    }

    /// Whether some tile has to stay in a given cell.
    pub fn has_standing_tiles(&self) -> bool {
        !self.fixed.is_empty() || self.must_keep_a_tile()
    }

    fn must_keep_a_tile(&self) -> bool {
        self.limit(Objective::Moved)
            .is_some_and(|moved| moved < self.keepable())
    }
}
