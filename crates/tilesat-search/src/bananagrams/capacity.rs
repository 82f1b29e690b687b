//! A bound on how many awkward tiles the words still to come can take.
//!
//! A few *carrier* letters (in English, the vowels) are in nearly every word, and a tile is in at most one word each
//! way. So charge each word's awkward letters to its carriers. If the most that the free places on carriers can bear is
//! less than the rack holds, the position is lost. This is tried at once for "awkward" meaning the scarcest letter,
//! the scarcest two, and so on.

use itertools::Itertools;
use tilesat_prepare::bananagrams::{Letter, Rack};

use super::Words;
use super::words::bit;

/// How many meanings of "awkward" there are. The last counts every tile.
const GRADES: usize = 16;
/// Loads are in sixths, so that they divide evenly among up to three carriers.
const UNIT: usize = 6;

type Load = [u8; GRADES];

pub(super) struct Capacity {
    /// For each letter, the first grade at which it counts as awkward.
    grade: Vec<usize>,
    is_carrier: Vec<bool>,
    /// For each word, the letters that bear it, and the load on each.
    charges: Vec<(u64, Load)>,
}

impl Capacity {
    /// The bound, for problems that are small enough for its masks and loads, and have no blank to stand for a carrier.
    pub(super) fn new(words: &Words) -> Option<Self> {
        let problem = words.problem;
        let (counts, letters) = (&problem.rack.counts, problem.symbols.len());
        if problem.rack.blanks > 0 || letters > 64 || problem.words.longest() * UNIT > 255 {
            return None;
        }
        let carriers = carriers(words);
        let is_carrier = (0..letters as Letter)
            .map(|letter| carriers & bit(letter) != 0)
            .collect_vec();
        let awkward = problem
            .rack
            .letters()
            .map(usize::from)
            .filter(|&letter| !is_carrier[letter]);
        let mut grade = vec![GRADES - 1; letters];
        for (rank, letter) in awkward
            .sorted_by_key(|&letter| words.uses[letter] / counts[letter])
            .enumerate()
        {
            grade[letter] = rank.min(GRADES - 1);
        }
        let charge = |word: &super::words::Word| {
            let scarcest = word
                .letters
                .iter()
                .min_by_key(|&&letter| words.uses[usize::from(letter)]);
            let bearers = if word.mask & carriers == 0 {
                scarcest.map_or(0, |&l| bit(l))
            } else {
                word.mask & carriers
            };
            let shares = word
                .letters
                .iter()
                .filter(|&&letter| bearers & bit(letter) != 0)
                .count();
            let load = |level: usize| {
                let awkward = word
                    .letters
                    .iter()
                    .filter(|&&letter| grade[usize::from(letter)] <= level)
                    .count();
                // Each word hangs on a tile that was there before it.
                (awkward.min(word.letters.len() - 1) * UNIT).div_ceil(shares) as u8
            };
            (bearers, std::array::from_fn(load))
        };
        Some(Self {
            charges: words.list.iter().map(charge).collect(),
            grade,
            is_carrier,
        })
    }

    pub(super) fn is_carrier(&self, letter: Letter) -> bool {
        self.is_carrier[usize::from(letter)]
    }

    /// Whether `usable` words, with `places[letter]` free places on each letter, can take all but `spare` of `rack`.
    pub(super) fn suffices(
        &self,
        usable: &[u32],
        places: &[usize],
        rack: &Rack,
        spare: usize,
    ) -> bool {
        let mut heaviest = [Load::default(); 64];
        for &word in usable {
            let (mut bearers, load) = self.charges[word as usize];
            while bearers != 0 {
                let best = &mut heaviest[bearers.trailing_zeros() as usize];
                *best = std::array::from_fn(|grade| best[grade].max(load[grade]));
                bearers &= bearers - 1;
            }
        }
        let (mut bearable, mut held) = ([0u32; GRADES], [0; GRADES]);
        for (letter, &places) in places.iter().enumerate() {
            (0..GRADES).for_each(|grade| {
                bearable[grade] += places as u32 * u32::from(heaviest[letter][grade])
            });
            held[self.grade[letter]] += rack.counts[letter];
        }
        let mut awkward = 0;
        (0..GRADES).all(|grade| {
            awkward += held[grade];
            awkward <= bearable[grade] as usize / UNIT + spare
        })
    }
}

/// Greedily, few tiles that between them are in all but a twentieth of the words.
fn carriers(words: &Words) -> u64 {
    let rack = &words.problem.rack;
    let (mut carriers, mut rest) = (0, words.list.iter().map(|word| word.mask).collect_vec());
    while rest.len() * 20 > words.list.len() {
        let reach = |&letter: &Letter| {
            let having = rest.iter().filter(|&&mask| mask & bit(letter) != 0).count();
            having * having * 64 / rack.counts[usize::from(letter)]
        };
        let Some(best) = rack.letters().max_by_key(reach) else {
            break;
        };
        carriers |= bit(best);
        rest.retain(|mask| mask & carriers == 0);
    }
    carriers
}
