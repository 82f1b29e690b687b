//! Ending long work early.

use tilesat_runtime::{Halted, IsStopped};

use crate::{Lit, Sink};

/// A sink that halts the encoder when it is told to.
pub struct Stoppable<'a> {
    /// Where the clauses go.
    pub sink: &'a mut dyn Sink,
    /// When to halt.
    pub is_stopped: IsStopped<'a>,
}

impl Sink for Stoppable<'_> {
    fn fresh(&mut self) -> Lit {
        self.sink.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.sink.push_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        if (self.is_stopped)() {
            Err(Halted)
        } else {
            self.sink.checkpoint()
        }
    }

    fn group(&mut self, name: &'static str) -> &'static str {
        self.sink.group(name)
    }
}
