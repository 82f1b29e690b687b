//! Restating the clauses that say what a house rule says, so that every method knows them.
//!
//! | A clause of one condition | Becomes |
//! |---|---|
//! | `word(cat)` | `require` |
//! | `-word(cat)`, `-word(*s)`, `at_most(0,word(??))` | `forbid` |
//! | `tile(0,2,t)` | `fixed` |

use std::cell::LazyCell;
use std::collections::BTreeMap;

use tilesat_model::{BLANK, Cell, Clause, Count, Hand, Name, Pattern, Tile, Word};

use super::Problem;

/// The same question, with as few clauses as house rules allow.
pub fn restated(hand: &Hand) -> Hand {
    // Words to interlock have house rules of their own.
    if hand.interlock {
        return hand.clone();
    }

    let problem = LazyCell::new(|| Problem::new(hand).ok().filter(|problem| !problem.narrowed));
    let mut restated = Hand {
        clauses: Vec::new(),
        ..hand.clone()
    };

    for clause in &hand.clauses {
        if add_as_house_rule(&mut restated, clause, || problem.as_ref()) {
            restated.restated_clauses.push(clause.clone());
        } else {
            restated.clauses.push(clause.clone());
        }
    }
    restated
}

/// Returns false, with nothing changed, if no house rule says what `clause` says.
fn add_as_house_rule<'a>(
    hand: &mut Hand,
    clause: &Clause,
    problem: impl FnOnce() -> Option<&'a Problem>,
) -> bool {
    let [condition] = clause.conditions() else {
        return false;
    };

    let count = Count::of(&condition.name);
    if count.threshold() != 1 {
        return false;
    }

    let wants_one = count.holds_at_threshold() == condition.holds;
    match &count.patterns[..] {
        [Pattern::Word(word)] if wants_one => hand.rules.require.push(word.clone()),
        [Pattern::Word(word)] => hand.rules.forbid.push(word.clone()),
        [pattern] if wants_one => match pattern.clone().into_name() {
            Name::Tile(cell, symbol) => return fix_tile(hand, cell, symbol),
            _ => return false,
        },
        patterns if !wants_one && patterns.iter().all(Pattern::is_about_words) => {
            let Some(problem) = problem() else {
                return false;
            };

            for word in problem.counted[&count].words.iter() {
                let symbols = word.iter().map(|&letter| problem.symbol(letter).to_owned());
                hand.rules.forbid.push(Word::Symbols(symbols.collect()));
            }
        }
        _ => return false,
    }
    true
}

/// Returns false, with nothing changed, if the cell is fixed otherwise or the hand has no tile left
/// for it. No instance has such fixed tiles.
fn fix_tile(hand: &mut Hand, cell: Cell, symbol: String) -> bool {
    let mut fixed = hand.fixed.clone().unwrap_or_default();
    if let Some(tile) = fixed.tiles.get(&cell) {
        return tile.symbol == symbol;
    }
    fixed.tiles.insert(cell, Tile::new(symbol));

    let mut stock = BTreeMap::<&str, isize>::new();
    for symbol in &hand.tiles {
        *stock.entry(symbol).or_default() += 1;
    }

    for tile in fixed.tiles.values() {
        let has_own = !tile.blank
            && stock
                .get(tile.symbol.as_str())
                .is_some_and(|&left| left > 0);
        let left = stock
            .entry(if has_own { &tile.symbol } else { BLANK })
            .or_default();
        *left -= 1;
        if *left < 0 {
            return false;
        }
    }

    hand.fixed = Some(fixed);
    true
}
