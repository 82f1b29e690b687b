//! Variables that a user can refer to.

use rustc_hash::FxHashSet;
use tilesat_cnf::{Lit, Sink, Soft};
use tilesat_model::Name;

/// The names of a faithful formula's variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Naming {
    /// Each variable that has a name, which no other has.
    pub variables: Vec<(Lit, String)>,
    /// The variables on which the models are the solutions, one to one.
    pub projection: Vec<Lit>,
    /// False in every model. It stands for the names that no solution could make true.
    pub never: Lit,
}

/// Gives each name a variable of its own.
pub(crate) struct Namer {
    pub naming: Naming,
    /// The encoder's own variables that have been given a name.
    taken: FxHashSet<Lit>,
}

impl Namer {
    pub fn new(sink: &mut dyn Sink) -> Self {
        sink.group("names");
        let never = sink.fresh();
        sink.clause([!never]);

        let naming = Naming {
            variables: Vec::new(),
            projection: Vec::new(),
            never,
        };
        Self {
            naming,
            taken: FxHashSet::default(),
        }
    }

    /// Names a variable that equals `lit`, and returns it. That is `lit` itself where possible.
    pub fn name(&mut self, name: &Name, lit: Lit, sink: &mut dyn Sink) -> Lit {
        let is_variable = lit.is_positive() && !lit.is_constant();
        let variable = if is_variable && self.taken.insert(lit) {
            lit
        } else {
            sink.fresh()
        };
        sink.implies(variable, lit);
        sink.implies(lit, variable);

        self.naming.variables.push((variable, name.to_string()));
        variable
    }

    /// The soft clauses by which each of `costs` that holds adds its weight.
    pub fn soft(&self, costs: impl IntoIterator<Item = (u64, Lit)>) -> Vec<Soft> {
        let mut soft = Vec::new();
        for (weight, cost) in costs {
            let is_avoided = match cost {
                Lit::FALSE => continue,
                Lit::TRUE => self.naming.never,
                _ => !cost,
            };
            let clause = vec![is_avoided];
            soft.push(Soft { weight, clause });
        }
        soft
    }
}
