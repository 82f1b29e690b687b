//! The links can be drawn on the plane.

use itertools::{Itertools, iproduct};
use tilesat_cnf::{Lit, Sink};
use tilesat_runtime::Halted;

use super::graph::Links;
use super::tiles::HandTiles;

/// Any three sides of a square give the fourth.
///
/// [`embed`] implies this, but here it takes no coordinates to see.
pub(super) fn close_squares(links: &Links, sink: &mut dyn Sink) -> Result<(), Halted> {
    sink.group("squares");
    let count = links.across.next.len();
    let right = |a: usize, b: usize| links.across.next[a][b];
    let down = |a: usize, b: usize| links.down.next[a][b];
    let up = |a: usize, b: usize| links.down.next[b][a];

    commute(count, right, down, sink)?;
    commute(count, right, up, sink)
}

/// A horizontal step and a vertical one end at the same tile in either order. For each path of two
/// such steps from a to c, any two of its steps and diagonal(a, c) imply the third.
fn commute(
    tiles: usize,
    horizontal: impl Fn(usize, usize) -> Lit,
    vertical: impl Fn(usize, usize) -> Lit,
    sink: &mut dyn Sink,
) -> Result<(), Halted> {
    for (start, end) in iproduct!(0..tiles, 0..tiles) {
        sink.checkpoint()?;
        let diagonal = if start == end {
            Lit::FALSE
        } else {
            sink.fresh()
        };

        for middle in 0..tiles {
            let paths = [
                [horizontal(start, middle), vertical(middle, end)],
                [vertical(start, middle), horizontal(middle, end)],
            ];
            for [first, second] in paths {
                sink.implies_any([first, second], [diagonal]);
                sink.implies_any([diagonal, first], [second]);
                sink.implies_any([diagonal, second], [first]);
            }
        }
    }
    Ok(())
}

/// Tiles have coordinates; no two share a cell; and two are linked exactly when their cells are
/// adjacent. For present tiles a and b:
///
/// ```text
/// ¬(column(a) = column(b) ∧ row(a) = row(b))
/// across(a, b) ↔ row(a) = row(b) ∧ column(a) + 1 = column(b)
/// down(a, b)   ↔ column(a) = column(b) ∧ row(a) + 1 = row(b)
/// ```
///
/// Coordinates are binary and wrap round, on a torus too wide for connected tiles to meet
/// themselves.
pub(super) fn embed(tiles: &HandTiles, links: &Links, sink: &mut dyn Sink) -> Result<(), Halted> {
    sink.group("coordinates");
    let columns = fresh_coordinates(tiles.count(), sink);
    let rows = fresh_coordinates(tiles.count(), sink);
    let next_columns = successors(&columns, sink);
    let next_rows = successors(&rows, sink);

    for (a, b) in (0..tiles.count()).tuple_combinations() {
        sink.checkpoint()?;
        let both_present = [tiles.present[a], tiles.present[b]];
        let same_column = equal(&columns[a], &columns[b], sink);
        let same_row = equal(&rows[a], &rows[b], sink);
        sink.implies_any(both_present, [!same_column, !same_row]);

        for (from, to) in [(a, b), (b, a)] {
            let follows = equal(&next_columns[from], &columns[to], sink);
            let link = links.across.next[from][to];
            link_if_adjacent(link, [same_row, follows], both_present, sink);
        }
        for (from, to) in [(a, b), (b, a)] {
            let follows = equal(&next_rows[from], &rows[to], sink);
            let link = links.down.next[from][to];
            link_if_adjacent(link, [same_column, follows], both_present, sink);
        }
    }
    Ok(())
}

/// link → ∧ adjacent, and ∧ present ∧ ∧ adjacent → link.
fn link_if_adjacent(link: Lit, adjacent: [Lit; 2], present: [Lit; 2], sink: &mut dyn Sink) {
    for condition in adjacent {
        sink.implies(link, condition);
    }
    sink.implies_any(present.into_iter().chain(adjacent), [link]);
}

/// A binary number, with its lowest bit first.
type Coordinate = Vec<Lit>;

/// One for each tile. That of the first is 0.
fn fresh_coordinates(tiles: usize, sink: &mut dyn Sink) -> Vec<Coordinate> {
    let bits = (tiles + 1).next_power_of_two().ilog2() as usize;
    let mut coordinates = vec![vec![Lit::FALSE; bits]];
    for _ in 1..tiles {
        coordinates.push(sink.fresh_many(bits));
    }
    coordinates
}

/// Each number plus one, by a chain of half adders.
fn successors(numbers: &[Coordinate], sink: &mut dyn Sink) -> Vec<Coordinate> {
    let mut successors = Vec::new();
    for number in numbers {
        let mut successor = Vec::new();
        let mut carry = Lit::TRUE;
        for &bit in number {
            successor.push(xor(bit, carry, sink));
            carry = sink.all_of([bit, carry]);
        }
        successors.push(successor);
    }
    successors
}

fn equal(a: &[Lit], b: &[Lit], sink: &mut dyn Sink) -> Lit {
    let mut differences = Vec::with_capacity(a.len());
    for (&a, &b) in a.iter().zip(b) {
        differences.push(xor(a, b, sink));
    }
    !sink.any_of(differences)
}

fn xor(a: Lit, b: Lit, sink: &mut dyn Sink) -> Lit {
    if a.is_constant() {
        return b.is(a == Lit::FALSE);
    }
    if b.is_constant() {
        return a.is(b == Lit::FALSE);
    }

    let differ = sink.fresh();
    for (a_value, b_value) in iproduct!([false, true], [false, true]) {
        let premises = [a.is(a_value), b.is(b_value)];
        sink.implies_any(premises, [differ.is(a_value != b_value)]);
    }
    differ
}
