//! Choosing few words that hold the tiles between them, and laying out each choice.
//!
//! It is a branch and bound on multisets of words. A node takes the needed letter that the fewest
//! words have, and tries each of those words. [Weighing](DualSolution) what is still needed prunes
//! the node, or most of its words.

mod tree;

use itertools::Itertools;
use rand::Rng;
use tilesat_prepare::bananagrams::{DualSolution, Layout, Letter, LetterDemand, Problem};
use tilesat_runtime::IsStopped;

use super::layouts::Layouter;
use super::outcome::SearchOutcome;

/// New weights are worth their linear program with at least so many words left to choose, from at
/// least so many candidates.
const REWEIGH_WORDS: usize = 4;
const REWEIGH_CANDIDATES: usize = 60;

const STEPS_A_NODE: i64 = 100;
const STEPS_A_CANDIDATE: i64 = 8;
const STEPS_A_LINEAR_PROGRAM: i64 = 250_000;
/// What setting up the search for a layout costs, and the most that it may then spend.
const STEPS_A_LAYOUTER: i64 = 1_000;
const MOST_STEPS_A_LAYOUT: i64 = 5_000_000;

struct ChoosableWord<'a> {
    letters: &'a [Letter],
    sorted_letters: Vec<Letter>,
}

/// A word by its index. The lightest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WeighedWord {
    weight: i64,
    word: u32,
}

struct ChoiceNode {
    /// The words that may still be chosen. The last `branches` are tried in turn, from the end, and
    /// then dropped.
    candidates: Vec<u32>,
    branches: usize,
    /// The needed letter that the branches have. With none, every candidate is a branch.
    letter: Option<usize>,
    weights: DualSolution,
    /// Whether the last candidate is being tried.
    is_in_branch: bool,
}

/// What comes of weighing the words that could join the chosen ones.
#[derive(Default)]
struct Expansion {
    /// The weights that a linear program gave, if one was solved.
    new_weights: Option<DualSolution>,
    /// `None` if no further word can help.
    node: Option<ChoiceNode>,
}

/// A search for a grid of at most so many words, which can pause.
pub struct Chooser<'a> {
    problem: &'a Problem,
    words: Vec<ChoosableWord<'a>>,
    most_words: usize,
    chosen: Vec<&'a [Letter]>,
    /// How often the chosen words have each letter.
    occurrences: Vec<usize>,
    path: Vec<ChoiceNode>,
    /// Whether the chosen words have yet to be expanded and laid out.
    is_unvisited: bool,
    /// Whether some choice was given up before its layouts were all tried.
    has_skipped: bool,
}

impl<'a> Chooser<'a> {
    /// The problem must be one that [layouts apply to](Layouter::applies_to).
    pub fn new(problem: &'a Problem, most_words: usize) -> Self {
        let words = problem.words.iter().map(|letters| ChoosableWord {
            letters,
            sorted_letters: letters.iter().copied().sorted().collect(),
        });
        let mut chooser = Self {
            problem,
            words: words.collect(),
            most_words,
            chosen: Vec::new(),
            occurrences: vec![0; problem.symbols.len()],
            path: Vec::new(),
            is_unvisited: true,
            has_skipped: false,
        };

        for spellings in problem.required.iter().unique() {
            if let [only_spelling] = spellings.as_slice() {
                chooser.choose(only_spelling);
            }
        }
        chooser
    }

    /// The most words of the grids that it looks for.
    pub fn most_words(&self) -> usize {
        self.most_words
    }

    /// Whether [`SearchOutcome::Refuted`] means that there is no such grid.
    pub fn is_exhaustive(&self) -> bool {
        !self.has_skipped
    }

    /// Searches while `steps` last.
    pub fn run(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> SearchOutcome {
        while *steps > 0 && !is_stopped() {
            if self.is_unvisited {
                self.is_unvisited = false;
                let Some(demand) = self.demand() else {
                    continue;
                };

                if let Some(node) = self.expand(&demand, steps).node {
                    self.path.push(node);
                }
                if self.is_full_choice(&demand)
                    && let Some(layout) = self.lay_out(steps, rng, is_stopped)
                {
                    return SearchOutcome::Found(layout);
                }
            }

            let Some(node) = self.path.pop() else {
                return SearchOutcome::Refuted;
            };
            self.enter_next_branch(node);
        }
        SearchOutcome::Paused
    }

    /// Leaves the node's current branch. If it has another, the node goes back on the path.
    fn enter_next_branch(&mut self, mut node: ChoiceNode) {
        if node.is_in_branch {
            self.unchoose_last();
            node.candidates.pop();
            node.branches -= 1;
        }

        if node.branches > 0
            && let Some(&word) = node.candidates.last()
        {
            self.choose(self.words[word as usize].letters);
            self.is_unvisited = true;
            node.is_in_branch = true;
            self.path.push(node);
        }
    }

    fn choose(&mut self, word: &'a [Letter]) {
        self.chosen.push(word);
        for &letter in word {
            self.occurrences[usize::from(letter)] += 1;
        }
    }

    fn unchoose_last(&mut self) {
        for &letter in self.chosen.pop().unwrap_or_default() {
            self.occurrences[usize::from(letter)] -= 1;
        }
    }

    /// For each letter, its tiles and how often the chosen words have it.
    fn tiles_and_occurrences(&self) -> impl Iterator<Item = (usize, usize)> {
        let tiles = self.problem.rack.counts.iter().copied();
        tiles.zip(self.occurrences.iter().copied())
    }

    /// What the other words must hold, unless the chosen ones are too many or hold too much.
    fn demand(&self) -> Option<LetterDemand> {
        if self.chosen.len() > self.most_words {
            return None;
        }

        let most = self
            .tiles_and_occurrences()
            .map(|(tiles, occurrences)| (2 * tiles).checked_sub(occurrences))
            .collect::<Option<_>>()?;
        let least = self
            .tiles_and_occurrences()
            .map(|(tiles, occurrences)| tiles.saturating_sub(occurrences))
            .collect();
        let chosen_joints = self.chosen.iter().map(|word| word.len() - 1).sum();

        Some(LetterDemand {
            least,
            most,
            joints: (self.problem.size() - 1).saturating_sub(chosen_joints),
        })
    }

    /// Whether the chosen words could be all those of a grid.
    fn is_full_choice(&self, demand: &LetterDemand) -> bool {
        demand.is_met() && self.problem.allows(&self.chosen)
    }

    fn lay_out(
        &mut self,
        steps: &mut i64,
        rng: &mut impl Rng,
        is_stopped: IsStopped,
    ) -> Option<Layout> {
        let mut layouter = Layouter::new(self.problem, &self.chosen);
        let mut steps_left = MOST_STEPS_A_LAYOUT;
        let outcome = layouter.backtrack(&mut steps_left, rng, is_stopped);
        *steps -= STEPS_A_LAYOUTER + MOST_STEPS_A_LAYOUT - steps_left;

        match outcome {
            SearchOutcome::Found(layout) => Some(layout),
            SearchOutcome::Refuted => None,
            SearchOutcome::Paused => {
                self.has_skipped = true;
                None
            }
        }
    }

    /// Weighs the candidates with the parent's weights, and then, if that pays, with better ones.
    fn expand(&self, demand: &LetterDemand, steps: &mut i64) -> Expansion {
        let words_left = self.most_words - self.chosen.len();
        if words_left == 0 {
            return Expansion::default();
        }

        let parent = self.path.last();
        let mut candidates = match parent {
            Some(parent) => parent.candidates.clone(),
            None => (0..self.words.len() as u32).collect(),
        };
        let mut weights = match parent {
            Some(parent) => parent.weights.clone(),
            None => DualSolution::by_length(self.occurrences.len()),
        };
        *steps -= STEPS_A_NODE + STEPS_A_CANDIDATE * candidates.len() as i64;

        self.keep_fitting(&mut candidates, demand, words_left);
        let mut heavy = self.heavy_enough(&candidates, &weights, demand, words_left);

        let is_large = words_left >= REWEIGH_WORDS && heavy.len() >= REWEIGH_CANDIDATES;
        let mut new_weights = None;
        if !heavy.is_empty() && (parent.is_none() || is_large) {
            *steps -= STEPS_A_LINEAR_PROGRAM;
            candidates = heavy.iter().map(|weighed| weighed.word).collect();
            let rows = candidates.iter().map(|&word| self.sorted_letters(word));

            weights = weights
                .improved(&rows.collect_vec(), demand, words_left)
                .unwrap_or(weights);
            heavy = self.heavy_enough(&candidates, &weights, demand, words_left);
            new_weights = Some(weights.clone());
        }

        let node =
            (!heavy.is_empty()).then(|| self.branch_on_scarcest_letter(heavy, weights, demand));
        Expansion { new_weights, node }
    }

    /// Drops the words that have a letter too often, cross too often, or as the last leave a tile.
    fn keep_fitting(&self, candidates: &mut Vec<u32>, demand: &LetterDemand, words_left: usize) {
        let Some(crossings_left) = self.crossings_left() else {
            candidates.clear();
            return;
        };
        let tiles_left: usize = demand.least.iter().sum();

        candidates.retain(|&word| {
            let letters = self.sorted_letters(word);
            new_tiles_of(letters, demand).is_some_and(|new_tiles| {
                let can_finish = words_left > 1 || new_tiles == tiles_left;
                letters.len() - new_tiles <= crossings_left && can_finish
            })
        });
    }

    /// The most crossings that further words can add, unless the chosen ones need too many.
    fn crossings_left(&self) -> Option<usize> {
        // A word across and a word down cross once at most, and at best half the words go each way.
        let most_crossings = self.most_words.saturating_pow(2) / 4;
        let crossings = self
            .tiles_and_occurrences()
            .map(|(tiles, occurrences)| occurrences.saturating_sub(tiles))
            .sum();
        most_crossings.checked_sub(crossings)
    }

    /// The candidates that could be among `words_left` words that meet `demand`.
    fn heavy_enough(
        &self,
        candidates: &[u32],
        weights: &DualSolution,
        demand: &LetterDemand,
        words_left: usize,
    ) -> Vec<WeighedWord> {
        let weigh = |&word: &u32| WeighedWord {
            weight: weights.weigh(self.sorted_letters(word), demand),
            word,
        };
        let mut heavy = candidates.iter().map(weigh).collect_vec();

        let heaviest = heavy.iter().map(|weighed| weighed.weight).fold(0, i64::max);
        let most_from_others = heaviest * (words_left as i64 - 1);
        let least_weight = weights.needed(demand) - most_from_others;
        heavy.retain(|weighed| weighed.weight >= least_weight);

        heavy
    }

    /// A node whose branches are the words with the scarcest needed letter, heaviest first.
    fn branch_on_scarcest_letter(
        &self,
        heavy: Vec<WeighedWord>,
        weights: DualSolution,
        demand: &LetterDemand,
    ) -> ChoiceNode {
        let mut words_with = vec![0; self.occurrences.len()];
        for weighed in &heavy {
            for &letter in self.sorted_letters(weighed.word).iter().dedup() {
                words_with[usize::from(letter)] += 1;
            }
        }
        let scarcest = (0..words_with.len())
            .filter(|&letter| demand.least[letter] > 0)
            .min_by_key(|&letter| words_with[letter]);

        let is_branch = |weighed: &WeighedWord| {
            let letters = self.sorted_letters(weighed.word);
            scarcest.is_none_or(|letter| letters.contains(&(letter as Letter)))
        };
        let (mut branches, others): (Vec<_>, Vec<_>) = heavy.into_iter().partition(is_branch);
        branches.sort_unstable();

        let in_order = others.iter().chain(&branches);
        ChoiceNode {
            candidates: in_order.map(|weighed| weighed.word).collect(),
            branches: branches.len(),
            letter: scarcest,
            weights,
            is_in_branch: false,
        }
    }

    fn sorted_letters(&self, word: u32) -> &[Letter] {
        &self.words[word as usize].sorted_letters
    }
}

/// How many of a word's letters are still needed, unless it has one too often.
fn new_tiles_of(sorted_letters: &[Letter], demand: &LetterDemand) -> Option<usize> {
    let mut new_tiles = 0;
    for copies in sorted_letters.chunk_by(|first, second| first == second) {
        let letter = usize::from(copies[0]);
        if copies.len() > demand.most[letter] {
            return None;
        }
        new_tiles += copies.len().min(demand.least[letter]);
    }
    Some(new_tiles)
}
