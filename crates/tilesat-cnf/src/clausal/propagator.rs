//! Unit propagation with two watched literals.
//!
//! Assumptions that many questions in a row share, such as a cube's, get a level each and stay on the trail. The others
//! are made all at once, which meets the conflict much sooner than propagating each in turn.

use std::mem::take;

use crate::{Cnf, Lit};

use super::arena::{Arena, Code, Codes, Handle};

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Code,
    /// [`BINARY`] if the blocker is all the rest of the clause.
    clause: Handle,
}

const BINARY: Handle = Handle::MAX;

/// After so many questions in a row, an assumption is expected to last.
const LASTING: u32 = 16;

/// A set of clauses that says which assumptions contradict it by unit propagation.
///
/// A literal that follows with no assumption counts as a unit clause from then on, even if its reason is removed.
pub struct Propagator {
    codes: Codes,
    arena: Arena,
    /// For each literal, the clauses to visit when it turns false.
    watches: Vec<Vec<Watch>>,
    /// For each literal, the clauses that hold it. Only the RAT rule needs them, so they are built on its first use.
    occurrences: Option<Vec<Vec<Handle>>>,
    is_true: Vec<bool>,
    is_marked: Vec<bool>,
    /// For each true literal, how many assumptions came before it or with it.
    levels: Vec<u32>,
    trail: Vec<Code>,
    /// Where each assumption stands on the trail.
    assumptions: Vec<usize>,
    /// The assumptions of the last question, and for each literal in how many questions in a row it has been one.
    last_cube: Vec<Code>,
    streaks: Vec<u32>,
    is_refuted: bool,
}

impl Propagator {
    /// Starts with the clauses of `formula`.
    pub fn new(formula: &Cnf) -> Self {
        let mut propagator = Self {
            codes: Codes::new(formula),
            arena: Arena::default(),
            watches: Vec::new(),
            occurrences: None,
            is_true: Vec::new(),
            is_marked: Vec::new(),
            levels: Vec::new(),
            trail: Vec::new(),
            assumptions: Vec::new(),
            last_cube: Vec::new(),
            streaks: Vec::new(),
            is_refuted: false,
        };
        formula.clauses().for_each(|clause| propagator.add(clause));
        propagator
    }

    /// Whether assuming all of `cube` leads to a conflict.
    pub fn refutes(&mut self, cube: impl IntoIterator<Item = Lit>) -> bool {
        let cube = self.distinct_codes(cube);
        self.refutes_codes(&cube)
    }

    /// Whether `clause` follows by reverse unit propagation (RUP).
    pub fn implies(&mut self, clause: &[Lit]) -> bool {
        // Solvers list a learnt clause from its newest literal to its oldest.
        self.refutes(clause.iter().rev().map(|&lit| !lit))
    }

    /// Adds a clause, on trust.
    pub fn add(&mut self, clause: &[Lit]) {
        let mut clause = self.distinct_codes(clause.iter().copied());
        if self.is_refuted || clause.iter().any(|&code| self.is_fixed(code)) {
            return;
        }
        for position in 0..clause.len().min(2) {
            let best = (position..clause.len())
                .rev()
                .max_by_key(|&index| self.false_since(clause[index]));
            clause.swap(position, best.unwrap_or(position));
        }
        let [first, second] =
            [0, 1].map(|index| clause.get(index).map_or(0, |&code| self.false_since(code)));
        if first == 0 {
            self.is_refuted = true;
            return;
        }
        if second > 0 {
            self.store(&clause);
        }
        if first == second && second != u32::MAX {
            self.backtrack(second - 1);
        } else if second != u32::MAX {
            self.backtrack(second);
            self.assert(&clause[..1]);
        }
    }

    /// Removes one copy of a clause, if there is one.
    pub(super) fn remove(&mut self, clause: &[Lit]) {
        let clause = self.distinct_codes(clause.iter().copied());
        let removed = self.with_marks(&clause, |this| {
            this.arena
                .remove(&clause, |code| this.is_marked[code as usize])
        });
        if let (Some(_), &[a, b]) = (removed, &clause[..]) {
            for (watched, other) in [(a, b), (b, a)] {
                let watches = &mut self.watches[watched as usize];
                let position = watches
                    .iter()
                    .rposition(|watch| watch.clause == BINARY && watch.blocker == other);
                watches.swap_remove(position.expect("a stored clause is watched"));
            }
        }
        if self.arena.is_mostly_dead() {
            self.compact();
        }
    }

    /// Whether every resolvent of `clause` on its first literal follows by unit propagation (RAT).
    pub(super) fn has_rat(&mut self, clause: &[Lit]) -> bool {
        let mut cube = self.distinct_codes(clause.iter().rev().map(|&lit| !lit));
        let Some(negated_pivot) = clause.first().map(|&pivot| self.codes.of(!pivot)) else {
            return false;
        };
        // The trail may rest on removed clauses, which a RAT lemma is free to contradict.
        self.backtrack(0);
        if self.is_fixed(negated_pivot) {
            return false;
        }
        let length = cube.len();
        self.clauses_with(negated_pivot).into_iter().all(|partner| {
            cube.truncate(length);
            cube.extend(
                self.arena
                    .get(partner)
                    .iter()
                    .filter(|&&code| code != negated_pivot)
                    .map(|code| code ^ 1),
            );
            self.refutes_codes(&cube)
        })
    }

    fn clauses_with(&mut self, code: Code) -> Vec<Handle> {
        let occurrences = self.occurrences.get_or_insert_with(|| {
            let mut occurrences = vec![Vec::new(); self.watches.len()];
            self.arena
                .handles()
                .for_each(|handle| note(&mut occurrences, self.arena.get(handle), handle));
            occurrences
        });
        occurrences[code as usize].retain(|&handle| self.arena.is_live(handle));
        occurrences[code as usize].clone()
    }

    fn refutes_codes(&mut self, cube: &[Code]) -> bool {
        self.forget_all_but(cube);
        if self.is_refuted || cube.iter().any(|&code| self.is_false(code)) {
            return true;
        }
        if cube
            .iter()
            .any(|&code| self.streaks[code as usize] > LASTING && !self.assume(&[code]))
        {
            return true;
        }
        let level = self.assumptions.len() as u32;
        let is_consistent = self.assume(cube);
        self.backtrack(level);
        !is_consistent
    }

    /// Ends the streaks, and undoes the levels, of the assumptions that are not in `cube`.
    fn forget_all_but(&mut self, cube: &[Code]) {
        let still_assumed = self.with_marks(cube, |this| {
            let dropped = this
                .last_cube
                .iter()
                .filter(|&&code| !this.is_marked[code as usize]);
            dropped.for_each(|&code| this.streaks[code as usize] = 0);
            this.assumptions
                .iter()
                .take_while(|&&position| this.is_marked[this.trail[position] as usize])
                .count()
        });
        self.backtrack(still_assumed as u32);
        cube.iter().for_each(|&code| {
            self.streaks[code as usize] = self.streaks[code as usize].min(LASTING) + 1
        });
        cube.clone_into(&mut self.last_cube);
    }

    /// Opens a level for those of `codes` that are not yet true, if there are any.
    fn assume(&mut self, codes: &[Code]) -> bool {
        if codes.iter().any(|&code| !self.is_true[code as usize]) {
            self.assumptions.push(self.trail.len());
        }
        self.assert(codes)
    }

    /// Makes `codes` true on the current level, and propagates. On a conflict, it gives the level up and returns false.
    fn assert(&mut self, codes: &[Code]) -> bool {
        let mut next = self.trail.len();
        let mut is_consistent = codes.iter().rev().all(|&code| self.assign(code));
        while is_consistent && next < self.trail.len() {
            is_consistent = self.visit_watches(self.trail[next] ^ 1);
            next += 1;
        }
        match self.assumptions.len() as u32 {
            _ if is_consistent => {}
            0 => self.is_refuted = true,
            level => self.backtrack(level - 1),
        }
        is_consistent
    }

    /// Finds new watches, or units, for the clauses that watch `falsified`. Returns false on a conflict.
    fn visit_watches(&mut self, falsified: Code) -> bool {
        let mut watches = take(&mut self.watches[falsified as usize]);
        let (mut kept, mut next, mut is_consistent) = (0, 0, true);
        while is_consistent && next < watches.len() {
            let mut watch = watches[next];
            next += 1;
            if !self.is_true[watch.blocker as usize] {
                if watch.clause != BINARY && self.moves_away(&mut watch, falsified) {
                    continue;
                }
                is_consistent = self.assign(watch.blocker);
            }
            watches[kept] = watch;
            kept += 1;
        }
        watches.drain(kept..next);
        self.watches[falsified as usize] = watches;
        is_consistent
    }

    /// Whether the clause no longer watches `falsified`. If it still does, its blocker is true or is its last hope.
    fn moves_away(&mut self, watch: &mut Watch, falsified: Code) -> bool {
        let Some([first, second, rest @ ..]) = self.arena.live_mut(watch.clause) else {
            return true;
        };
        watch.blocker = *first ^ *second ^ falsified;
        if self.is_true[watch.blocker as usize] {
            return false;
        }
        let Some(open) = rest
            .iter_mut()
            .find(|code| !self.is_true[**code as usize ^ 1])
        else {
            return false;
        };
        if self.is_true[*open as usize] {
            watch.blocker = *open;
            return false;
        }
        self.watches[*open as usize].push(*watch);
        (*first, *second, *open) = (watch.blocker, *open, falsified);
        true
    }

    /// Makes `code` true, unless it is false.
    fn assign(&mut self, code: Code) -> bool {
        if !self.is_true[code as usize] && !self.is_false(code) {
            self.is_true[code as usize] = true;
            self.levels[code as usize] = self.assumptions.len() as u32;
            self.trail.push(code);
        }
        self.is_true[code as usize]
    }

    fn is_false(&self, code: Code) -> bool {
        self.is_true[code as usize ^ 1]
    }

    fn backtrack(&mut self, level: u32) {
        if let Some(&start) = self.assumptions.get(level as usize) {
            self.trail
                .drain(start..)
                .for_each(|code| self.is_true[code as usize] = false);
            self.assumptions.truncate(level as usize);
        }
    }

    /// The level on which `code` turned false, or `u32::MAX` if it is not false.
    fn false_since(&self, code: Code) -> u32 {
        if self.is_false(code) {
            self.levels[code as usize ^ 1]
        } else {
            u32::MAX
        }
    }

    fn is_fixed(&self, code: Code) -> bool {
        self.false_since(code ^ 1) == 0
    }

    /// Stores a clause of two or more literals, and watches the first two.
    fn store(&mut self, clause: &[Code]) {
        let handle = self.arena.insert(clause);
        self.occurrences
            .iter_mut()
            .for_each(|occurrences| note(occurrences, clause, handle));
        for (watched, blocker) in [(clause[0], clause[1]), (clause[1], clause[0])] {
            let clause = if clause.len() == 2 { BINARY } else { handle };
            self.watches[watched as usize].push(Watch { blocker, clause });
        }
    }

    fn compact(&mut self) {
        self.backtrack(0);
        self.watches.iter_mut().for_each(Vec::clear);
        self.occurrences = None;
        let old = take(&mut self.arena);
        old.handles().for_each(|handle| self.store(old.get(handle)));
    }

    fn distinct_codes(&mut self, lits: impl IntoIterator<Item = Lit>) -> Vec<Code> {
        let mut codes: Vec<Code> = lits.into_iter().map(|lit| self.codes.of(lit)).collect();
        let bound = self.codes.bound();
        if bound > self.watches.len() {
            self.watches.resize(bound, Vec::new());
            self.occurrences
                .iter_mut()
                .for_each(|occurrences| occurrences.resize(bound, Vec::new()));
            self.is_true.resize(bound, false);
            self.is_marked.resize(bound, false);
            self.levels.resize(bound, 0);
            self.streaks.resize(bound, 0);
        }
        codes.retain(|&code| !std::mem::replace(&mut self.is_marked[code as usize], true));
        codes
            .iter()
            .for_each(|&code| self.is_marked[code as usize] = false);
        codes
    }

    fn with_marks<T>(&mut self, codes: &[Code], work: impl FnOnce(&mut Self) -> T) -> T {
        codes
            .iter()
            .for_each(|&code| self.is_marked[code as usize] = true);
        let result = work(self);
        codes
            .iter()
            .for_each(|&code| self.is_marked[code as usize] = false);
        result
    }
}

fn note(occurrences: &mut [Vec<Handle>], clause: &[Code], handle: Handle) {
    clause
        .iter()
        .for_each(|&code| occurrences[code as usize].push(handle));
}
