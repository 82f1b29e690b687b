//! Exhaustive searches that prune nothing.

mod chances;
mod names;
mod state;

use std::collections::{BTreeSet, HashSet};

use tilesat_model::{Game, Goal, Move, Name, Play, Spawns, names};

pub use chances::chances;
use names::{add_facts_that_matter, obeys};
use rand::prelude::*;
use state::{Line, State};

/// The most plays that [`solutions`] goes through.
const MOST_PLAYS: usize = 1500;

/// What the best solution achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Best {
    /// The goal's value, or else the most that can be reached.
    pub value: u128,
    /// The fewest moves that reach it.
    pub moves: usize,
}

/// All that the future of a play depends on, but for the time.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Node {
    state: State,
    /// The names in the game's clauses that the play has made true.
    facts: BTreeSet<Name>,
}

/// The best solution, by breadth-first search.
pub fn best(game: &Game) -> Option<Best> {
    let start = |line: Line| {
        let mut facts = BTreeSet::new();
        add_facts_that_matter(game, &mut facts, facts_at_start(game, &line));
        Node {
            state: line.state,
            facts,
        }
    };
    let mut layer: Vec<Node> = Line::openings(game).into_iter().map(start).collect();
    let mut seen = HashSet::new();
    let mut best: Option<Best> = None;
    for made in 0.. {
        for node in layer.iter().filter(|node| obeys(game, &node.facts)) {
            let value = node.state.value(game);
            match game.goal {
                Goal::Reach(_, wanted) if value >= wanted && node.state.shows_final_board(game) => {
                    return Some(Best {
                        value: wanted,
                        moves: made,
                    });
                }
                Goal::Maximize(_) if best.is_none_or(|best| value > best.value) => {
                    best = Some(Best { value, moves: made });
                }
                _ => {}
            }
        }
        if layer.is_empty() || game.max_moves == Some(made as u32) {
            break;
        }

        if time_matters(game, made) {
            seen.clear();
        }
        let mut next_layer = Vec::new();
        for node in layer.iter().filter(|node| !has_ended(game, &node.state)) {
            for step in node.state.steps(game, made) {
                let mut facts = node.facts.clone();
                if !game.clauses.is_empty() {
                    let new_facts = facts_of_move(game, made + 1, step.direction, &step.after);
                    add_facts_that_matter(game, &mut facts, new_facts);
                }
                let next = Node {
                    state: step.after,
                    facts,
                };
                if seen.insert(next.clone()) {
                    next_layer.push(next);
                }
            }
        }
        layer = next_layer;
    }
    best
}

/// Whether a spawn or a clause is about some move after the first `made`.
fn time_matters(game: &Game, made: usize) -> bool {
    let spawns_later = match &game.spawns {
        Spawns::Listed(list) => made < list.len(),
        Spawns::Best | Spawns::Random | Spawns::Worst => true,
    };
    spawns_later || names(&game.clauses).any(|name| name.moves() as usize > made)
}

fn has_ended(game: &Game, state: &State) -> bool {
    match game.goal {
        Goal::Reach(_, wanted) => {
            state.value(game) >= wanted && state.shows_final_board(game) && !game.play_on
        }
        Goal::Maximize(_) => false,
    }
}

/// Time 0 is after the unknown cells are chosen, but before any opening.
fn facts_at_start(game: &Game, line: &Line) -> Vec<Name> {
    let cells = if game.has_unknown_cells() {
        &line.state.cells
    } else {
        &game.board.exponents
    };
    facts_of_board(game, 0, cells)
}

fn facts_of_move(game: &Game, time: usize, direction: Move, after: &State) -> Vec<Name> {
    let mut facts = facts_of_board(game, time, &after.cells);
    facts.push(Name::Move(time as u32, direction));
    facts
}

fn facts_of_board(game: &Game, time: usize, cells: &[u8]) -> Vec<Name> {
    let columns = game.board.columns;
    let mut facts = Vec::new();
    for (index, &exponent) in cells.iter().enumerate() {
        let cell = (index / columns, index % columns);
        facts.push(Name::Cell(time as u32, cell, exponent));
    }
    facts
}

/// The positions of a game, in the order of the moves that it takes to reach them.
struct Layers<'a> {
    game: &'a Game,
    layer: Vec<State>,
    seen: HashSet<State>,
    made: usize,
}

impl<'a> Layers<'a> {
    fn new(game: &'a Game) -> Self {
        let openings = Line::openings(game).into_iter();
        Self {
            game,
            layer: openings.map(|line| line.state).collect(),
            seen: HashSet::new(),
            made: 0,
        }
    }

    /// Makes the next move, and returns whether that gave a new position.
    fn advance(&mut self) -> bool {
        if self.game.max_moves == Some(self.made as u32) {
            return false;
        }
        for state in std::mem::take(&mut self.layer) {
            for step in state.steps(self.game, self.made) {
                if self.seen.insert(step.after.clone()) {
                    self.layer.push(step.after);
                }
            }
        }
        self.made += 1;
        !self.layer.is_empty()
    }
}

/// Whether some position takes more than `moves` moves to reach.
pub fn is_deeper_than(game: &Game, moves: usize) -> bool {
    let mut layers = Layers::new(game);
    (0..=moves).all(|_| layers.advance())
}

/// Whether the game has more than `most` positions.
pub fn is_larger_than(game: &Game, most: usize) -> bool {
    let mut layers = Layers::new(game);
    while layers.seen.len() <= most && layers.advance() {}
    layers.seen.len() > most
}

/// Every play of exactly `moves` moves that ends with at least `value`, whatever the clauses say.
pub fn plays(game: &Game, value: u128, moves: usize) -> HashSet<Play> {
    let mut lines = Line::openings(game);
    for _ in 0..moves {
        let longer = lines.iter().flat_map(|line| line.continuations(game));
        lines = longer.collect();
    }
    lines.retain(|line| line.state.value(game) >= value && line.state.shows_final_board(game));
    lines.into_iter().map(|line| line.play).collect()
}

/// The board after a random start, and so many random moves as there are up to `moves`.
pub fn after_a_random_play(game: &Game, moves: u32, rng: &mut impl Rng) -> Vec<u8> {
    let mut line = Line::openings(game).choose(rng).unwrap().clone();
    for _ in 0..moves {
        line = line
            .continuations(game)
            .choose(rng)
            .cloned()
            .unwrap_or(line);
    }
    line.state.cells
}

/// The board after one move without a spawn, and its points. `None` if the move changes nothing.
pub fn after(game: &Game, direction: Move) -> Option<(Vec<u8>, u128)> {
    let slid = State::start(game).slid(game, direction);
    (slid.cells != game.board.exponents).then_some((slid.cells, slid.score))
}

/// A play that is a solution, with its value and the names that it makes true.
pub struct Solution {
    pub play: Play,
    pub value: u128,
    pub facts: BTreeSet<Name>,
}

/// Every solution of up to `moves` moves, unless there are too many plays to go through.
pub fn solutions(game: &Game, moves: u32) -> Option<Vec<Solution>> {
    let mut open: Vec<(Line, BTreeSet<Name>)> = Vec::new();
    for line in Line::openings(game) {
        let facts = facts_at_start(game, &line).into_iter().collect();
        open.push((line, facts));
    }

    let mut solutions = Vec::new();
    for _ in 0..MOST_PLAYS {
        let Some((line, facts)) = open.pop() else {
            return Some(solutions);
        };

        let made = line.play.moves.len();
        if made < moves as usize && !has_ended(game, &line.state) {
            for longer in line.continuations(game) {
                let direction = longer.play.moves[made];
                let mut facts = facts.clone();
                facts.extend(facts_of_move(game, made + 1, direction, &longer.state));
                open.push((longer, facts));
            }
        }

        let value = line.state.value(game);
        let falls_short = matches!(game.goal, Goal::Reach(_, wanted) if value < wanted);
        if !falls_short && line.state.shows_final_board(game) && obeys(game, &facts) {
            let play = line.play;
            solutions.push(Solution { play, value, facts });
        }
    }
    None
}
