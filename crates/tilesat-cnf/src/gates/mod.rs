//! Circuits that fold constants, find_or_add equal gates, and become clauses only where a clause needs them.
//!
//! This is structural hashing with a lazy Tseitin encoding. There are two kinds of gate, AND and a multiplexer, and
//! negation is a bit of the wire. Every gate is defined in both directions, so unit propagation evaluates a circuit
//! from its inputs.

mod emit;
mod number;

use std::hash::BuildHasher;
use std::ops::Not;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::Lit;

pub use number::Number;

/// The output of a gate, an input, or a constant, perhaps negated.
///
/// As in AIGER, it is twice the number of its node, plus one if it is negated. Node 0 is the constant false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    /// Never holds.
    pub const FALSE: Self = Self(0);
    /// Always holds.
    pub const TRUE: Self = Self(1);

    /// The constant with this value.
    pub fn constant(value: bool) -> Self {
        Self(value.into())
    }

    /// Whether this is [`Wire::TRUE`] or [`Wire::FALSE`].
    pub fn is_constant(self) -> bool {
        self.node() == 0
    }

    /// The wire that holds when this one has `value`.
    pub fn is(self, value: bool) -> Self {
        if value { self } else { !self }
    }

    fn node(self) -> usize {
        (self.0 / 2) as usize
    }

    fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Gate {
    And,
    /// Selectors alternate with their values. Exactly one selector holds.
    Select,
}

#[derive(Debug)]
struct Node {
    /// `None` for an input of the circuit.
    gate: Option<Gate>,
    /// Where its inputs end in [`Gates::inputs`]. They begin where those of the node before end.
    inputs_end: usize,
    /// Its output, once it has been emitted.
    output: Option<Lit>,
}

/// An entry of the table of gates. It keeps the hash, so that the table can grow without reading any gate.
#[derive(Debug)]
struct KnownGate {
    hash: u64,
    output: Wire,
}

/// The nodes from `first_node` on belong to this group of constraints, until the next one starts.
#[derive(Debug)]
struct GroupStart {
    first_node: usize,
    name: &'static str,
}

/// A circuit under construction. All of it must be emitted into one sink.
#[derive(Debug)]
pub struct Gates {
    nodes: Vec<Node>,
    /// The inputs of all gates, in one array: a long game has millions of gates.
    inputs: Vec<Wire>,
    known: HashTable<KnownGate>,
    groups: Vec<GroupStart>,
}

impl Default for Gates {
    fn default() -> Self {
        let constant = Node {
            gate: None,
            inputs_end: 0,
            output: Some(Lit::FALSE),
        };
        Self {
            nodes: vec![constant],
            inputs: Vec::new(),
            known: HashTable::new(),
            groups: vec![GroupStart {
                first_node: 0,
                name: "other",
            }],
        }
    }
}

impl Gates {
    /// Names the [group](crate::Sink::group) of the gates that are built from now on, whenever they are emitted.
    pub fn group(&mut self, name: &'static str) {
        let first_node = self.nodes.len();
        // A group that has no node yet is replaced.
        self.groups.pop_if(|last| last.first_node == first_node);
        self.groups.push(GroupStart { first_node, name });
    }

    /// A wire that carries `lit`.
    pub fn input(&mut self, lit: Lit) -> Wire {
        if lit.is_constant() {
            Wire::constant(lit.is_positive())
        } else {
            self.add_node(None, Some(lit))
        }
    }

    /// ∧ wires
    pub fn and(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        let mut inputs = SmallVec::<[Wire; 16]>::new();
        for wire in wires {
            match wire {
                Wire::FALSE => return Wire::FALSE,
                Wire::TRUE => {}
                _ => inputs.push(wire),
            }
        }

        // Sorting puts a wire next to its repeats and to its negation.
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => Wire::TRUE,
            [only] => only,
            _ if inputs.windows(2).any(|pair| pair[0] == !pair[1]) => Wire::FALSE,
            _ => self.find_or_add(Gate::And, &inputs),
        }
    }

    /// ∨ wires
    pub fn or(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        !self.and(wires.into_iter().map(Not::not))
    }

    /// a ≠ b
    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        // Both orders give the same gate.
        let older = a.min(b);
        let newer = a.max(b);
        self.ite(older, !newer, newer)
    }

    /// If `condition`, `then`; else `otherwise`.
    #[inline]
    pub fn ite(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if condition == Wire::TRUE || then == otherwise {
            then
        } else if condition == Wire::FALSE {
            otherwise
        } else if condition.is_positive() {
            self.ite_on_positive(condition, then, otherwise)
        } else {
            self.ite_on_positive(!condition, otherwise, then)
        }
    }

    /// The same, for a condition that is neither constant nor negated.
    fn ite_on_positive(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        // Within a branch, the value of the condition is known.
        let assuming = |fact: Wire, wire: Wire| {
            if wire.node() == fact.node() {
                Wire::constant(wire == fact)
            } else {
                wire
            }
        };

        match (assuming(condition, then), assuming(!condition, otherwise)) {
            (then, otherwise) if then == otherwise => then,
            (Wire::TRUE, otherwise) => self.or([condition, otherwise]),
            (Wire::FALSE, otherwise) => self.and([!condition, otherwise]),
            (then, Wire::TRUE) => self.or([!condition, then]),
            (then, Wire::FALSE) => self.and([condition, then]),
            (then, otherwise) => {
                // `then` is stored unnegated, so that a multiplexer and its negation share a gate.
                let sign = then.is_positive();
                let inputs = [condition, then.is(sign), !condition, otherwise.is(sign)];
                self.find_or_add(Gate::Select, &inputs).is(sign)
            }
        }
    }

    /// The value whose selector holds, from pairs of a selector and a value. Exactly one selector must hold, always.
    pub fn select(&mut self, options: impl IntoIterator<Item = (Wire, Wire)>) -> Wire {
        let mut possible = SmallVec::<[[Wire; 2]; 16]>::new();
        for (selector, value) in options {
            match selector {
                Wire::TRUE => return value,
                Wire::FALSE => {}
                _ => possible.push([selector, value]),
            }
        }

        let Some(&[_, first_value]) = possible.first() else {
            return Wire::FALSE;
        };
        if possible.iter().all(|&[_, value]| value == first_value) {
            return first_value;
        }
        if let [[condition, then], [_, otherwise]] = possible[..] {
            return self.ite(condition, then, otherwise);
        }
        if possible.iter().all(|[_, value]| value.is_constant()) {
            let true_options = possible.iter().filter(|&&[_, value]| value == Wire::TRUE);
            return self.or(true_options.map(|&[selector, _]| selector));
        }
        self.find_or_add(Gate::Select, possible.as_flattened())
    }

    /// The output of this gate, which is new unless an equal one exists.
    fn find_or_add(&mut self, gate: Gate, inputs: &[Wire]) -> Wire {
        let hash = FxBuildHasher.hash_one((gate, inputs));
        let is_equal = |known: &KnownGate| {
            known.hash == hash
                && self.nodes[known.output.node()].gate == Some(gate)
                && self.inputs_of(known.output) == inputs
        };
        if let Some(known) = self.known.find(hash, is_equal) {
            return known.output;
        }

        self.inputs.extend(inputs);
        let output = self.add_node(Some(gate), None);
        self.known
            .insert_unique(hash, KnownGate { hash, output }, |known| known.hash);
        output
    }

    fn add_node(&mut self, gate: Option<Gate>, output: Option<Lit>) -> Wire {
        self.nodes.push(Node {
            gate,
            inputs_end: self.inputs.len(),
            output,
        });
        Wire(2 * (self.nodes.len() as u32 - 1))
    }

    /// The inputs of the gate behind `wire`, which is not a constant.
    fn inputs_of(&self, wire: Wire) -> &[Wire] {
        let start = self.nodes[wire.node() - 1].inputs_end;
        let end = self.nodes[wire.node()].inputs_end;
        &self.inputs[start..end]
    }
}

#[cfg(test)]
mod tests;
