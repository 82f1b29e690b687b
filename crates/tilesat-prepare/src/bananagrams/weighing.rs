//! A bound on the number of words, by weighing letters.
//!
//! A letter of k tiles occurs k to 2k times in the words of a grid, and since n tiles are
//! connected, the words have at least n − 1 *joints* between neighbouring letters. Give each letter
//! and the joint a weight: the words must then weigh some amount in all, and none weighs more than
//! the heaviest. The best weights solve the dual of a linear program.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tilesat_model::{HandRule, Objective};

use super::dual::{DualSolution, LetterDemand, UNIT};
use super::lexicon::Lexicon;
use super::problem::Problem;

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

/// With a larger alphabet, the linear program is not tried.
const MOST_LETTERS: usize = 200;
/// Small weights for the heaviest word, with many divisors. They make a reason easier to read.
const SMALL_UNITS: [f64; 4] = [12.0, 60.0, 360.0, 5040.0];

/// Weights as a certificate stores them. A letter that is not listed weighs nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    letters: BTreeMap<String, i32>,
    joint: u32,
}

impl Weights {
    /// `solution`, scaled so that its heaviest word weighs about `unit`, and rounded.
    fn scaled(solution: &DualSolution, unit: f64, symbols: &[String]) -> Self {
        let scale = |weight: i64| (weight as f64 * unit / UNIT).round() as i32;

        let mut letters = BTreeMap::new();
        for (letter, symbol) in symbols.iter().enumerate() {
            let weight = scale(solution.lower[letter] - solution.upper[letter]);
            if weight != 0 {
                letters.insert(symbol.clone(), weight);
            }
        }
        Self {
            letters,
            joint: scale(solution.joint) as u32,
        }
    }

    /// A positive weight belongs to a letter's lower bound, and a negative one to its upper bound.
    fn to_dual(&self, symbols: &[String]) -> DualSolution {
        let weight_of = |symbol| self.letters.get(symbol).copied().map_or(0, i64::from);
        let weights = || symbols.iter().map(weight_of);
        DualSolution {
            lower: weights().map(|weight| weight.max(0)).collect(),
            upper: weights().map(|weight| (-weight).max(0)).collect(),
            joint: self.joint.into(),
        }
    }

    fn describe(&self) -> String {
        let letters = self
            .letters
            .iter()
            .map(|(symbol, weight)| format!("{symbol} {weight}"));
        let joint = format!("each joint between two letters {}", self.joint);
        letters.chain([joint]).join(", ")
    }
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
    pub fn demand(&self) -> LetterDemand {
        // A tile is in two words at most.
        let most = |(&own, &is_blankable): (&usize, &bool)| {
            let blanks = if is_blankable { self.rack.blanks } else { 0 };
            2 * (own + blanks)
        };
        let letters = self.rack.counts.iter().zip(&self.blankable);

        LetterDemand {
            least: self.rack.counts.clone(),
            most: letters.map(most).collect(),
            joints: self.size().saturating_sub(1),
        }
    }

    /// The playable words with their letters sorted, so that anagrams are one.
    fn anagrams(&self) -> Lexicon {
        let mut anagrams = Lexicon::default();
        for word in self.words.iter() {
            let mut letters = word.to_vec();
            letters.sort_unstable();
            anagrams.push(&letters);
        }
        anagrams.sorted()
    }

    /// The best bound on the words that weighing gives, with weights as small as that allows.
    pub fn weigh(&self) -> Option<Weighed> {
        if self.symbols.len() > MOST_LETTERS {
            return None;
        }

        let anagrams = self.anagrams();
        let words = anagrams.iter().collect_vec();
        let start = DualSolution::by_length(self.symbols.len());
        let optimum = start.improved(&words, &self.demand(), usize::MAX)?;

        let weigh_in = |unit: f64| {
            let weights = Weights::scaled(&optimum, unit, &self.symbols);
            self.weigh_with(weights, &anagrams)
        };
        let precise = weigh_in(UNIT)?;
        let mut rough = SMALL_UNITS.into_iter().filter_map(weigh_in);
        let as_good = rough.find(|rough| rough.words >= precise.words);
        Some(as_good.unwrap_or(precise))
    }

    /// Why the hand's bound on its words cannot be met, if `weights` show that. It takes no
    /// floating point.
    pub fn impossible_by_weighing(&self, weights: &Weights) -> Option<String> {
        let allowed = self.limit(Objective::Words)?;
        let weighed = self.weigh_with(weights.clone(), &self.anagrams())?;
        (weighed.words > allowed).then_some(weighed.reason)
    }

    /// The bound that `weights` give: ⌈the total weight needed / the heaviest word⌉.
    fn weigh_with(&self, weights: Weights, anagrams: &Lexicon) -> Option<Weighed> {
        if !self.has_only(WEIGHING_RULES) || !self.every_tile_is_in_a_word() || self.narrowed {
            return None;
        }

        let dual = weights.to_dual(&self.symbols);
        let demand = self.demand();
        let needed = u64::try_from(dual.needed(&demand)).ok()?;
        let word_weights = anagrams.iter().map(|word| dual.weigh(word, &demand));
        let heaviest = word_weights.max()?.max(1) as u64;
        let words = needed.div_ceil(heaviest).min(u32::MAX.into()) as usize;

        let listed = weights.describe();
        let reason = format!(
            "weighing {listed}, the words of any grid weigh at least {needed} in all and no \
             playable word over {heaviest}, so it takes at least {words} words"
        );
        Some(Weighed {
            weights,
            words,
            reason,
        })
    }
}
