//! From gates to clauses: the Tseitin encoding, on demand.
//!
//! A gate gets its variable and its clauses when a literal is first asked for that depends on it, after its inputs.

use smallvec::SmallVec;
use tilesat_runtime::Halted;

use super::{Gate, Gates, Wire};
use crate::{Lit, Sink};

const GATES_BETWEEN_CHECKPOINTS: u32 = 1024;

impl Gates {
    /// The literal that equals `wire`. Emits the gates behind it that are not yet in the sink.
    pub fn lit(&mut self, sink: &mut dyn Sink, wire: Wire) -> Result<Lit, Halted> {
        // Scans make chains as long as a line of the board, too deep for recursion.
        let mut stack = SmallVec::<[Wire; 32]>::from_slice(&[wire]);
        while let Some(&top) = stack.last() {
            if self.emitted(top).is_some() {
                stack.pop();
                continue;
            }

            let height = stack.len();
            for &input in self.inputs_of(top).iter().rev() {
                if self.emitted(input).is_none() {
                    stack.push(input);
                }
            }
            let waits_for_inputs = stack.len() > height;
            if waits_for_inputs {
                continue;
            }

            let output = self.emit(sink, top);
            if output.variable().is_multiple_of(GATES_BETWEEN_CHECKPOINTS) {
                sink.checkpoint()?;
            }
        }
        Ok(self
            .emitted(wire)
            .expect("the loop ends only when the wire is emitted"))
    }

    /// Asserts ∨ wires.
    pub fn clause(
        &mut self,
        sink: &mut dyn Sink,
        wires: impl IntoIterator<Item = Wire>,
    ) -> Result<(), Halted> {
        let wires: SmallVec<[Wire; 16]> = wires.into_iter().collect();
        if wires.contains(&Wire::TRUE) {
            return Ok(());
        }

        let mut lits = Vec::with_capacity(wires.len());
        for wire in wires {
            lits.push(self.lit(sink, wire)?);
        }
        sorted_clause(sink, lits);
        Ok(())
    }

    /// The literal that equals `wire`, if it has one yet.
    fn emitted(&self, wire: Wire) -> Option<Lit> {
        self.nodes[wire.node()]
            .output
            .map(|lit| lit.is(wire.is_positive()))
    }

    /// Defines a gate whose inputs are all emitted.
    fn emit(&mut self, sink: &mut dyn Sink, wire: Wire) -> Lit {
        let outer_group = sink.group(self.group_of(wire));
        let output = sink.fresh();
        let node = &mut self.nodes[wire.node()];
        node.output = Some(output);

        let gate = node.gate.expect("an input never waits to be emitted");
        let inputs: SmallVec<[Lit; 32]> = self
            .inputs_of(wire)
            .iter()
            .filter_map(|&input| self.emitted(input))
            .collect();
        match gate {
            Gate::And => define_and(sink, output, &inputs),
            Gate::Select => define_select(sink, output, &inputs),
        }

        sink.group(outer_group);
        output
    }

    /// The group that was named when the gate behind `wire` was built.
    fn group_of(&self, wire: Wire) -> &'static str {
        let started = self
            .groups
            .partition_point(|group| group.first_node <= wire.node());
        self.groups[started - 1].name
    }
}

/// o → xᵢ, and ∧ xᵢ → o
fn define_and(sink: &mut dyn Sink, output: Lit, inputs: &[Lit]) {
    for &input in inputs {
        sink.push_clause(&[!output, input]);
    }
    sink.implies_any(inputs.iter().copied(), [output]);
}

/// sᵢ ∧ xᵢ → o, and o → ∨ xᵢ; and both again with xᵢ and o negated. The second kind is redundant, but sets the output
/// when all values agree and no selector is known yet.
fn define_select(sink: &mut dyn Sink, output: Lit, inputs: &[Lit]) {
    let (options, _) = inputs.as_chunks::<2>();
    for sign in [true, false] {
        let output = output.is(sign);
        for &[selector, value] in options {
            sorted_clause(sink, [!selector, !value.is(sign), output]);
        }
        let values = options.iter().map(|&[_, value]| value.is(sign));
        sorted_clause(sink, values.chain([!output]));
    }
}

/// Lists the literals by variable, as exported files have them.
fn sorted_clause(sink: &mut dyn Sink, lits: impl IntoIterator<Item = Lit>) {
    let mut lits: SmallVec<[Lit; 32]> = lits.into_iter().collect();
    lits.sort_unstable_by_key(|lit| lit.variable());

    // Nearly every clause has no constant and no repeat, and needs none of the sink's folding.
    let is_clean = lits.is_sorted_by(|a, b| a.variable() < b.variable())
        && !lits.iter().any(|lit| lit.is_constant());
    if is_clean {
        sink.push_clause(&lits);
    } else {
        sink.clause(lits);
    }
}
