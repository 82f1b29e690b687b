//! An automaton for each row and column (Pesant's REGULAR constraint), in place of a variable for each placed word.
//!
//! In a box that is nearly full, most placements die of their neighbours, one at a time. A state stands for all the
//! words that begin or end alike, so one conflict rules them all out.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use tilesat_cnf::{Lit, Sink};
use tilesat_prepare::bananagrams::{Axis, Letter, Line, LineAutomaton, Problem, Span, neighbours};
use tilesat_runtime::Halted;

use super::grid::CellGrid;
use super::region::Region;
use crate::bananagrams::rules::WordUses;

/// Each longest straight stretch of the region's cells, and what it is like.
fn lines<'a>(problem: &'a Problem, region: &'a Region) -> impl Iterator<Item = (Span, Line)> + 'a {
    let inside = |cell| region.cells.contains_key(&cell);
    let starts = region
        .cells
        .keys()
        .cartesian_product(Axis::BOTH)
        .filter(move |&(&cell, axis)| !inside(axis.step(cell, -1)));
    starts.map(move |(&start, axis)| {
        let span = Span::through(start, axis, inside);
        // If the region is one line, the tiles are one run.
        let shortest_run = if span.length == region.cells.len() {
            problem.size() - problem.may_dump()
        } else {
            1
        };
        (
            span,
            Line {
                length: span.length,
                shortest_run,
                has_holes: region.has_holes(problem),
                pattern: None,
            },
        )
    })
}

/// Roughly how many clauses the automata and the spotted words take.
pub(super) fn estimate(problem: &Problem, region: &Region) -> u64 {
    let is_watched = problem.hand.rules.distinct_words || problem.familiar.is_some();
    let of_line = |(_, line): (Span, Line)| {
        let lengths = if line.has_holes {
            line.shortest_run
        } else {
            line.length
        }..=line.length.min(problem.words.longest());
        let each = |length: usize| {
            if is_watched {
                3 * length + 6
            } else {
                3 + 2 * length.saturating_sub(6)
            }
        };
        let words: usize = lengths
            .map(|n| problem.words.of_length(n).len() * (line.length - n + 1) * each(n))
            .sum();
        (words + 4 * line.length * problem.symbols.len()) as u64
    };
    lines(problem, region).map(of_line).sum()
}

impl<'a> CellGrid<'a> {
    fn shows(&self, cell: tilesat_model::Cell, label: Option<Letter>) -> Lit {
        label.map_or(!self.occupied(cell), |letter| self.reads(cell, letter))
    }

    /// For each word that a rule cares about, and each span: is it the run there?
    pub(super) fn spot_words(
        &self,
        uses: &mut WordUses<'a>,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.group("words that rules name");
        for word in uses.watched() {
            sink.checkpoint()?;
            for (&start, axis) in self.faces.keys().cartesian_product(Axis::BOTH) {
                let span = Span {
                    start,
                    axis,
                    length: word.len(),
                };
                let letters = span
                    .cells()
                    .zip(word)
                    .map(|(cell, &letter)| self.reads(cell, letter));
                uses.record(
                    word,
                    sink.all_of(letters.chain(span.ends().map(|end| !self.occupied(end)))),
                );
            }
        }
        Ok(())
    }

    /// Every line is a path of its automaton. It helps to say too how many cells are empty, and that no tile is alone.
    pub(super) fn read_lines(&self, sink: &mut dyn Sink) -> Result<(), Halted> {
        let (problem, mut automata) = (self.problem, FxHashMap::default());
        sink.group("line automata");
        for (span, line) in lines(problem, &self.region) {
            if let Entry::Vacant(entry) = automata.entry(line) {
                let sink = std::cell::RefCell::new(&mut *sink);
                let is_stopped = || sink.borrow_mut().checkpoint().is_err();
                entry.insert(LineAutomaton::new(
                    &problem.words,
                    problem.symbols.len(),
                    line,
                    &is_stopped,
                )?);
            }
            self.read_line(span, &automata[&line], sink)?;
        }
        sink.group("empty cells");
        let holes = |tiles: usize| self.occupied.len().saturating_sub(tiles);
        let (fewest, most) = (
            holes(problem.size()),
            holes(problem.size() - problem.may_dump()),
        );
        if most <= problem.size() {
            sink.between(
                self.occupied.values().map(|&occupied| !occupied),
                fewest,
                most,
            );
        }
        for (&cell, &occupied) in self
            .occupied
            .iter()
            .filter(|_| problem.size() - problem.may_dump() > 1)
        {
            sink.implies_any(
                [occupied],
                neighbours(cell).map(|other| self.occupied(other)),
            );
        }
        Ok(())
    }

    /// edge → its two states and its label; state → some edge out, and some edge in; label in a cell → some edge.
    ///
    /// An edge that is the only way into a state, or out of one, shares that state's variable.
    fn read_line(
        &self,
        span: Span,
        LineAutomaton { states }: &LineAutomaton,
        sink: &mut dyn Sink,
    ) -> Result<(), Halted> {
        sink.clause([Lit::constant(!states.is_empty())]);
        let is_certain = |state: usize| state == 0 || state + 1 == states.len();
        let at: Vec<Lit> = (0..states.len())
            .map(|state| {
                if is_certain(state) {
                    Lit::TRUE
                } else {
                    sink.fresh()
                }
            })
            .collect();
        let mut ways_in = vec![0; states.len()];
        states
            .iter()
            .flat_map(|state| &state.1)
            .for_each(|edge| ways_in[edge.1 as usize] += 1);
        let mut arriving = vec![Vec::new(); states.len()];
        let mut carrying = vec![vec![Vec::new(); self.problem.symbols.len() + 1]; span.length];
        let slot = |label: Option<Letter>| label.map_or(0, |letter| usize::from(letter) + 1);
        for (from, (position, edges)) in states.iter().enumerate().skip(1) {
            (from % 256 == 1).then(|| sink.checkpoint()).transpose()?;
            let leaving = edges.iter().map(|&(label, to)| {
                let (to, shows) = (to as usize, self.shows(span.cell(*position), label));
                let taken = match (ways_in[to], edges.len()) {
                    (1, _) => at[to],
                    (_, 1) => at[from],
                    _ if shows == Lit::FALSE => Lit::FALSE,
                    _ => sink.fresh(),
                };
                [at[from], at[to], shows]
                    .into_iter()
                    .for_each(|needed| sink.implies(taken, needed));
                arriving[to].push(taken);
                carrying[*position][slot(label)].push(taken);
                taken
            });
            let leaving = leaving.collect_vec();
            sink.implies_any([at[from]], leaving);
        }
        at.iter()
            .zip(arriving)
            .rev()
            .skip(1)
            .for_each(|(&at, edges)| sink.implies_any([at], edges));
        for (cell, carrying) in span.cells().zip(carrying) {
            for label in self.faces[&cell]
                .letters
                .iter()
                .map(|letter| Some(letter.0))
                .chain([None])
            {
                sink.implies_any(
                    [self.shows(cell, label)],
                    carrying[slot(label)].iter().copied(),
                );
            }
        }
        Ok(())
    }
}
