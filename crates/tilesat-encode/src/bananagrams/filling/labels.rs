//! What cells read as, and the sets of labels to which other constraints restrict them.

use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::{Letter, Problem};

use super::numbering::{ClauseId, NumberedSink};
use super::scan::Scan;

/// What a cell reads as: 0 for a hole, and else its letter plus one.
pub type Label = usize;
/// A bit for each label.
pub type LabelSet = u64;

/// The label of an empty cell.
pub const HOLE: Label = 0;

pub(super) fn label_of(letter: Option<Letter>) -> Label {
    letter.map_or(HOLE, |letter| usize::from(letter) + 1)
}

/// The labels that one of the hand's blanks may stand for.
pub(super) fn blankable(problem: &Problem) -> LabelSet {
    let mut labels = 0;
    for (letter, &is_blankable) in (0..).zip(&problem.blankable) {
        if is_blankable && problem.rack.blanks > 0 {
            labels |= 1 << label_of(Some(letter));
        }
    }
    labels
}

/// The clauses by which some premise leaves a cell only some labels.
#[derive(Clone, Copy, Default)]
pub struct Restriction {
    /// The set S.
    pub labels: LabelSet,
    /// premise → within(c, S)
    pub reason: ClauseId,
    /// within(c, S) → ∨ reads(c, l) over S. The exclusions follow it.
    pub some_label: ClauseId,
}

impl Restriction {
    /// within(c, S) → ¬reads(c, l), for a label outside S.
    #[inline]
    pub fn exclusion(&self, label: Label) -> ClauseId {
        let lower_labels = !(LabelSet::MAX << label);
        self.some_label + 1 + (!self.labels & lower_labels).count_ones()
    }
}

pub(super) struct CellLabels {
    /// reads(c, l)
    pub reads: Vec<Vec<Lit>>,
    /// For each cell and set: within(c, S), and the first of its clauses. Many states share a set.
    within: FxHashMap<(usize, LabelSet), (Lit, ClauseId)>,
}

impl CellLabels {
    pub fn new(problem: &Problem, scan: &Scan, sink: &mut dyn Sink) -> Self {
        sink.group("a letter a cell");
        let labels = problem.symbols.len() + 1;

        Self {
            reads: (0..scan.cells()).map(|_| sink.fresh_many(labels)).collect(),
            within: FxHashMap::default(),
        }
    }

    /// Every label.
    pub fn all(&self) -> LabelSet {
        !(LabelSet::MAX << self.reads[0].len())
    }

    /// premise → within(cell, labels)
    pub fn restrict(
        &mut self,
        premise: Lit,
        cell: usize,
        labels: LabelSet,
        sink: &mut NumberedSink,
    ) -> Restriction {
        let (within, some_label) = *self
            .within
            .entry((cell, labels))
            .or_insert_with(|| define_within(&self.reads[cell], labels, sink));

        Restriction {
            labels,
            reason: sink.rule([premise], [within]),
            some_label,
        }
    }
}

/// within → ∨ reads(l) over `labels`, and within → ¬reads(l) for each other label.
fn define_within(reads: &[Lit], labels: LabelSet, sink: &mut NumberedSink) -> (Lit, ClauseId) {
    let within = sink.fresh();
    let is_inside = |label: &Label| labels >> label & 1 == 1;

    let inside = (0..reads.len()).filter(is_inside);
    let some_label = sink.rule([within], inside.map(|label| reads[label]));

    for outside in (0..reads.len()).filter(|label| !is_inside(label)) {
        sink.rule([within, reads[outside]], []);
    }
    (within, some_label)
}
