//! Random clauses, with wildcards and counts.

use rand::prelude::*;
use tilesat_model::{
    BoxSize, Clause, Condition, Count, Name, Pattern, Quantity, WordPart, letters,
};

/// A few short clauses over the names that `name` draws, and over counts that are made from them.
/// A wildcard ranges over the cells of a grid only if there are `bounds`.
pub fn random_clauses<R: Rng>(
    rng: &mut R,
    bounds: Option<BoxSize>,
    name: impl Fn(&mut R) -> Name,
) -> Vec<Clause> {
    let wildcard = |rng: &mut R| opened(Count::of(&name(rng)).patterns.remove(0), bounds, rng);

    let any_name = |rng: &mut R| {
        let quantity = match rng.random_range(0..8) {
            0 => Quantity::AtLeast(rng.random_range(0..4)),
            1 => Quantity::AtMost(rng.random_range(0..3)),
            2 | 3 => return wildcard(rng).into_name(),
            _ => return name(rng),
        };
        let patterns = (0..rng.random_range(1..=2))
            .map(|_| wildcard(rng))
            .collect();
        Name::Count(Count { quantity, patterns }.into())
    };

    let mut clauses = Vec::new();
    for _ in 0..rng.random_range(1..=3) {
        let length = *[1, 1, 2, 3].choose(rng).unwrap();
        let conditions = (0..length).map(|_| Condition {
            name: any_name(rng),
            holds: rng.random(),
        });
        clauses.push(Clause(conditions.collect()));
    }
    clauses
}

/// The pattern with some of its arguments left open.
fn opened(mut pattern: Pattern, bounds: Option<BoxSize>, rng: &mut impl Rng) -> Pattern {
    fn open<T>(argument: &mut Option<T>, rng: &mut impl Rng) {
        argument.take_if(|_| rng.random_bool(0.4));
    }

    match &mut pattern {
        Pattern::Move { number, direction } => {
            number.take_if(|_| rng.random_bool(0.7));
            open(direction, rng);
        }
        Pattern::Cell {
            moves,
            row,
            column,
            exponent,
        } => {
            open(moves, rng);
            open(row, rng);
            open(column, rng);
            open(exponent, rng);
        }
        Pattern::Word(word) => return word_like(&word.text(), rng).unwrap_or(pattern),
        Pattern::Tile { symbol, .. } => open(symbol, rng),
        Pattern::WordLike(_) | Pattern::Empty { .. } => {}
    }

    if let Pattern::Tile { row, column, .. } | Pattern::Empty { row, column } = &mut pattern
        && bounds.is_some()
    {
        open(row, rng);
        open(column, rng);
    }
    pattern
}

/// The text with wildcards for some letters, unless none is drawn.
fn word_like(text: &str, rng: &mut impl Rng) -> Option<Pattern> {
    let mut parts = Vec::new();
    for letter in letters(text) {
        match (rng.random_range(0..4), parts.last_mut()) {
            (0, _) => parts.push(WordPart::AnyTile),
            (1, _) => parts.push(WordPart::AnyTiles),
            (_, Some(WordPart::Text(before))) => before.push_str(letter),
            _ => parts.push(WordPart::Text(letter.into())),
        }
    }

    let has_a_wildcard = !matches!(parts[..], [] | [WordPart::Text(_)]);
    has_a_wildcard.then_some(Pattern::WordLike(parts))
}
