//! Depth-first search, which needs memory only for the line that it is on.

use std::cmp::Reverse;

use tilesat_model::{Game, Move, Play};
use tilesat_prepare::Bound;

use super::Batch;
use super::breadth::Breadth;
use super::crew::{Queue, share};
use super::rules::{Action, Position, Rules, Successors};
use super::slide::is_vertical;
use super::table::line_to;

/// With a win in hand, the last few lengths are tried in one go, since the last costs as much as all before it.
const LAST_LEAP: u32 = 2;

/// Iterative deepening from the last layer that breadth-first search could hold. Each thread dives from one position of it.
pub(super) struct Depth {
    divers: Vec<Diver>,
    /// The positions that are yet to be tried at this length.
    roots: Queue,
    /// The fewest moves that are not refuted, and the most of the plays being tried.
    shortest: u32,
    length: Option<u32>,
}

#[repr(align(128))]
struct Diver {
    dive: Dive,
    root: u32,
    win: Option<u128>,
}

impl Depth {
    pub fn new(rules: &Rules, breadth: &Breadth) -> Self {
        let diver = |_| Diver {
            dive: Dive::new(
                Position {
                    plies: breadth.plies,
                    ..rules.blank()
                },
                false,
            ),
            root: 0,
            win: None,
        };
        let (divers, shortest) = (
            (0..rules.threads).map(diver).collect(),
            rules.moves(breadth.plies) + 1,
        );
        Self {
            divers,
            roots: Queue::default(),
            shortest,
            length: None,
        }
    }

    /// One batch.
    pub fn run(&mut self, rules: &Rules, breadth: &Breadth, bound: Bound) -> Batch {
        let Some(wanted) = bound.wanted(self.shortest) else {
            return Batch {
                is_last: true,
                ..Batch::default()
            };
        };
        let leaps = wanted == bound.most_reward()
            && bound.horizon() <= self.shortest.saturating_add(LAST_LEAP);
        let length = self
            .length
            .unwrap_or(if leaps { u32::MAX } else { self.shortest })
            .min(bound.horizon());
        if self.length.is_none() {
            let is_possible = rules.may_reach_from_start(wanted, length);
            self.roots = Queue::new(if is_possible {
                breadth.layer.clone()
            } else {
                0..0
            });
            self.divers
                .iter_mut()
                .for_each(|diver| diver.dive.cut_short = !is_possible);
        }
        let positions = share(
            rules,
            &mut self.divers,
            self.roots.len() > 0,
            |Diver { dive, root, win }, quota| {
                let mut left = quota;
                loop {
                    *win = dive.next_win(rules, wanted, length, &mut left);
                    let Some(next) = (win.is_none() && left > 0)
                        .then(|| self.roots.take())
                        .flatten()
                    else {
                        break quota - left;
                    };
                    breadth.table.shelf.unpack(rules, next, &mut dive.root);
                    (*root, left) = (next as u32, left - 1);
                    dive.descend(rules, |_| true, 0);
                }
            },
        );
        let winner = self
            .divers
            .iter()
            .filter_map(|diver| Some((diver, diver.win?)))
            .max_by_key(|(diver, value)| (Reverse(diver.dive.depth), *value));
        let play = |diver: &Diver| {
            rules.play(
                line_to(breadth.table.origins(), diver.root)
                    .into_iter()
                    .chain(diver.dive.actions()),
            )
        };
        let win = winner.map(|(diver, value)| (play(diver), value));
        let is_done =
            self.roots.len() == 0 && self.divers.iter().all(|diver| diver.dive.depth == 0);
        (self.shortest, self.length) = if is_done {
            (length + 1, None)
        } else {
            (self.shortest, Some(length))
        };
        let is_last = is_done && !self.divers.iter().any(|diver| diver.dive.cut_short);
        Batch {
            positions,
            win,
            finished: is_done.then_some(length),
            is_last,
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
    let rules = Rules::new(game, 1);
    let mut dive = Dive::new(rules.start(), true);
    dive.descend(&rules, |_| true, 0);
    while dive.depth > 0 {
        poll()?;
        if dive
            .next_win(&rules, wanted, moves, &mut { rules.slice })
            .is_some()
            && !found(rules.play(dive.actions()))?
        {
            break;
        }
    }
    Ok(())
}

/// The plays from one position, less those that no shortest win needs.
struct Dive {
    root: Position,
    /// Whether to keep plays that differ only in the direction of a move that the next one undoes.
    every_win: bool,
    /// `line[..depth]` holds the plies being tried. The rest is kept for its buffers.
    line: Vec<Successors>,
    depth: usize,
    /// Some play was left only because of its length.
    cut_short: bool,
}

impl Dive {
    fn new(root: Position, every_win: bool) -> Self {
        Self {
            root,
            every_win,
            line: Vec::new(),
            depth: 0,
            cut_short: false,
        }
    }

    fn descend(&mut self, rules: &Rules, allowed: impl Fn(Move) -> bool, first_cell: usize) {
        if self.depth == self.line.len() {
            self.line.push(Successors::new(rules, false));
        }
        self.line[self.depth].restart(allowed, first_cell);
        self.depth += 1;
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.line[..self.depth].iter().map(|step| step.action)
    }

    /// Goes on to the next play of up to `moves` moves that reaches `wanted`, and returns its value, while positions are `left`.
    fn next_win(
        &mut self,
        rules: &Rules,
        wanted: u128,
        moves: u32,
        left: &mut usize,
    ) -> Option<u128> {
        let end = moves + rules.game.opening_spawns;
        while let (1.., [earlier @ .., step]) = (*left, &mut self.line[..self.depth]) {
            if !step.advance(rules, earlier.last().map_or(&self.root, |step| &step.child)) {
                self.depth -= 1;
                continue;
            }
            *left -= 1;
            let Action {
                direction,
                exponent,
                cell,
            } = step.action;
            if (rules.game.opening_spawns..=end).contains(&step.child.plies)
                && step.child.value >= wanted
            {
                self.cut_short = true;
                return Some(step.child.value);
            } else if step.child.plies >= end || !rules.may_reach(&step.child, wanted, moves) {
                self.cut_short = true;
                (exponent == 0).then(|| step.leave_axis());
            } else if exponent > 0 {
                // The opening's tiles go down in reading order, so that each opening comes once.
                self.descend(rules, |_| true, cell as usize);
            } else if let Some(last) = direction.filter(|_| !comes_round(earlier, step)) {
                // A second move on one axis is wasted unless the first merged. If it reverses the first, that might as
                // well have gone the other way, unless it met three equal tiles.
                let merged = step.merges.any();
                let may_reverse = merged && (step.merges.triple || self.every_win);
                self.descend(
                    rules,
                    |next| {
                        is_vertical(next) != is_vertical(last)
                            || may_reverse
                            || (merged && next == last)
                    },
                    0,
                );
            }
        }
        None
    }
}

/// Whether a move without a spawn returns to a board of the line. Only those since the last merge or spawn can match.
fn comes_round(earlier: &[Successors], step: &Successors) -> bool {
    let mut later = step;
    for before in earlier.iter().rev() {
        if later.merges.any() || later.action.exponent > 0 {
            return false;
        } else if before.child.cells == step.child.cells {
            return true;
        }
        later = before;
    }
    false
}
