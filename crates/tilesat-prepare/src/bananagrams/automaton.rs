//! Everything that one line of a box can read, as a smallest layered automaton.

use rustc_hash::FxHashMap;
use tilesat_runtime::{Halted, IsStopped};

use super::{Letter, Lexicon};

/// What a cell reads as, if it is not empty, and the state that follows.
pub type Edge = (Option<Letter>, u32);

/// The trie of the words, unrolled over a line, with an edge for an empty cell wherever a word or a lone tile may end.
/// States that can go on in the same ways are one.
#[derive(Debug, Default)]
pub struct LineAutomaton {
    /// For each state: the cell that it reads next, and its edges in order. An edge leads to an earlier state, so the
    /// first state is the end of the line, and the last its start. There are none if the line can read nothing.
    pub states: Vec<(usize, Vec<Edge>)>,
}

/// What a line is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// Its cells.
    pub length: usize,
    /// The fewest tiles in a run. With 1, any letter may stand alone.
    pub shortest_run: usize,
    /// Whether a cell may be empty.
    pub has_holes: bool,
    /// If given, a bit for each cell that has a tile. No other does.
    pub pattern: Option<u64>,
}

struct Builder<'a> {
    line: Line,
    letters: Letter,
    states: Vec<(usize, Vec<Edge>)>,
    known: FxHashMap<Vec<Edge>, u32>,
    /// For each cell, the state of reading it after an empty one.
    after_hole: Vec<Option<u32>>,
    is_stopped: IsStopped<'a>,
}

impl LineAutomaton {
    /// The automaton of `words`, in an alphabet of so many letters.
    pub fn new(
        words: &Lexicon,
        letters: usize,
        line: Line,
        is_stopped: IsStopped,
    ) -> Result<Self, Halted> {
        let line = Line {
            shortest_run: if line.has_holes {
                line.shortest_run
            } else {
                line.length
            },
            ..line
        };
        let lengths = line.shortest_run..=line.length.min(words.longest());
        let mut sorted: Vec<&[Letter]> =
            lengths.flat_map(|length| words.of_length(length)).collect();
        sorted.sort();
        let (states, after_hole) = (vec![(line.length, Vec::new())], vec![None; line.length + 1]);
        let mut builder = Builder {
            line,
            letters: letters as Letter,
            states,
            known: <_>::default(),
            after_hole,
            is_stopped,
        };
        for cell in (0..if line.has_holes { line.length + 1 } else { 1 }).rev() {
            let fitting: Vec<&[Letter]> = sorted
                .iter()
                .copied()
                .filter(|word| cell + word.len() <= line.length)
                .collect();
            builder.after_hole[cell] = builder.state(cell, &fitting, 0)?;
        }
        Ok(Self {
            states: if builder.after_hole[0].is_some() {
                builder.states
            } else {
                Vec::new()
            },
        })
    }
}

impl Builder<'_> {
    /// The state at `cell`, after `run` tiles with which all of `words` begin.
    fn state(
        &mut self,
        cell: usize,
        words: &[&[Letter]],
        run: usize,
    ) -> Result<Option<u32>, Halted> {
        let is_word = words.first().is_some_and(|word| word.len() == run);
        let may_end = is_word || run == 0 || (run == 1 && self.line.shortest_run <= 1);
        if cell == self.line.length {
            return Ok(may_end.then_some(0));
        }
        if run <= 2 && (self.is_stopped)() {
            return Err(Halted);
        }
        let is_filled = self.line.pattern.map(|pattern| pattern >> cell & 1 == 1);
        let hole = self.after_hole[cell + 1]
            .filter(|_| may_end && self.line.has_holes && is_filled != Some(true));
        let mut edges = Vec::from_iter(hole.map(|next| (None, next)));
        let longer = if is_filled == Some(false) {
            &[]
        } else {
            &words[usize::from(is_word)..]
        };
        let mut groups = longer.chunk_by(|a, b| a[run] == b[run]).peekable();
        if run == 0 && is_filled != Some(false) {
            for letter in 0..self.letters {
                let group = groups
                    .next_if(|group| group[0][0] == letter)
                    .unwrap_or_default();
                edges.extend(
                    self.state(cell + 1, group, 1)?
                        .map(|next| (Some(letter), next)),
                );
            }
        }
        for group in groups {
            edges.extend(
                self.state(cell + 1, group, run + 1)?
                    .map(|next| (Some(group[0][run]), next)),
            );
        }
        if edges.is_empty() {
            return Ok(None);
        }
        Ok(Some(*self.known.entry(edges).or_insert_with_key(|edges| {
            self.states.push((cell, edges.clone()));
            self.states.len() as u32 - 1
        })))
    }
}
