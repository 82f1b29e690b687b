//! For small word lists: count with crossings, and try to lay out the words of each model.

use itertools::Itertools;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Assignment, Sink, Unary};
use tilesat_encode::Branching;
use tilesat_encode::bananagrams::{Recipe, encode_crossings, estimate};
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{Layouter, Outcome};

use super::costs::cost_limit;
use super::formula::refutation;
use super::verifying::verify_layout;
use crate::engine::{Progress, Searcher, Stage, Turn};
use crate::{Solver, Status, Tuning, Work};

/// For each word, how many copies of it and its anagrams a model uses.
type Uses<'a> = Vec<(&'a [Letter], Unary)>;

pub(super) struct WordSets<'a> {
    problem: &'a Problem,
    estimate: Option<u64>,
    loaded: Option<(Solver, Uses<'a>)>,
    /// Whether some model has been set aside, after which UNSAT proves nothing.
    has_skipped: bool,
    rng: Pcg64Mcg,
    credit: Work,
}

impl<'a> WordSets<'a> {
    pub fn suits(problem: &Problem, tuning: &Tuning) -> bool {
        let few_words = problem.words.len() <= tuning.crossings_words_a_tile * problem.size();
        few_words
            && problem.size() >= tuning.crossings_from_tiles
            && problem.every_tile_is_in_a_word()
            && !problem.narrowed
    }

    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            estimate: None,
            loaded: None,
            has_skipped: false,
            rng,
            credit: 0,
        }
    }
}

impl Stage for WordSets<'_> {
    fn name(&self) -> &'static str {
        "crossings"
    }

    fn searcher(&self) -> Searcher {
        Searcher::Native
    }

    fn advance(&mut self, work: Work, turn: &Turn) -> Result<Progress, Failure> {
        let (session, tuning) = (turn.session, &turn.session.options.tuning);
        let clauses = *self.estimate.get_or_insert_with(|| {
            let clauses = estimate(self.problem, &Recipe::Crossings {});
            self.credit = -tuning.cost_of_clauses(clauses);
            clauses
        });
        self.credit += work;
        if !session.can_hold(clauses) {
            return Ok(Progress::Spent);
        } else if self.credit <= 0 {
            return Ok(Progress::Paused);
        }
        let work = std::mem::take(&mut self.credit);
        let (solver, uses) = match &mut self.loaded {
            Some(loaded) => loaded,
            unloaded => {
                let mut solver = Solver::new(session, Branching::Light);
                let uses =
                    session.timed("encode", || encode_crossings(self.problem, &mut solver))?;
                unloaded.insert((solver, uses))
            }
        };
        turn.report(&format!("{} clauses", solver.size().clauses));
        match solver.solve(&[], Some((work / tuning.crossings_conflict) as u64 + 1))? {
            Status::OverBudget => {}
            Status::Unsatisfiable if self.has_skipped => return Ok(Progress::Spent),
            Status::Unsatisfiable => turn.refuted(
                cost_limit(self.problem),
                refutation(&Recipe::Crossings {}),
                solver.size(),
            ),
            Status::Satisfiable(model) => {
                self.has_skipped = true;
                let is_used = uses.iter().map(|(_, copies)| copies.at_least(1));
                (solver as &mut dyn Sink).clause(is_used.map(|used| used.is(!model.holds(used))));
                let chosen = chosen_words(uses, &model, &mut self.rng);
                for words in [padded(self.problem, &chosen), chosen]
                    .iter()
                    .filter(|words| could_be_a_grid(self.problem, words))
                {
                    let mut steps = work.saturating_mul(tuning.steps_a_work).min(1 << 40) / 2 + 1;
                    let mut layouter = Layouter::new(self.problem, words);
                    let outcome = session.timed("layout", || {
                        layouter.backtrack(&mut steps, &mut self.rng, &|| session.stop.is_set())
                    });
                    if let Outcome::Found(layout) = outcome {
                        turn.named("layout")
                            .found(verify_layout(self.problem, &layout)?, solver.size());
                        break;
                    }
                }
            }
        }
        Ok(Progress::Paused)
    }
}

/// The words of a model, each copy being any of its anagrams.
fn chosen_words<'a>(uses: &Uses<'a>, model: &Assignment, rng: &mut Pcg64Mcg) -> Vec<&'a [Letter]> {
    let used = uses
        .iter()
        .filter(|(_, copies)| model.holds(copies.at_least(1)));
    let classes = used
        .sorted_by_key(|(_, copies)| copies.at_least(1))
        .collect_vec();
    let mut chosen = Vec::new();
    for class in classes.chunk_by(|a, b| a.1.at_least(1) == b.1.at_least(1)) {
        let copies = (1..).take_while(|&copy| model.holds(class[0].1.at_least(copy)));
        chosen.extend(copies.filter_map(|_| Some(rand::seq::IndexedRandom::choose(class, rng)?.0)));
    }
    chosen
}

fn totals(problem: &Problem, words: &[&[Letter]]) -> Vec<usize> {
    let mut totals = vec![0; problem.symbols.len()];
    words
        .iter()
        .copied()
        .flatten()
        .for_each(|&letter| totals[usize::from(letter)] += 1);
    totals
}

/// The same long words, with as many of the shortest as the tiles allow, those of the scarcest letters first.
///
/// Counting leaves open how many short words fill in between long ones, and with few words a grid tends to need them all.
fn padded<'a>(problem: &'a Problem, chosen: &[&'a [Letter]]) -> Vec<&'a [Letter]> {
    let shortest = problem.words.iter().next().map_or(0, <[Letter]>::len);
    let mut words = chosen
        .iter()
        .copied()
        .filter(|word| word.len() > shortest)
        .collect_vec();
    let twice = problem.rack.counts.iter().map(|tiles| 2 * tiles);
    let mut spare = Rack {
        counts: twice
            .zip(totals(problem, &words))
            .map(|(most, used)| most.saturating_sub(used))
            .collect(),
        blanks: 0,
    };
    let scarcity = |word: &&[Letter]| {
        word.iter()
            .map(|&letter| problem.rack.counts[usize::from(letter)])
            .min()
    };
    for word in problem.words.of_length(shortest).sorted_by_key(scarcity) {
        while spare.speller()(word) {
            word.iter().for_each(|&letter| _ = spare.take(Some(letter)));
            words.push(word);
        }
    }
    words
}

fn could_be_a_grid(problem: &Problem, words: &[&[Letter]]) -> bool {
    Layouter::applies_to(problem)
        && !problem.hand.interlock
        && problem.allows(words)
        && totals(problem, words)
            .iter()
            .zip(&problem.rack.counts)
            .all(|(total, &tiles)| (tiles..=2 * tiles).contains(total))
}
