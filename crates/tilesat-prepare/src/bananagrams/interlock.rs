//! What is known of words to interlock before any is laid: how many may be left out, and the
//! one-line reasons why they make no grid.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use tilesat_model::{BoxSize, Cell, Objective};

use super::{Axis, Letter, Problem, Span};

impl Problem {
    /// The cells of a fill-in puzzle: words to interlock, in a shape.
    pub fn fill_in_shape(&self) -> Option<&BTreeSet<Cell>> {
        self.hand.shape.as_deref().filter(|_| self.hand.interlock)
    }

    /// How many entries may be left out. One at least is laid.
    pub fn may_leave_out(&self) -> usize {
        if !self.hand.leaves_words_out() {
            return 0;
        }
        let allowed = self.limit(Objective::Dumped).unwrap_or(usize::MAX);
        allowed.min(self.hand.entries.len() - 1)
    }

    /// Each playable entry, as often as it is listed, from the shortest to the longest.
    pub fn playable_entries(&self) -> impl Iterator<Item = &[Letter]> {
        self.words
            .iter()
            .flat_map(|word| std::iter::repeat_n(word, self.copies_of(word)))
    }

    /// How often a word is listed among those to interlock.
    pub fn copies_of(&self, word: &[Letter]) -> usize {
        self.copies.get(word).copied().unwrap_or(0)
    }

    /// The most tiles that a grid of the entries leaves over.
    pub(super) fn most_tiles_left_over(&self) -> usize {
        if let Some(shape) = &self.hand.shape {
            return self.size().saturating_sub(shape.len());
        }

        // A tile is left over where two words share one, or with a word that is left out.
        let shared: usize = self.rack.counts.iter().map(|count| count / 2).sum();
        let lengths = self.playable_entries().map(<[Letter]>::len);
        shared + lengths.k_largest(self.may_leave_out()).sum::<usize>() + self.unplayable_entries()
    }

    /// Entries of one letter, which are no runs.
    pub fn unplayable_entries(&self) -> usize {
        self.hand.entries.len() - self.copies.values().sum::<usize>()
    }

    /// Whether a grid of the entries may have just these words.
    pub(super) fn has_the_entries<'w>(&self, words: impl Iterator<Item = &'w [Letter]>) -> bool {
        let counts = words.counts();
        let laid: usize = counts.values().sum();

        counts
            .iter()
            .all(|(word, &count)| count <= self.copies_of(word))
            && laid + self.may_leave_out() >= self.hand.entries.len()
    }

    pub(super) fn entries_cannot_interlock(&self) -> Option<String> {
        if !self.hand.interlock {
            None
        } else if self.hand.leaves_words_out() {
            self.too_few_words_can_join()
        } else {
            self.slots_differ_from_the_words()
                .or_else(|| self.word_longer_than_the_box())
                .or_else(|| self.word_crosses_nothing())
        }
    }

    /// In a shape, the words and the slots pair off by length.
    fn slots_differ_from_the_words(&self) -> Option<String> {
        let shape = self.hand.shape.as_deref()?;
        let mut slots_and_words = BTreeMap::<usize, (usize, usize)>::new();

        for (&cell, axis) in iproduct!(shape, Axis::BOTH) {
            if shape.contains(&axis.step(cell, -1)) {
                continue;
            }
            let length = Span::through(cell, axis, |other| shape.contains(&other)).length;
            if length > 1 {
                slots_and_words.entry(length).or_default().0 += 1;
            }
        }
        for word in self.playable_entries() {
            slots_and_words.entry(word.len()).or_default().1 += 1;
        }

        let (length, (slots, words)) = slots_and_words
            .into_iter()
            .find(|(_, (slots, words))| slots != words)?;
        Some(format!(
            "of {length} letters, the shape has room for {slots} and the list has {words}"
        ))
    }

    fn is_longer_than_the_box(&self, word: &[Letter]) -> bool {
        self.hand
            .bounds
            .is_some_and(|BoxSize { rows, columns }| word.len() > rows.max(columns) as usize)
    }

    fn word_longer_than_the_box(&self) -> Option<String> {
        let longest = self
            .words
            .iter()
            .last()
            .filter(|word| self.is_longer_than_the_box(word))?;
        Some(format!("{} is longer than the box", self.quoted(longest)))
    }

    /// Words are joined only where they cross, and there they share a letter.
    fn word_crosses_nothing(&self) -> Option<String> {
        let mut apart: Vec<&[Letter]> = self.words.iter().collect();
        let joined = take_joined(&mut apart);

        let fewer = if apart.len() <= joined.len() {
            apart
        } else {
            joined
        };
        let verb = match fewer.len() {
            0 => return None,
            1 => "shares",
            _ => "share",
        };
        let listed = fewer.into_iter().map(|word| self.quoted(word)).join(", ");
        Some(format!(
            "{listed} {verb} no letter with the other words, and so can cross none of them"
        ))
    }

    /// For the same reason, a grid's words are all of one group that shared letters join.
    fn too_few_words_can_join(&self) -> Option<String> {
        let mut apart: Vec<&[Letter]> = self.playable_entries().collect();
        apart.retain(|word| !self.is_longer_than_the_box(word));

        let mut most = 0;
        while !apart.is_empty() {
            most = most.max(take_joined(&mut apart).len());
        }

        let entries = self.hand.entries.len();
        if most + self.may_leave_out() >= entries {
            return None;
        }
        let and_fit = if self.hand.bounds.is_some() {
            " and fit the box"
        } else {
            ""
        };
        Some(format!(
            "at most {most} of the {entries} words are joined by shared letters{and_fit}"
        ))
    }

    fn quoted(&self, word: &[Letter]) -> String {
        let text: String = word.iter().map(|&letter| self.symbol(letter)).collect();
        format!("\"{text}\"")
    }
}

/// Takes out the last of the words, and those that chains of shared letters join to it.
fn take_joined<'w>(words: &mut Vec<&'w [Letter]>) -> Vec<&'w [Letter]> {
    let mut joined = Vec::from_iter(words.pop());
    let mut letters: FxHashSet<Letter> = joined.iter().copied().flatten().copied().collect();

    while let Some(index) = words
        .iter()
        .position(|word| word.iter().any(|letter| letters.contains(letter)))
    {
        letters.extend(words[index]);
        joined.push(words.swap_remove(index));
    }
    joined
}
