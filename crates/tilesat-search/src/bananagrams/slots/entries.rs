//! A fill-in puzzle: each word takes as many slots as it has copies.
//!
//! A word leaves the open slots once its copies have all settled, and takes every slot that allows it
//! if there are only just enough of those.

use tilesat_prepare::bananagrams::Problem;

use super::domains::{Domains, ShapeSlot, enqueue};

/// How many slots a word needs, and has.
#[derive(Clone, Copy)]
struct Demand {
    copies: usize,
    slots: usize,
    /// Those of its slots that allow no other word.
    settled: usize,
}

pub(super) struct EntryDemands {
    /// By the word's length, and its index among those of that length.
    demands: Vec<Vec<Demand>>,
}

impl EntryDemands {
    pub fn new(problem: &Problem) -> Self {
        let demand = |word| Demand {
            copies: problem.copies_of(word),
            slots: 0,
            settled: 0,
        };
        let of_length = |length| problem.words.of_length(length).map(demand).collect();

        Self {
            demands: (0..=problem.words.longest()).map(of_length).collect(),
        }
    }

    /// Narrows the open slots, and queues those that change. Returns false if the words cannot all be laid.
    pub fn share_out(
        &mut self,
        slots: &mut [ShapeSlot],
        domains: &mut Domains,
        queue: &mut Vec<usize>,
    ) -> bool {
        self.count(slots, domains);
        let can_be_met = |demand: &Demand| (demand.settled..=demand.slots).contains(&demand.copies);
        if !self.demands.iter().flatten().all(can_be_met) {
            return false;
        }

        for (index, slot) in slots.iter_mut().enumerate() {
            let possible = &mut slot.words[..domains.word_counts[index]];
            if possible.len() <= 1 {
                continue;
            }

            let demand = |word: &u32| self.demands[slot.cells.len()][*word as usize];
            let needs_this_slot = |word: &u32| demand(word).slots == demand(word).copies;
            let kept = if let Some(place) = possible.iter().position(needs_this_slot) {
                possible.swap(0, place);
                1
            } else {
                itertools::partition(&mut *possible, |word| {
                    demand(word).settled < demand(word).copies
                })
            };

            if kept < possible.len() {
                domains.word_counts[index] = kept;
                enqueue(queue, &[index]);
            }
        }
        true
    }

    fn count(&mut self, slots: &[ShapeSlot], domains: &Domains) {
        for demand in self.demands.iter_mut().flatten() {
            demand.slots = 0;
            demand.settled = 0;
        }

        for (slot, &count) in slots.iter().zip(&domains.word_counts) {
            for &word in &slot.words[..count] {
                let demand = &mut self.demands[slot.cells.len()][word as usize];
                demand.slots += 1;
                demand.settled += usize::from(count == 1);
            }
        }
    }
}
