//! Everything that one line of a box can read, as a minimal layered automaton.
//!
//! The trie of the words is unrolled over the cells of the line, with a transition for an empty
//! cell (a *hole*) wherever a word or a lone tile may end. It is built from the end of the line
//! backwards, and states with the same transitions are merged as they are made.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tilesat_runtime::{Halted, IsStopped};

use super::lexicon::{Letter, Lexicon};

/// The stop signal is polled only this near the root of the trie, which is often enough.
const DEEPEST_POLL: usize = 2;

/// What a line is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineSpec {
    /// Its number of cells.
    pub length: usize,
    /// The fewest tiles in a run. With 1, any letter may stand alone.
    pub shortest_run: usize,
    /// Whether a cell may be empty.
    pub has_holes: bool,
    /// If given, a bit for each cell that has a tile. No other cell has one.
    pub pattern: Option<u64>,
}

impl LineSpec {
    fn may_be_empty(self, cell: usize) -> bool {
        self.has_holes && self.pattern.is_none_or(|pattern| pattern >> cell & 1 == 0)
    }

    fn may_be_filled(self, cell: usize) -> bool {
        self.pattern.is_none_or(|pattern| pattern >> cell & 1 == 1)
    }
}

/// The reading of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    /// What the cell reads as, unless it is empty.
    pub letter: Option<Letter>,
    /// The state that follows.
    pub next: u32,
}

/// A class of beginnings of the line that can go on in the same ways.
#[derive(Debug)]
pub struct AutomatonState {
    /// The index of the cell that it reads next.
    pub cell: usize,
    /// The hole first, and then the letters in order.
    pub transitions: Vec<Transition>,
}

/// The automaton of one line.
#[derive(Debug, Default)]
pub struct LineAutomaton {
    /// Each transition leads to an earlier state, so the first state is the end of the line, and
    /// the last is its start. There are none if the line can read nothing.
    pub states: Vec<AutomatonState>,
}

impl LineAutomaton {
    /// The state at the end of the line.
    pub const END: u32 = 0;

    /// The automaton of `words`, in an alphabet of so many letters.
    pub fn new(
        words: &Lexicon,
        letters: usize,
        mut line: LineSpec,
        is_stopped: IsStopped,
    ) -> Result<Self, Halted> {
        if !line.has_holes {
            line.shortest_run = line.length;
        }
        let lengths = line.shortest_run..=line.length.min(words.longest());
        let mut sorted: Vec<&[Letter]> =
            lengths.flat_map(|length| words.of_length(length)).collect();
        sorted.sort();

        let end = AutomatonState {
            cell: line.length,
            transitions: Vec::new(),
        };
        let mut builder = AutomatonBuilder {
            line,
            letters: letters as Letter,
            states: vec![end],
            by_transitions: FxHashMap::default(),
            after_hole: vec![None; line.length + 1],
            is_stopped,
        };

        let last_start = if line.has_holes { line.length } else { 0 };
        for cell in (0..=last_start).rev() {
            let fits = |word: &&[Letter]| cell + word.len() <= line.length;
            let fitting: Vec<&[Letter]> = sorted.iter().copied().filter(fits).collect();
            builder.after_hole[cell] = builder.state(cell, &fitting, 0)?;
        }

        if builder.after_hole[0].is_none() {
            return Ok(Self::default());
        }
        Ok(Self {
            states: builder.states,
        })
    }
}

struct AutomatonBuilder<'a> {
    line: LineSpec,
    letters: Letter,
    states: Vec<AutomatonState>,
    by_transitions: FxHashMap<Vec<Transition>, u32>,
    /// For each cell, the state that reads it after an empty cell or at the start of the line.
    after_hole: Vec<Option<u32>>,
    is_stopped: IsStopped<'a>,
}

impl AutomatonBuilder<'_> {
    /// The state at `cell`, after `run` tiles with which all the sorted `words` begin. There is
    /// none if the line cannot be finished from there.
    fn state(
        &mut self,
        cell: usize,
        words: &[&[Letter]],
        run: usize,
    ) -> Result<Option<u32>, Halted> {
        let is_word = words.first().is_some_and(|word| word.len() == run);
        let is_lone_tile = run == 1 && self.line.shortest_run <= 1;
        let may_end = run == 0 || is_word || is_lone_tile;
        if cell == self.line.length {
            return Ok(may_end.then_some(LineAutomaton::END));
        }
        if run <= DEEPEST_POLL && (self.is_stopped)() {
            return Err(Halted);
        }

        let mut transitions = Vec::new();
        if may_end
            && self.line.may_be_empty(cell)
            && let Some(next) = self.after_hole[cell + 1]
        {
            transitions.push(Transition { letter: None, next });
        }
        if self.line.may_be_filled(cell) {
            let longer = if is_word { &words[1..] } else { words };
            self.add_letters(cell, longer, run, &mut transitions)?;
        }

        if transitions.is_empty() {
            return Ok(None);
        }
        Ok(Some(self.intern(cell, transitions)))
    }

    /// Adds a transition for each letter that `cell` can read after the first `run` of `words`.
    fn add_letters(
        &mut self,
        cell: usize,
        words: &[&[Letter]],
        run: usize,
        transitions: &mut Vec<Transition>,
    ) -> Result<(), Halted> {
        let letters = self.letters;
        let mut by_letter = words.chunk_by(|a, b| a[run] == b[run]).peekable();
        let mut add = |letter: Letter, words: &[&[Letter]]| {
            if let Some(next) = self.state(cell + 1, words, run + 1)? {
                transitions.push(Transition {
                    letter: Some(letter),
                    next,
                });
            }
            Ok(())
        };

        // A letter that begins no word may still stand alone.
        if run == 0 {
            for letter in 0..letters {
                let words = by_letter.next_if(|words| words[0][0] == letter);
                add(letter, words.unwrap_or_default())?;
            }
        }
        for words in by_letter {
            add(words[0][run], words)?;
        }
        Ok(())
    }

    /// The state with these transitions, which is made if it is new.
    fn intern(&mut self, cell: usize, transitions: Vec<Transition>) -> u32 {
        match self.by_transitions.entry(transitions) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let state = self.states.len() as u32;
                let transitions = new.key().clone();
                self.states.push(AutomatonState { cell, transitions });
                new.insert(state);
                state
            }
        }
    }
}
