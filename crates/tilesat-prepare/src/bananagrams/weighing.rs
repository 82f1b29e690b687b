//! A bound on the number of words, by weighing letters.
//!
//! A letter of k tiles occurs k to 2k times in the words of a grid, and since n tiles are connected, the words have at
//! least n − 1 *joints* between neighbouring letters. Give each letter and the joint a weight: the words must then weigh
//! some amount in all, and none weighs more than the heaviest. The best weights solve the dual of a linear program.

use std::collections::BTreeMap;

use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection};
use serde::{Deserialize, Serialize};
use tilesat_model::{HandRule, Objective};

use super::{Letter, Problem};

/// The rules under which the bound holds. They only take solutions away, but for blanks.
pub const WEIGHING_RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::WordBound,
    HandRule::WordClauses,
    HandRule::CellClauses,
];

/// What the heaviest word weighs, before weights are made short.
const UNIT: f64 = (1 << 20) as f64;
/// Where no words will do, the dual is unbounded. No weight passes this many heaviest words.
const MOST_WEIGHT: f64 = 64.0;
/// Rows are generated: the program starts with so many words, and takes so many of the too heavy ones a round.
const FIRST_ROWS: usize = 48;
const ROWS_A_ROUND: usize = 12;

/// What some words must hold between them.
#[derive(Clone, Debug)]
pub struct Demand {
    /// How often each letter must occur.
    pub least: Vec<usize>,
    /// How often it may.
    pub most: Vec<usize>,
    /// The joints that there must be.
    pub joints: usize,
}

/// Weights in whole numbers, so that nothing that follows from them rests on rounding.
#[derive(Clone, Debug)]
pub struct Scale {
    /// What a letter adds to a word, as far as it is needed.
    gains: Vec<i64>,
    /// What it takes away.
    tolls: Vec<i64>,
    joint: i64,
}

impl Scale {
    /// Only the joints weigh anything.
    pub fn by_length(letters: usize) -> Self {
        Self {
            gains: vec![0; letters],
            tolls: vec![0; letters],
            joint: 1,
        }
    }

    /// The weight of a word, whose letters are sorted.
    pub fn weigh(&self, letters: &[Letter], demand: &Demand) -> i64 {
        let (mut weight, mut copies) = (
            self.joint * (letters.len() - 1).min(demand.joints) as i64,
            0,
        );
        for (index, &letter) in letters.iter().enumerate() {
            copies = if index > 0 && letters[index - 1] == letter {
                copies + 1
            } else {
                1
            };
            let letter = usize::from(letter);
            weight +=
                self.gains[letter] * i64::from(copies <= demand.least[letter]) - self.tolls[letter];
        }
        weight
    }

    /// Words that meet `demand` weigh at least this in all.
    pub fn needed(
        &self,
        Demand {
            least,
            most,
            joints,
        }: &Demand,
    ) -> i64 {
        let total = |weights: &[i64], counts: &[usize]| {
            weights
                .iter()
                .zip(counts)
                .map(|(w, &n)| w * n as i64)
                .sum::<i64>()
        };
        total(&self.gains, least) - total(&self.tolls, most) + self.joint * *joints as i64
    }

    /// The scale that asks for most of `words`, each of sorted letters; or the best so far, once it asks for more than
    /// `enough`. This one says which to look at first.
    pub fn improved(&self, words: &[&[Letter]], demand: &Demand, enough: usize) -> Option<Self> {
        let mut program = microlp::Problem::new(OptimizationDirection::Maximize);
        let mut variable = |value: f64| program.add_var(value, (0.0, MOST_WEIGHT));
        let gains = demand
            .least
            .iter()
            .map(|&least| (least > 0).then(|| variable(least as f64)))
            .collect_vec();
        let tolls = demand
            .most
            .iter()
            .map(|&most| (most > 0).then(|| variable(-(most as f64))))
            .collect_vec();
        let joint = variable(demand.joints as f64);
        let row = |word: &[Letter]| {
            let terms = word
                .iter()
                .dedup_with_count()
                .flat_map(|(copies, &letter)| {
                    let letter = usize::from(letter);
                    [
                        (gains[letter], copies.min(demand.least[letter]) as f64),
                        (tolls[letter], -(copies as f64)),
                    ]
                });
            let joints = (joint, (word.len() - 1).min(demand.joints) as f64);
            terms
                .filter_map(|(variable, factor)| Some((variable?, factor)))
                .chain([joints])
                .collect_vec()
        };
        let heaviest = |scale: &Self, count: usize| {
            words
                .iter()
                .map(|&word| (scale.weigh(word, demand), word))
                .k_largest_relaxed_by_key(count, |it| it.0)
                .dedup()
        };
        heaviest(self, FIRST_ROWS)
            .for_each(|(_, word)| _ = program.add_constraint(row(word), ComparisonOp::Le, 1.0));
        let mut solution = program.solve().ok()?.into_solution().ok()?;
        loop {
            let whole = |variable: &Option<_>| {
                variable.map_or(0, |it| {
                    (solution.var_value(it).max(0.0) * UNIT).round() as i64
                })
            };
            let [gains, tolls] =
                [&gains, &tolls].map(|variables| variables.iter().map(whole).collect());
            let scale = Self {
                gains,
                tolls,
                joint: whole(&Some(joint)),
            };
            let too_heavy = heaviest(&scale, ROWS_A_ROUND)
                .filter(|it| it.0 as f64 > 1.001 * UNIT)
                .collect_vec();
            if too_heavy.first().is_none_or(|most| {
                scale.needed(demand) > most.0.saturating_mul(enough.min(1 << 30) as i64)
            }) {
                return Some(scale);
            }
            for (_, word) in too_heavy {
                solution = solution
                    .add_constraint(row(word), ComparisonOp::Le, 1.0)
                    .ok()?
                    .0
                    .into_solution()
                    .ok()?;
            }
        }
    }
}

/// A scale as a certificate stores it. A letter that it does not list weighs nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    letters: BTreeMap<String, i32>,
    joint: u32,
}

/// What weighing shows.
#[derive(Clone, Debug)]
pub struct Weighed {
    /// The weights.
    pub weights: Weights,
    /// Every grid has at least this many words.
    pub words: usize,
    /// Why, in a sentence.
    pub reason: String,
}

impl Problem {
    /// What the words of any grid hold between them, if every tile is in a word.
    pub fn demand(&self) -> Demand {
        let most = |(&count, &blankable): (&usize, &bool)| {
            2 * (count + if blankable { self.rack.blanks } else { 0 })
        };
        let most = self
            .rack
            .counts
            .iter()
            .zip(&self.blankable)
            .map(most)
            .collect();
        Demand {
            least: self.rack.counts.clone(),
            most,
            joints: self.size().saturating_sub(1),
        }
    }

    /// The playable words with their letters sorted, so that anagrams are one.
    fn sorted_letters(&self) -> super::Lexicon {
        self.words
            .iter()
            .map(|word| word.iter().copied().sorted().collect_vec())
            .collect_vec()
            .iter()
            .map(Vec::as_slice)
            .collect()
    }

    /// The best bound on the words that weighing gives, with weights as short as that allows.
    pub fn weigh(&self) -> Option<Weighed> {
        const MOST_LETTERS: usize = 200;
        (self.symbols.len() <= MOST_LETTERS).then_some(())?;
        let (anagrams, demand) = (self.sorted_letters(), self.demand());
        let scale = Scale::by_length(self.symbols.len()).improved(
            &anagrams.iter().collect_vec(),
            &demand,
            usize::MAX,
        )?;
        let shortened = |unit: f64| {
            let short = |weight: i64| (weight as f64 * unit / UNIT).round() as i32;
            let net = scale
                .gains
                .iter()
                .zip(&scale.tolls)
                .map(|(gain, toll)| short(gain - toll));
            let letters = self
                .symbols
                .iter()
                .cloned()
                .zip(net)
                .filter(|letter| letter.1 != 0)
                .collect();
            self.weigh_with(
                Weights {
                    letters,
                    joint: short(scale.joint) as u32,
                },
                &anagrams,
            )
        };
        let best = shortened(UNIT)?;
        [12.0, 60.0, 360.0, 5040.0]
            .into_iter()
            .filter_map(shortened)
            .find(|it| it.words >= best.words)
            .or(Some(best))
    }

    /// Why the hand's bound on its words cannot be met, if `weights` show that. It takes no floating point.
    pub fn impossible_by_weighing(&self, weights: &Weights) -> Option<String> {
        let (allowed, weighed) = (
            self.limit(Objective::Words)?,
            self.weigh_with(weights.clone(), &self.sorted_letters())?,
        );
        (weighed.words > allowed).then_some(weighed.reason)
    }

    fn weigh_with(&self, weights: Weights, anagrams: &super::Lexicon) -> Option<Weighed> {
        if !self.has_only(WEIGHING_RULES) || !self.every_tile_is_in_a_word() || self.narrowed {
            return None;
        }
        let signed = |sign: i64| {
            let weight = |symbol: &String| {
                weights
                    .letters
                    .get(symbol)
                    .map_or(0, |&weight| (sign * i64::from(weight)).max(0))
            };
            self.symbols.iter().map(weight).collect()
        };
        let (scale, demand) = (
            Scale {
                gains: signed(1),
                tolls: signed(-1),
                joint: weights.joint.into(),
            },
            self.demand(),
        );
        let (needed, heaviest) = (
            scale.needed(&demand),
            anagrams
                .iter()
                .map(|word| scale.weigh(word, &demand))
                .max()?
                .max(1),
        );
        let words = u64::try_from(needed)
            .ok()?
            .div_ceil(heaviest as u64)
            .min(u32::MAX.into()) as usize;
        let listed = weights
            .letters
            .iter()
            .map(|(symbol, weight)| format!("{symbol} {weight}"));
        let listed = listed
            .chain([format!("each joint between two letters {}", weights.joint)])
            .join(", ");
        let reason = format!(
            "weighing {listed}, the words of any grid weigh at least {needed} in all and no playable word over {heaviest}, \
             so it takes at least {words} words"
        );
        Some(Weighed {
            weights,
            words,
            reason,
        })
    }
}
