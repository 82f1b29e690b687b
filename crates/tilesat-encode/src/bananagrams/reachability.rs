//! Connectedness of a graph, as reachability in a bounded number of steps.

use tilesat_cnf::{Lit, Sink};
use tilesat_runtime::Halted;

/// An edge into a node.
#[derive(Clone, Copy)]
pub(super) struct Adjacency {
    /// The node at its other end.
    pub from: usize,
    /// Whether the edge is there.
    pub touches: Lit,
}

/// first(i) ↔ lits(i) ∧ none of the `lits` before it.
pub(super) fn first_of(lits: impl IntoIterator<Item = Lit>, sink: &mut dyn Sink) -> Vec<Lit> {
    let mut first = Vec::new();
    let mut none_before = Lit::TRUE;
    for lit in lits {
        first.push(sink.all_of([none_before, lit]));
        none_before = sink.all_of([none_before, !lit]);
    }
    first
}

/// Every `present` node is within `steps` edges of a root.
///
/// ```text
/// reached(0, v) = root(v)
/// reached(k, v) = present(v) ∧ (reached(k − 1, v) ∨ ∨ᵤ (touches(u, v) ∧ reached(k − 1, u)))
/// present(v)    → reached(steps, v)
/// ```
pub(super) fn connect(
    present: &[Lit],
    roots: Vec<Lit>,
    edges: &[Vec<Adjacency>],
    steps: usize,
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    let mut reached = roots;
    for _ in 0..steps {
        sink.checkpoint()?;
        let mut next = Vec::with_capacity(edges.len());
        for (node, edges) in edges.iter().enumerate() {
            let mut arrivals = Vec::with_capacity(edges.len() + 1);
            for edge in edges {
                arrivals.push(sink.all_of([edge.touches, reached[edge.from]]));
            }
            arrivals.push(reached[node]);

            let has_arrived = sink.any_of(arrivals);
            next.push(sink.all_of([has_arrived, present[node]]));
        }
        reached = next;
    }

    for (&present, reached) in present.iter().zip(reached) {
        sink.implies(present, reached);
    }
    Ok(())
}
