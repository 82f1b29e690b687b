//! The stage for small word lists: count with crossings, and try to lay out each model's words.
//!
//! The counting formula is a relaxation, so its UNSAT is a `no`. A model is only a set of words,
//! but with few words to choose from it is often the right one. Search tries to lay it out, and a
//! clause then makes the solver look for another set.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use tilesat_cnf::{Assignment, Branching, Lit, Size, Unary};
use tilesat_encode::bananagrams::{Recipe, encode_crossings, estimate};
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};
use tilesat_runtime::Failure;
use tilesat_sat::Status;
use tilesat_search::bananagrams::{Layouter, SearchOutcome};

use super::criterion::cost_limit;
use super::loaded::refutation;
use super::verifying::verify_layout;
use crate::engine::{Credit, Progress, Searcher, Stage, Turn};
use crate::session::Session;
use crate::solver::SessionSolver;
use crate::tuning::{Tuning, Work};

/// What statistics call the laying out.
const LAYOUT: &str = "layout";
/// The layouts of one model take at most so many steps, which keeps the count from overflowing.
const MOST_STEPS: i64 = 1 << 40;
/// A tile is in a word across, a word down, or both.
const MOST_WORDS_A_TILE: usize = 2;

pub(super) struct WordSets<'a> {
    problem: &'a Problem,
    estimated_clauses: Option<u64>,
    formula: Option<CrossingsFormula<'a>>,
    /// Whether some model has been blocked, after which UNSAT proves nothing.
    has_blocked: bool,
    rng: Pcg64Mcg,
    credit: Credit,
}

impl<'a> WordSets<'a> {
    pub fn suits(problem: &Problem, tuning: &Tuning) -> bool {
        let has_few_words = problem.words.len() <= tuning.crossings_words_a_tile * problem.size();
        has_few_words
            && problem.size() >= tuning.crossings_from_tiles
            && problem.every_tile_is_in_a_word()
            && !problem.narrowed
    }

    pub fn new(problem: &'a Problem, rng: Pcg64Mcg) -> Self {
        Self {
            problem,
            estimated_clauses: None,
            formula: None,
            has_blocked: false,
            rng,
            credit: Credit::default(),
        }
    }

    /// The size of the formula. The first call charges for building it.
    fn estimate_clauses(&mut self, tuning: &Tuning) -> u64 {
        if let Some(clauses) = self.estimated_clauses {
            return clauses;
        }

        let clauses = estimate(self.problem, &Recipe::Crossings {});
        self.estimated_clauses = Some(clauses);
        self.credit.charge(tuning.cost_of_clauses(clauses));
        clauses
    }

    /// Tries to lay out the words of a model, first with more short words and then as they are.
    fn lay_out(
        &mut self,
        chosen: Vec<&'a [Letter]>,
        work: Work,
        formula_size: Size,
        turn: &Turn,
    ) -> Result<(), Failure> {
        let problem = self.problem;
        let session = turn.session;
        let is_stopped = || session.stop.is_set();

        let word_sets = [with_short_words(problem, &chosen), chosen];
        let steps_each = turn.tuning().steps_for(work).min(MOST_STEPS) / word_sets.len() as i64 + 1;

        for words in word_sets {
            if !could_be_a_grid(problem, &words) {
                continue;
            }

            let mut steps = steps_each;
            let mut layouter = Layouter::new(problem, &words);
            let outcome = session.timed(LAYOUT, || {
                layouter.backtrack(&mut steps, &mut self.rng, &is_stopped)
            });
            if let SearchOutcome::Found(layout) = outcome {
                let solution = verify_layout(problem, &layout)?;
                turn.named(LAYOUT).found(solution, formula_size);
                break;
            }
        }
        Ok(())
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
        let tuning = turn.tuning();
        let clauses = self.estimate_clauses(tuning);
        if !turn.session.can_hold(clauses) {
            return Ok(Progress::Spent);
        }

        self.credit.grant(work);
        if !self.credit.is_positive() {
            return Ok(Progress::Paused);
        }
        let work = self.credit.take_all();

        let formula = match &mut self.formula {
            Some(formula) => formula,
            unbuilt => unbuilt.insert(CrossingsFormula::new(self.problem, turn.session)?),
        };
        turn.report(&format!("{} clauses", formula.solver.size().clauses));

        let conflicts = (work / tuning.crossings_conflict) as u64 + 1;
        match formula.solver.solve(&[], Some(conflicts))? {
            Status::OverBudget => {}
            Status::Unsatisfiable if self.has_blocked => return Ok(Progress::Spent),
            Status::Unsatisfiable => {
                let refutation = refutation(&Recipe::Crossings {});
                turn.refuted(cost_limit(self.problem), refutation, formula.solver.size());
            }
            Status::Satisfiable(model) => {
                formula.block(&model);
                self.has_blocked = true;

                let chosen = formula.chosen_words(&model, &mut self.rng);
                let size = formula.solver.size();
                self.lay_out(chosen, work, size, turn)?;
            }
        }
        Ok(Progress::Paused)
    }
}

/// The counting formula with crossings, in a solver.
struct CrossingsFormula<'a> {
    solver: SessionSolver,
    words: Vec<CountedWord<'a>>,
}

struct CountedWord<'a> {
    letters: &'a [Letter],
    /// How many copies of it and its anagrams a model uses. Anagrams share this counter.
    copies: Unary,
}

impl CountedWord<'_> {
    fn is_used(&self) -> Lit {
        self.copies.at_least(1)
    }
}

impl<'a> CrossingsFormula<'a> {
    fn new(problem: &'a Problem, session: &Session) -> Result<Self, Failure> {
        let mut solver = SessionSolver::new(session, Branching::Light);
        let counted = session.timed("encode", || encode_crossings(problem, &mut solver))?;

        let words = counted
            .into_iter()
            .map(|(letters, copies)| CountedWord { letters, copies })
            .collect();
        Ok(Self { solver, words })
    }

    /// Some word is used that `model` does not use, or the other way round.
    fn block(&mut self, model: &Assignment) {
        let differs = |word: &CountedWord| {
            let is_used = word.is_used();
            is_used.is(!model.holds(is_used))
        };
        self.solver.add_clause(self.words.iter().map(differs));
    }

    /// The words of a model, with a random one of the anagrams for each copy.
    fn chosen_words(&self, model: &Assignment, rng: &mut Pcg64Mcg) -> Vec<&'a [Letter]> {
        let used = self
            .words
            .iter()
            .filter(|word| model.holds(word.is_used()))
            .sorted_by_key(|word| word.is_used())
            .collect_vec();

        let mut chosen = Vec::new();
        for anagrams in used.chunk_by(|first, second| first.is_used() == second.is_used()) {
            let copies = &anagrams[0].copies;
            for _ in (1..).take_while(|&copy| model.holds(copies.at_least(copy))) {
                chosen.extend(anagrams.choose(rng).map(|word| word.letters));
            }
        }
        chosen
    }
}

/// How often each letter occurs in `words`.
fn letter_totals(problem: &Problem, words: &[&[Letter]]) -> Vec<usize> {
    let mut totals = vec![0; problem.symbols.len()];
    for &letter in words.iter().copied().flatten() {
        totals[usize::from(letter)] += 1;
    }
    totals
}

/// The same long words, with as many of the shortest as the tiles allow, those of the scarcest
/// letters first.
///
/// Counting leaves open how many short words fill in between long ones, and with few words a grid
/// tends to need them all.
fn with_short_words<'a>(problem: &'a Problem, chosen: &[&'a [Letter]]) -> Vec<&'a [Letter]> {
    let tiles = &problem.rack.counts;
    let shortest = problem.words.iter().next().map_or(0, <[Letter]>::len);
    let mut words = chosen.to_vec();
    words.retain(|word| word.len() > shortest);

    // How many more times each letter may occur in a word.
    let mut spare = Rack::empty(tiles.len());
    for (letter, used) in letter_totals(problem, &words).into_iter().enumerate() {
        spare.counts[letter] = (MOST_WORDS_A_TILE * tiles[letter]).saturating_sub(used);
    }

    let fewest_tiles =
        |word: &&[Letter]| word.iter().map(|&letter| tiles[usize::from(letter)]).min();
    for word in problem
        .words
        .of_length(shortest)
        .sorted_by_key(fewest_tiles)
    {
        while spare.speller()(word) {
            for &letter in word {
                spare.take(Some(letter));
            }
            words.push(word);
        }
    }
    words
}

/// Whether search can lay out these words, and they have the right letters for the tiles.
fn could_be_a_grid(problem: &Problem, words: &[&[Letter]]) -> bool {
    if !Layouter::applies_to(problem) || problem.hand.interlock || !problem.allows(words) {
        return false;
    }

    letter_totals(problem, words)
        .iter()
        .zip(&problem.rack.counts)
        .all(|(total, &tiles)| (tiles..=MOST_WORDS_A_TILE * tiles).contains(total))
}
