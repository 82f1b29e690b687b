//! Depth-first search from one position, which needs memory only for the path that it is on.
//!
//! It skips the plays that no shortest win needs: those that the ceiling refutes, that come back to a board, or that
//! waste a second move on one axis.

use tilesat_model::{Game, Move, Play};

use super::rules::{Action, Position, Rules};
use super::slide::Points;
use super::successors::{Directions, Successors};

/// Hands `found` every play of `moves` moves that reaches `wanted`, until it returns false. No shorter play may reach it.
pub fn each_shortest_win<E>(
    game: &Game,
    wanted: u128,
    moves: u32,
    poll: impl Fn() -> Result<(), E>,
    mut found: impl FnMut(Play) -> Result<bool, E>,
) -> Result<(), E> {
    let rules = Rules::new(game, 1);
    let mut dive = Dive::new(rules.start(), Wins::EveryShortest);
    dive.begin(&rules);

    while !dive.is_over() {
        poll()?;
        let mut positions_left = rules.slice;
        if dive
            .next_win(&rules, wanted, moves, &mut positions_left)
            .is_some()
        {
            let wants_more = found(rules.play(dive.actions()))?;
            if !wants_more {
                break;
            }
        }
    }
    Ok(())
}

/// Which wins a dive must meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wins {
    /// Also those that differ only in the direction of a move that the next one undoes.
    EveryShortest,
    SomeShortest,
}

/// A depth-first search that can pause.
pub(super) struct Dive {
    pub root: Position,
    wins: Wins,
    /// `path[..depth]` holds the plies being tried. The rest is kept for its buffers.
    path: Vec<Successors>,
    pub depth: usize,
    /// Some play was left only because of its length.
    pub was_cut_short: bool,
}

impl Dive {
    pub fn new(root: Position, wins: Wins) -> Self {
        Self {
            root,
            wins,
            path: Vec::new(),
            depth: 0,
            was_cut_short: false,
        }
    }

    /// Starts on the plays from the root.
    pub fn begin(&mut self, rules: &Rules) {
        self.descend(rules, Directions::ALL, 0);
    }

    pub fn is_over(&self) -> bool {
        self.depth == 0
    }

    /// The plies from the root to where it stands.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.path[..self.depth].iter().map(|step| step.action)
    }

    fn descend(&mut self, rules: &Rules, allowed: Directions, first_cell: usize) {
        if self.depth == self.path.len() {
            self.path.push(Successors::new(rules, Points::Ignored));
        }
        self.path[self.depth].restart(allowed, first_cell);
        self.depth += 1;
    }

    /// Goes on to the next play of up to `moves` moves that reaches `wanted`, and returns its value.
    ///
    /// It counts down `positions_left`, and pauses when none is.
    pub fn next_win(
        &mut self,
        rules: &Rules,
        wanted: u128,
        moves: u32,
        positions_left: &mut usize,
    ) -> Option<u128> {
        let opening_plies = rules.game.opening_spawns;
        let most_plies = opening_plies + moves;

        while *positions_left > 0
            && let [earlier @ .., step] = &mut self.path[..self.depth]
        {
            let parent = earlier.last().map_or(&self.root, |step| &step.child);
            if !step.advance(rules, parent) {
                self.depth -= 1;
                continue;
            }
            *positions_left -= 1;

            let child = &step.child;
            let action = step.action;
            let is_watched = rules.moves(child.plies) <= rules.watched_moves;

            let is_in_time = (opening_plies..=most_plies).contains(&child.plies);
            if is_in_time && child.may_end && child.value >= wanted {
                self.was_cut_short = true;
                return Some(child.value);
            }

            if child.plies >= most_plies || !rules.may_reach(child, wanted, moves) {
                self.was_cut_short = true;
                if !action.has_spawn() && !is_watched {
                    step.leave_axis();
                }
            } else if action.has_spawn() {
                // The opening's tiles go down in reading order, so that each opening comes once.
                self.descend(rules, Directions::ALL, action.spawn_cell as usize);
            } else if let Some(direction) = action.direction
                && !repeats_a_position(rules, earlier, step)
            {
                let allowed = if is_watched {
                    Directions::ALL
                } else {
                    useful_moves_after(step, direction, self.wins)
                };
                self.descend(rules, allowed, 0);
            }
        }
        None
    }
}

/// A second move on one axis is wasted unless the first merged. If it reverses the first, that might as well have gone
/// the other way, unless it met three equal tiles.
fn useful_moves_after(step: &Successors, direction: Move, wins: Wins) -> Directions {
    if !step.merges.any() {
        Directions::across(direction)
    } else if step.merges.triple || wins == Wins::EveryShortest {
        Directions::ALL
    } else {
        Directions::across(direction).with(direction)
    }
}

/// Whether a move without a spawn returns to a position of the path. Only those since the last merge, spawn or
/// numbered move can match.
fn repeats_a_position(rules: &Rules, earlier: &[Successors], step: &Successors) -> bool {
    let mut later = step;
    for before in earlier.iter().rev() {
        let is_numbered = rules.moves(later.child.plies) <= rules.numbered_moves;
        if later.merges.any() || later.action.has_spawn() || is_numbered {
            return false;
        }
        if before.child.cells == step.child.cells && before.child.clauses == step.child.clauses {
            return true;
        }
        later = before;
    }
    false
}
