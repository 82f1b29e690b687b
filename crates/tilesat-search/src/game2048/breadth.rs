//! Breadth-first search, which meets each position once.

use std::ops::Range;

use tilesat_model::{Game, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::Positions;

use super::Batch;
use super::crew::Crew;
use super::rules::Rules;
use super::table::{Table, line_to};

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
        let counts = [&[0], &self.counts[..]].concat();
        let last_growth = counts.windows(2).position(|pair| pair[0] == pair[1]);
        let horizon =
            max_moves.filter(|&moves| last_growth.is_none_or(|last| moves as usize <= last));
        let &count = counts.get(horizon.map(|moves| moves as usize).or(last_growth)?)?;
        Some(Positions {
            parents: self.parents[..count].to_vec(),
            moves: self.moves[..count].into(),
            horizon,
        })
    }
}

/// Every position that the game can reach, wins included, unless there are more than `most`.
pub fn reachable<E>(
    game: &Game,
    most: usize,
    poll: impl Fn() -> Result<(), E>,
) -> Result<Option<Positions>, E> {
    let rules = Rules::new(game, 1);
    let (mut breadth, bound) = (
        Breadth::new(&rules, 1 << 31),
        Bound::out_of_reach(game.max_moves),
    );
    while !breadth.has_pruned && !breadth.is_full() && !breadth.run(&rules, bound, most).is_last {
        poll()?;
    }
    Ok(breadth.reachable.within(game.max_moves))
}

pub(super) struct Breadth {
    memory: usize,
    pub table: Table,
    /// The last whole layer, and its plies. Every better play passes through one of its positions.
    pub layer: Range<usize>,
    pub plies: u32,
    crew: Crew<()>,
    pub reachable: Reachable,
    has_pruned: bool,
}

impl Breadth {
    pub fn new(rules: &Rules, memory: usize) -> Self {
        let (mut crew, has_pruned) = (Crew::new(rules, false), rules.game.spawns == Spawns::Best);
        crew.begin(0..1, 0);
        Self {
            memory,
            table: Table::new(rules),
            layer: 0..1,
            plies: 0,
            crew,
            reachable: <_>::default(),
            has_pruned,
        }
    }

    /// Whether the next layer does not fit in memory.
    pub fn is_full(&self) -> bool {
        self.table.memory() > self.memory
    }

    /// One batch. It prunes nothing while it has no more than `keep` positions.
    pub fn run(&mut self, rules: &Rules, bound: Bound, keep: usize) -> Batch {
        if self.layer.is_empty() || rules.moves(self.plies) >= bound.horizon() {
            return Batch {
                is_last: true,
                ..Batch::default()
            };
        }
        self.has_pruned |= self.table.len() > keep;
        let keeps_all = !self.has_pruned;
        let positions =
            self.crew
                .expand(rules, &self.table.shelf, bound, |_, successors, bound| {
                    (keeps_all || rules.has_hope(&successors.child, bound)).then_some(())
                });
        for (child, packed) in self.crew.children() {
            if self.table.insert(packed, child.hash, child.origin) && keeps_all {
                self.reachable.parents.push(child.origin.0);
                self.reachable
                    .moves
                    .extend(child.origin.1.direction.map(|direction| direction.letter()));
            }
        }
        let play = |(parent, action)| {
            rules.play(
                line_to(self.table.origins(), parent)
                    .into_iter()
                    .chain([action]),
            )
        };
        let win = self.crew.win().map(|(origin, value)| (play(origin), value));
        let finished = self.crew.is_done().then(|| {
            self.reachable
                .counts
                .extend(keeps_all.then_some(self.table.len() - 1));
            (self.layer, self.plies) = (self.layer.end..self.table.len(), self.plies + 1);
            self.crew.begin(self.layer.clone(), self.plies);
            rules.moves(self.plies)
        });
        Batch {
            positions,
            win,
            finished,
            is_last: false,
        }
    }
}
