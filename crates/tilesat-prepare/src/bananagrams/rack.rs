//! Tiles, counted by letter.

use super::lexicon::Letter;

/// A multiset of tiles. The *kind* of a tile is its letter, or `None` for a blank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rack {
    /// How many tiles show each letter.
    pub counts: Vec<usize>,
    /// How many are blank.
    pub blanks: usize,
}

impl Rack {
    /// No tiles, over an alphabet of this size.
    pub fn empty(letters: usize) -> Self {
        Self {
            counts: vec![0; letters],
            blanks: 0,
        }
    }

    /// The number of tiles.
    pub fn size(&self) -> usize {
        self.counts.iter().sum::<usize>() + self.blanks
    }

    /// The number of tiles that show `letter`.
    pub fn count(&self, letter: Letter) -> usize {
        self.counts[usize::from(letter)]
    }

    /// The letters of which there is a tile.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        (0..)
            .zip(&self.counts)
            .filter(|(_, count)| **count > 0)
            .map(|(letter, _)| letter)
    }

    /// The number of tiles of a kind.
    pub fn count_mut(&mut self, kind: Option<Letter>) -> &mut usize {
        match kind {
            Some(letter) => &mut self.counts[usize::from(letter)],
            None => &mut self.blanks,
        }
    }

    /// Removes a tile of a kind, and says whether there was one.
    pub fn take(&mut self, kind: Option<Letter>) -> bool {
        let count = self.count_mut(kind);
        if *count == 0 {
            return false;
        }
        *count -= 1;
        true
    }

    /// How many tiles should read as each letter, with the blanks spread evenly.
    pub fn wanted(&self) -> Vec<f32> {
        let blanks_per_letter = self.blanks as f32 / self.counts.len() as f32;
        self.counts
            .iter()
            .map(|&count| count as f32 + blanks_per_letter)
            .collect()
    }

    /// A test of whether these tiles, blanks included, can spell a word.
    pub fn speller(&self) -> impl FnMut(&[Letter]) -> bool + use<> {
        let mut rack = self.clone();
        move |word| rack.can_spell(word)
    }

    /// Whether these tiles, blanks included, can spell `word`. The rack is left as it was.
    #[inline]
    pub(super) fn can_spell(&mut self, word: &[Letter]) -> bool {
        // Counts wrap below zero, so that one pass finds the missing tiles and a second undoes it.
        let mut missing = 0;
        for &letter in word {
            let count = &mut self.counts[usize::from(letter)];
            *count = count.wrapping_sub(1);
            missing += usize::from((*count as isize) < 0);
        }

        for &letter in word {
            let count = &mut self.counts[usize::from(letter)];
            *count = count.wrapping_add(1);
        }
        missing <= self.blanks
    }
}
