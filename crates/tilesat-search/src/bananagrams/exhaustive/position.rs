//! What the exhaustive search works out about a position: where to branch, and whether to prune.

use smallvec::SmallVec;
use tilesat_model::Objective;
use tilesat_prepare::bananagrams::{Axis, Letter, Rack};

use super::capacity::{CapacityBound, Overload};
use crate::bananagrams::board::Anchor;
use crate::bananagrams::partial_grid::PartialGrid;
use crate::bananagrams::words::{LetterCounts, SearchWords, letter_bit};

/// What the rack and the open tiles of a position offer to further words.
pub(super) struct Prospects {
    /// The letters that one word can draw on.
    supply: LetterCounts,
    /// How often all further words together can have each letter.
    occurrences_left: SmallVec<[usize; 32]>,
    /// A bit for the letter of each tile that a further word can cross.
    pub open_letters: u64,
    /// The open anchor to branch on, if there is one.
    pub best_anchor: Option<Anchor>,
}

/// The branching heuristic and the bounds, for one problem.
pub(super) struct PositionAnalysis<'a> {
    words: &'a SearchWords<'a>,
    capacity: Option<CapacityBound>,
    /// For each letter, how soon the search branches on its tiles. The highest goes first.
    priorities: Vec<usize>,
}

impl<'a> PositionAnalysis<'a> {
    pub fn new(words: &'a SearchWords<'a>) -> Self {
        let capacity = CapacityBound::new(words);

        // Branching on a carrier prunes most. With very few words, the letters that leave the least
        // choice go first instead.
        let has_many_words = words.list.len() > words.problem.size();
        let priority = |(letter, &words_with_it): (Letter, &usize)| match &capacity {
            Some(capacity) if has_many_words => usize::from(capacity.is_carrier(letter)),
            _ => words.list.len() - words_with_it,
        };
        let priorities = (0..).zip(&words.words_with).map(priority).collect();

        Self {
            words,
            capacity,
            priorities,
        }
    }

    #[inline]
    pub fn prospects(&self, grid: &PartialGrid) -> Prospects {
        let board = &grid.board;
        let mut prospects = Prospects {
            supply: LetterCounts::new(&grid.rack.counts),
            occurrences_left: grid.rack.counts.iter().map(|count| 2 * count).collect(),
            open_letters: 0,
            best_anchor: None,
        };
        let mut best_rank = None;

        for square in board.tiles() {
            let Some(letter) = board.letter(square) else {
                continue;
            };

            let mut is_open = false;
            for axis in Axis::BOTH {
                if !board.is_open(square, axis) {
                    continue;
                }
                is_open = true;
                prospects.occurrences_left[usize::from(letter)] += 1;

                // Any open anchor will do, and those in unfinished runs fail soonest.
                let is_unfinished = board.has_neighbour(square, axis);
                let rank = Some((is_unfinished, self.priorities[usize::from(letter)]));
                if !board.is_detached(square) && rank > best_rank {
                    best_rank = rank;
                    prospects.best_anchor = Some(Anchor { square, axis });
                }
            }

            if is_open {
                prospects.supply.add(letter, 1);
                prospects.open_letters |= letter_bit(letter);
            }
        }
        prospects
    }

    /// Adds to `usable` those of `candidates` that the position has the letters for.
    #[inline]
    pub fn find_usable(
        &self,
        candidates: impl Iterator<Item = u32>,
        prospects: &Prospects,
        rack: &Rack,
        usable: &mut Vec<u32>,
    ) {
        let supply = prospects.supply;
        let needs = |word: u32| &self.words.get(word).counts;

        if rack.blanks == 0 {
            usable.extend(candidates.filter(|&word| supply.covers(needs(word))));
        } else {
            usable.extend(candidates.filter(|&word| supply.lacks(needs(word)) <= rack.blanks));
        }
    }

    /// Whether the `usable` words might take all but `may_dump` tiles of `rack`.
    #[inline]
    pub fn can_take_tiles(
        &self,
        usable: &[u32],
        prospects: &Prospects,
        rack: &Rack,
        may_dump: usize,
    ) -> bool {
        if self.stranded_tiles(usable, rack) > may_dump {
            return false;
        }

        self.capacity.as_ref().is_none_or(|capacity| {
            capacity.suffices(usable, &prospects.occurrences_left, rack, may_dump)
        })
    }

    /// The weighing by which the `usable` words cannot take the awkward tiles, if there is one.
    pub fn overload(
        &self,
        usable: &[u32],
        prospects: &Prospects,
        rack: &Rack,
        may_dump: usize,
    ) -> Option<Overload> {
        let capacity = self.capacity.as_ref()?;
        capacity.overload(usable, &prospects.occurrences_left, rack, may_dump)
    }

    /// How many tiles of `rack` are in none of the `usable` words.
    pub fn stranded_tiles(&self, usable: &[u32], rack: &Rack) -> usize {
        let mut in_some_word = 0;
        for &word in usable {
            in_some_word |= self.words.get(word).mask;
        }

        rack.letters()
            .filter(|&letter| in_some_word & letter_bit(letter) == 0)
            .map(|letter| rack.counts[usize::from(letter)])
            .sum()
    }

    /// Whether the bound on words, if there is one, leaves enough of them to empty `rack`.
    #[inline]
    pub fn has_words_enough(&self, usable: &[u32], rack: &Rack, words_laid: usize) -> bool {
        let Some(most_words) = self.words.problem.limit(Objective::Words) else {
            return true;
        };

        let longest = usable
            .first()
            .map_or(1, |&word| self.words.get(word).letters.len());
        most_words.saturating_sub(words_laid) * (longest - 1) >= rack.size()
    }
}
