//! The squares on which chosen words are laid and lifted.

use itertools::Itertools;
use rand::Rng;
use rustc_hash::FxHashSet;
use tilesat_model::Cell;
use tilesat_prepare::bananagrams::{Axis, Extent, Laid, Layout, Letter, Problem, Room, Span};
use tilesat_runtime::IsStopped;

use crate::bananagrams::limits::MOST_TILES;

/// A square holds its letter plus one, or 0; a bit for each axis along which a word covers it; and how many words end beside it.
type Square = u32;
const LETTER: Square = 0xffff;
const WORD_END: Square = 1 << 18;

fn covered(axis: Axis) -> Square {
    1 << (16 + axis as u32)
}

/// A word, by its index, on the square where it starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Placement {
    pub word: usize,
    pub start: usize,
    pub axis: Axis,
}

/// How a word would lie among the others.
pub(super) struct Fit {
    pub crossings: usize,
    first_crossing: usize,
    /// Whether a new tile has a neighbour across the word, which another word must then explain.
    pub touches: bool,
}

pub(super) struct Placed {
    pub placement: Placement,
    /// The extent up to this word, and the number of tiles before it.
    extent: Extent,
    tiles_before: usize,
}

pub(super) struct Sheet<'a> {
    /// The different words, longest first, and how many copies of each are left.
    words: Vec<(&'a [Letter], usize)>,
    /// For each letter, the words and the positions that have it.
    having: Vec<Vec<(usize, usize)>>,
    pairs: FxHashSet<(Letter, Letter)>,
    /// For each letter: its tiles that are left, the crossings on it that are left, and whether all its tiles are crossed.
    budgets: Vec<(usize, usize, bool)>,
    pub room: Room,
    side: usize,
    squares: Vec<Square>,
    tiles: Vec<usize>,
    pub placed: Vec<Placed>,
    steps: i64,
}

impl<'a> Sheet<'a> {
    pub fn new(problem: &Problem, chosen: &[&'a [Letter]]) -> Self {
        let longest_first = chosen
            .iter()
            .copied()
            .sorted_by_key(|word| (std::cmp::Reverse(word.len()), *word));
        let words = longest_first
            .dedup_with_count()
            .map(|(copies, word)| (word, copies))
            .collect_vec();
        let (mut having, mut totals) = (
            vec![Vec::new(); problem.symbols.len()],
            vec![0; problem.symbols.len()],
        );
        for (index, (word, copies)) in words.iter().enumerate() {
            for (position, &letter) in word.iter().enumerate() {
                having[usize::from(letter)].push((index, position));
                totals[usize::from(letter)] += copies;
            }
        }
        let budget = |(&tiles, total): (&usize, usize)| match problem.hand.interlock {
            true => (total, total, false),
            false => (tiles, total - tiles, total == 2 * tiles),
        };
        let room = Room::new(problem, false).within_square(MOST_TILES);
        let side = 2
            * (problem.size().min(room.longest_side())
                + words.first().map_or(0, |word| word.0.len()))
            + 5;
        Self {
            pairs: chosen
                .iter()
                .flat_map(|word| word.iter().copied().tuple_windows())
                .collect(),
            budgets: problem.rack.counts.iter().zip(totals).map(budget).collect(),
            squares: vec![0; side * side],
            tiles: Vec::new(),
            placed: Vec::new(),
            steps: 0,
            words,
            having,
            room,
            side,
        }
    }

    pub fn words_left(&self) -> usize {
        self.words.iter().map(|word| word.1).sum()
    }

    pub fn letters_left(&self) -> usize {
        self.words
            .iter()
            .map(|(word, copies)| word.len() * copies)
            .sum()
    }

    pub fn crossings(&self) -> usize {
        self.placed
            .iter()
            .map(|laid| self.words[laid.placement.word].0.len())
            .sum::<usize>()
            - self.tiles.len()
    }

    pub fn at_centre(&self, word: usize, axis: Axis) -> Placement {
        Placement {
            word,
            start: self.squares.len() / 2,
            axis,
        }
    }

    fn step(&self, axis: Axis) -> usize {
        if axis == Axis::Across { 1 } else { self.side }
    }

    fn letter(&self, square: usize) -> Option<Letter> {
        (self.squares[square] as Letter).checked_sub(1)
    }

    fn cell(&self, square: usize) -> Cell {
        ((square / self.side) as i32, (square % self.side) as i32)
    }

    fn extent_with(&self, Placement { word, start, axis }: Placement) -> Extent {
        let span = Span {
            start: self.cell(start),
            axis,
            length: self.words[word].0.len(),
        };
        self.placed
            .last()
            .map_or(Extent::of(span.start), |last| last.extent)
            .with_span(span)
    }

    /// The tiles, newest first, each with the axis along which no word covers it.
    fn open_slots(&self) -> impl Iterator<Item = (usize, Axis)> {
        let open = |&tile: &usize| {
            Some((
                tile,
                Axis::BOTH
                    .into_iter()
                    .find(|&axis| self.squares[tile] & covered(axis) == 0)?,
            ))
        };
        self.tiles.iter().rev().filter_map(open)
    }

    /// A tile that some word has yet to run through: it has a neighbour that way, or else its letter is always crossed.
    pub fn unfinished(&self) -> Option<(usize, Axis)> {
        let has_neighbour = |&(tile, axis): &(usize, Axis)| {
            (self.squares[tile - self.step(axis)] | self.squares[tile + self.step(axis)]) & LETTER
                != 0
        };
        let is_owed = |&(tile, _): &(usize, Axis)| {
            self.letter(tile)
                .is_some_and(|letter| self.budgets[usize::from(letter)].2)
        };
        self.open_slots()
            .find(has_neighbour)
            .or_else(|| self.open_slots().find(is_owed))
    }

    /// Every placement through `slot`, or with none through any tile, each with a noisy score of how good it looks.
    pub fn placements(
        &mut self,
        slot: Option<(usize, Axis)>,
        may_touch: bool,
        rng: &mut impl Rng,
    ) -> Vec<(i32, Placement)> {
        let (mut found, mut tried) = (Vec::new(), self.tiles.len());
        for (tile, axis) in slot
            .into_iter()
            .chain(self.open_slots().take_while(|_| slot.is_none()))
        {
            let letter = self
                .letter(tile)
                .map(usize::from)
                .filter(|&letter| self.budgets[letter].1 > 0);
            for &(word, position) in letter
                .map_or(&[][..], |letter| &self.having[letter])
                .iter()
                .filter(|it| self.words[it.0].1 > 0)
            {
                tried += 4;
                let placement = Placement {
                    word,
                    start: tile - position * self.step(axis),
                    axis,
                };
                let is_wanted = |fit: &Fit| {
                    (slot.is_some() || fit.first_crossing == position)
                        && (may_touch || !fit.touches)
                };
                if let Some(Fit {
                    crossings, touches, ..
                }) = self.judge(placement).filter(is_wanted)
                {
                    let score =
                        1000 * crossings + 40 * self.words[word].0.len() + rng.random_range(0..300);
                    found.push((score as i32 - 5000 * i32::from(touches), placement));
                }
            }
        }
        self.steps += 40 + tried as i64;
        found
    }

    /// Takes the words in turn, longest first, and lays each where it crosses most and lies nearest
    /// the centre. Those that find no place wait for another pass. No word touches another side by side.
    pub fn lay_word_by_word(&mut self, rng: &mut impl Rng, is_stopped: IsStopped) {
        let mut slots_by_letter = vec![Vec::new(); self.having.len()];
        self.list_slots(0, &mut slots_by_letter);

        loop {
            let laid_before = self.placed.len();
            for word in 0..self.words.len() {
                if self.words[word].1 == 0 {
                    continue;
                }
                if is_stopped() {
                    return;
                }

                if let Some(placement) = self.best_placement_of(word, &slots_by_letter, rng) {
                    let tiles_before = self.tiles.len();
                    self.lay(placement);
                    self.list_slots(tiles_before, &mut slots_by_letter);
                }
            }

            if self.placed.len() == laid_before {
                return;
            }
        }
    }

    /// Adds the tiles from the one at `first` on, each with an axis along which no word covers it.
    fn list_slots(&self, first: usize, slots_by_letter: &mut [Vec<(usize, Axis)>]) {
        for &tile in &self.tiles[first..] {
            let open_axis = Axis::BOTH
                .into_iter()
                .find(|&axis| self.squares[tile] & covered(axis) == 0);
            if let Some((letter, axis)) = self.letter(tile).zip(open_axis) {
                slots_by_letter[usize::from(letter)].push((tile, axis));
            }
        }
    }

    fn best_placement_of(
        &mut self,
        word: usize,
        slots_by_letter: &[Vec<(usize, Axis)>],
        rng: &mut impl Rng,
    ) -> Option<Placement> {
        /// A crossing is worth lying this many cells nearer the centre.
        const CROSSING: i64 = 6;

        let letters = self.words[word].0;
        let centre = self.cell(self.squares.len() / 2);
        let mut best: Option<(i64, Placement)> = None;

        for (position, &letter) in letters.iter().enumerate() {
            let slots = &slots_by_letter[usize::from(letter)];
            self.steps += 4 * slots.len() as i64;

            for &(tile, axis) in slots {
                let placement = Placement {
                    word,
                    start: tile - position * self.step(axis),
                    axis,
                };
                let Some(fit) = self.judge(placement).filter(|fit| !fit.touches) else {
                    continue;
                };

                let (row, column) =
                    self.cell(placement.start + letters.len() / 2 * self.step(axis));
                let distance = row.abs_diff(centre.0).max(column.abs_diff(centre.1));
                let score =
                    CROSSING * fit.crossings as i64 - i64::from(distance) + rng.random_range(0..3);
                if best.is_none_or(|(best_score, _)| score > best_score) {
                    best = Some((score, placement));
                }
            }
        }

        best.map(|(_, placement)| placement)
    }

    /// How the word would lie, unless it cannot.
    pub fn judge(&self, placement @ Placement { word, start, axis }: Placement) -> Option<Fit> {
        let (letters, step, sideways) =
            (self.words[word].0, self.step(axis), self.step(axis.other()));
        let ends = self.squares.get(start.wrapping_sub(step))?
            | self.squares.get(start + letters.len() * step)?;
        (ends & LETTER == 0).then_some(())?;
        let mut fit = Fit {
            crossings: 0,
            first_crossing: usize::MAX,
            touches: false,
        };
        for (position, &letter) in letters.iter().enumerate() {
            let square = start + position * step;
            if self.squares[square] != 0 {
                (self.squares[square] == (Square::from(letter) + 1) | covered(axis.other()))
                    .then_some(())?;
                (fit.crossings, fit.first_crossing) =
                    (fit.crossings + 1, fit.first_crossing.min(position));
            } else if (self.squares.get(square.wrapping_sub(sideways))?
                | self.squares.get(square + sideways)?)
                & LETTER
                != 0
            {
                let before = self
                    .letter(square - sideways)
                    .map(|before| (before, letter));
                let after = self.letter(square + sideways).map(|after| (letter, after));
                fit.touches = before
                    .iter()
                    .chain(&after)
                    .all(|pair| self.pairs.contains(pair))
                    .then_some(true)?;
            }
        }
        (self.room.holds(self.extent_with(placement)) && self.can_afford(placement)).then_some(fit)
    }

    fn can_afford(&self, Placement { word, start, axis }: Placement) -> bool {
        let uses = || {
            self.words[word]
                .0
                .iter()
                .zip(0..)
                .map(|(&letter, at)| (letter, self.squares[start + at * self.step(axis)] == 0))
        };
        uses().all(|(letter, is_new)| {
            let (tiles, crossings, _) = self.budgets[usize::from(letter)];
            let left = if is_new { tiles } else { crossings };
            left >= self.words[word].0.len()
                || uses().filter(|&other| other == (letter, is_new)).count() <= left
        })
    }

    pub fn lay(&mut self, placement @ Placement { word, start, axis }: Placement) {
        self.placed.push(Placed {
            placement,
            extent: self.extent_with(placement),
            tiles_before: self.tiles.len(),
        });
        let (letters, step) = (self.words[word].0, self.step(axis));
        self.words[word].1 -= 1;
        [start - step, start + letters.len() * step]
            .into_iter()
            .for_each(|end| self.squares[end] += WORD_END);
        for (square, &letter) in (start..).step_by(step).zip(letters) {
            let (tiles, crossings, _) = &mut self.budgets[usize::from(letter)];
            *if self.squares[square] == 0 {
                tiles
            } else {
                crossings
            } -= 1;
            self.tiles
                .extend((self.squares[square] == 0).then_some(square));
            self.squares[square] |= (Square::from(letter) + 1) | covered(axis);
        }
        self.steps += 10 * letters.len() as i64;
    }

    /// Takes back the last word.
    pub fn lift(&mut self) {
        let Some(Placed {
            placement: Placement { word, start, axis },
            tiles_before,
            ..
        }) = self.placed.pop()
        else {
            return;
        };
        let (letters, step) = (self.words[word].0, self.step(axis));
        self.words[word].1 += 1;
        [start - step, start + letters.len() * step]
            .into_iter()
            .for_each(|end| self.squares[end] -= WORD_END);
        for (square, &letter) in (start..).step_by(step).zip(letters) {
            let (is_crossed, (tiles, crossings, _)) = (
                self.squares[square] & covered(axis.other()) != 0,
                &mut self.budgets[usize::from(letter)],
            );
            *if is_crossed { crossings } else { tiles } += 1;
            self.squares[square] = if is_crossed {
                self.squares[square] ^ covered(axis)
            } else {
                0
            };
        }
        self.tiles.truncate(tiles_before);
    }

    /// Takes back every word, and returns the steps taken since the last time.
    pub fn clear(&mut self) -> i64 {
        (0..self.placed.len()).for_each(|_| self.lift());
        50 + std::mem::take(&mut self.steps)
    }

    pub fn layout(&self) -> Layout {
        self.tiles
            .iter()
            .filter_map(|&tile| {
                Some((
                    self.cell(tile),
                    Laid {
                        letter: self.letter(tile)?,
                        blank: false,
                    },
                ))
            })
            .collect()
    }
}
