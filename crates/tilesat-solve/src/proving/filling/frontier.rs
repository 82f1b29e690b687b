//! The state of a box that is partly filled, and the literals and clauses that stand for it.

use smallvec::SmallVec;
use tilesat_cnf::Lit;
use tilesat_encode::bananagrams::filling::{
    ClauseId, FillingFormula, Label, LabelSet, Tally, TrackState, TrackStep, WIDEST,
};

use super::each_label;

/// A set of parts of the frontier.
#[derive(Clone, Copy)]
pub(super) struct Premises {
    /// A bit for the state of each column, and then one for each of the constants below.
    states: u32,
    /// A bit for the tally of each counter.
    pub tallies: LabelSet,
}

impl Premises {
    pub const NONE: Self = Self::of_states(0);
    /// The state of the present row.
    pub const ROW: Self = Self::of_states(1 << WIDEST);
    pub const SILHOUETTE: Self = Self::of_states(2 << WIDEST);
    /// The label beside the corner.
    pub const CORNER: Self = Self::of_states(4 << WIDEST);
    /// The labels of all the cells so far.
    pub const EVERY_CELL: Self = Self::of_states(8 << WIDEST);

    const fn of_states(states: u32) -> Self {
        Self { states, tallies: 0 }
    }

    #[inline]
    pub fn column(column: usize) -> Self {
        Self::of_states(1 << column)
    }

    #[inline]
    pub fn tally(counter: usize) -> Self {
        Self {
            states: 0,
            tallies: 1 << counter,
        }
    }

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.states |= other.states;
        self.tallies |= other.tallies;
    }

    #[inline]
    pub fn has_any(self, other: Self) -> bool {
        self.states & other.states != 0 || self.tallies & other.tallies != 0
    }
}

/// What giving a cell its label changed.
pub(super) struct Advance {
    cell: usize,
    label: Label,
    /// The counter that took the tile, and its tally before.
    counter: usize,
    tally: Tally,
    /// For the row, the column and the silhouette: the state before, and the step from it.
    steps: [(u32, TrackStep); 3],
}

pub(super) struct Frontier<'a> {
    formula: &'a FillingFormula,
    /// The row and the column of each cell.
    places: Vec<(usize, usize)>,
    /// The label of each cell so far.
    pub labels: Vec<Label>,
    row_state: u32,
    pub column_states: [u32; WIDEST],
    pub silhouette_state: u32,
    /// For each counter. The last is that of the blanks.
    pub tallies: Vec<Tally>,
    /// The counters that are not full.
    unfilled: LabelSet,
}

impl<'a> Frontier<'a> {
    /// That of the empty box.
    pub fn new(formula: &'a FillingFormula) -> Self {
        let width = formula.scan.width;
        let mut column_states = [0; WIDEST];
        for (state, track) in column_states.iter_mut().zip(&formula.columns) {
            *state = track.start();
        }

        let mut unfilled = 0;
        for (index, counter) in formula.counters.iter().enumerate() {
            unfilled |= LabelSet::from(counter.capacity > 0) << index;
        }

        Self {
            formula,
            places: (0..formula.scan.cells())
                .map(|cell| (cell / width, cell % width))
                .collect(),
            labels: Vec::new(),
            row_state: formula.rows[0].start(),
            column_states,
            silhouette_state: formula.silhouette.start(),
            tallies: vec![Tally::default(); formula.counters.len()],
            unfilled,
        }
    }

    #[inline]
    pub fn column_of(&self, cell: usize) -> usize {
        let (_, column) = self.places[cell];
        column
    }

    /// The state of the row of `cell`, which must be the next cell.
    #[inline]
    pub fn row(&self, cell: usize) -> &'a TrackState {
        let (row, _) = self.places[cell];
        self.formula.rows[row].state(self.row_state)
    }

    #[inline]
    pub fn column(&self, column: usize) -> &'a TrackState {
        self.formula.columns[column].state(self.column_states[column])
    }

    #[inline]
    pub fn silhouette(&self) -> &'a TrackState {
        self.formula.silhouette.state(self.silhouette_state)
    }

    #[inline]
    pub fn blank_counter(&self) -> usize {
        self.tallies.len() - 1
    }

    /// The labels that the rack can still supply.
    #[inline]
    pub fn playable(&self) -> LabelSet {
        if self.unfilled >> self.blank_counter() == 0 {
            self.unfilled
        } else {
            self.unfilled | self.formula.blankable
        }
    }

    /// Gives the next cell a label that is playable, and that every automaton takes.
    #[inline]
    pub fn advance(&mut self, cell: usize, label: Label) -> Advance {
        let formula = self.formula;
        let (row, column) = self.places[cell];

        let has_own_tile = self.unfilled >> label & 1 == 1;
        let counter = if has_own_tile {
            label
        } else {
            self.blank_counter()
        };
        let tally = self.tallies[counter];
        let count = tally.count + 1;
        self.tallies[counter] = Tally { count, cell };
        self.unfilled ^= LabelSet::from(count == formula.counters[counter].capacity) << counter;

        let tracks = [
            &formula.rows[row],
            &formula.columns[column],
            &formula.silhouette,
        ];
        let states = [
            self.row_state,
            self.column_states[column],
            self.silhouette_state,
        ];
        let steps =
            std::array::from_fn(|index| (states[index], tracks[index].step(states[index], label)));
        self.set_states(column, steps.map(|(_, step): (u32, TrackStep)| step.next));

        if column + 1 == formula.scan.width
            && let Some(next_row) = formula.rows.get(row + 1)
        {
            self.row_state = next_row.start();
        }
        self.labels.push(label);

        Advance {
            cell,
            label,
            counter,
            tally,
            steps,
        }
    }

    /// Takes the last label back. Returns the premises from which, with that label, those `after`
    /// it follow, and adds the clauses by which they do to `hints`.
    #[inline]
    pub fn retreat(
        &mut self,
        advance: &Advance,
        after: Premises,
        hints: &mut SmallVec<[ClauseId; 8]>,
    ) -> Premises {
        let &Advance {
            cell,
            label,
            counter,
            tally,
            steps,
        } = advance;
        let column = self.column_of(cell);

        self.labels.pop();
        self.tallies[counter] = tally;
        self.unfilled |= 1 << counter;
        self.set_states(column, steps.map(|(state, _)| state));

        // A row's start is certain, and so needs nothing of the row before.
        let mut before = after;
        if column + 1 == self.formula.scan.width {
            before.states &= !Premises::ROW.states;
        }
        let tracks = [
            Premises::ROW,
            Premises::column(column),
            Premises::SILHOUETTE,
        ];
        for (track, (_, step)) in tracks.into_iter().zip(steps) {
            if before.has_any(track) {
                hints.push(step.clause);
            }
        }

        if after.has_any(Premises::tally(counter)) {
            // The tile is a blank because the label's own counter is full.
            if counter != label {
                hints.push(self.formula.counters[label].step(self.tallies[label], cell));
                before.add(Premises::tally(label));
            }
            hints.push(self.formula.counters[counter].step(tally, cell));
        }
        before
    }

    #[inline]
    fn set_states(&mut self, column: usize, [of_row, of_column, of_silhouette]: [u32; 3]) {
        self.row_state = of_row;
        self.column_states[column] = of_column;
        self.silhouette_state = of_silhouette;
    }

    /// The literals of `premises` before `cell`, but for those that are certain.
    #[inline]
    pub fn literals(&self, cell: usize, premises: Premises) -> SmallVec<[Lit; 48]> {
        let formula = self.formula;
        let mut literals = SmallVec::new();
        let mut add = |literal: Lit| {
            if literal != Lit::TRUE {
                literals.push(literal);
            }
        };

        for column in each_label(LabelSet::from(premises.states) & !(LabelSet::MAX << WIDEST)) {
            add(self.column(column).visited);
        }
        if premises.has_any(Premises::ROW) {
            add(self.row(cell).visited);
        }
        if premises.has_any(Premises::SILHOUETTE) {
            add(self.silhouette().visited);
        }
        for counter in each_label(premises.tallies) {
            add(formula.counters[counter].literal(self.tallies[counter]));
        }

        if premises.has_any(Premises::EVERY_CELL) {
            for (reads, &label) in formula.reads.iter().zip(&self.labels) {
                add(reads[label]);
            }
        } else if premises.has_any(Premises::CORNER) && cell > 1 {
            add(formula.reads[1][self.labels[1]]);
        }
        literals
    }
}
