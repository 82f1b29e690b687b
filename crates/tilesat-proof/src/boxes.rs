//! Splitting a bound on the area into boxes.
//!
//! A grid of r rows and at most A cells has at most A / r columns, and a grid of n tiles has at most
//! n of either. So it fits one of a few boxes, once it is slid there.

use std::cmp::Reverse;

use tilesat_model::{BoxSize, Hand, Objective, Symmetry};

/// The hand in each of some boxes, and with no bound on its area, such that each of its solutions
/// can be slid, and perhaps transposed, into one of theirs.
///
/// `None` unless the hand bounds its area, and its rules let grids slide.
pub fn largest_boxes(hand: &Hand) -> Option<Vec<Hand>> {
    let rules = hand.rules_in_force();
    let keeps = |symmetry| {
        let mut kept = rules.iter().map(|rule| rule.symmetries());
        kept.all(|kept| kept.contains(&symmetry))
    };

    let area = hand.at_most.filter(|&area| area > 0)?;
    let tiles = hand.tiles.len() as u32;
    if hand.minimize != Some(Objective::Area) || tiles == 0 || !keeps(Symmetry::Translation) {
        return None;
    }

    let most_rows = hand.bounds.map_or(tiles, |size| size.rows.min(tiles));
    let most_columns = hand.bounds.map_or(tiles, |size| size.columns.min(tiles));
    let mut widest = Vec::new();
    for rows in 1..=most_rows {
        let columns = (area / u64::from(rows)).min(most_columns.into()) as u32;
        if columns > 0 {
            widest.push(BoxSize { rows, columns });
        }
    }

    // A box comes after all that hold it, and then is left out.
    widest.sort_by_key(|size| Reverse(u64::from(size.rows) * u64::from(size.columns)));
    let may_transpose = keeps(Symmetry::Transposition);
    let mut largest: Vec<BoxSize> = Vec::new();
    for size in widest {
        let holds_it = |other: &BoxSize| {
            let holds = |rows, columns| rows <= other.rows && columns <= other.columns;
            holds(size.rows, size.columns) || (may_transpose && holds(size.columns, size.rows))
        };
        if !largest.iter().any(holds_it) {
            largest.push(size);
        }
    }

    let in_box = |size| Hand {
        bounds: Some(size),
        minimize: None,
        at_most: None,
        ..hand.clone()
    };
    Some(largest.into_iter().rev().map(in_box).collect())
}
