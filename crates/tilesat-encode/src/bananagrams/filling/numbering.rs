//! A sink that says which number each clause gets, as LRAT counts them.

use tilesat_cnf::{Lit, Sink};
use tilesat_runtime::Halted;

/// The place of a clause in its formula, counted from 1.
pub type ClauseId = u32;

pub(super) struct NumberedSink<'a> {
    sink: &'a mut dyn Sink,
    clauses: ClauseId,
}

impl<'a> NumberedSink<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self { sink, clauses: 0 }
    }

    pub fn clauses(&self) -> ClauseId {
        self.clauses
    }

    /// ∧ premises → ∨ options. Returns its number, which means nothing if a constant makes it true.
    pub fn rule(
        &mut self,
        premises: impl IntoIterator<Item = Lit>,
        options: impl IntoIterator<Item = Lit>,
    ) -> ClauseId {
        let sink: &mut dyn Sink = self;
        sink.implies_any(premises, options);
        self.clauses
    }
}

impl Sink for NumberedSink<'_> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        self.sink.push_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.sink.checkpoint()
    }

    fn group(&mut self, name: &'static str) -> &'static str {
        self.sink.group(name)
    }
}
