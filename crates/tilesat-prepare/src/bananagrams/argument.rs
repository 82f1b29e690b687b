//! The one-line reasons why a hand is impossible.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use tilesat_model::{Cell, Objective};

use super::{Letter, Problem};

impl Problem {
    /// Why no grid exists with these words, if counting on one's fingers shows it.
    pub fn impossible_by_argument(&self) -> Option<String> {
        (self.required_word_unplayable())
            .or_else(|| self.too_little_room())
            .or_else(|| self.letters_in_no_word())
            .or_else(|| self.too_few_words())
            .or_else(|| self.no_word_for_one_line())
            .or_else(|| self.word_crosses_nothing())
    }

    /// The fewest tiles that a solution has.
    fn fewest_tiles(&self) -> usize {
        self.size() - self.may_dump()
    }

    fn required_word_unplayable(&self) -> Option<String> {
        let word = &self.hand.rules.require[self.required.iter().position(Vec::is_empty)?];
        Some(format!(
            "the required word \"{word}\" is not playable: the tiles cannot spell it, or it is not allowed"
        ))
    }

    fn too_little_room(&self) -> Option<String> {
        let tiles = self.fewest_tiles();
        if let Some(area) = self.limit(Objective::Area).filter(|&area| area < tiles) {
            return Some(format!("{tiles} tiles need more than {area} cells"));
        }
        let size = self.hand.bounds?;
        let (rows, columns) = (u64::from(size.rows), u64::from(size.columns));
        let inside = |&(row, column): &Cell| (row as u64) < rows && (column as u64) < columns;
        if !self.fixed.keys().all(inside) {
            return Some(format!(
                "a fixed tile lies outside the {rows}x{columns} box"
            ));
        }
        (rows * columns < tiles as u64)
            .then(|| format!("{tiles} tiles do not fit a {rows}x{columns} box"))
    }

    /// Of two or more connected tiles, each is in a word.
    fn letters_in_no_word(&self) -> Option<String> {
        if self.fewest_tiles() < 2 {
            return None;
        }
        if self.words.is_empty() {
            return Some("these tiles spell no word".into());
        }
        let mut unseen: Vec<usize> = self.rack.counts.clone();
        let mut stranded: usize = unseen.iter().sum();
        for word in self.words.iter() {
            stranded -= word
                .iter()
                .map(|&letter| std::mem::take(&mut unseen[usize::from(letter)]))
                .sum::<usize>();
            if stranded <= self.may_dump() {
                return None;
            }
        }
        let symbols = self
            .symbols
            .iter()
            .zip(&unseen)
            .filter(|(_, count)| **count > 0)
            .map(|(symbol, _)| symbol);
        Some(format!("no playable word has {}", symbols.format(" or ")))
    }

    fn no_word_for_one_line(&self) -> Option<String> {
        let (size, tiles) = (self.hand.bounds?, self.fewest_tiles());
        let fitting = tiles
            ..=self
                .words
                .longest()
                .min(size.rows.max(size.columns) as usize);
        let is_impossible = size.rows.min(size.columns) == 1
            && tiles > 1
            && fitting
                .map(|n| self.words.of_length(n).len())
                .all(|n| n == 0);
        is_impossible.then(|| {
            format!("a box of one line holds one word, and no playable word has {tiles} tiles")
        })
    }

    /// Words that interlock are joined only where they cross, and there they share a letter.
    fn word_crosses_nothing(&self) -> Option<String> {
        let mut apart: Vec<&[Letter]> = self.words.iter().filter(|_| self.hand.interlock).collect();
        let text = |word: &[Letter]| {
            word.iter()
                .map(|&letter| &self.symbols[usize::from(letter)])
                .join("")
        };
        let (longest, side) = (
            apart.pop()?,
            self.hand
                .bounds
                .map_or(u32::MAX, |size| size.rows.max(size.columns)),
        );
        if longest.len() > side as usize {
            return Some(format!("\"{}\" is longer than the box", text(longest)));
        }
        let mut joined = vec![longest];
        let mut letters: FxHashSet<Letter> = longest.iter().copied().collect();
        while let Some(index) = apart
            .iter()
            .position(|word| word.iter().any(|letter| letters.contains(letter)))
        {
            letters.extend(apart[index]);
            joined.push(apart.swap_remove(index));
        }
        let fewer = if apart.len() <= joined.len() {
            apart
        } else {
            joined
        };
        let (listed, verb) = (
            fewer
                .iter()
                .map(|word| format!("\"{}\"", text(word)))
                .join(", "),
            if fewer.len() == 1 { "shares" } else { "share" },
        );
        (!fewer.is_empty()).then(|| {
            format!("{listed} {verb} no letter with the other words, and so can cross none of them")
        })
    }

    /// Each word after the first shares a tile with an earlier one.
    fn too_few_words(&self) -> Option<String> {
        let (words, longest) = (self.limit(Objective::Words)?, self.words.longest());
        let reach = words * longest.saturating_sub(1) + 1;
        (reach < self.size())
            .then(|| format!("{words} connected words of up to {longest} letters hold at most {reach} of the tiles"))
    }
}
