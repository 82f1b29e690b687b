//! A line's automaton, laid out for speed.

use tilesat_prepare::bananagrams::{LineAutomaton, Transition};

use super::{HOLE, LABELS, Label};

const SCALING_ROUNDS: usize = 12;
/// A step of the scaling goes this part of the way, since letters pull on each other.
const DAMPING: f64 = 0.7;

pub(super) struct Lines {
    states: Vec<State>,
    /// The edges of each state in turn, as a label and the next state.
    edges: Vec<(Label, u32)>,
}

#[derive(Clone, Copy)]
struct State {
    labels: u64,
    first_edge: u32,
    /// The fewest holes in the rest of the line.
    holes: u16,
}

impl Lines {
    pub fn new(automaton: &LineAutomaton) -> Self {
        let mut lines = Self {
            states: Vec::new(),
            edges: Vec::new(),
        };
        for state in &automaton.states {
            let first_edge = lines.edges.len();
            lines.edges.extend(
                state
                    .transitions
                    .iter()
                    .map(|&Transition { letter, next }| {
                        (letter.map_or(HOLE, |letter| letter as Label + 1), next)
                    }),
            );
            let own = &lines.edges[first_edge..];
            let holes = own
                .iter()
                .map(|&(label, next)| lines.holes(next) + u16::from(label == HOLE))
                .min()
                .unwrap_or(0);
            lines.states.push(State {
                labels: own.iter().map(|edge| 1 << edge.0).sum(),
                first_edge: first_edge as u32,
                holes,
            });
        }
        lines
    }

    #[inline]
    pub fn start(&self) -> Option<u32> {
        (self.states.len() as u32).checked_sub(1)
    }

    #[inline]
    pub fn labels(&self, state: u32) -> u64 {
        self.states[state as usize].labels
    }

    #[inline]
    pub fn holes(&self, state: u32) -> u16 {
        self.states[state as usize].holes
    }

    #[inline]
    pub fn edge(&self, state: u32, label: Label) -> usize {
        let State {
            labels, first_edge, ..
        } = self.states[state as usize];
        (first_edge + (labels & !(u64::MAX << label)).count_ones()) as usize
    }

    #[inline]
    pub fn next(&self, state: u32, label: Label) -> u32 {
        self.edges[self.edge(state, label)].1
    }

    /// The number of edges.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    fn edges_of(&self, state: usize) -> &[(Label, u32)] {
        let State {
            labels, first_edge, ..
        } = self.states[state];
        &self.edges[first_edge as usize..][..labels.count_ones() as usize]
    }

    /// For each edge, the logarithm of how much likelier its label is there than in the box as a whole.
    ///
    /// Lines are drawn by the product of their labels' weights, which are scaled until labels come in the given `shares`.
    pub fn gains(&self, shares: &[f64; LABELS]) -> Vec<f32> {
        let (mut weights, mut onward) = (*shares, vec![1.0; self.states.len()]);
        for round in 0..=SCALING_ROUNDS {
            for state in 1..self.states.len() {
                let ways = self
                    .edges_of(state)
                    .iter()
                    .map(|&(label, next)| weights[usize::from(label)] * onward[next as usize]);
                onward[state] = ways.sum::<f64>().max(f64::MIN_POSITIVE);
            }
            if round < SCALING_ROUNDS {
                let used = self.label_shares(&weights, &onward);
                let step = |label: usize| {
                    (shares[label] / used[label].max(1e-12))
                        .clamp(0.1, 10.0)
                        .powf(DAMPING)
                };
                weights = std::array::from_fn(|label| weights[label] * step(label));
            }
        }
        let gain = |state: usize, &(label, next): &(Label, u32)| {
            let label = usize::from(label);
            (weights[label] * onward[next as usize] / onward[state] / shares[label])
                .ln()
                .max(-50.0) as f32
        };
        (0..self.states.len())
            .flat_map(|state| {
                self.edges_of(state)
                    .iter()
                    .map(move |edge| gain(state, edge))
            })
            .collect()
    }

    fn label_shares(&self, weights: &[f64; LABELS], onward: &[f64]) -> [f64; LABELS] {
        let (mut used, mut chance) = ([0.0; LABELS], vec![0.0; self.states.len()]);
        chance.last_mut().into_iter().for_each(|start| *start = 1.0);
        for state in (1..self.states.len()).rev() {
            let scale = chance[state] / onward[state];
            for &(label, next) in self.edges_of(state) {
                let taken = scale * weights[usize::from(label)] * onward[next as usize];
                chance[next as usize] += taken;
                used[usize::from(label)] += taken;
            }
        }
        let total: f64 = used.iter().sum();
        used.map(|used| used / total)
    }
}
