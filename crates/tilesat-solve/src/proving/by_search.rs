//! Settling a question by the search that refuted it, which now writes down its work.

use tilesat_cnf::clausal::{Format, ProofWriter};
use tilesat_cnf::{Cnf, Size, Stoppable};
use tilesat_encode::bananagrams::{Recipe, estimate};
use tilesat_encode::encode_filling;
use tilesat_model::{Hand, Objective};
use tilesat_prepare::bananagrams::Problem;
use tilesat_proof::export::Header;
use tilesat_proof::{MOST_TILES_IN_A_TREE, Question, TreeKind};
use tilesat_runtime::Failure;
use tilesat_search::bananagrams::{
    Chooser, GrowthTree, Layouter, SearchWords, SlotFiller, TreeWriter,
};

use super::{Prover, filling};
use crate::bananagrams::{cost_of_conflict, prepare};
use crate::report::Report;
use crate::result::{HandSearch, ProofPlan};

/// The most fillings that a proof leaves to the verifier.
const MOST_FILLINGS: usize = 250_000;

/// What a search writes.
#[derive(Clone, Copy)]
enum Record {
    /// LRAT for `bananagrams-filling`.
    Filling,
    Tree(TreeKind),
}

impl Record {
    /// What `method` writes, if it can write anything about `problem`.
    fn of(method: HandSearch, problem: &Problem) -> Option<Self> {
        let tree = |kind, applies: bool| {
            (applies && problem.size() <= MOST_TILES_IN_A_TREE).then_some(Self::Tree(kind))
        };
        // Which tiles move depends on where the blanks are, and no such proof looks at that.
        let bounds_moves = problem.limit(Objective::Moved).is_some();
        // Nor does any prune by clauses.
        if problem.narrowed || bounds_moves || !problem.hand.clauses.is_empty() {
            return None;
        }

        let has_few_words = problem.limit(Objective::Words).is_some() && !problem.hand.interlock;
        match method {
            HandSearch::Filling if problem.has_only(Recipe::Filling {}.rules()) => {
                Some(Self::Filling)
            }
            HandSearch::Slots => {
                // The checker of such a tree counts tiles, and not the copies of words.
                tree(
                    TreeKind::Cells,
                    SlotFiller::applies_to(problem) && !problem.hand.interlock,
                )
            }
            HandSearch::Choosing if has_few_words => {
                tree(TreeKind::Words, Layouter::applies_to(problem))
            }
            _ => tree(TreeKind::Runs, GrowthTree::applies_to(problem)),
        }
    }
}

impl Prover<'_> {
    /// Gives the solver a short while, and then lets `method` write its proof. Returns whether
    /// either settled the question.
    pub(super) fn by_solver_or_search(
        &mut self,
        question: &Question,
        hand: &Hand,
        method: HandSearch,
    ) -> Result<bool, Failure> {
        let session = self.session;
        let mut problem = prepare(hand, session)?;
        if !question.known.is_empty() {
            problem = problem.with_empty_grid();
        }

        let complete = Recipe::complete(&problem);
        let record = Record::of(method, &problem).filter(|_| !session.options.pure);
        let Some(record) = record else {
            // A relaxation is not worth a try on each box.
            let plan = ProofPlan::unlimited(tilesat_encode::Recipe::Bananagrams(complete));
            return Ok(method == HandSearch::Filling && self.try_to_refute(question, &plan)?);
        };

        if let Some(plan) = self.head_start(question, &problem, complete)
            && self.try_to_refute(question, &plan)?
        {
            return Ok(true);
        }

        session.report(Report::Progress {
            stage: "proof",
            detail: &format!("{}, by look-ahead", question.name),
        });
        let is_settled = match record {
            Record::Filling => self.by_filling(question, &problem)?,
            Record::Tree(kind) => self.by_tree(question, &problem, kind)?,
        };
        self.summary.lookahead |= is_settled;
        Ok(is_settled)
    }

    /// The solver's try, unless building its formula would use up its work.
    fn head_start(
        &self,
        question: &Question,
        problem: &Problem,
        recipe: Recipe,
    ) -> Option<ProofPlan> {
        let tuning = self.session.tuning();
        let to_exclude = question.known.len() * problem.size() * problem.size();
        let clauses = estimate(problem, &recipe).saturating_add(to_exclude as u64);

        let work = tuning.proof_head_start - tuning.cost_of_clauses(clauses);
        let conflicts = u64::try_from(work / cost_of_conflict(&recipe, clauses)).ok()?;
        let is_worth_a_try = conflicts >= tuning.least_conflicts && self.session.can_hold(clauses);

        is_worth_a_try.then_some(ProofPlan {
            recipe: tilesat_encode::Recipe::Bananagrams(recipe),
            conflicts: Some(conflicts),
        })
    }

    /// Returns false if the box is too large for the formula, or has too many fillings to list.
    fn by_filling(&mut self, question: &Question, problem: &Problem) -> Result<bool, Failure> {
        let session = self.session;

        let mut clauses = Cnf::default();
        let built = session.timed("encode", || {
            let sink = &mut Stoppable {
                sink: &mut clauses,
                is_stopped: &|| session.stop.is_set(),
            };
            encode_filling(problem, sink)
        });
        let (formula, encoded) = match built {
            Err(Failure::TooLarge(_) | Failure::Unsuitable(_)) => return Ok(false),
            built => built?,
        };

        // Without any, the lemmas are numbered with no gap.
        let may_fill = problem.restricts_words()
            || problem.limit(Objective::Area).is_some()
            || !question.known.is_empty();
        let most_fillings = if may_fill { MOST_FILLINGS } else { 0 };

        let file = self.writer.start_proof(question, Format::Lrat)?;
        let proof = ProofWriter::new(Box::new(file.clone()));
        let refuted = session.timed("prove", || {
            filling::refute(&formula, problem, most_fillings, proof, session)
        });
        let Some(fillings) = refuted? else {
            self.writer.discard(file)?;
            return Ok(false);
        };

        for grid in &fillings {
            formula.exclude(problem, grid, &mut clauses)?;
        }
        self.writer.keep_proof(file, Format::Lrat, clauses.size())?;

        let instance = question.puzzle.clone().into();
        let hash = self.writer.word_list_sha256();
        let header = Header::new(instance, hash, &tilesat_encode::Recipe::FILLING, encoded);
        self.writer
            .add_formula(question, &header, &clauses, &fillings)?;
        self.summary.size = Some(clauses.size());
        Ok(true)
    }

    /// Returns false if the search cannot even begin.
    fn by_tree(
        &mut self,
        question: &Question,
        problem: &Problem,
        kind: TreeKind,
    ) -> Result<bool, Failure> {
        let session = self.session;
        let file = self.writer.start_tree(question, &problem.symbols)?;
        let is_stopped = || session.stop.is_set();
        let mut tree = TreeWriter::new(Box::new(file.clone()), &is_stopped);

        let is_written = session.timed("prove", || write_tree(problem, kind, &mut tree))?;
        tree.finish()?;

        if is_written {
            self.writer.add_tree(question, kind, file)?;
            self.summary.size = Some(Size::default());
        } else {
            self.writer.discard(file)?;
        }
        Ok(is_written)
    }
}

fn write_tree(problem: &Problem, kind: TreeKind, tree: &mut TreeWriter) -> Result<bool, Failure> {
    match kind {
        TreeKind::Cells => return SlotFiller::new(problem).write_tree(tree),
        TreeKind::Words => {
            let most_words = problem.limit(Objective::Words).unwrap_or(usize::MAX);
            Chooser::new(problem, most_words.min(problem.size())).write_tree(tree)?;
        }
        TreeKind::Runs => {
            let words = SearchWords::new(problem);
            let Some(growth) = GrowthTree::new(&words) else {
                return Ok(false);
            };
            growth.write(tree)?;
        }
    }
    Ok(true)
}
