//! A backtracking search for the fillings of a box, which writes LRAT for [`FillingFormula`] as it
//! goes (after McIlree and McCreesh, CP 2023).
//!
//! All that matters of the cells so far is their *frontier*: the states of the automata, and the
//! tallies of the labels. Each label that is tried gives one lemma, which says that it cannot follow
//! that frontier. The lemma names only the *premises*, the parts of the frontier that its hints use.
//! It is deleted once its parent is written, unless its frontier may come again.
//!
//! The formula does not know the rules about whole words, so the search may fill the box. It then
//! lists that filling, as one more clause of the formula.

mod dead_ends;
mod frontier;
mod lemmas;
mod memo;

use smallvec::SmallVec;
use tilesat_cnf::clausal::ProofWriter;
use tilesat_encode::bananagrams::filling::{
    ClauseId, FillingFormula, HOLE, Label, LabelSet, Restriction,
};
use tilesat_model::{Grid, Tile};
use tilesat_prepare::bananagrams::Problem;
use tilesat_runtime::Failure;

use crate::session::Session;
use frontier::{Frontier, Premises};
use lemmas::Lemmas;
use memo::Memo;

const NODES_A_POLL: u64 = 4096;

/// Why the search ends early.
enum Interruption {
    TooManyFillings,
    Failed(Failure),
}

/// Writes a refutation of `formula` without the fillings that it returns. It returns `None` if they
/// are more than `most_fillings`. The lemmas are numbered from beyond the room for those.
pub(super) fn refute(
    formula: &FillingFormula,
    problem: &Problem,
    most_fillings: usize,
    proof: ProofWriter,
    session: &Session,
) -> Result<Option<Vec<Grid>>, Failure> {
    let mut lemmas = Lemmas::new(proof, i64::from(formula.clauses) + most_fillings as i64);
    if let Some(empty_clause) = formula.contradiction {
        lemmas.hint(empty_clause);
        lemmas.conclude()?;
        return Ok(Some(Vec::new()));
    }

    let mut search = FillingProver {
        formula,
        problem,
        session,
        frontier: Frontier::new(formula),
        lemmas,
        memo: Memo::new(formula, session.search_memory()),
        fillings: Vec::new(),
        most_fillings,
        nodes: 0,
    };

    match search.refute(0) {
        Ok(_) => search.lemmas.conclude()?,
        Err(Interruption::TooManyFillings) => return Ok(None),
        Err(Interruption::Failed(failure)) => return Err(failure),
    }
    Ok(Some(search.fillings))
}

struct FillingProver<'a> {
    formula: &'a FillingFormula,
    problem: &'a Problem,
    session: &'a Session,
    frontier: Frontier<'a>,
    lemmas: Lemmas,
    memo: Option<Memo>,
    fillings: Vec<Grid>,
    most_fillings: usize,
    nodes: u64,
}

/// A restriction on a cell, and the part of the frontier that it follows from.
#[derive(Clone, Copy)]
struct Constraint {
    restriction: Restriction,
    premise: Premises,
}

impl FillingProver<'_> {
    /// Adds hints that lead from the premises which it returns to a conflict. The cells before
    /// `cell` have their labels.
    fn refute(&mut self, cell: usize) -> Result<Premises, Interruption> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_A_POLL) {
            self.poll().map_err(Interruption::Failed)?;
        }

        if cell == self.formula.scan.cells() {
            return self.list_filling();
        }
        if let Some(premises) = self.dead_end(cell) {
            return Ok(premises);
        }

        match self
            .memo
            .as_ref()
            .and_then(|memo| memo.key(&self.frontier, cell))
        {
            Some(key) => self.refute_once(cell, key),
            None => self.branch(cell),
        }
    }

    fn poll(&mut self) -> Result<(), Failure> {
        self.lemmas.check()?;
        self.session.check()
    }

    /// The cell has some label of its narrowest constraint, and each of those is refuted in turn.
    fn branch(&mut self, cell: usize) -> Result<Premises, Interruption> {
        let constraints = self.constraints(cell);
        let width = |constraint: &&Constraint| constraint.restriction.labels.count_ones();
        let narrowest = constraints
            .iter()
            .min_by_key(width)
            .expect("a cell has a row");

        let mut premises = narrowest.premise;
        let mut open = narrowest.restriction.labels;
        self.lemmas.hint(narrowest.restriction.reason);

        for other in &constraints {
            let excluded = open & !other.restriction.labels;
            if excluded != 0 {
                premises.add(other.premise);
                open &= !excluded;

                self.lemmas.hint(other.restriction.reason);
                for label in each_label(excluded) {
                    self.lemmas.hint(other.restriction.exclusion(label));
                }
            }
        }

        let playable = self.frontier.playable();
        premises.add(self.exclude_used_up(cell, open & !playable));
        for label in each_label(open & playable) {
            premises.add(self.try_label(cell, label)?);
        }

        self.lemmas.hint(narrowest.restriction.some_label);
        Ok(premises)
    }

    #[inline]
    fn constraints(&self, cell: usize) -> SmallVec<[Constraint; 5]> {
        let formula = self.formula;
        let frontier = &self.frontier;
        let mut constraints = SmallVec::new();
        let mut add = |restriction, premise| {
            constraints.push(Constraint {
                restriction,
                premise,
            });
        };

        let column = frontier.column_of(cell);
        add(frontier.row(cell).restriction, Premises::ROW);
        add(
            frontier.column(column).restriction,
            Premises::column(column),
        );
        add(frontier.silhouette().restriction, Premises::SILHOUETTE);

        if let Some(fixed) = formula.fixed[cell] {
            add(fixed, Premises::NONE);
        }
        if cell == formula.scan.width && !formula.below_corner.is_empty() {
            add(formula.below_corner[frontier.labels[1]], Premises::CORNER);
        }
        constraints
    }

    /// Writes the lemma that `cell` does not have `label`, and adds it to the hints.
    fn try_label(&mut self, cell: usize, label: Label) -> Result<Premises, Interruption> {
        let start = self.lemmas.mark();
        let advance = self.frontier.advance(cell, label);
        let after = self.refute(cell + 1)?;

        let mut steps = SmallVec::<[ClauseId; 8]>::new();
        let before = self.frontier.retreat(&advance, after, &mut steps);

        let literals = self.frontier.literals(cell, before);
        let tried = self.formula.reads[cell][label];
        let lemma = self.lemmas.derive(start, &steps, Some(tried), &literals);
        self.lemmas.use_once(lemma);
        Ok(before)
    }

    /// Lists the labels of all the cells, and adds the clause that excludes them to the hints.
    fn list_filling(&mut self) -> Result<Premises, Interruption> {
        if self.fillings.len() == self.most_fillings {
            return Err(Interruption::TooManyFillings);
        }

        let mut grid = Grid::default();
        for (cell, &label) in self.frontier.labels.iter().enumerate() {
            if label != HOLE {
                let tile = Tile::new(&self.problem.symbols[label - 1]);
                grid.tiles.insert(self.formula.scan.cell(cell), tile);
            }
        }
        self.fillings.push(grid);

        self.lemmas
            .hint(self.formula.clauses + self.fillings.len() as ClauseId);
        Ok(Premises::EVERY_CELL)
    }
}

/// The members of a set, from the lowest up.
#[inline]
fn each_label(mut labels: LabelSet) -> impl Iterator<Item = Label> {
    std::iter::from_fn(move || {
        let lowest = labels.trailing_zeros() as Label;
        labels &= labels.checked_sub(1)?;
        Some(lowest)
    })
}
