//! The rules about words to interlock, and where they lie.

use std::collections::{BTreeMap, BTreeSet};

use tilesat_model::{Cell, Entry, Grid, Hand, PlacedEntry};

use super::{GridFault, Run, runs};

/// Entries and runs, paired off in order.
pub(super) struct Pairing<'a> {
    pub laid: Vec<(&'a Entry, &'a Run)>,
    left_out: Vec<&'a Entry>,
    /// The runs for which no entry is left.
    surplus: Vec<&'a Run>,
}

impl<'a> Pairing<'a> {
    pub fn new(entries: &'a [Entry], runs: &'a [Run]) -> Self {
        let mut unpaired = BTreeMap::<String, Vec<&Run>>::new();
        for run in runs.iter().rev().filter(|_| !entries.is_empty()) {
            unpaired.entry(run.symbols.concat()).or_default().push(run);
        }

        let mut laid = Vec::new();
        let mut left_out = Vec::new();
        for entry in entries {
            match unpaired.get_mut(&entry.word).and_then(Vec::pop) {
                Some(run) => laid.push((entry, run)),
                None => left_out.push(entry),
            }
        }

        Self {
            laid,
            left_out,
            surplus: unpaired.into_values().flatten().collect(),
        }
    }

    /// The entries that no run spells, as they were written.
    pub fn written_left_out(&self) -> Vec<String> {
        self.left_out
            .iter()
            .map(|entry| entry.written.clone())
            .collect()
    }

    /// Each word appears as often as it is listed. If words may be left out, it appears no more often,
    /// and one at least is laid.
    pub fn check(&self, may_leave_out: bool, faults: &mut Vec<GridFault>) {
        faults.extend(
            self.surplus
                .iter()
                .map(|&run| GridFault::TooOften(run.clone())),
        );

        if !may_leave_out {
            faults.extend(
                self.written_left_out()
                    .into_iter()
                    .map(GridFault::TooSeldom),
            );
        } else if self.laid.is_empty() {
            faults.push(GridFault::NoWord);
        }
    }
}

/// Numbers the cells where runs start, from 1 in reading order.
pub fn clue_numbers(runs: &[Run]) -> BTreeMap<Cell, u32> {
    let starts: BTreeSet<Cell> = runs.iter().map(|run| run.start).collect();
    starts.into_iter().zip(1..).collect()
}

/// Where the hand's entries lie in a folded grid, in the order of the hand.
pub fn placed_entries(hand: &Hand, grid: &Grid) -> Vec<PlacedEntry> {
    let runs = runs(&grid.at_origin());
    let numbers = clue_numbers(&runs);

    let laid = Pairing::new(&hand.entries, &runs).laid.into_iter();
    laid.map(|(entry, run)| {
        PlacedEntry::new(entry, run.start, run.direction(), numbers[&run.start])
    })
    .collect()
}
