//! The complete search for a filling: depth first, with each label of each cell in turn.
//!
//! In a narrow box, many fillings of the first rows leave the same frontier. There the search
//! remembers the frontiers between rows, and goes on from each only once.

use rustc_hash::FxHashSet;

use super::fill_box::{BoxCell, FillBox};
use super::frontier::{Frontier, NO_ISLAND};
use super::label::{CellLabel, HOLE, LabelSet, pop_lowest};
use crate::bananagrams::outcome::SearchOutcome;

/// In a wider box, a frontier seldom comes again.
const WIDEST_REMEMBERED: usize = 3;
/// Frontiers are remembered only with at least so many rows before them and after them.
const MARGIN_ROWS: usize = 2;
/// A hash table that grows takes about so many times the memory of its keys.
const TABLE_OVERHEAD: usize = 3;

const STEPS_A_LABEL: i64 = 6;

/// The decision at one cell.
#[derive(Clone, Copy)]
struct CellDecision {
    before: Frontier,
    cell: BoxCell,
    untried: LabelSet,
    /// The label that is being tried.
    label: CellLabel,
}

/// A depth-first search that can pause.
pub struct Backtracker<'a> {
    fill_box: FillBox<'a>,
    /// A decision for each cell and one for the end, of which the first `depth` are open.
    decisions: Vec<CellDecision>,
    depth: usize,
    memo: Option<FrontierMemo>,
}

impl<'a> Backtracker<'a> {
    /// It remembers frontiers in about `memory` bytes.
    pub fn new(fill_box: FillBox<'a>, memory: usize) -> Self {
        let Some(start) = fill_box.start() else {
            return Self {
                fill_box,
                decisions: Vec::new(),
                depth: 0,
                memo: None,
            };
        };

        let decision = |index| CellDecision {
            before: start,
            cell: fill_box.cell_at(index),
            untried: 0,
            label: HOLE,
        };
        let mut decisions: Vec<_> = (0..=fill_box.cell_count()).map(decision).collect();
        decisions[0].untried = fill_box.options(&start, fill_box.cell_at(0));

        Self {
            memo: FrontierMemo::new(&fill_box, &start, memory),
            fill_box,
            decisions,
            depth: 1,
        }
    }

    /// Searches while `steps` last.
    pub fn run(&mut self, steps: &mut i64) -> SearchOutcome {
        let fill_box = &self.fill_box;

        while *steps > 0 {
            if self.depth == 0 {
                return SearchOutcome::Refuted;
            }
            let [current, next, ..] = &mut self.decisions[self.depth - 1..] else {
                unreachable!("the decision for the end is never open");
            };
            if current.untried == 0 {
                self.depth -= 1;
                continue;
            }

            *steps -= STEPS_A_LABEL;
            current.label = pop_lowest(&mut current.untried);
            if fill_box.blocks_next_cell(&current.before, current.cell, current.label) {
                continue;
            }
            next.before = current.before;
            if !fill_box.advance(&mut next.before, current.cell, current.label) {
                continue;
            }

            if self.depth == fill_box.cell_count() {
                let labels = self.decisions[..self.depth].iter().map(|made| made.label);
                if let Some(layout) = fill_box.layout(labels) {
                    return SearchOutcome::Found(layout);
                }
                continue;
            }

            next.untried = fill_box.options(&next.before, next.cell);
            if next.untried == 0 {
                continue;
            }
            if next.cell.column == 0
                && let Some(memo) = &mut self.memo
                && !memo.insert(&next.before, next.cell.row)
            {
                continue;
            }
            self.depth += 1;
        }
        SearchOutcome::Paused
    }
}

/// All that matters of a frontier between two rows.
#[derive(PartialEq, Eq, Hash)]
struct FrontierKey {
    row: u16,
    column_states: [u32; WIDEST_REMEMBERED],
    /// For each column, 0 for a hole, and else one more than the first column of its island.
    islands: [u8; WIDEST_REMEMBERED],
    /// The rack as a number in mixed radix, whose lowest digit is the blanks.
    rack: u64,
}

/// The digit of one label in [`FrontierKey::rack`].
struct RackDigit {
    label: usize,
    place_value: u64,
}

/// The frontiers that the search has gone on from. It forgets them all when it is full.
struct FrontierMemo {
    seen: FxHashSet<FrontierKey>,
    capacity: usize,
    digits: Vec<RackDigit>,
    height: usize,
}

impl FrontierMemo {
    /// `None` if remembering would not pay, or would lose grids.
    fn new(fill_box: &FillBox, start: &Frontier, memory: usize) -> Option<Self> {
        let capacity = memory / (TABLE_OVERHEAD * size_of::<FrontierKey>());
        // A house rule about words may refuse a grid for what lies above its frontier.
        if fill_box.width > WIDEST_REMEMBERED || fill_box.problem.restricts_words() || capacity == 0
        {
            return None;
        }

        let mut digits = Vec::new();
        let mut place_value = u64::from(start.blanks) + 1;
        for (label, &count) in start.rack.iter().enumerate() {
            if count > 0 {
                digits.push(RackDigit { label, place_value });
                place_value = place_value.checked_mul(u64::from(count) + 1)?;
            }
        }

        Some(Self {
            seen: FxHashSet::default(),
            capacity,
            digits,
            height: fill_box.height,
        })
    }

    /// Remembers the frontier at the start of `row`. Returns false if it was known already.
    fn insert(&mut self, frontier: &Frontier, row: usize) -> bool {
        if row < MARGIN_ROWS || row + MARGIN_ROWS > self.height {
            return true;
        }
        if self.seen.len() >= self.capacity {
            self.seen.clear();
        }

        let renumbered = |island: u8| {
            if island == NO_ISLAND {
                return NO_ISLAND;
            }
            let islands = frontier.islands.iter();
            islands.take_while(|&&other| other != island).count() as u8 + 1
        };
        let labels_left: u64 = self
            .digits
            .iter()
            .map(|digit| u64::from(frontier.rack[digit.label]) * digit.place_value)
            .sum();

        self.seen.insert(FrontierKey {
            row: row as u16,
            column_states: std::array::from_fn(|column| frontier.column_states[column]),
            islands: std::array::from_fn(|column| renumbered(frontier.islands[column])),
            rack: labels_left + u64::from(frontier.blanks),
        })
    }
}
