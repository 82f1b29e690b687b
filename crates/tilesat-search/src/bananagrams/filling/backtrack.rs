//! Every filling of a box.

use rustc_hash::FxHashSet;

use super::{Frame, Frontier, Label};
use crate::bananagrams::Outcome;

/// In a wider box, a frontier seldom comes again.
const WIDEST_REMEMBERED: usize = 3;
/// What trying one label costs, in the steps of other searches.
const STEPS_A_LABEL: i64 = 6;

/// All of a frontier between two rows: its row, its columns, which of them share an island, and its rack.
type Key = (u16, [u32; WIDEST_REMEMBERED], [u8; WIDEST_REMEMBERED], u64);

#[derive(Clone, Copy)]
struct Choice {
    before: Frontier,
    cell: (usize, usize),
    untried: u64,
    label: Label,
}

/// A depth-first search that can pause.
pub struct Backtracker<'a> {
    frame: Frame<'a>,
    /// A choice for each cell and one for the end, of which the first `depth` are open.
    choices: Vec<Choice>,
    depth: usize,
    seen: FxHashSet<Key>,
    most_seen: usize,
    /// Each label that is held, and its place value in the number of a rack.
    places: Vec<(usize, u64)>,
}

impl<'a> Backtracker<'a> {
    /// It remembers frontiers in about `memory` bytes.
    pub fn new(frame: Frame<'a>, memory: usize) -> Self {
        let (mut choices, mut places, mut next_place) = (
            Vec::new(),
            Vec::new(),
            Some(frame.problem.rack.blanks as u64 + 1),
        );
        if let Some(before) = frame.start() {
            let choice = |index| Choice {
                before,
                cell: (index / frame.width, index % frame.width),
                untried: 0,
                label: 0,
            };
            choices.extend((0..=frame.cells()).map(choice));
            choices[0].untried = frame.options(&before, (0, 0));
            for (label, &count) in before.rack.iter().enumerate().filter(|held| *held.1 > 0) {
                places.extend(next_place.map(|place| (label, place)));
                next_place = next_place.and_then(|place| place.checked_mul(u64::from(count) + 1));
            }
        }
        // A house rule may refuse a grid for what lies above its frontier.
        let remembers = frame.width <= WIDEST_REMEMBERED
            && next_place.is_some()
            && !frame.problem.restricts_words();
        let most_seen = if remembers {
            memory / (3 * size_of::<Key>())
        } else {
            0
        };
        Self {
            depth: choices.len().min(1),
            frame,
            choices,
            seen: FxHashSet::default(),
            most_seen,
            places,
        }
    }

    /// Searches while `steps` last.
    pub fn run(&mut self, steps: &mut i64) -> Outcome {
        while *steps > 0 {
            let Some([choice, next]) = self
                .depth
                .checked_sub(1)
                .and_then(|last| self.choices[last..].first_chunk_mut())
            else {
                return Outcome::Refuted;
            };
            if choice.untried == 0 {
                self.depth -= 1;
                continue;
            }
            *steps -= STEPS_A_LABEL;
            choice.label = choice.untried.trailing_zeros() as Label;
            choice.untried &= choice.untried - 1;
            if self
                .frame
                .blocks_next_cell(&choice.before, choice.cell, choice.label)
            {
                continue;
            }
            next.before = choice.before;
            if !self
                .frame
                .advance(&mut next.before, choice.cell, choice.label)
            {
                continue;
            }
            if self.depth < self.frame.cells() {
                next.untried = self.frame.options(&next.before, next.cell);
                self.depth += usize::from(next.untried != 0 && (next.cell.1 > 0 || self.is_new()));
            } else if let Some(layout) = self
                .frame
                .layout(self.choices[..self.depth].iter().map(|choice| choice.label))
            {
                return Outcome::Found(layout);
            }
        }
        Outcome::Paused
    }

    /// Whether the next frontier, which begins a row, has not been searched from before.
    fn is_new(&mut self) -> bool {
        let Choice {
            before: ref frontier,
            cell: (row, _),
            ..
        } = self.choices[self.depth];
        if self.most_seen == 0 || row < 2 || row + 2 > self.frame.height {
            return true;
        }
        if self.seen.len() >= self.most_seen {
            self.seen.clear();
        }
        let first_column = |island: u8| {
            frontier
                .islands
                .iter()
                .position(|&other| other == island)
                .unwrap_or(0) as u8
        };
        let islands = std::array::from_fn(|column| {
            first_column(frontier.islands[column]) + 16 * u8::from(frontier.islands[column] > 0)
        });
        let rack: u64 = self
            .places
            .iter()
            .map(|&(label, place)| u64::from(frontier.rack[label]) * place)
            .sum();
        let columns = std::array::from_fn(|column| frontier.columns[column]);
        self.seen.insert((
            row as u16,
            columns,
            islands,
            rack + u64::from(frontier.blanks),
        ))
    }
}
