//! An automaton for each row and column (Pesant's REGULAR constraint), in place of a variable for
//! each placed word.
//!
//! In a box that is nearly full, most placements conflict with their neighbours, and each has to be
//! refuted by itself. A state stands for all the words that begin or end alike, so one conflict
//! rules them all out.
//!
//! - visited(s): the line's path goes through the state s.
//! - taken(t): it takes the transition t.

use std::cell::RefCell;
use std::collections::hash_map::Entry;

use itertools::iproduct;
use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{
    Axis, Letter, LineAutomaton, LineSpec, Problem, Span, neighbours,
};
use tilesat_runtime::Halted;

use super::grid::CellGrid;
use super::region::Region;
use crate::bananagrams::word_uses::{Place, WordUses};

const STATES_PER_CHECKPOINT: usize = 256;
/// Words up to about this length share nearly all their states with others.
const SHARED_LENGTH: usize = 6;

impl<'a> CellGrid<'a> {
    /// Whether `span` can be a whole run. Where no cell is empty, only a whole line can.
    pub(super) fn may_be_a_run(&self, span: Span) -> bool {
        let is_outside = |end: &Cell| !self.region.cells.contains_key(end);
        self.region.has_holes(self.problem) || span.ends().iter().all(is_outside)
    }

    /// For each word that a rule cares about, and each span that `is_watched`: used ↔ the span reads
    /// as the word, and both its ends are empty.
    pub(super) fn detect_words(
        &self,
        uses: &mut WordUses<'a>,
        is_watched: impl Fn(Span) -> bool,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.group("words that rules name");
        for word in uses.watched() {
            sink.checkpoint()?;
            let length = word.len();
            for (&start, axis) in iproduct!(self.faces.keys(), Axis::BOTH) {
                let span = Span {
                    start,
                    axis,
                    length,
                };
                if !is_watched(span) {
                    continue;
                }

                let letters = span
                    .cells()
                    .zip(word)
                    .map(|(cell, &letter)| self.reads(cell, letter));
                let ends = span.ends().map(|end| !self.occupied(end));
                let is_used = sink.all_of(letters.chain(ends));
                uses.record_at(Place::Cell(start, axis), word, is_used);
            }
        }
        Ok(())
    }

    /// Every line is a path of its automaton. Lines that are alike share one.
    pub(super) fn read_lines(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("line automata");
        let mut automata = FxHashMap::default();
        for (span, line) in lines(self.problem, &self.region) {
            let automaton = match automata.entry(line) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(build_automaton(self.problem, line, sink)?),
            };
            self.read_line(span, automaton, sink)?;
        }
        Ok(())
    }

    /// Redundant: the number of empty cells, where that is smaller than the number of tiles.
    pub(super) fn count_empty_cells(&self, sink: &mut dyn Sink) {
        sink.group("empty cells");
        let cells = self.occupied.len();
        let fewest = cells.saturating_sub(self.problem.size());
        let most = cells.saturating_sub(self.problem.fewest_tiles());

        if most <= self.problem.size() {
            let is_empty = self.occupied.values().map(|&occupied| !occupied);
            sink.between(is_empty, fewest, most);
        }
    }

    /// Redundant: of two or more tiles, each has a neighbour.
    pub(super) fn forbid_lone_tiles(&self, sink: &mut dyn Sink) {
        if self.problem.fewest_tiles() < 2 {
            return;
        }

        for (&cell, &occupied) in &self.occupied {
            let beside = neighbours(cell).map(|other| self.occupied(other));
            sink.implies_any([occupied], beside);
        }
    }

    /// ```text
    /// taken(t)        → both its states are visited, and its cell shows its label
    /// visited(s)      → some transition out of s is taken, and some transition into s
    /// shows(c, label) → some transition for c with that label is taken
    /// ```
    fn read_line(
        &self,
        span: Span,
        automaton: &LineAutomaton,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        let states = &automaton.states;
        sink.clause([Lit::constant(!states.is_empty())]);
        let visited = fresh_states(automaton, sink);
        let in_degrees = in_degrees(automaton);

        let mut arriving = vec![Vec::new(); states.len()];
        let labels = self.problem.symbols.len() + 1;
        let mut by_cell_and_label = vec![vec![Vec::new(); labels]; span.length];

        // The first state is the end of the line, which nothing leaves.
        for (from, state) in states.iter().enumerate().skip(1) {
            if from % STATES_PER_CHECKPOINT == 1 {
                sink.checkpoint()?;
            }

            let mut leaving = Vec::with_capacity(state.transitions.len());
            for transition in &state.transitions {
                let to = transition.next as usize;
                let shows = self.shows(span.cell(state.cell), transition.letter);

                // The only way into a state, or out of one, shares that state's variable.
                let taken = if in_degrees[to] == 1 {
                    visited[to]
                } else if state.transitions.len() == 1 {
                    visited[from]
                } else if shows == Lit::FALSE {
                    Lit::FALSE
                } else {
                    sink.fresh()
                };
                sink.implies(taken, visited[from]);
                sink.implies(taken, visited[to]);
                sink.implies(taken, shows);

                leaving.push(taken);
                arriving[to].push(taken);
                by_cell_and_label[state.cell][label_index(transition.letter)].push(taken);
            }
            sink.implies_any([visited[from]], leaving);
        }

        // The last state is the start of the line, which nothing enters.
        for (&visited, arriving) in visited.iter().zip(arriving).rev().skip(1) {
            sink.implies_any([visited], arriving);
        }
        for (cell, by_label) in span.cells().zip(by_cell_and_label) {
            self.support_labels(cell, &by_label, sink);
        }
        Ok(())
    }

    /// Whatever `cell` shows, one of the transitions with that label is taken.
    fn support_labels(&self, cell: Cell, by_label: &[Vec<Lit>], sink: &mut dyn Sink) {
        let letters = self.faces[&cell].letters.iter();
        for label in letters.map(|&(letter, _)| Some(letter)).chain([None]) {
            let taken = by_label[label_index(label)].iter().copied();
            sink.implies_any([self.shows(cell, label)], taken);
        }
    }
}

fn label_index(label: Option<Letter>) -> usize {
    label.map_or(0, |letter| usize::from(letter) + 1)
}

/// visited(s) for each state. Every path visits the first and the last.
fn fresh_states(automaton: &LineAutomaton, sink: &mut dyn Sink) -> Vec<Lit> {
    let count = automaton.states.len();
    let mut visited = vec![Lit::TRUE; count];
    for inner in visited.iter_mut().take(count.saturating_sub(1)).skip(1) {
        *inner = sink.fresh();
    }
    visited
}

fn in_degrees(automaton: &LineAutomaton) -> Vec<u32> {
    let mut degrees = vec![0; automaton.states.len()];
    for state in &automaton.states {
        for transition in &state.transitions {
            degrees[transition.next as usize] += 1;
        }
    }
    degrees
}

/// The automaton of `line`. Building it stops if the sink says so.
fn build_automaton(
    problem: &Problem,
    line: LineSpec,
    sink: &mut dyn Sink,
) -> Result<LineAutomaton, Halted> {
    let sink = RefCell::new(sink);
    let is_stopped = || sink.borrow_mut().checkpoint().is_err();
    LineAutomaton::new(&problem.words, problem.symbols.len(), line, &is_stopped)
}

/// Each longest straight stretch of the region's cells, and what it is like.
fn lines(problem: &Problem, region: &Region) -> Vec<(Span, LineSpec)> {
    let is_inside = |cell| region.cells.contains_key(&cell);
    let has_holes = region.has_holes(problem);

    let mut lines = Vec::new();
    for (&start, axis) in iproduct!(region.cells.keys(), Axis::BOTH) {
        if is_inside(axis.step(start, -1)) {
            continue;
        }

        // If the region is one line, the tiles are one run.
        let span = Span::through(start, axis, is_inside);
        let is_whole_region = span.length == region.cells.len();
        let line = LineSpec {
            length: span.length,
            shortest_run: if is_whole_region {
                problem.fewest_tiles()
            } else {
                1
            },
            has_holes,
            pattern: None,
        };
        lines.push((span, line));
    }
    lines
}

/// Roughly how many clauses the automata and the detected words take.
pub(super) fn estimate(problem: &Problem, region: &Region) -> u64 {
    let detects_every_word = problem.hand.rules.distinct_words || problem.familiar.is_some();
    let per_placement = |length: usize| {
        if detects_every_word {
            3 * length + 6
        } else {
            3 + 2 * length.saturating_sub(SHARED_LENGTH)
        }
    };

    let mut clauses = 0;
    for (_, line) in lines(problem, region) {
        let shortest = if line.has_holes {
            line.shortest_run
        } else {
            line.length
        };
        for length in shortest..=line.length.min(problem.words.longest()) {
            let starts = line.length - length + 1;
            let placements = problem.words.of_length(length).len() * starts;
            clauses += (placements * per_placement(length)) as u64;

            for counted in problem.counted.values() {
                clauses += (counted.words.of_length(length).len() * starts * (length + 4)) as u64;
            }
        }
        clauses += (4 * line.length * problem.symbols.len()) as u64;
    }
    clauses
}
