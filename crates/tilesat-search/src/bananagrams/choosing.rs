//! Choosing few words that hold the tiles between them, by branch and bound on their weights, and laying out each choice.
//!
//! A node takes the needed letter that fewest words have, and tries each of those words. [Weighing](DualSolution) what is still
//! needed prunes the node, or most of its words.

use itertools::Itertools;
use rand::Rng;
use tilesat_prepare::bananagrams::{DualSolution, Letter, LetterDemand, Problem};
use tilesat_runtime::IsStopped;

use super::{Layouter, Outcome};

/// New weights are worth their linear program with at least so many words left to choose, from so many.
const REWEIGH_WORDS: usize = 4;
const REWEIGH_CANDIDATES: usize = 60;
/// What that costs, and what one choice may spend on its layout.
const STEPS_A_PROGRAM: i64 = 250_000;
const STEPS_A_LAYOUT: i64 = 5_000_000;

struct Node {
    /// The words that may still be chosen. The last `branches` are tried in turn, from the end, and then dropped.
    candidates: Vec<u32>,
    branches: usize,
    scale: DualSolution,
    /// Whether the last candidate is being tried.
    is_in_branch: bool,
}

/// A search for a grid of at most so many words, which can pause.
pub struct Chooser<'a> {
    problem: &'a Problem,
    /// Each word, and its letters sorted.
    words: Vec<(&'a [Letter], Vec<Letter>)>,
    most_words: usize,
    /// How often the chosen words have each letter.
    totals: Vec<usize>,
    chosen: Vec<&'a [Letter]>,
    path: Vec<Node>,
    is_new: bool,
    /// Whether some choice was given up before its layouts were all tried.
    has_skipped: bool,
}

impl<'a> Chooser<'a> {
    /// The problem must be one that [layouts apply to](Layouter::applies_to).
    pub fn new(problem: &'a Problem, most_words: usize) -> Self {
        let words = problem
            .words
            .iter()
            .map(|word| (word, word.iter().copied().sorted().collect()))
            .collect();
        let (totals, (chosen, path)) = (vec![0; problem.symbols.len()], Default::default());
        let mut chooser = Self {
            problem,
            words,
            most_words,
            totals,
            chosen,
            path,
            is_new: true,
            has_skipped: false,
        };
        problem
            .required
            .iter()
            .filter(|spellings| spellings.len() == 1)
            .unique()
            .for_each(|only| chooser.push(&only[0]));
        chooser
    }

    /// The most words of the grids that it looks for.
    pub fn most_words(&self) -> usize {
        self.most_words
    }

    /// Whether [`Outcome::Refuted`] means that there is no such grid.
    pub fn is_exhaustive(&self) -> bool {
        !self.has_skipped
    }

    /// Searches while `steps` last.
    pub fn run(&mut self, steps: &mut i64, rng: &mut impl Rng, is_stopped: IsStopped) -> Outcome {
        while *steps > 0 && !is_stopped() {
            if std::mem::take(&mut self.is_new) {
                let Some(demand) = self.demand() else {
                    continue;
                };
                let node = self.expand(&demand, steps);
                self.path.extend(node);
                if let Some(found) = self.lay_out(&demand, steps, rng, is_stopped) {
                    return found;
                }
            }
            let Some(mut node) = self.path.pop() else {
                return Outcome::Refuted;
            };
            if std::mem::take(&mut node.is_in_branch) {
                self.chosen
                    .pop()
                    .into_iter()
                    .flatten()
                    .for_each(|&letter| self.totals[usize::from(letter)] -= 1);
                node.candidates.pop();
                node.branches -= 1;
            }
            if let Some(&word) = node.candidates.last().filter(|_| node.branches > 0) {
                self.push(self.words[word as usize].0);
                self.is_new = true;
                self.path.push(Node {
                    is_in_branch: true,
                    ..node
                });
            }
        }
        Outcome::Paused
    }

    fn push(&mut self, word: &'a [Letter]) {
        word.iter()
            .for_each(|&letter| self.totals[usize::from(letter)] += 1);
        self.chosen.push(word);
    }

    /// What the other words must hold, unless the chosen ones are too many or hold too much.
    fn demand(&self) -> Option<LetterDemand> {
        let letters = || self.problem.rack.counts.iter().zip(&self.totals);
        let most = letters()
            .map(|(tiles, &total)| (2 * tiles).checked_sub(total))
            .collect::<Option<_>>()?;
        let least = letters()
            .map(|(tiles, &total)| tiles.saturating_sub(total))
            .collect();
        let joints = (self.problem.size() - 1)
            .saturating_sub(self.chosen.iter().map(|word| word.len() - 1).sum());
        (self.chosen.len() <= self.most_words).then_some(LetterDemand {
            least,
            most,
            joints,
        })
    }

    fn lay_out(
        &mut self,
        demand: &LetterDemand,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Option<Outcome> {
        let is_whole = demand.joints == 0 && demand.least.iter().all(|&least| least == 0);
        (is_whole && self.problem.allows(&self.chosen)).then_some(())?;
        let mut granted = STEPS_A_LAYOUT;
        let outcome =
            Layouter::new(self.problem, &self.chosen).backtrack(&mut granted, rng, is_stopped);
        *steps -= 1_000 + STEPS_A_LAYOUT - granted;
        self.has_skipped |= matches!(outcome, Outcome::Paused);
        Some(outcome).filter(|outcome| matches!(outcome, Outcome::Found(_)))
    }

    fn expand(&self, demand: &LetterDemand, steps: &mut i64) -> Option<Node> {
        let left = Some(self.most_words - self.chosen.len()).filter(|&left| left > 0)?;
        let (mut candidates, mut scale) = match self.path.last() {
            Some(parent) => (parent.candidates.clone(), parent.scale.clone()),
            None => (
                (0..self.words.len() as u32).collect(),
                DualSolution::by_length(self.totals.len()),
            ),
        };
        *steps -= 100 + 8 * candidates.len() as i64;
        // An across word and a down word cross once at most.
        let crossed: usize = self
            .problem
            .rack
            .counts
            .iter()
            .zip(&self.totals)
            .map(|(&tiles, total)| total.saturating_sub(tiles))
            .sum();
        let crossings = (self.most_words.saturating_pow(2) / 4).checked_sub(crossed)?;
        let missing = demand.least.iter().sum::<usize>();
        candidates.retain(|&word| {
            let letters = self.letters(word);
            needed_of(letters, demand).is_some_and(|needed| {
                letters.len() - needed <= crossings && (left > 1 || needed == missing)
            })
        });
        let mut weighed = self.heavy_enough(&candidates, &scale, demand, left)?;
        if self.path.is_empty() || (left >= REWEIGH_WORDS && weighed.len() >= REWEIGH_CANDIDATES) {
            *steps -= STEPS_A_PROGRAM;
            candidates = weighed.iter().map(|it| it.1).collect();
            scale = scale
                .improved(
                    &candidates
                        .iter()
                        .map(|&word| self.letters(word))
                        .collect_vec(),
                    demand,
                    left,
                )
                .unwrap_or(scale);
            weighed = self.heavy_enough(&candidates, &scale, demand, left)?;
        }
        let mut having = vec![0; self.totals.len()];
        weighed
            .iter()
            .flat_map(|it| self.letters(it.1).iter().dedup())
            .for_each(|&letter| having[usize::from(letter)] += 1);
        let scarcest = (0..having.len())
            .filter(|&letter| demand.least[letter] > 0)
            .min_by_key(|&letter| having[letter]);
        let is_branch = |word: u32| {
            scarcest.is_none_or(|letter| self.letters(word).contains(&(letter as Letter)))
        };
        let (mut branches, others): (Vec<_>, Vec<_>) =
            weighed.into_iter().partition(|it| is_branch(it.1));
        branches.sort_unstable();
        let candidates = others.iter().chain(&branches).map(|it| it.1).collect();
        Some(Node {
            candidates,
            branches: branches.len(),
            scale,
            is_in_branch: false,
        })
    }

    fn letters(&self, word: u32) -> &[Letter] {
        &self.words[word as usize].1
    }

    /// The words that could be among `left` that meet the demand, each after its weight.
    fn heavy_enough(
        &self,
        words: &[u32],
        scale: &DualSolution,
        demand: &LetterDemand,
        left: usize,
    ) -> Option<Vec<(i64, u32)>> {
        let mut weighed = words
            .iter()
            .map(|&word| (scale.weigh(self.letters(word), demand), word))
            .collect_vec();
        let least = scale.needed(demand) - weighed.iter().max()?.0.max(0) * (left as i64 - 1);
        weighed.retain(|it| it.0 >= least);
        Some(weighed).filter(|weighed| !weighed.is_empty())
    }
}

/// How many of these sorted letters are still needed, unless one occurs too often.
fn needed_of(letters: &[Letter], demand: &LetterDemand) -> Option<usize> {
    letters
        .chunk_by(|a, b| a == b)
        .try_fold(0, |needed, copies| {
            let letter = usize::from(copies[0]);
            (copies.len() <= demand.most[letter])
                .then(|| needed + copies.len().min(demand.least[letter]))
        })
}
