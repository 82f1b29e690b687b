//! Weights for letters, as a solution of the dual of a linear program.
//!
//! The primal asks for the fewest words, in fractions, that meet a [`LetterDemand`]. The dual has a
//! variable for each bound of the demand, and a constraint for each word: that it weighs at most 1.
//! There are many words, so those constraints are added only as they are violated.

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Variable};

use super::lexicon::Letter;

/// The integer that stands for the weight 1.
pub(super) const UNIT: f64 = (1 << 20) as f64;
/// Where no words meet the demand, the dual is unbounded. This caps its variables.
const MOST_WEIGHT: f64 = 64.0;
/// A word violates its constraint if it weighs more than this, which allows for rounding.
const TOLERATED_WEIGHT: f64 = 1.001;
/// The program starts with the constraints of so many words.
const FIRST_ROWS: usize = 48;
/// Each round adds at most so many violated ones.
const ROWS_PER_ROUND: usize = 12;
/// A number of words that no demand comes near, and that converts to `i64`.
const MOST_WORDS: usize = 1 << 30;

/// What some words must hold between them.
#[derive(Clone, Debug)]
pub struct LetterDemand {
    /// How often each letter must occur.
    pub least: Vec<usize>,
    /// How often it may.
    pub most: Vec<usize>,
    /// How many pairs of neighbouring letters there must be.
    pub joints: usize,
}

impl LetterDemand {
    /// Whether no further word is needed.
    pub fn is_met(&self) -> bool {
        self.joints == 0 && self.least.iter().all(|&least| least == 0)
    }
}

/// A multiplier for each bound of a [`LetterDemand`]. They are integers, so that nothing that
/// follows from them rests on rounding, and none is negative.
#[derive(Clone, Debug)]
pub struct DualSolution {
    /// Of each letter's lower bound. It adds to a word's weight, for each copy that is needed.
    pub lower: Vec<i64>,
    /// Of each letter's upper bound. It is taken from a word's weight, for each copy.
    pub upper: Vec<i64>,
    /// Of the bound on joints.
    pub joint: i64,
}

impl DualSolution {
    /// Only the joints weigh anything.
    pub fn by_length(letters: usize) -> Self {
        Self {
            lower: vec![0; letters],
            upper: vec![0; letters],
            joint: 1,
        }
    }

    /// The weight of a word, whose letters are sorted.
    pub fn weigh(&self, letters: &[Letter], demand: &LetterDemand) -> i64 {
        let joints = (letters.len() - 1).min(demand.joints);
        let mut weight = self.joint * joints as i64;

        let mut copies = 0;
        for (index, &letter) in letters.iter().enumerate() {
            let is_repeat = index > 0 && letters[index - 1] == letter;
            copies = if is_repeat { copies + 1 } else { 1 };

            let letter = usize::from(letter);
            let is_needed = copies <= demand.least[letter];
            weight += self.lower[letter] * i64::from(is_needed) - self.upper[letter];
        }
        weight
    }

    /// The dual objective: words that meet `demand` weigh at least this in all.
    pub fn needed(&self, demand: &LetterDemand) -> i64 {
        dot_product(&self.lower, &demand.least) - dot_product(&self.upper, &demand.most)
            + self.joint * demand.joints as i64
    }

    /// The optimal solution for `words`, each of sorted letters; or the first that shows that more
    /// than `enough` words are needed. The words that are heaviest under `self` are tried first.
    pub fn improved(
        &self,
        words: &[&[Letter]],
        demand: &LetterDemand,
        enough: usize,
    ) -> Option<Self> {
        let enough = enough.min(MOST_WORDS) as i64;
        let mut program = microlp::Problem::new(OptimizationDirection::Maximize);
        let variables = DualVariables::new(&mut program, demand);
        for (_, word) in self.heaviest(words, demand, FIRST_ROWS) {
            program.add_constraint(variables.weight_of(word), ComparisonOp::Le, 1.0);
        }

        let mut optimum = program.solve().ok()?.into_solution().ok()?;
        loop {
            let rounded = variables.rounded(|variable| optimum.var_value(variable));
            let mut violated = rounded.heaviest(words, demand, ROWS_PER_ROUND);
            violated.retain(|&(weight, _)| weight as f64 > TOLERATED_WEIGHT * UNIT);

            let Some(&(heaviest, _)) = violated.first() else {
                return Some(rounded);
            };
            if rounded.needed(demand) > heaviest.saturating_mul(enough) {
                return Some(rounded);
            }

            for (_, word) in violated {
                let weight = variables.weight_of(word);
                let (outcome, _) = optimum.add_constraint(weight, ComparisonOp::Le, 1.0).ok()?;
                optimum = outcome.into_solution().ok()?;
            }
        }
    }

    /// Up to `count` of `words`, heaviest first, each after its weight.
    fn heaviest<'w>(
        &self,
        words: &[&'w [Letter]],
        demand: &LetterDemand,
        count: usize,
    ) -> Vec<(i64, &'w [Letter])> {
        words
            .iter()
            .map(|&word| (self.weigh(word, demand), word))
            .k_largest_relaxed_by_key(count, |&(weight, _)| weight)
            .dedup()
            .collect()
    }
}

fn dot_product(weights: &[i64], counts: &[usize]) -> i64 {
    let pairs = weights.iter().zip(counts);
    pairs.map(|(weight, &count)| weight * count as i64).sum()
}

/// The variables of the linear program. A bound of zero has none.
struct DualVariables<'a> {
    demand: &'a LetterDemand,
    lower: Vec<Option<Variable>>,
    upper: Vec<Option<Variable>>,
    joint: Variable,
}

impl<'a> DualVariables<'a> {
    fn new(program: &mut microlp::Problem, demand: &'a LetterDemand) -> Self {
        let mut add_variable = |objective: f64| program.add_var(objective, (0.0, MOST_WEIGHT));

        let mut lower = vec![None; demand.least.len()];
        for (variable, &least) in lower.iter_mut().zip(&demand.least) {
            if least > 0 {
                *variable = Some(add_variable(least as f64));
            }
        }
        let mut upper = vec![None; demand.most.len()];
        for (variable, &most) in upper.iter_mut().zip(&demand.most) {
            if most > 0 {
                *variable = Some(add_variable(-(most as f64)));
            }
        }
        let joint = add_variable(demand.joints as f64);

        Self {
            demand,
            lower,
            upper,
            joint,
        }
    }

    /// [`DualSolution::weigh`], as a linear expression.
    fn weight_of(&self, word: &[Letter]) -> Vec<(Variable, f64)> {
        let mut terms = Vec::new();
        for (copies, &letter) in word.iter().dedup_with_count() {
            let letter = usize::from(letter);
            if let Some(lower) = self.lower[letter] {
                terms.push((lower, copies.min(self.demand.least[letter]) as f64));
            }
            if let Some(upper) = self.upper[letter] {
                terms.push((upper, -(copies as f64)));
            }
        }

        let joints = (word.len() - 1).min(self.demand.joints);
        terms.push((self.joint, joints as f64));
        terms
    }

    /// The variables' values, in multiples of 1 / [`UNIT`].
    fn rounded(&self, value_of: impl Fn(Variable) -> f64) -> DualSolution {
        let round = |variable: Variable| (value_of(variable).max(0.0) * UNIT).round() as i64;
        let round_or_zero = |variable: &Option<Variable>| variable.map_or(0, round);
        DualSolution {
            lower: self.lower.iter().map(round_or_zero).collect(),
            upper: self.upper.iter().map(round_or_zero).collect(),
            joint: round(self.joint),
        }
    }
}
