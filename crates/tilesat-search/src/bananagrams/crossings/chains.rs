//! Following every chain of crossings from the words that have one letter.
//!
//! This is reachability in a finite graph. All that is remembered of a chain is the tile at which
//! it may go on, and the word before if that crosses the very next tile.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use tilesat_prepare::bananagrams::{Letter, Problem};

/// A word, by its index, and a position in it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Occurrence {
    pub word: usize,
    pub position: usize,
}

impl Occurrence {
    fn at(self, position: usize) -> Self {
        Self { position, ..self }
    }
}

/// Where a tile is in one word, and in the word that crosses it if there is one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TileRoles {
    pub own: Occurrence,
    pub crossing: Option<Occurrence>,
}

impl TileRoles {
    pub fn crossed(own: Occurrence, other: Occurrence) -> Self {
        Self {
            own,
            crossing: Some(other),
        }
    }
}

/// Which neighbour of a tile, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Flank {
    Before,
    After,
}

/// The word before in a chain, where it crosses a neighbour of the chain's end. The next word of
/// the chain would run parallel to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ParallelWord {
    at: Occurrence,
    flank: Flank,
}

/// A tile of a chain's last word, at which another word may cross.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChainEnd {
    tile: Occurrence,
    parallel: Option<ParallelWord>,
}

/// Sets of the occurrences of one letter, by their index among those. Many ends share the same
/// sets, which is what makes long word lists affordable.
#[derive(Default)]
struct Crossers {
    /// Those that can cross the end.
    all: FixedBitSet,
    /// Those from which the chain may go on at the tile before the crossing.
    going_back: FixedBitSet,
    /// Those from which it may go on at the tile after.
    going_forward: FixedBitSet,
}

/// The chains from one letter, as far as they have been followed.
#[derive(Default)]
struct ChainSearch {
    pending: Vec<ChainEnd>,
    seen: FxHashSet<ChainEnd>,
    found: FxHashSet<TileRoles>,
    /// The tiles that are known to be crossed by every word with this letter on this flank.
    flanked: FxHashSet<(Occurrence, Letter, Flank)>,
}

impl ChainSearch {
    fn reach(&mut self, tile: Occurrence, parallel: Option<ParallelWord>) {
        let end = ChainEnd { tile, parallel };
        if self.seen.insert(end) {
            self.pending.push(end);
        }
    }
}

pub(super) struct Chains<'a> {
    words: Vec<&'a [Letter]>,
    /// For each letter, where words have it.
    occurrences: Vec<Vec<Occurrence>>,
    /// The letters that some word has side by side.
    pairs: FxHashSet<(Letter, Letter)>,
}

impl<'a> Chains<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let words = problem.words.iter().collect_vec();
        let mut occurrences = vec![Vec::new(); problem.symbols.len()];
        for (word, letters) in words.iter().enumerate() {
            for (position, &letter) in letters.iter().enumerate() {
                occurrences[usize::from(letter)].push(Occurrence { word, position });
            }
        }

        Self {
            words,
            occurrences,
            pairs: problem.words.pairs(),
        }
    }

    /// The roles that a tile can have in a grid with a word through `root`.
    pub fn roles_from<E>(
        &self,
        root: Letter,
        mut poll: impl FnMut() -> Result<(), E>,
    ) -> Result<BTreeSet<TileRoles>, E> {
        let mut search = ChainSearch::default();
        let at_root = self.occurrences[usize::from(root)].iter();
        for word in at_root.map(|occurrence| occurrence.word).dedup() {
            for position in 0..self.words[word].len() {
                search.reach(Occurrence { word, position }, None);
            }
        }

        // The crossers of an end depend only on its letter and its parallel word.
        let mut known_crossers = FxHashMap::default();
        let mut followed = FxHashMap::<Occurrence, Crossers>::default();

        while let Some(end) = search.pending.pop() {
            poll()?;
            search.found.insert(TileRoles {
                own: end.tile,
                crossing: None,
            });

            let crossers = known_crossers
                .entry((self.letter(end.tile), end.parallel))
                .or_insert_with(|| self.find_crossers(end, &mut search));
            let followed = followed.entry(end.tile).or_default();
            self.follow(end.tile, crossers, followed, &mut search);
        }

        Ok(search.found.into_iter().collect())
    }

    /// Crosses `tile` with those `crossers` that have not been `followed` from it before.
    fn follow(
        &self,
        tile: Occurrence,
        crossers: &Crossers,
        followed: &mut Crossers,
        search: &mut ChainSearch,
    ) {
        let same_letter = self.with_same_letter(tile);
        let on_flank = |flank| Some(ParallelWord { at: tile, flank });

        for index in crossers.all.difference(&followed.all) {
            let next = same_letter[index];
            search.found.insert(TileRoles::crossed(tile, next));
            search.found.insert(TileRoles::crossed(next, tile));
        }
        for index in crossers.going_back.difference(&followed.going_back) {
            let next = same_letter[index];
            search.reach(next.at(next.position - 1), on_flank(Flank::After));
        }
        for index in crossers.going_forward.difference(&followed.going_forward) {
            let next = same_letter[index];
            search.reach(next.at(next.position + 1), on_flank(Flank::Before));
        }

        followed.all.union_with(&crossers.all);
        followed.going_back.union_with(&crossers.going_back);
        followed.going_forward.union_with(&crossers.going_forward);
    }

    /// The crossers of an end. It also takes those steps that are the same for every end that has
    /// these crossers.
    fn find_crossers(&self, end: ChainEnd, search: &mut ChainSearch) -> Crossers {
        let mut crossers = Crossers::default();

        for (index, &next) in self.with_same_letter(end.tile).iter().enumerate() {
            if let Some(parallel) = end.parallel
                && !self.can_lie_beside(next, parallel)
            {
                continue;
            }
            crossers.all.grow_and_insert(index);

            for position in 0..self.words[next.word].len() {
                let offset = position as isize - next.position as isize;
                if offset == 0 {
                    continue;
                }

                if let Some(parallel) = end.parallel
                    && let Some(neighbour) = self.letter_at(parallel.at, offset)
                {
                    // The word through these two tiles crosses an earlier one, so no shortest chain
                    // goes this way.
                    self.cross_both(next.at(position), neighbour, parallel.flank, search);
                } else if offset == -1 {
                    crossers.going_back.grow_and_insert(index);
                } else if offset == 1 {
                    crossers.going_forward.grow_and_insert(index);
                } else {
                    search.reach(next.at(position), None);
                }
            }
        }
        crossers
    }

    /// Notes each word that could run through `tile` and the `neighbour` on its `flank`.
    fn cross_both(
        &self,
        tile: Occurrence,
        neighbour: Letter,
        flank: Flank,
        search: &mut ChainSearch,
    ) {
        if !search.flanked.insert((tile, neighbour, flank)) {
            return;
        }

        let offset = match flank {
            Flank::Before => -1,
            Flank::After => 1,
        };
        for &other in self.with_same_letter(tile) {
            if self.letter_at(other, offset) == Some(neighbour) {
                search.found.insert(TileRoles::crossed(tile, other));
            }
        }
    }

    /// Whether the word of `next` forms only pairs that some word has with the `parallel` word.
    fn can_lie_beside(&self, next: Occurrence, parallel: ParallelWord) -> bool {
        let mut letters = self.words[next.word].iter().enumerate();
        letters.all(|(position, &own)| {
            let offset = position as isize - next.position as isize;
            let Some(neighbour) = self.letter_at(parallel.at, offset) else {
                return true;
            };

            let pair = match parallel.flank {
                Flank::Before => (neighbour, own),
                Flank::After => (own, neighbour),
            };
            self.pairs.contains(&pair)
        })
    }

    fn letter(&self, occurrence: Occurrence) -> Letter {
        self.words[occurrence.word][occurrence.position]
    }

    /// The letter that is `offset` places further on in the word, if it reaches so far.
    fn letter_at(&self, occurrence: Occurrence, offset: isize) -> Option<Letter> {
        let position = occurrence.position.checked_add_signed(offset)?;
        self.words[occurrence.word].get(position).copied()
    }

    fn with_same_letter(&self, occurrence: Occurrence) -> &[Occurrence] {
        &self.occurrences[usize::from(self.letter(occurrence))]
    }
}
