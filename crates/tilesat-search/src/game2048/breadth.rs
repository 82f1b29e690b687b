//! Breadth-first search, which meets each position once.
//!
//! Layer n holds the positions that n plies reach, and no fewer. So the first win is a shortest one, and a finished
//! layer without a win refutes its length.

use std::ops::Range;

use tilesat_model::{Game, Move, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::Positions;

use super::pool::WorkerPool;
use super::rules::Rules;
use super::slide::Points;
use super::visited::VisitedSet;
use super::{Batch, MOST_MEMORY, Win};

/// All that a game can reach in its first moves.
#[derive(Clone, Debug, Default)]
pub struct Reachable {
    /// As in [`Positions`], in order of the fewest moves that reach them.
    parents: Vec<u32>,
    moves: String,
    /// For 1, 2, ... moves: how many positions besides the start can be reached.
    counts: Vec<usize>,
}

impl Reachable {
    /// Every position that plays of up to `max_moves` reach, if they are all here.
    pub fn within(&self, max_moves: Option<u32>) -> Option<Positions> {
        let mut count_after = vec![0];
        count_after.extend(&self.counts);

        // Once a move brings no new position, none ever does. A longer limit then needs no horizon.
        let fixed_point = count_after.windows(2).position(|pair| pair[0] == pair[1]);
        let horizon =
            max_moves.filter(|&moves| fixed_point.is_none_or(|last| moves as usize <= last));
        let moves = match horizon {
            Some(moves) => moves as usize,
            None => fixed_point?,
        };

        let count = *count_after.get(moves)?;
        Some(Positions {
            parents: self.parents[..count].to_vec(),
            moves: self.moves[..count].into(),
            horizon,
        })
    }
}

/// Every position that the game can reach, whatever its clauses and its goal say, unless there are more than `most`.
pub fn reachable<E>(
    game: &Game,
    most: usize,
    poll: impl Fn() -> Result<(), E>,
) -> Result<Option<Positions>, E> {
    let game = &Game {
        clauses: Vec::new(),
        final_board: None,
        ..game.clone()
    };
    let rules = Rules::new(game, 1);
    let bound = Bound::out_of_reach(game.max_moves);
    let mut search = BreadthFirst::new(&rules, MOST_MEMORY);

    while !search.prunes && !search.is_full() {
        if search.run_batch(&rules, bound, most).is_last {
            break;
        }
        poll()?;
    }
    Ok(search.reachable.within(game.max_moves))
}

pub(super) struct BreadthFirst {
    memory_limit: usize,
    pub visited: VisitedSet,
    /// The numbers of the last whole layer. Every better play passes through one of its positions.
    pub layer: Range<usize>,
    /// The plies that lead to that layer.
    pub plies: u32,
    workers: WorkerPool<()>,
    /// What it met before it began to prune.
    pub reachable: Reachable,
    /// It drops the positions that cannot beat the bound.
    prunes: bool,
}

impl BreadthFirst {
    pub fn new(rules: &Rules, memory_limit: usize) -> Self {
        let mut workers = WorkerPool::new(rules, Points::Ignored);
        workers.begin_layer(0..1, 0);
        Self {
            memory_limit,
            visited: VisitedSet::new(rules),
            layer: 0..1,
            plies: 0,
            workers,
            reachable: Reachable::default(),
            // A list of positions cannot record chosen spawns or clauses, so there is nothing to keep them for.
            prunes: rules.game.spawns == Spawns::Best || rules.judges_positions(),
        }
    }

    /// Whether the next layer does not fit in memory.
    pub fn is_full(&self) -> bool {
        self.visited.memory() > self.memory_limit
    }

    /// Expands some of the layer. It prunes nothing while it has no more than `positions_to_keep`.
    pub fn run_batch(&mut self, rules: &Rules, bound: Bound, positions_to_keep: usize) -> Batch {
        if self.layer.is_empty() || rules.moves(self.plies) >= bound.horizon() {
            return Batch::exhausted();
        }
        if self.visited.len() > positions_to_keep {
            self.prunes = true;
        }

        let keeps_all = !self.prunes;
        let positions = self.workers.expand(
            rules,
            &self.visited.positions,
            bound,
            |_, successors, bound| {
                let is_kept = keeps_all || rules.may_beat(&successors.child, bound);
                is_kept.then_some(())
            },
        );

        for (child, packed) in self.workers.children() {
            let is_new = self.visited.insert(packed, child.hash, child.origin);
            if is_new && keeps_all {
                self.reachable.parents.push(child.origin.parent);
                self.reachable
                    .moves
                    .extend(child.origin.action.direction.map(Move::letter));
            }
        }

        let win = self.workers.win().map(|child| Win {
            play: rules.play(child.origin.actions(self.visited.origins())),
            value: child.value,
        });
        let mut finished_length = None;
        if self.workers.has_finished_layer() {
            self.begin_next_layer();
            finished_length = Some(rules.moves(self.plies));
        }
        Batch {
            positions,
            win,
            finished_length,
            is_last: false,
        }
    }

    fn begin_next_layer(&mut self) {
        if !self.prunes {
            self.reachable.counts.push(self.visited.len() - 1);
        }
        self.layer = self.layer.end..self.visited.len();
        self.plies += 1;
        self.workers.begin_layer(self.layer.clone(), self.plies);
    }
}
