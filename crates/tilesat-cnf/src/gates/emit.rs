//! From gates to clauses.

use smallvec::SmallVec;

use super::{Gate, Gates, Wire};
use crate::{Halted, Lit, Sink};

const GATES_BETWEEN_CHECKPOINTS: u32 = 1024;

impl Gates {
    /// The literal that equals `wire`. Emits the gates behind it that are not yet in the sink.
    pub fn lit(&mut self, sink: &mut dyn Sink, wire: Wire) -> Result<Lit, Halted> {
        // Scans make chains as long as a line of the board, too deep for recursion.
        let mut stack = SmallVec::<[Wire; 32]>::from_slice(&[wire]);
        while let Some(&top) = stack.last() {
            let height = stack.len();
            if self.emitted(top).is_some() {
                stack.pop();
                continue;
            }
            stack.extend(
                self.inputs_of(top)
                    .iter()
                    .rev()
                    .copied()
                    .filter(|input| self.emitted(*input).is_none()),
            );
            if stack.len() == height
                && self
                    .emit(sink, top)
                    .variable()
                    .is_multiple_of(GATES_BETWEEN_CHECKPOINTS)
            {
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
        if !wires.contains(&Wire::TRUE) {
            let lits = wires
                .iter()
                .map(|&wire| self.lit(sink, wire))
                .collect::<Result<Vec<_>, _>>()?;
            sorted_clause(sink, lits);
        }
        Ok(())
    }

    fn emitted(&self, wire: Wire) -> Option<Lit> {
        self.nodes[wire.node()]
            .output
            .map(|lit| lit.is(wire.is_plain()))
    }

    /// Defines a gate whose inputs are all emitted.
    fn emit(&mut self, sink: &mut dyn Sink, wire: Wire) -> Lit {
        let outer = sink
            .group(self.groups[self.groups.partition_point(|group| group.0 <= wire.node()) - 1].1);
        let output = sink.fresh();
        self.nodes[wire.node()].output = Some(output);
        let inputs: SmallVec<[Lit; 32]> = self
            .inputs_of(wire)
            .iter()
            .filter_map(|&input| self.emitted(input))
            .collect();
        match self.nodes[wire.node()]
            .gate
            .expect("an input never waits to be emitted")
        {
            Gate::And => define_and(sink, output, &inputs),
            Gate::Select => define_select(sink, output, &inputs),
        }
        sink.group(outer);
        output
    }
}

/// o → xᵢ, and ∧ xᵢ → o
fn define_and(sink: &mut dyn Sink, output: Lit, inputs: &[Lit]) {
    inputs
        .iter()
        .for_each(|&input| sink.push_clause(&[!output, input]));
    sink.implies_any(inputs.iter().copied(), [output]);
}

/// sᵢ ∧ xᵢ → o, and o → ∨ xᵢ; and both again with xᵢ and o negated. The second kind is redundant, but sets the output
/// when all values agree and no selector is known yet.
fn define_select(sink: &mut dyn Sink, output: Lit, inputs: &[Lit]) {
    for sign in [true, false] {
        let options = || inputs.chunks(2).map(|pair| (pair[0], pair[1].is(sign)));
        options().for_each(|(selector, value)| {
            sorted_clause(sink, [!selector, !value, output.is(sign)])
        });
        sorted_clause(
            sink,
            options().map(|(_, value)| value).chain([!output.is(sign)]),
        );
    }
}

/// Lists the literals by variable, as exported files have them.
fn sorted_clause(sink: &mut dyn Sink, lits: impl IntoIterator<Item = Lit>) {
    let mut lits: SmallVec<[Lit; 32]> = lits.into_iter().collect();
    lits.sort_unstable_by_key(|lit| lit.variable());
    let is_clean = lits.is_sorted_by(|a, b| a.variable() < b.variable())
        && !lits.iter().any(|lit| lit.is_constant());
    if is_clean {
        sink.push_clause(&lits)
    } else {
        sink.clause(lits)
    }
}
