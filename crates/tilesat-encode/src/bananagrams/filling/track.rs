//! An automaton that runs along some cells.
//!
//! ```text
//! visited(s)               → within(c, the labels of the transitions out of s)
//! visited(s) ∧ reads(c, l) → visited(the state after l)
//! ```

use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::LineAutomaton;
use tilesat_runtime::Halted;

use super::labels::{CellLabels, HOLE, Label, LabelSet, Restriction, label_of};
use super::numbering::{ClauseId, NumberedSink};

const STATES_PER_CHECKPOINT: usize = 256;

/// The states of one automaton. The first is its end, and the last its start.
pub struct Track {
    /// There are none if it accepts nothing.
    pub states: Vec<TrackState>,
    /// The transitions of each state in turn, in order of their labels.
    steps: Vec<TrackStep>,
}

/// One state, and its clauses.
#[derive(Clone, Copy)]
pub struct TrackState {
    /// visited(s). Every path visits the start and the end, so theirs is true.
    pub visited: Lit,
    /// The labels that its cell may have.
    pub restriction: Restriction,
    /// The fewest holes in the rest of the line.
    pub holes_needed: u16,
    /// The cell that it reads.
    pub(super) cell: u16,
    first_step: u32,
}

/// One transition.
#[derive(Clone, Copy)]
pub struct TrackStep {
    /// The state that follows.
    pub next: u32,
    /// The clause that says so.
    pub clause: ClauseId,
}

impl Track {
    /// `cell_of` gives the cell at each position of the line.
    pub(super) fn new(
        automaton: &LineAutomaton,
        cell_of: impl Fn(usize) -> usize,
        labels: &mut CellLabels,
        sink: &mut NumberedSink,
    ) -> Result<Self, Halted> {
        let mut track = Self {
            states: Vec::with_capacity(automaton.states.len()),
            steps: Vec::new(),
        };

        for (index, state) in automaton.states.iter().enumerate() {
            if index % STATES_PER_CHECKPOINT == 0 {
                sink.checkpoint()?;
            }
            if index == LineAutomaton::END as usize {
                track.states.push(TrackState::END);
                continue;
            }

            let is_start = index + 1 == automaton.states.len();
            let visited = if is_start { Lit::TRUE } else { sink.fresh() };
            let cell = cell_of(state.cell);
            let first_step = track.steps.len() as u32;
            let mut offered: LabelSet = 0;
            let mut holes_needed = u16::MAX;

            for transition in &state.transitions {
                let label = label_of(transition.letter);
                let next = track.states[transition.next as usize];
                offered |= 1 << label;
                holes_needed = holes_needed.min(next.holes_needed + u16::from(label == HOLE));

                track.steps.push(TrackStep {
                    next: transition.next,
                    clause: sink.rule([visited, labels.reads[cell][label]], [next.visited]),
                });
            }

            track.states.push(TrackState {
                visited,
                restriction: labels.restrict(visited, cell, offered, sink),
                holes_needed,
                cell: cell as u16,
                first_step,
            });
        }
        Ok(track)
    }

    /// The state before the first cell. The automaton must accept something.
    pub fn start(&self) -> u32 {
        self.states.len() as u32 - 1
    }

    /// The state that has this number.
    #[inline]
    pub fn state(&self, state: u32) -> &TrackState {
        &self.states[state as usize]
    }

    /// The transition for one of the state's labels.
    #[inline]
    pub fn step(&self, state: u32, label: Label) -> TrackStep {
        let state = self.state(state);
        let lower_labels = state.restriction.labels & !(LabelSet::MAX << label);
        self.steps[(state.first_step + lower_labels.count_ones()) as usize]
    }
}

impl TrackState {
    const END: Self = Self {
        visited: Lit::TRUE,
        restriction: Restriction {
            labels: 0,
            reason: 0,
            some_label: 0,
        },
        holes_needed: 0,
        cell: 0,
        first_step: 0,
    };
}
