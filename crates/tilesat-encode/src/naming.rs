//! Variables that a user can refer to.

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
    taken: rustc_hash::FxHashSet<Lit>,
}

impl Namer {
    pub fn new(sink: &mut dyn Sink) -> Self {
        sink.group("names");
        let never = sink.fresh();
        sink.clause([!never]);
        Self {
            naming: Naming {
                variables: Vec::new(),
                projection: Vec::new(),
                never,
            },
            taken: <_>::default(),
        }
    }

    /// Names a variable that equals `lit`, and returns it.
    pub fn name(&mut self, name: &Name, lit: Lit, sink: &mut dyn Sink) -> Lit {
        let variable = if lit.is_positive() && !lit.is_constant() && self.taken.insert(lit) {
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
        let unit = |lit: Lit| {
            vec![if lit == Lit::TRUE {
                self.naming.never
            } else {
                !lit
            }]
        };
        let possible = costs.into_iter().filter(|cost| cost.1 != Lit::FALSE);
        possible
            .map(|(weight, lit)| Soft {
                weight,
                clause: unit(lit),
            })
            .collect()
    }
}
