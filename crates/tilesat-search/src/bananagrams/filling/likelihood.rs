//! How likely each label is at each state of a line's automaton.
//!
//! Give each label a weight, and draw a line with a chance in proportion to the product of its
//! labels' weights. Iterative scaling adjusts the weights until labels are drawn in the same shares
//! as the box has them. Each round is one forward-backward pass over the automaton.

use super::automaton::PackedAutomaton;
use super::label::LABELS;

const SCALING_ROUNDS: usize = 12;
/// A round goes this part of the way, since one label's weight changes the shares of the others.
const DAMPING: f64 = 0.7;
/// The limits of a correction to a weight, before damping.
const LEAST_FACTOR: f64 = 0.1;
const GREATEST_FACTOR: f64 = 10.0;
/// These keep quotients and logarithms finite.
const LEAST_SHARE: f64 = 1e-12;
const LEAST_GAIN: f64 = -50.0;

/// A number for each label.
pub(super) type PerLabel = [f64; LABELS];

/// For each edge, the logarithm of how much likelier its label is there than in the box as a whole,
/// where labels have these `shares`.
pub(super) fn edge_gains(automaton: &PackedAutomaton, shares: &PerLabel) -> Vec<f32> {
    let mut weights = *shares;
    let mut onward = vec![1.0; automaton.state_count()];
    weigh_endings(automaton, &weights, &mut onward);

    for _ in 0..SCALING_ROUNDS {
        let drawn = drawn_shares(automaton, &weights, &onward);
        for (label, weight) in weights.iter_mut().enumerate() {
            let factor = shares[label] / drawn[label].max(LEAST_SHARE);
            *weight *= factor.clamp(LEAST_FACTOR, GREATEST_FACTOR).powf(DAMPING);
        }
        weigh_endings(automaton, &weights, &mut onward);
    }

    let mut gains = Vec::with_capacity(automaton.edge_count());
    for state in 0..automaton.state_count() {
        for edge in automaton.edges_of(state) {
            let label = usize::from(edge.label);
            let chance = weights[label] * onward[edge.next as usize] / onward[state];
            gains.push((chance / shares[label]).ln().max(LEAST_GAIN) as f32);
        }
    }
    gains
}

/// The backward pass: sets `onward` to the total weight of the ways from each state to the end.
fn weigh_endings(automaton: &PackedAutomaton, weights: &PerLabel, onward: &mut [f64]) {
    for state in 1..automaton.state_count() {
        let total: f64 = automaton
            .edges_of(state)
            .iter()
            .map(|edge| weights[usize::from(edge.label)] * onward[edge.next as usize])
            .sum();
        onward[state] = total.max(f64::MIN_POSITIVE);
    }
}

/// The forward pass: each label's expected share of the cells of a line.
fn drawn_shares(automaton: &PackedAutomaton, weights: &PerLabel, onward: &[f64]) -> PerLabel {
    let mut chance_of_state = vec![0.0; automaton.state_count()];
    if let Some(start) = automaton.start() {
        chance_of_state[start as usize] = 1.0;
    }

    let mut expected = [0.0; LABELS];
    for state in (1..automaton.state_count()).rev() {
        let scale = chance_of_state[state] / onward[state];
        for edge in automaton.edges_of(state) {
            let label = usize::from(edge.label);
            let chance = scale * weights[label] * onward[edge.next as usize];
            chance_of_state[edge.next as usize] += chance;
            expected[label] += chance;
        }
    }

    let total: f64 = expected.iter().sum();
    expected.map(|count| count / total)
}
