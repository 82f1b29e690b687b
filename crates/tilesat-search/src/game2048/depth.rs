//! Depth-first search, which needs memory only for the line that it is on.

use std::ops::Range;

use tilesat_model::{Game, Move, Play};

use super::breadth::Breadth;
use super::rules::{Action, Position, Successors, is_vertical, may_reach, play_of};
use super::{Halt, Pacer, Poll, Referee};

/// Iterative deepening from the last layer that breadth-first search could hold.
pub(super) struct Depth<'a> {
    dive: Dive<'a>,
    /// The entries of that layer that are yet to be tried at this depth.
    roots: Range<usize>,
    root: Position,
}

impl<'a> Depth<'a> {
    pub fn new(game: &'a Game, breadth: &Breadth) -> Self {
        let dive = Dive { cut_short: true, ..Dive::new(game, 0, breadth.moves, false) };
        Self { dive, roots: 0..0, root: Position::blank(game) }
    }

    /// Deepens until nothing beats the bound.
    pub fn run<R: Referee>(
        &mut self,
        breadth: &Breadth,
        referee: &R,
        poll: Poll<R::Error>,
    ) -> Result<(), Halt<R::Error>> {
        let Self { dive, roots, root } = self;
        loop {
            while let Some(value) = dive.next_win(root, poll)? {
                referee.found(play_of(&[breadth.table.actions(roots.start - 1), dive.actions()].concat()), value)?;
                let Some(wanted) = referee.bound().wanted(dive.end) else { return Ok(()) };
                dive.wanted = wanted;
            }
            if let Some(index) = roots.next() {
                breadth.table.load(index, root);
                dive.restart();
                continue;
            }
            referee.poll()?;
            referee.refuted(dive.end);
            let Some(wanted) = referee.bound().wanted(dive.end + 1).filter(|_| dive.cut_short) else { return Ok(()) };
            (dive.wanted, dive.end) = (wanted, dive.end + 1);
            if may_reach(dive.game, wanted, dive.end) {
                (*roots, dive.cut_short) = (breadth.layer.clone(), false);
            }
        }
    }
}

/// Hands `found` every play of `moves` moves that reaches `wanted`, until it returns false. No shorter play may reach it.
pub fn each_shortest_win<E>(
    game: &Game,
    wanted: u128,
    moves: u32,
    poll: impl Fn() -> Result<(), E>,
    mut found: impl FnMut(Play) -> Result<bool, E>,
) -> Result<(), E> {
    let (start, mut dive) = (Position::start(game), Dive::new(game, wanted, moves, true));
    dive.restart();
    while dive.next_win(&start, &poll)?.is_some() && found(play_of(&dive.actions()))? {}
    Ok(())
}

/// The plays from one position up to move number `end`, less those that no shortest win needs.
struct Dive<'a> {
    game: &'a Game,
    wanted: u128,
    end: u32,
    /// Whether to keep plays that differ only in the direction of a move that the next one undoes.
    every_win: bool,
    /// `line[..depth]` holds the moves being tried. The rest is kept for its buffers.
    line: Vec<Successors>,
    depth: usize,
    /// Some play was left only because of `end`.
    cut_short: bool,
    pacer: Pacer,
}

impl<'a> Dive<'a> {
    fn new(game: &'a Game, wanted: u128, end: u32, every_win: bool) -> Self {
        Self { game, wanted, end, every_win, line: Vec::new(), depth: 0, cut_short: false, pacer: Pacer::new(game) }
    }

    fn restart(&mut self) {
        self.depth = 0;
        self.descend(|_| true);
    }

    fn descend(&mut self, allowed: impl Fn(Move) -> bool) {
        if self.depth == self.line.len() {
            self.line.push(Successors::new(self.game));
        }
        self.line[self.depth].restart(allowed);
        self.depth += 1;
    }

    fn actions(&self) -> Vec<Action> {
        self.line[..self.depth].iter().map(|step| step.action).collect()
    }

    /// Goes on to the next play that reaches `wanted` at `end`, and returns its value.
    fn next_win<E>(&mut self, root: &Position, poll: impl Fn() -> Result<(), E>) -> Result<Option<u128>, E> {
        while let [earlier @ .., step] = &mut self.line[..self.depth] {
            self.pacer.tick(&poll)?;
            if !step.advance(self.game, earlier.last().map_or(root, |step| &step.child)) {
                self.depth -= 1;
            } else if step.child.moves == self.end && step.child.value >= self.wanted {
                self.cut_short = true;
                return Ok(Some(step.child.value));
            } else if step.child.moves == self.end || !step.child.may_reach(self.game, self.wanted, self.end) {
                self.cut_short = true;
                if step.action.spawn.is_none() {
                    step.leave_axis();
                }
            } else if step.action.spawn.is_some() {
                self.descend(|_| true);
            } else if !comes_round(earlier, step) {
                // A second move on one axis is wasted unless the first merged. If it reverses the first, that might as
                // well have gone the other way, unless it met three equal tiles.
                let (last, merged) = (step.action.direction, step.merges.any());
                let may_reverse = merged && (step.merges.triple || self.every_win);
                self.descend(|next| is_vertical(next) != is_vertical(last) || may_reverse || (merged && next == last));
            }
        }
        Ok(None)
    }
}

/// Whether a move without a spawn returns to a board of the line. Only those since the last merge or spawn can match.
fn comes_round(earlier: &[Successors], step: &Successors) -> bool {
    let mut later = step;
    for before in earlier.iter().rev() {
        if later.merges.any() || later.action.spawn.is_some() {
            return false;
        } else if before.child.cells == step.child.cells {
            return true;
        }
        later = before;
    }
    false
}
