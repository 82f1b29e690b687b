//! Breadth-first search, which meets each position once.

use std::ops::Range;

use tilesat_model::{Game, Spawns};
use tilesat_prepare::Bound;
use tilesat_prepare::game2048::Positions;

use super::rules::{Action, Position, Successors, may_reach, play_of};
use super::table::Table;
use super::{Halt, Pacer, Poll, Referee};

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
        let horizon = max_moves.filter(|&moves| last_growth.is_none_or(|last| moves as usize <= last));
        let &count = counts.get(horizon.map(|moves| moves as usize).or(last_growth)?)?;
        Some(Positions { parents: self.parents[..count].to_vec(), moves: self.moves[..count].into(), horizon })
    }
}

/// Every position that the game can reach, wins included, unless there are more than `most`.
pub fn reachable<E>(game: &Game, most: usize, poll: impl Fn() -> Result<(), E>) -> Result<Option<Positions>, E> {
    let (mut table, mut expander) = (Table::with_start(game), Expander::new(game));
    let mut positions = Positions { parents: Vec::new(), moves: String::new(), horizon: None };
    let mut parent = 0;
    while parent < table.len() {
        if table.len() > most {
            return Ok(None);
        }
        expander.load(&table, parent);
        if Some(expander.parent.moves) == game.max_moves {
            positions.horizon = game.max_moves;
            break;
        }
        while let Some((child, action)) = expander.next(&poll)? {
            if table.insert(child, parent, action) {
                positions.parents.push(parent as u32);
                positions.moves.push(action.direction.letter());
            }
        }
        parent += 1;
    }
    Ok(Some(positions))
}

pub(super) struct Breadth<'a> {
    game: &'a Game,
    memory: usize,
    pub table: Table<'a>,
    /// The last whole layer, and its number of moves. Every better play passes through one of its positions.
    pub layer: Range<usize>,
    pub moves: u32,
    /// The next entry of the layer to expand.
    next: usize,
    expander: Expander<'a>,
    pub reachable: Reachable,
    has_pruned: bool,
}

impl<'a> Breadth<'a> {
    pub fn new(game: &'a Game, memory: usize) -> Self {
        let (table, expander, reachable) = (Table::with_start(game), Expander::new(game), Reachable::default());
        let has_pruned = game.spawns == Spawns::Best;
        Self { game, memory, table, layer: 0..1, moves: 0, next: 0, expander, reachable, has_pruned }
    }

    /// Returns true once nothing beats the bound, and false if memory runs out.
    pub fn run<R: Referee>(&mut self, referee: &R, poll: Poll<R::Error>) -> Result<bool, Halt<R::Error>> {
        loop {
            let bound = referee.bound();
            let is_hopeless = || bound.wanted(1u32).is_none_or(|wanted| !may_reach(self.game, wanted, bound.horizon()));
            if self.layer.is_empty() || self.moves >= bound.horizon() || is_hopeless() {
                return Ok(true);
            }
            let mut best = None;
            let fits = self.expand_layer(bound, referee.positions_to_keep(), &mut best, poll);
            report(&self.table, best, referee)?;
            if !fits? {
                return Ok(false);
            }
            self.reachable.counts.extend((!self.has_pruned).then_some(self.table.len() - 1));
            (self.layer, self.moves) = (self.layer.end..self.table.len(), self.moves + 1);
            referee.refuted(self.moves);
        }
    }

    /// Returns whether the next layer fits in memory.
    fn expand_layer<E>(
        &mut self,
        mut bound: Bound,
        keep: usize,
        best: &mut Option<(usize, Action, u128)>,
        poll: Poll<E>,
    ) -> Result<bool, Halt<E>> {
        loop {
            while let Some((child, action)) = self.expander.next(poll)? {
                let parent = self.next - 1;
                if bound.tighten(child.value, child.moves) {
                    *best = Some((parent, action, child.value));
                }
                if self.table.memory() > self.memory {
                    return Ok(false);
                }
                self.has_pruned |= self.table.len() > keep;
                let is_kept = !self.has_pruned || child.has_hope(self.game, &bound);
                if is_kept && self.table.insert(child, parent, action) && !self.has_pruned {
                    self.reachable.parents.push(parent as u32);
                    self.reachable.moves.push(action.direction.letter());
                }
            }
            if self.next == self.layer.end || self.moves >= bound.horizon() {
                self.has_pruned |= self.next < self.layer.end;
                return Ok(true);
            }
            self.expander.load(&self.table, self.next);
            self.next += 1;
        }
    }
}

/// Hands over the play that takes an action from an entry of the table, and so reaches a value.
pub(super) fn report<R: Referee>(
    table: &Table,
    best: Option<(usize, Action, u128)>,
    referee: &R,
) -> Result<(), R::Error> {
    let Some((index, action, value)) = best else { return Ok(()) };
    referee.found(play_of(&[table.actions(index), vec![action]].concat()), value)
}

/// Steps through the successors of entries of a table.
pub(super) struct Expander<'a> {
    game: &'a Game,
    pub parent: Position,
    successors: Successors,
    pub pacer: Pacer,
}

impl<'a> Expander<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, parent: Position::blank(game), successors: Successors::new(game), pacer: Pacer::new(game) }
    }

    pub fn load(&mut self, table: &Table, index: usize) {
        table.load(index, &mut self.parent);
        self.successors.restart(|_| true);
    }

    pub fn next<E>(&mut self, poll: impl FnOnce() -> Result<(), E>) -> Result<Option<(&Position, Action)>, E> {
        self.pacer.tick(poll)?;
        Ok(self.successors.advance(self.game, &self.parent).then_some((&self.successors.child, self.successors.action)))
    }
}
