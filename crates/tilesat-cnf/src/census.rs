//! The size of a formula, by group of constraints.

use crate::{Halted, Lit, Sink, Size};

/// A sink that counts what passes through it.
pub struct Census<'a> {
    sink: &'a mut dyn Sink,
    groups: Vec<(&'static str, Size)>,
    current: usize,
}

impl<'a> Census<'a> {
    /// Passes everything on to `sink`.
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            groups: vec![("other", Size::default())],
            current: 0,
        }
    }

    /// Each group that is not empty, in order of first mention, with the variables that it brought in and its clauses.
    pub fn groups(mut self) -> Vec<(&'static str, Size)> {
        self.groups.retain(|group| group.1 != Size::default());
        self.groups
    }
}

impl Sink for Census<'_> {
    fn fresh(&mut self) -> Lit {
        self.groups[self.current].1.variables += 1;
        self.sink.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.groups[self.current].1.clauses += 1;
        self.sink.push_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.sink.checkpoint()
    }

    fn group(&mut self, name: &'static str) -> &'static str {
        let next = self
            .groups
            .iter()
            .position(|group| group.0 == name)
            .unwrap_or_else(|| {
                self.groups.push((name, Size::default()));
                self.groups.len() - 1
            });
        self.groups[std::mem::replace(&mut self.current, next)].0
    }
}
