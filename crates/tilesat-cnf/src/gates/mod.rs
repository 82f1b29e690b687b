//! Circuits that fold constants, share equal gates, and become clauses only where a clause needs them.
//!
//! Every gate is defined in both directions, so unit propagation evaluates a circuit from its inputs.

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

    fn is_plain(self) -> bool {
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

/// A circuit under construction. All of it must be emitted into one sink.
#[derive(Debug)]
pub struct Gates {
    nodes: Vec<Node>,
    /// The inputs of all gates, in one array: a long game has millions of gates.
    inputs: Vec<Wire>,
    /// Each gate after its hash, so that the table can grow without reading any gate.
    known: HashTable<(u64, Wire)>,
    /// The first node of each stretch that belongs to one group.
    groups: Vec<(usize, &'static str)>,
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
            groups: vec![(0, "other")],
        }
    }
}

impl Gates {
    /// Names the [group](crate::Sink::group) of the gates that are built from now on, whenever they are emitted.
    pub fn group(&mut self, name: &'static str) {
        self.groups.pop_if(|last| last.0 == self.nodes.len());
        self.groups.push((self.nodes.len(), name));
    }

    /// A wire that carries `lit`.
    pub fn input(&mut self, lit: Lit) -> Wire {
        if lit.is_constant() {
            Wire::constant(lit.is_positive())
        } else {
            self.push(None, Some(lit))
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
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => Wire::TRUE,
            [only] => only,
            _ if inputs.windows(2).any(|pair| pair[0] == !pair[1]) => Wire::FALSE,
            _ => self.share(Gate::And, &inputs),
        }
    }

    /// ∨ wires
    pub fn or(&mut self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        !self.and(wires.into_iter().map(Not::not))
    }

    /// a ≠ b
    pub fn xor(&mut self, a: Wire, b: Wire) -> Wire {
        let (a, b) = (a.min(b), a.max(b));
        self.ite(a, !b, b)
    }

    /// If `condition`, `then`; else `otherwise`.
    #[inline]
    pub fn ite(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if condition == Wire::TRUE || then == otherwise {
            then
        } else if condition == Wire::FALSE {
            otherwise
        } else if condition.is_plain() {
            self.open_ite(condition, then, otherwise)
        } else {
            self.open_ite(!condition, otherwise, then)
        }
    }

    fn open_ite(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        let given = |wire: Wire, holds: bool| {
            if wire.node() == condition.node() {
                Wire::constant((wire == condition) == holds)
            } else {
                wire
            }
        };
        match (given(then, true), given(otherwise, false)) {
            (then, otherwise) if then == otherwise => then,
            (Wire::TRUE, otherwise) => self.or([condition, otherwise]),
            (Wire::FALSE, otherwise) => self.and([!condition, otherwise]),
            (then, Wire::TRUE) => self.or([!condition, then]),
            (then, Wire::FALSE) => self.and([condition, then]),
            (then, otherwise) => {
                let sign = then.is_plain();
                self.share(
                    Gate::Select,
                    &[condition, then.is(sign), !condition, otherwise.is(sign)],
                )
                .is(sign)
            }
        }
    }

    /// The value whose selector holds, from pairs of a selector and a value. Exactly one selector must hold, always.
    pub fn select(&mut self, options: impl IntoIterator<Item = (Wire, Wire)>) -> Wire {
        let options: SmallVec<[[Wire; 2]; 16]> = options
            .into_iter()
            .filter(|pair| pair.0 != Wire::FALSE)
            .map(Into::into)
            .collect();
        let Some(&[_, first]) = options.first() else {
            return Wire::FALSE;
        };
        if let Some(&[_, value]) = options
            .iter()
            .find(|&&[selector, _]| selector == Wire::TRUE)
        {
            return value;
        }
        match options[..] {
            _ if options.iter().all(|&[_, value]| value == first) => first,
            [[condition, then], [_, otherwise]] => self.ite(condition, then, otherwise),
            _ if options.iter().all(|[_, value]| value.is_constant()) => self.or(options
                .iter()
                .filter_map(|&[selector, value]| (value == Wire::TRUE).then_some(selector))),
            _ => self.share(Gate::Select, options.as_flattened()),
        }
    }

    fn share(&mut self, gate: Gate, inputs: &[Wire]) -> Wire {
        let hash = FxBuildHasher.hash_one((gate, inputs));
        let is_equal = |wire: Wire| {
            self.nodes[wire.node()].gate == Some(gate) && self.inputs_of(wire) == inputs
        };
        if let Some(&(_, wire)) = self
            .known
            .find(hash, |&(other, wire)| other == hash && is_equal(wire))
        {
            return wire;
        }
        self.inputs.extend(inputs);
        let wire = self.push(Some(gate), None);
        self.known
            .insert_unique(hash, (hash, wire), |&(hash, _)| hash);
        wire
    }

    fn push(&mut self, gate: Option<Gate>, output: Option<Lit>) -> Wire {
        self.nodes.push(Node {
            gate,
            inputs_end: self.inputs.len(),
            output,
        });
        Wire(2 * (self.nodes.len() as u32 - 1))
    }

    /// The inputs of the gate behind `wire`, which is not a constant.
    fn inputs_of(&self, wire: Wire) -> &[Wire] {
        &self.inputs[self.nodes[wire.node() - 1].inputs_end..self.nodes[wire.node()].inputs_end]
    }
}

#[cfg(test)]
mod tests;
