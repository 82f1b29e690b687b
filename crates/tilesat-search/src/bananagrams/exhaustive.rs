//! The complete search.
//!
//! A *slot* is a tile and a direction. Each node takes one open slot and tries every final run through it: each word,
//! and then the tile alone. Crossing runs are settled when their own slots come up, so grids that are nonsense part-way
//! (parallel words, 2x2 blocks) are reached. A solution agrees with one branch at every node, and being connected it
//! is found whole.

use itertools::{Itertools, iproduct};
use tilesat_model::{HandRule, Objective};
use tilesat_prepare::bananagrams::{Axis, Layout, Letter, Problem};

use super::Words;
use super::capacity::Capacity;
use super::limits::is_within_limits;
use super::table::{Mark, Place, Table};
use super::words::{Tally, bit};

/// Where a case stands.
pub enum Outcome {
    /// It has this solution. Searching on finds the others, some more than once.
    Found(Layout),
    /// It has none.
    Refuted,
    /// The steps ran out.
    Paused,
}

/// One way to begin. Every solution, or its transpose, extends one of them.
struct Opening<'a> {
    /// The first word. Without it, the fixed tiles are the beginning.
    word: Option<(&'a [Letter], Axis)>,
    /// So many of the scarcest letters are dumped outright.
    dumped: usize,
}

struct Node {
    mark: Mark,
    /// The words that the rack and the open tiles can spell.
    usable: Vec<u32>,
    place: Place,
    axis: Axis,
    /// The next word to try, and the next position in it; one past the last word is the tile alone.
    next: (usize, usize),
    words_laid: usize,
}

/// A search that is split into cases, and can pause.
pub struct Exhaustive<'a> {
    words: &'a Words<'a>,
    capacity: Option<Capacity>,
    /// For each letter, how soon its slots are settled.
    urgency: Vec<usize>,
    table: Table<'a>,
    start: Mark,
    scarcest_first: Vec<Letter>,
    openings: Vec<Opening<'a>>,
    /// How many more tiles may stay on the rack.
    spare: usize,
    path: Vec<Node>,
    /// The number of words on the table, if its position has yet to be examined.
    arrived: Option<usize>,
    recycled: Vec<Vec<u32>>,
}

impl<'a> Exhaustive<'a> {
    /// The rules that it obeys, as do [dives](super::Diver), which lay words on the same table.
    pub const RULES: &'static [HandRule] = &[
        HandRule::Blanks,
        HandRule::Require,
        HandRule::DistinctWords,
        HandRule::Box,
        HandRule::Fixed,
        HandRule::AreaBound,
        HandRule::WordBound,
        HandRule::Dumping,
    ];

    /// Whether it can work on `problem`.
    pub fn applies_to(problem: &Problem) -> bool {
        let has_a_letter_to_start_from = problem.size() - problem.rack.blanks > problem.may_dump();
        problem.has_only(Self::RULES) && is_within_limits(problem) && has_a_letter_to_start_from
    }

    /// `None` if the fixed tiles already break a rule.
    pub fn new(words: &'a Words<'a>) -> Option<Self> {
        let table = Table::new(words)?;
        let scarcest_first = words.problem.letters_by_scarcity();
        let capacity = Capacity::new(words);
        // Settling a carrier prunes most. With very few words, the letters that leave no choice go first instead.
        let urgency = |(letter, &uses): (Letter, &usize)| match &capacity {
            Some(capacity) if words.list.len() > words.problem.size() => {
                capacity.is_carrier(letter).into()
            }
            _ => words.list.len() - uses,
        };
        Some(Self {
            words,
            urgency: (0..).zip(&words.uses).map(urgency).collect(),
            capacity,
            start: table.mark(),
            table,
            openings: openings(words, &scarcest_first),
            scarcest_first,
            spare: 0,
            path: Vec::new(),
            arrived: None,
            recycled: Vec::new(),
        })
    }

    /// The number of cases. The problem has no solution if none of them has.
    pub fn cases(&self) -> usize {
        self.openings.len()
    }

    /// Turns to a case.
    pub fn begin(&mut self, case: usize) {
        let (problem, Opening { word, dumped }) = (self.words.problem, &self.openings[case]);
        self.path.clear();
        self.table.undo(self.start);
        self.spare = problem.may_dump();
        for (rank, letter) in self
            .scarcest_first
            .iter()
            .map(|&letter| usize::from(letter))
            .enumerate()
        {
            if word.is_some() {
                self.table.rack.counts[letter] = if rank < *dumped {
                    0
                } else {
                    problem.rack.counts[letter]
                };
                self.spare -= problem.rack.counts[letter] - self.table.rack.counts[letter];
            }
        }
        self.arrived = word.map_or(Some(0), |(word, axis)| {
            let fits = self.table.lay(word, self.table.centre(), axis);
            fits.then(|| self.table.close(self.table.centre(), word.len(), axis))
                .map(|()| 1)
        });
    }

    /// Searches the current case while `steps` last. A step is about the time to look at one word.
    pub fn run(&mut self, steps: &mut i64) -> Outcome {
        while *steps > 0 {
            if let Some(words_laid) = self.arrived.take() {
                let tiles_left = self.table.rack.size();

                *steps -= 100
                    + self
                        .path
                        .last()
                        .map_or(self.words.list.len(), |parent| parent.usable.len())
                        as i64;
                if tiles_left + self.table.adrift > 0 {
                    self.expand(words_laid);
                }
                if let Some(layout) = (tiles_left <= self.spare)
                    .then(|| self.table.solution())
                    .flatten()
                {
                    return Outcome::Found(layout);
                }
            }
            let Some(mut node) = self.path.pop() else {
                return Outcome::Refuted;
            };
            self.table.undo(node.mark);
            self.arrived = self.next_branch(&mut node, steps);
            if self.arrived.is_some() || *steps <= 0 {
                self.path.push(node)
            } else {
                self.recycled.push(node.usable)
            }
        }
        Outcome::Paused
    }

    /// Adds a node for the position on the table, unless it is lost.
    fn expand(&mut self, words_laid: usize) {
        let table = &self.table;
        let mut supply = Tally::of_counts(&table.rack.counts);
        let mut places: smallvec::SmallVec<[usize; 32]> =
            table.rack.counts.iter().map(|count| 2 * count).collect();
        let mut best: Option<((bool, usize), Place, Axis)> = None;
        for &place in table
            .tiles
            .iter()
            .chain(table.fixed.iter().filter(|&&place| table.is_adrift(place)))
        {
            let (letter, open) = (
                table.letter(place).unwrap_or(0),
                Axis::BOTH.map(|axis| table.is_open(place, axis)),
            );
            supply.add(letter, open.contains(&true).into());
            for axis in Axis::BOTH.into_iter().filter(|&axis| open[axis as usize]) {
                places[usize::from(letter)] += 1;
                // Any open slot will do, and unfinished runs fail soonest.
                let urgency = (
                    table.has_neighbour(place, axis),
                    self.urgency[usize::from(letter)],
                );
                if !table.is_adrift(place) && best.is_none_or(|best| urgency > best.0) {
                    best = Some((urgency, place, axis));
                }
            }
        }
        let Some((_, place, axis)) = best else { return };
        let mut usable = self.recycled.pop().unwrap_or_default();
        let is_usable = |&word: &u32| match (&self.words.get(word).tally, table.rack.blanks) {
            (needed, 0) => supply.covers(needed),
            (needed, blanks) => supply.lacks(needed) <= blanks,
        };
        usable.clear();
        match self.path.last() {
            Some(parent) => usable.extend(parent.usable.iter().copied().filter(is_usable)),
            None => usable.extend((0..self.words.list.len() as u32).filter(is_usable)),
        }
        if self.has_hope(&usable, &places, words_laid) {
            self.path.push(Node {
                mark: table.mark(),
                usable,
                place,
                axis,
                next: (0, 0),
                words_laid,
            });
        } else {
            self.recycled.push(usable);
        }
    }

    fn has_hope(&self, usable: &[u32], places: &[usize], words_laid: usize) -> bool {
        let rack = &self.table.rack;
        let in_some_word = usable
            .iter()
            .fold(0, |mask, &word| mask | self.words.get(word).mask);
        let stranded = rack
            .letters()
            .filter(|&letter| in_some_word & bit(letter) == 0);
        let longest = usable
            .first()
            .map_or(1, |&word| self.words.get(word).letters.len());
        let words_left = self
            .words
            .problem
            .limit(Objective::Words)
            .map(|words| words.saturating_sub(words_laid));
        stranded
            .map(|letter| rack.counts[usize::from(letter)])
            .sum::<usize>()
            <= self.spare
            && words_left.is_none_or(|words| words * (longest - 1) >= rack.size())
            && self
                .capacity
                .as_ref()
                .is_none_or(|capacity| capacity.suffices(usable, places, rack, self.spare))
    }

    /// Puts the node's next branch on the table, and returns the number of words there. It pauses once `steps` run out.
    fn next_branch(&mut self, node: &mut Node, steps: &mut i64) -> Option<usize> {
        let Node { place, axis, .. } = *node;
        let letter = self.table.letter(place)?;
        while let Some(word) = node
            .usable
            .get(node.next.0)
            .map(|&word| self.words.get(word))
        {
            let first = if word.mask & bit(letter) == 0 {
                word.letters.len()
            } else {
                node.next.1
            };
            for position in
                (first..word.letters.len()).filter(|&position| word.letters[position] == letter)
            {
                let start = place - position * self.table.step(axis);
                // Trying an ordinary word was paid for with the node.
                *steps -= word.letters.len() as i64 / 16;
                if self.table.lay(word.letters, start, axis) {
                    self.table.close(start, word.letters.len(), axis);
                    node.next.1 = position + 1;
                    return Some(node.words_laid + 1);
                }
            }
            node.next = (node.next.0 + 1, 0);
            if *steps <= 0 {
                return None;
            }
        }
        let is_last_branch =
            node.next.0 == node.usable.len() && !self.table.has_neighbour(place, axis);
        node.next.0 += 1;
        is_last_branch
            .then(|| self.table.close(place, 1, axis))
            .map(|()| node.words_laid)
    }
}

/// A required word, or else a word through the scarcest letter that is not dumped.
fn openings<'a>(words: &'a Words<'a>, scarcest_first: &[Letter]) -> Vec<Opening<'a>> {
    let problem = words.problem;
    if !problem.fixed.is_empty() {
        return vec![Opening {
            word: None,
            dumped: 0,
        }];
    }
    let axes = if problem.is_transposable() {
        &Axis::BOTH[..1]
    } else {
        &Axis::BOTH[..]
    };
    let opening = |dumped: usize| {
        move |(word, &axis): (&'a [Letter], &Axis)| Opening {
            word: Some((word, axis)),
            dumped,
        }
    };
    if let Some(spellings) = problem.required.first() {
        return iproduct!(spellings.iter().map(Vec::as_slice), axes)
            .map(opening(0))
            .collect();
    }
    let mut tiles_dumped = 0;
    let candidates = scarcest_first.iter().take_while_inclusive(|&&letter| {
        tiles_dumped += problem.rack.counts[usize::from(letter)];
        tiles_dumped <= problem.may_dump()
    });
    let through = |(dumped, letter): (usize, &Letter)| {
        let having = words
            .list
            .iter()
            .map(|word| word.letters)
            .filter(|word| word.contains(letter))
            .collect_vec();
        iproduct!(having, axes).map(opening(dumped))
    };
    candidates.enumerate().flat_map(through).collect()
}
