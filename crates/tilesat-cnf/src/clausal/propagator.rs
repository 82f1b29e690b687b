//! Unit propagation with two watched literals.
//!
//! Assumptions that many questions in a row share, such as a cube's, get a level each and stay on the trail. The others
//! are made all at once, which meets the conflict much sooner than propagating each in turn.

use std::mem::take;

use crate::{Cnf, Lit};

use super::arena::{ClauseArena, Handle};
use super::codes::{Code, Codes, negated};

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be looked at.
    blocker: Code,
    /// [`BINARY`] if the blocker is all the rest of the clause.
    clause: Handle,
}

const BINARY: Handle = Handle::MAX;

/// After so many questions in a row, an assumption is expected to last.
const LASTING_STREAK: u32 = 16;

/// Stands for the level on which a literal turned false, if it has not. It is above every level.
const NOT_FALSE: u32 = u32::MAX;

/// A set of clauses that says which assumptions contradict it by unit propagation.
///
/// A literal that follows with no assumption counts as a unit clause from then on, even if its reason is removed.
pub struct Propagator {
    codes: Codes,
    arena: ClauseArena,
    /// For each literal, the clauses to visit when it turns false.
    watches: Vec<Vec<Watch>>,
    /// For each literal, the clauses that hold it. Only the RAT rule needs them, so they are built on its first use.
    occurrences: Option<Vec<Vec<Handle>>>,
    is_true: Vec<bool>,
    /// For each literal, a mark for tests of membership. All are false between calls.
    is_marked: Vec<bool>,
    /// For each true literal, the level on which it was set. Level 0 has no assumption.
    levels: Vec<u32>,
    trail: Vec<Code>,
    /// Where each level above 0 starts on the trail, with its assumption.
    level_starts: Vec<usize>,
    /// The assumptions of the last question.
    last_cube: Vec<Code>,
    /// For each literal, in how many questions in a row it has been assumed.
    streaks: Vec<u32>,
    /// There is a conflict on level 0.
    is_refuted: bool,
}

impl Propagator {
    /// Starts with the clauses of `formula`.
    pub fn new(formula: &Cnf) -> Self {
        let mut propagator = Self {
            codes: Codes::new(formula),
            arena: ClauseArena::default(),
            watches: Vec::new(),
            occurrences: None,
            is_true: Vec::new(),
            is_marked: Vec::new(),
            levels: Vec::new(),
            trail: Vec::new(),
            level_starts: Vec::new(),
            last_cube: Vec::new(),
            streaks: Vec::new(),
            is_refuted: false,
        };
        for clause in formula.clauses() {
            propagator.add(clause);
        }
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

        // A literal that is missing counts as false on level 0.
        self.move_watches_to_front(&mut clause);
        let first_level = clause.first().map_or(0, |&code| self.false_since(code));
        let second_level = clause.get(1).map_or(0, |&code| self.false_since(code));
        if first_level == 0 {
            self.is_refuted = true;
            return;
        }
        if second_level > 0 {
            self.store(&clause);
        }

        if second_level == NOT_FALSE {
            return;
        }
        if first_level == second_level {
            // Below that level, both watches are open.
            self.backtrack(second_level - 1);
        } else {
            // On that level, the clause is a unit.
            self.backtrack(second_level);
            self.propagate(&clause[..1]);
        }
    }

    /// Puts first the two literals that are not false, or else turned false last.
    fn move_watches_to_front(&self, clause: &mut [Code]) {
        for position in 0..clause.len().min(2) {
            let best = (position..clause.len())
                .rev()
                .max_by_key(|&index| self.false_since(clause[index]));
            clause.swap(position, best.unwrap_or(position));
        }
    }

    /// Removes one copy of a clause, if there is one.
    pub(super) fn remove(&mut self, clause: &[Lit]) {
        let clause = self.distinct_codes(clause.iter().copied());
        self.mark(&clause);
        let removed = self
            .arena
            .remove(&clause, |code| self.is_marked[code as usize]);
        self.unmark(&clause);

        // The watches of a longer clause go when they are next visited. Those of a binary one never look at it.
        if removed.is_some()
            && let [first, second] = clause[..]
        {
            self.unwatch_binary(first, second);
            self.unwatch_binary(second, first);
        }
        if self.arena.is_mostly_dead() {
            self.compact();
        }
    }

    fn unwatch_binary(&mut self, watched: Code, other: Code) {
        let watches = &mut self.watches[watched as usize];
        let position = watches
            .iter()
            .rposition(|watch| watch.clause == BINARY && watch.blocker == other)
            .expect("a stored clause is watched");
        watches.swap_remove(position);
    }

    /// Whether every resolvent of `clause` on its first literal follows by unit propagation (RAT).
    pub(super) fn has_rat(&mut self, clause: &[Lit]) -> bool {
        let mut cube = self.distinct_codes(clause.iter().rev().map(|&lit| !lit));
        let Some(&pivot) = clause.first() else {
            return false;
        };
        let negated_pivot = self.codes.of(!pivot);

        // The trail may rest on removed clauses, which a RAT lemma is free to contradict.
        self.backtrack(0);
        if self.is_fixed(negated_pivot) {
            return false;
        }

        let lemma_length = cube.len();
        for partner in self.clauses_with(negated_pivot) {
            cube.truncate(lemma_length);
            for &code in self.arena.get(partner) {
                if code != negated_pivot {
                    cube.push(negated(code));
                }
            }
            if !self.refutes_codes(&cube) {
                return false;
            }
        }
        true
    }

    /// The live clauses that hold `code`.
    fn clauses_with(&mut self, code: Code) -> Vec<Handle> {
        let occurrences = self.occurrences.get_or_insert_with(|| {
            let mut occurrences = vec![Vec::new(); self.watches.len()];
            for handle in self.arena.handles() {
                add_occurrences(&mut occurrences, self.arena.get(handle), handle);
            }
            occurrences
        });

        let handles = &mut occurrences[code as usize];
        handles.retain(|&handle| self.arena.is_live(handle));
        handles.clone()
    }

    fn refutes_codes(&mut self, cube: &[Code]) -> bool {
        self.turn_to(cube);
        if self.is_refuted || cube.iter().any(|&code| self.is_false(code)) {
            return true;
        }

        // Lasting assumptions get a level each, which stays for the next question.
        for &code in cube {
            if self.streaks[code as usize] > LASTING_STREAK && !self.assume(&[code]) {
                return true;
            }
        }

        let lasting_level = self.level();
        let is_consistent = self.assume(cube);
        self.backtrack(lasting_level);
        !is_consistent
    }

    /// Makes `cube` the present question. Assumptions that are not in it lose their streaks and their levels.
    fn turn_to(&mut self, cube: &[Code]) {
        self.mark(cube);
        for &code in &self.last_cube {
            if !self.is_marked[code as usize] {
                self.streaks[code as usize] = 0;
            }
        }
        let levels_to_keep = self
            .level_starts
            .iter()
            .take_while(|&&start| self.is_marked[self.trail[start] as usize])
            .count();
        self.unmark(cube);
        self.backtrack(levels_to_keep as u32);

        for &code in cube {
            let streak = &mut self.streaks[code as usize];
            *streak = (*streak).min(LASTING_STREAK) + 1;
        }
        cube.clone_into(&mut self.last_cube);
    }

    /// Opens a level for those of `codes` that are not yet true, if there are any. Returns false on a conflict.
    fn assume(&mut self, codes: &[Code]) -> bool {
        if codes.iter().any(|&code| !self.is_true[code as usize]) {
            self.level_starts.push(self.trail.len());
        }
        self.propagate(codes)
    }

    /// Makes `codes` true on the current level, and propagates. On a conflict, it gives the level up and returns false.
    fn propagate(&mut self, codes: &[Code]) -> bool {
        let mut next = self.trail.len();
        let mut is_consistent = codes.iter().rev().all(|&code| self.assign(code));
        while is_consistent && next < self.trail.len() {
            is_consistent = self.visit_watches(negated(self.trail[next]));
            next += 1;
        }

        if !is_consistent {
            match self.level() {
                0 => self.is_refuted = true,
                level => self.backtrack(level - 1),
            }
        }
        is_consistent
    }

    /// Finds new watches, or units, for the clauses that watch `falsified`. Returns false on a conflict.
    fn visit_watches(&mut self, falsified: Code) -> bool {
        let mut watches = take(&mut self.watches[falsified as usize]);
        let mut kept = 0;
        let mut next = 0;
        let mut is_consistent = true;
        while is_consistent && next < watches.len() {
            let mut watch = watches[next];
            next += 1;
            if !self.is_true[watch.blocker as usize] {
                if watch.clause != BINARY && self.try_to_move_watch(&mut watch, falsified) {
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

    /// Returns whether the clause no longer watches `falsified`. If it still does, the blocker is now a true literal
    /// of it, or the only one that may not be false.
    fn try_to_move_watch(&mut self, watch: &mut Watch, falsified: Code) -> bool {
        let Some([first, second, rest @ ..]) = self.arena.live_mut(watch.clause) else {
            // The clause has been removed.
            return true;
        };

        // One of the first two is `falsified`, so this gives the other without a branch.
        watch.blocker = *first ^ *second ^ falsified;
        if self.is_true[watch.blocker as usize] {
            return false;
        }

        let is_not_false = |code: Code| !self.is_true[negated(code) as usize];
        let Some(replacement) = rest.iter_mut().find(|code| is_not_false(**code)) else {
            return false;
        };
        if self.is_true[*replacement as usize] {
            watch.blocker = *replacement;
            return false;
        }

        self.watches[*replacement as usize].push(*watch);
        *first = watch.blocker;
        *second = *replacement;
        *replacement = falsified;
        true
    }

    /// Makes `code` true, unless it is false. Returns whether it is true now.
    fn assign(&mut self, code: Code) -> bool {
        if !self.is_true[code as usize] && !self.is_false(code) {
            self.is_true[code as usize] = true;
            self.levels[code as usize] = self.level();
            self.trail.push(code);
        }
        self.is_true[code as usize]
    }

    fn is_false(&self, code: Code) -> bool {
        self.is_true[negated(code) as usize]
    }

    fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    /// Undoes the levels above `level`.
    fn backtrack(&mut self, level: u32) {
        if let Some(&start) = self.level_starts.get(level as usize) {
            for code in self.trail.drain(start..) {
                self.is_true[code as usize] = false;
            }
            self.level_starts.truncate(level as usize);
        }
    }

    /// The level on which `code` turned false, or [`NOT_FALSE`].
    fn false_since(&self, code: Code) -> u32 {
        if self.is_false(code) {
            self.levels[negated(code) as usize]
        } else {
            NOT_FALSE
        }
    }

    /// Whether `code` is true on level 0.
    fn is_fixed(&self, code: Code) -> bool {
        self.false_since(negated(code)) == 0
    }

    /// Stores a clause of two or more literals, and watches the first two.
    fn store(&mut self, clause: &[Code]) {
        let handle = self.arena.insert(clause);
        if let Some(occurrences) = &mut self.occurrences {
            add_occurrences(occurrences, clause, handle);
        }

        let reference = if clause.len() == 2 { BINARY } else { handle };
        for (watched, blocker) in [(clause[0], clause[1]), (clause[1], clause[0])] {
            self.watches[watched as usize].push(Watch {
                blocker,
                clause: reference,
            });
        }
    }

    /// Moves the live clauses to a new arena.
    fn compact(&mut self) {
        self.backtrack(0);
        self.occurrences = None;
        for watches in &mut self.watches {
            watches.clear();
        }

        let old = take(&mut self.arena);
        for handle in old.handles() {
            self.store(old.get(handle));
        }
    }

    /// The codes of `lits` in their order, without repeats.
    fn distinct_codes(&mut self, lits: impl IntoIterator<Item = Lit>) -> Vec<Code> {
        let mut codes: Vec<Code> = lits.into_iter().map(|lit| self.codes.of(lit)).collect();
        if self.codes.bound() > self.watches.len() {
            self.make_room_for_new_variables();
        }

        codes.retain(|&code| {
            let is_new = !self.is_marked[code as usize];
            self.is_marked[code as usize] = true;
            is_new
        });
        self.unmark(&codes);
        codes
    }

    fn make_room_for_new_variables(&mut self) {
        let bound = self.codes.bound();
        self.watches.resize(bound, Vec::new());
        self.is_true.resize(bound, false);
        self.is_marked.resize(bound, false);
        self.levels.resize(bound, 0);
        self.streaks.resize(bound, 0);
        if let Some(occurrences) = &mut self.occurrences {
            occurrences.resize(bound, Vec::new());
        }
    }

    fn mark(&mut self, codes: &[Code]) {
        for &code in codes {
            self.is_marked[code as usize] = true;
        }
    }

    fn unmark(&mut self, codes: &[Code]) {
        for &code in codes {
            self.is_marked[code as usize] = false;
        }
    }
}

fn add_occurrences(occurrences: &mut [Vec<Handle>], clause: &[Code], handle: Handle) {
    for &code in clause {
        occurrences[code as usize].push(handle);
    }
}
