//! The letters that cells read as, and the tiles that this takes from the hand.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use tilesat_cnf::{Lit, Sink, Unary};
use tilesat_prepare::bananagrams::{Letter, Problem, Rack};

use super::map::Face;

/// A new variable reads(l) for each of `letters`.
pub(super) fn fresh_letters(
    letters: impl IntoIterator<Item = Letter>,
    sink: &mut dyn Sink,
) -> Vec<(Letter, Lit)> {
    letters
        .into_iter()
        .map(|letter| (letter, sink.fresh()))
        .collect()
}

/// A new face, which reads as exactly one of `letters` if `occupied`, and else as none.
///
/// blank → occupied, and reads(l) → ¬blank for each letter that no blank may stand for.
pub(super) fn fresh_face(
    problem: &Problem,
    letters: impl IntoIterator<Item = Letter>,
    occupied: Lit,
    may_be_blank: bool,
    sink: &mut dyn Sink,
) -> Face {
    let letters = fresh_letters(letters, sink);
    let blank = if may_be_blank {
        sink.fresh()
    } else {
        Lit::FALSE
    };
    let face = Face { letters, blank };

    sink.exactly_one(face.lits().chain([!occupied]));
    sink.implies(blank, occupied);
    for &(letter, reads) in &face.letters {
        if !problem.blankable[usize::from(letter)] {
            sink.implies(reads, !blank);
        }
    }
    face
}

/// For each kind of tile, `least` ≤ the faces that hold it ≤ `most`. The lower bound applies only
/// while `active`, and otherwise the faces must be empty.
///
/// A face holds the tile of a letter when it reads as that letter and is not a blank.
pub(super) fn use_tiles<'a>(
    faces: impl Iterator<Item = &'a Face>,
    least: &Rack,
    most: &Rack,
    active: Lit,
    sink: &mut dyn Sink,
) {
    sink.group("tile counts");
    let mut holders = vec![Vec::new(); most.counts.len()];
    let mut blanks = Vec::new();
    for face in faces {
        blanks.push(face.blank);
        for &(letter, reads) in &face.letters {
            if most.count(letter) == 0 {
                sink.implies(reads, face.blank);
            } else {
                let holds = sink.all_of([reads, !face.blank]);
                holders[usize::from(letter)].push(holds);
            }
        }
    }

    for (letter, holders) in holders.into_iter().enumerate() {
        let allowed = least.counts[letter]..=most.counts[letter];
        bound_count(holders, allowed, active, sink);
    }
    bound_count(blanks, least.blanks..=most.blanks, active, sink);
}

/// Σ lits + low · ¬active is within low..=high, after the constants are taken off both sides.
fn bound_count(
    mut lits: Vec<Lit>,
    allowed: RangeInclusive<usize>,
    active: Lit,
    sink: &mut dyn Sink,
) {
    let certain = lits.iter().filter(|&&lit| lit == Lit::TRUE).count();
    lits.retain(|&lit| lit != Lit::TRUE);
    sink.clause([Lit::constant(certain <= *allowed.end())]);
    let low = allowed.start().saturating_sub(certain);
    let high = allowed.end().saturating_sub(certain);

    if active == Lit::TRUE || low <= 1 {
        if low > 0 {
            lits.push(!active);
        }
        sink.between(lits, low, high);
    } else {
        let mut terms: Vec<Unary> = lits.iter().map(|&lit| Unary::from_digits([lit])).collect();
        terms.push(Unary::from_digits(repeat_n(!active, low)));
        Unary::sum_between(sink, &terms, low, high);
    }
}
