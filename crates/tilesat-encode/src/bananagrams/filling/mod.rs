//! `bananagrams-filling`: a box that is read cell by cell, by automata that only look forward.
//!
//! It is made for a proof that a backtracking search writes, and so says which clause is which.
//! A cell reads as a *label*: a letter, or the hole. Rules about whole words are left out, so a
//! model shows nothing.
//!
//! - reads(c, l): the cell c has the label l.
//! - within(c, S): its label is in the set S.
//! - visited(s): the automaton of a row, of a column or of the whole box goes through s.
//! - used(c, l, k): at least k of the cells up to c have the label l.

mod counters;
mod holes;
mod labels;
mod numbering;
mod scan;
mod silhouette;
mod track;

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Grid, HandRule, Symmetry};
use tilesat_prepare::bananagrams::{LineAutomaton, Problem};
use tilesat_runtime::{Failure, IsStopped};

pub use counters::{Counter, Tally};
pub use holes::{HoleBound, HoleSum};
use labels::CellLabels;
pub use labels::{HOLE, Label, LabelSet, Restriction};
pub use numbering::ClauseId;
use numbering::NumberedSink;
pub use scan::{Scan, WIDEST};
pub use track::{Track, TrackState, TrackStep};

/// The rules under which its UNSAT is a `no`. It states those about tiles and cells, and the
/// others only take solutions away.
pub(super) const RULES: &[HandRule] = &[
    HandRule::Blanks,
    HandRule::Require,
    HandRule::DistinctWords,
    HandRule::Box,
    HandRule::Shape,
    HandRule::Fixed,
    HandRule::AreaBound,
    HandRule::WordBound,
];

/// The variables of the formula, and the numbers of its clauses.
pub struct FillingFormula {
    /// The order of the cells.
    pub scan: Scan,
    /// reads(c, l).
    pub reads: Vec<Vec<Lit>>,
    /// The automaton of each row.
    pub rows: Vec<Track>,
    /// That of each column.
    pub columns: Vec<Track>,
    /// That of all the cells, which keeps the tiles in one piece.
    pub silhouette: Track,
    /// For each cell, what a fixed tile leaves it.
    pub fixed: Vec<Option<Restriction>>,
    /// If transposes are left out: for each label beside the corner, what may be below the corner.
    pub below_corner: Vec<Restriction>,
    /// A counter for each label, and last one for the blanks.
    pub counters: Vec<Counter>,
    /// The labels that a blank may stand for.
    pub blankable: LabelSet,
    /// The holes that the columns have yet to take.
    pub holes: HoleBound,
    /// The empty clause, which it has if some automaton accepts nothing.
    pub contradiction: Option<ClauseId>,
    /// The number of clauses.
    pub clauses: ClauseId,
}

impl FillingFormula {
    /// Writes the formula into a sink that has no variables yet.
    pub fn new(problem: &Problem, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let scan = Scan::new(problem)?;
        let automata = Automata::new(problem, &scan, sink)?;

        let sink = &mut NumberedSink::new(sink);
        let mut labels = CellLabels::new(problem, &scan, sink);

        sink.group("line automata");
        let mut rows = Vec::new();
        for (row, automaton) in automata.rows.iter().enumerate() {
            let cell_of = |column| row * scan.width + column;
            rows.push(Track::new(automaton, cell_of, &mut labels, sink)?);
        }
        let mut columns = Vec::new();
        for (column, automaton) in automata.columns.iter().enumerate() {
            let cell_of = |row| row * scan.width + column;
            columns.push(Track::new(automaton, cell_of, &mut labels, sink)?);
        }

        sink.group("connectedness");
        let silhouette = Track::new(&automata.silhouette, |cell| cell, &mut labels, sink)?;
        let contradiction = automata.accept_nothing().then(|| sink.rule([], []));

        let fixed = keep_fixed_tiles(problem, &scan, &mut labels, sink);
        let below_corner = exclude_transposes(problem, &scan, &mut labels, sink);
        let counters = counters::count_labels(problem, &scan, &labels, sink)?;
        let holes = HoleBound::new(problem, &scan, &columns, &counters[HOLE], sink)?;

        Ok(Self {
            reads: labels.reads,
            rows,
            columns,
            silhouette,
            fixed,
            below_corner,
            counters,
            blankable: labels::blankable(problem),
            holes,
            contradiction,
            clauses: sink.clauses(),
            scan,
        })
    }

    /// Adds the clause that the cells do not read as `grid`, just where it lies.
    pub fn exclude(
        &self,
        problem: &Problem,
        grid: &Grid,
        sink: &mut dyn Sink,
    ) -> Result<(), Failure> {
        let no_filling = || Failure::Unsuitable("a grid is no filling of the box".into());

        let mut reading = Vec::new();
        let mut tiles = 0;
        for (index, reads) in self.reads.iter().enumerate() {
            let Some(tile) = grid.tiles.get(&self.scan.cell(index)) else {
                reading.push(reads[HOLE]);
                continue;
            };
            let letter = problem.letter_of(&tile.symbol).ok_or_else(no_filling)?;
            reading.push(reads[labels::label_of(Some(letter))]);
            tiles += 1;
        }

        if tiles != grid.tiles.len() {
            return Err(no_filling());
        }
        sink.group("listed grids");
        sink.implies_any(reading, []);
        Ok(())
    }
}

/// Every automaton of the box.
struct Automata {
    rows: Vec<Rc<LineAutomaton>>,
    columns: Vec<Rc<LineAutomaton>>,
    silhouette: LineAutomaton,
}

impl Automata {
    /// Building them stops if the sink says so.
    fn new(problem: &Problem, scan: &Scan, sink: &mut dyn Sink) -> Result<Self, Failure> {
        let sink = RefCell::new(sink);
        let is_stopped: IsStopped = &|| sink.borrow_mut().checkpoint().is_err();

        // Lines that are alike share one.
        let mut known = FxHashMap::default();
        let mut rows = Vec::new();
        for line in scan.lines(problem) {
            let automaton = match known.entry(line) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let letters = problem.symbols.len();
                    let automaton = LineAutomaton::new(&problem.words, letters, line, is_stopped)?;
                    entry.insert(Rc::new(automaton))
                }
            };
            rows.push(Rc::clone(automaton));
        }

        Ok(Self {
            columns: rows.split_off(scan.height),
            rows,
            silhouette: silhouette::automaton(problem, scan, is_stopped)?,
        })
    }

    fn accept_nothing(&self) -> bool {
        let mut lines = self.rows.iter().chain(&self.columns);
        self.silhouette.states.is_empty() || lines.any(|line| line.states.is_empty())
    }
}

/// within(c, {l}), for each cell c that is fixed to the letter l.
fn keep_fixed_tiles(
    problem: &Problem,
    scan: &Scan,
    labels: &mut CellLabels,
    sink: &mut NumberedSink,
) -> Vec<Option<Restriction>> {
    sink.group("position");

    let mut fixed = Vec::new();
    for index in 0..scan.cells() {
        let tile = problem.fixed.get(&scan.cell(index));
        fixed.push(tile.and_then(|tile| tile.letter).map(|letter| {
            let only_label = 1 << labels::label_of(Some(letter));
            labels.restrict(Lit::TRUE, index, only_label, sink)
        }));
    }
    fixed
}

/// In a square: reads(beside the corner, l) → within(below the corner, the labels from l up).
fn exclude_transposes(
    problem: &Problem,
    scan: &Scan,
    labels: &mut CellLabels,
    sink: &mut NumberedSink,
) -> Vec<Restriction> {
    sink.group("symmetry");

    let is_square = scan.height == scan.width && scan.width > 1;
    if !is_square || !problem.keeps(Symmetry::Transposition) {
        return Vec::new();
    }

    let mut below_corner = Vec::new();
    for (label, reads) in labels.reads[1].clone().into_iter().enumerate() {
        let no_lower = labels.all() & LabelSet::MAX << label;
        below_corner.push(labels.restrict(reads, scan.width, no_lower, sink));
    }
    below_corner
}

/// Roughly how many clauses the counters take. The automata are like those of `lines`.
pub(super) fn estimate_counters(problem: &Problem) -> u64 {
    Scan::new(problem).map_or(0, |scan| (scan.cells() as u64).pow(3))
}
