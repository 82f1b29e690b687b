//! The size of a formula, by group of constraints.

use tilesat_runtime::Halted;

use crate::{Lit, Sink, Size};

/// A sink that counts what passes through it.
pub struct Census<'a> {
    sink: &'a mut dyn Sink,
    groups: Vec<Group>,
    /// The index of the group that new variables and clauses count towards.
    current: usize,
}

struct Group {
    name: &'static str,
    size: Size,
}

impl Group {
    fn new(name: &'static str) -> Self {
        Self {
            name,
            size: Size::default(),
        }
    }
}

impl<'a> Census<'a> {
    /// Passes everything on to `sink`.
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self {
            sink,
            groups: vec![Group::new("other")],
            current: 0,
        }
    }

    /// Each group that is not empty, in order of first mention, with the variables that it brought in and its clauses.
    pub fn groups(self) -> Vec<(&'static str, Size)> {
        self.groups
            .into_iter()
            .filter(|group| group.size != Size::default())
            .map(|group| (group.name, group.size))
            .collect()
    }
}

impl Sink for Census<'_> {
    fn fresh(&mut self) -> Lit {
        self.groups[self.current].size.variables += 1;
        self.sink.fresh()
    }

    fn push_clause(&mut self, clause: &[Lit]) {
        self.groups[self.current].size.clauses += 1;
        self.sink.push_clause(clause);
    }

    fn checkpoint(&mut self) -> Result<(), Halted> {
        self.sink.checkpoint()
    }

    fn group(&mut self, name: &'static str) -> &'static str {
        let previous = self.groups[self.current].name;
        if let Some(index) = self.groups.iter().position(|group| group.name == name) {
            self.current = index;
        } else {
            self.current = self.groups.len();
            self.groups.push(Group::new(name));
        }
        previous
    }
}
