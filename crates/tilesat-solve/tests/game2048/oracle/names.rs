//! Clauses, judged by a list of the plain names that a play makes true.

use std::collections::BTreeSet;

use tilesat_model::{Count, Game, Name, Pattern, Quantity, names};

pub fn obeys(game: &Game, facts: &BTreeSet<Name>) -> bool {
    game.clauses.iter().all(|clause| {
        let mut conditions = clause.0.iter();
        conditions.any(|condition| is_true(&condition.name, facts) == condition.holds)
    })
}

/// Adds those of the new facts that could change whether a clause holds.
pub fn add_facts_that_matter(game: &Game, facts: &mut BTreeSet<Name>, new_facts: Vec<Name>) {
    for fact in new_facts {
        let could_change = |name: &Name| match name.count() {
            Some(count) => is_counted(count, &fact) && tally(count, facts) < count.threshold(),
            None => *name == fact,
        };
        if names(&game.clauses).any(could_change) {
            facts.insert(fact);
        }
    }
}

fn is_true(name: &Name, facts: &BTreeSet<Name>) -> bool {
    let Some(count) = name.count() else {
        return facts.contains(name);
    };

    let tally = tally(count, facts) as u32;
    match count.quantity {
        Quantity::Any => tally > 0,
        Quantity::AtLeast(least) => tally >= least,
        Quantity::AtMost(most) => tally <= most,
    }
}

fn tally(count: &Count, facts: &BTreeSet<Name>) -> usize {
    facts.iter().filter(|fact| is_counted(count, fact)).count()
}

fn is_counted(count: &Count, fact: &Name) -> bool {
    fn fits<T: PartialEq>(argument: Option<T>, actual: T) -> bool {
        argument.is_none() || argument == Some(actual)
    }

    count.patterns.iter().any(|pattern| match (pattern, fact) {
        (&Pattern::Move { number, direction }, &Name::Move(time, played)) => {
            fits(number, time) && fits(direction, played)
        }
        (
            &Pattern::Cell {
                moves,
                row,
                column,
                exponent,
            },
            &Name::Cell(time, cell, content),
        ) => {
            fits(moves, time)
                && fits(row, cell.0)
                && fits(column, cell.1)
                && fits(exponent, content)
        }
        _ => false,
    })
}
