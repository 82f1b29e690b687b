//! A line's automaton, laid out for speed.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilesat_prepare::bananagrams::{LineAutomaton, LineSpec, Problem, Transition};
use tilesat_runtime::{Halted, IsStopped};

use super::label::{CellLabel, HOLE, LabelSet, label_of};

/// The automata of one problem that have been built so far.
#[derive(Default)]
pub struct Automata {
    by_line: FxHashMap<LineSpec, Rc<PackedAutomaton>>,
}

impl Automata {
    pub(super) fn get_or_build(
        &mut self,
        problem: &Problem,
        line: LineSpec,
        is_stopped: IsStopped,
    ) -> Result<Rc<PackedAutomaton>, Halted> {
        let packed = match self.by_line.entry(line) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let automaton =
                    LineAutomaton::new(&problem.words, problem.symbols.len(), line, is_stopped)?;
                entry.insert(Rc::new(PackedAutomaton::new(&automaton)))
            }
        };
        Ok(Rc::clone(packed))
    }
}

#[derive(Clone, Copy)]
pub(super) struct PackedEdge {
    pub label: CellLabel,
    pub next: u32,
}

#[derive(Clone, Copy)]
struct PackedState {
    /// The labels of its edges.
    labels: LabelSet,
    first_edge: u32,
    /// The fewest holes in the rest of the line.
    holes_needed: u16,
}

/// Each edge leads to an earlier state, so the first state is the end of the line, and the last is
/// its start.
pub(super) struct PackedAutomaton {
    states: Vec<PackedState>,
    /// The edges of each state in turn, in order of their labels.
    edges: Vec<PackedEdge>,
}

impl PackedAutomaton {
    fn new(automaton: &LineAutomaton) -> Self {
        let mut packed = Self {
            states: Vec::new(),
            edges: Vec::new(),
        };

        for state in &automaton.states {
            let first_edge = packed.edges.len();
            for &Transition { letter, next } in &state.transitions {
                let label = letter.map_or(HOLE, label_of);
                packed.edges.push(PackedEdge { label, next });
            }

            let own_edges = &packed.edges[first_edge..];
            let holes_needed = own_edges
                .iter()
                .map(|edge| packed.holes_needed(edge.next) + u16::from(edge.label == HOLE))
                .min();
            packed.states.push(PackedState {
                labels: own_edges.iter().map(|edge| 1 << edge.label).sum(),
                first_edge: first_edge as u32,
                holes_needed: holes_needed.unwrap_or(0),
            });
        }
        packed
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// `None` if the line can read nothing at all.
    #[inline]
    pub fn start(&self) -> Option<u32> {
        (self.states.len() as u32).checked_sub(1)
    }

    /// The labels that the next cell may have.
    #[inline]
    pub fn labels(&self, state: u32) -> LabelSet {
        self.states[state as usize].labels
    }

    /// The fewest holes in the rest of the line.
    #[inline]
    pub fn holes_needed(&self, state: u32) -> u16 {
        self.states[state as usize].holes_needed
    }

    /// The index of the edge for one of the state's labels.
    #[inline]
    pub fn edge_index(&self, state: u32, label: CellLabel) -> usize {
        let state = self.states[state as usize];
        let lower_labels = state.labels & !(LabelSet::MAX << label);
        (state.first_edge + lower_labels.count_ones()) as usize
    }

    /// The state after one of the state's labels.
    #[inline]
    pub fn next(&self, state: u32, label: CellLabel) -> u32 {
        self.edges[self.edge_index(state, label)].next
    }

    #[inline]
    pub fn edges_of(&self, state: usize) -> &[PackedEdge] {
        let state = self.states[state];
        &self.edges[state.first_edge as usize..][..state.labels.count_ones() as usize]
    }
}
