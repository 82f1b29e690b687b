//! The puzzle that a grid makes: numbered squares, and the tiles or the words to put in them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use tilesat_model::{BLANK, Cell, Grid, Hand, Tile};
use tilesat_verify::{VerifiedGrid, runs};

use super::{Mark, Table, rack};
use crate::sheet::{Heading, counted};

impl Table {
    /// Without a solution or a shape there are no squares, but only the box if there is one.
    pub fn puzzle(hand: &Hand, solved: Option<&VerifiedGrid>, title: String) -> Self {
        let table = Self::new(
            hand,
            solved,
            None,
            Heading {
                title,
                lines: Vec::new(),
            },
        );
        let cells = solved.map(|solved| solved.grid().tiles.keys().copied().collect_vec());
        let cells = cells
            .or(hand
                .shape
                .as_ref()
                .map(|shape| shape.iter().copied().collect()))
            .unwrap_or_default();
        let squares: Grid = cells
            .into_iter()
            .map(|cell| (cell, Tile::new("")))
            .collect();
        let slots = runs(&squares);
        let numbers: BTreeMap<Cell, usize> =
            BTreeSet::from_iter(slots.iter().map(|slot| slot.start))
                .into_iter()
                .zip(1..)
                .collect();
        let given = hand.fixed.clone().unwrap_or_default();
        let square = |(cell, tile)| (cell, (tile, Mark::Square));
        let laid = squares.tiles.into_iter().map(square).chain(
            given
                .tiles
                .iter()
                .map(|(&cell, tile)| (cell, (tile.clone(), Mark::Fixed))),
        );
        let has_bank =
            hand.interlock || (solved.is_some() && hand.tiles.iter().all(|tile| tile == BLANK));
        let words = if hand.interlock {
            hand.words.texts().map(String::from).collect()
        } else {
            table.words.clone()
        };
        let lines = match has_bank {
            true => word_bank(words),
            false => vec![format!(
                "Use all {} so that every row and column reads as words.",
                counted(hand.tiles.len(), "tile")
            )],
        };
        let clues = [("Across", false), ("Down", true)]
            .into_iter()
            .filter_map(|(name, down)| {
                let lengths = slots
                    .iter()
                    .filter(|slot| slot.down == down)
                    .map(|slot| format!("{}\u{a0}({})", numbers[&slot.start], slot.symbols.len()));
                Some(lengths.collect_vec())
                    .filter(|lengths| !lengths.is_empty() && !has_bank)
                    .map(|lengths| format!("{name}: {}", lengths.join(", ")))
            });
        Self {
            heading: Heading {
                lines: lines.into_iter().chain(clues).collect(),
                ..table.heading
            },
            laid: laid.collect(),
            rack: if has_bank {
                Vec::new()
            } else {
                rack(hand, &given, Mark::Plain)
                    .into_iter()
                    .sorted_by(|a, b| a.0.symbol.cmp(&b.0.symbol))
                    .collect()
            },
            bounds: table.bounds.filter(|_| slots.is_empty()),
            moves: Vec::new(),
            numbers,
            ..table
        }
    }
}

fn word_bank(words: Vec<String>) -> Vec<String> {
    let by_length = words
        .into_iter()
        .map(|word| (tilesat_model::letters(&word).count(), word))
        .sorted()
        .collect_vec();
    let line = |words: &[(usize, String)]| {
        format!(
            "{}: {}",
            counted(words[0].0, "letter"),
            words.iter().map(|word| &word.1).join(", ")
        )
    };
    ["Fit these words into the grid.".into()]
        .into_iter()
        .chain(by_length.chunk_by(|a, b| a.0 == b.0).map(line))
        .collect()
}
