//! The rules and an exhaustive search, too simple to be wrong.

use std::collections::HashSet;

use tilesat_model::{Game, Goal, Measure, Move, Name, Play, Spawn, Spawns};

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    cells: Vec<u8>,
    score: u128,
    merging_moves: u128,
}

impl State {
    fn start(game: &Game) -> Self {
        Self {
            cells: game.board.exponents.clone(),
            score: 0,
            merging_moves: 0,
        }
    }

    /// Every opening, its tiles in reading order, and the state after it.
    fn openings(game: &Game) -> Vec<(Play, Self)> {
        let (columns, mut all) = (
            game.board.columns,
            vec![(Play::default(), Self::start(game))],
        );
        for cell in game.board.empty_cells() {
            for ((mut play, mut state), exponent) in itertools::iproduct!(all.clone(), [1, 2]) {
                state.cells[cell] = exponent;
                play.spawns.push(Spawn {
                    exponent,
                    cell: (cell / columns, cell % columns),
                });
                all.extend(
                    (play.spawns.len() <= game.opening_spawns as usize).then_some((play, state)),
                );
            }
        }
        all.into_iter()
            .filter(|(play, _)| play.spawns.len() == game.opening_spawns as usize)
            .collect()
    }

    fn first_layer(game: &Game) -> Vec<Self> {
        Self::openings(game)
            .into_iter()
            .map(|opening| opening.1)
            .collect()
    }

    fn value(&self, game: &Game) -> u128 {
        let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = game.goal;
        match measure {
            Measure::Tile => self
                .cells
                .iter()
                .filter(|&&tile| tile > 0)
                .map(|&tile| 1 << tile)
                .max()
                .unwrap_or(0),
            Measure::Score => self.score,
            Measure::MergingMoves => self.merging_moves,
        }
    }

    fn slid(&self, game: &Game, direction: Move) -> Self {
        let (rows, columns, mut next) = (game.board.rows, game.board.columns, self.clone());
        let horizontal = matches!(direction, Move::Left | Move::Right);
        for line in 0..if horizontal { rows } else { columns } {
            let on_line = |cell: &usize| {
                line == if horizontal {
                    cell / columns
                } else {
                    cell % columns
                }
            };
            let mut cells: Vec<usize> = (0..rows * columns).filter(on_line).collect();
            if matches!(direction, Move::Right | Move::Down) {
                cells.reverse();
            }
            for cells in cells.split(|cell| game.board.walls.contains(cell)) {
                let mut tiles: Vec<u8> = cells
                    .iter()
                    .map(|&cell| self.cells[cell])
                    .filter(|&tile| tile > 0)
                    .collect();
                for (place, &cell) in cells.iter().enumerate() {
                    if place + 1 < tiles.len() && tiles[place] == tiles[place + 1] {
                        tiles[place] = tiles.remove(place) + 1;
                        next.score += 1 << tiles[place];
                    }
                    next.cells[cell] = tiles.get(place).copied().unwrap_or(0);
                }
            }
        }
        next.merging_moves += u128::from(next.score > self.score);
        next
    }

    fn successors(&self, game: &Game, made: usize) -> Vec<(Move, Option<Spawn>, Self)> {
        let (columns, mut all) = (game.board.columns, Vec::new());
        for direction in Move::ALL {
            let slid = self.slid(game, direction);
            if slid.cells == self.cells {
                continue;
            }
            let empty: Vec<usize> = (0..slid.cells.len())
                .filter(|cell| slid.cells[*cell] == 0 && !game.board.walls.contains(cell))
                .collect();
            let spawns: Vec<Option<(usize, u8)>> = match &game.spawns {
                Spawns::Best => empty
                    .iter()
                    .flat_map(|&cell| [Some((cell, 1)), Some((cell, 2))])
                    .collect(),
                Spawns::Listed(list) => vec![list.get(made).map(
                    |&Spawn {
                         exponent,
                         cell: (row, column),
                     }| {
                        (
                            *empty
                                .iter()
                                .find(|&&cell| cell >= row * columns + column)
                                .unwrap_or(&empty[0]),
                            exponent,
                        )
                    },
                )],
            };
            for spawn in spawns {
                let mut next = slid.clone();
                spawn
                    .into_iter()
                    .for_each(|(cell, exponent)| next.cells[cell] = exponent);
                let spawn = spawn.map(|(cell, exponent)| Spawn {
                    exponent,
                    cell: (cell / columns, cell % columns),
                });
                all.push((direction, spawn, next));
            }
        }
        all
    }
}

/// The goal's value or else the most that can be reached, and the fewest moves that reach it. `None` if no play wins.
pub fn best(game: &Game) -> Option<(u128, usize)> {
    let spawning =
        |made: usize| !matches!(&game.spawns, Spawns::Listed(list) if made >= list.len());
    let (mut layer, mut seen) = (State::first_layer(game), HashSet::new());
    let mut best = (layer[0].value(game), 0);
    for made in 0.. {
        let most = layer
            .iter()
            .map(|state| state.value(game))
            .max()
            .unwrap_or(0);
        if most > best.0 {
            best = (most, made);
        }
        match game.goal {
            Goal::Reach(_, wanted) if best.0 >= wanted => return Some((wanted, made)),
            _ if layer.is_empty() || game.max_moves == Some(made as u32) => break,
            _ if spawning(made) => seen.clear(),
            _ => {}
        }
        let next = layer
            .iter()
            .flat_map(|state| state.successors(game, made))
            .map(|(_, _, state)| state);
        layer = next.filter(|state| seen.insert(state.clone())).collect();
    }
    matches!(game.goal, Goal::Maximize(_)).then_some(best)
}

/// Whether some position takes more than `moves` moves to reach.
pub fn is_deeper_than(game: &Game, moves: usize) -> bool {
    let (mut layer, mut seen) = (State::first_layer(game), HashSet::new());
    let is_cut_short = game.max_moves.is_some_and(|most| most as usize <= moves);
    for made in (0..=moves).filter(|_| !is_cut_short) {
        let next = layer
            .iter()
            .flat_map(|state| state.successors(game, made))
            .map(|(_, _, state)| state);
        layer = next.filter(|state| seen.insert(state.clone())).collect();
    }
    !is_cut_short && !layer.is_empty()
}

/// Whether the game has more than `most` positions.
pub fn is_larger_than(game: &Game, most: usize) -> bool {
    let (mut layer, mut seen) = (State::first_layer(game), HashSet::new());
    for made in 0..game.max_moves.unwrap_or(u32::MAX) as usize {
        let next = layer
            .iter()
            .flat_map(|state| state.successors(game, made))
            .map(|(_, _, state)| state);
        layer = next
            .filter(|state| seen.len() <= most && seen.insert(state.clone()))
            .collect();
        if layer.is_empty() {
            break;
        }
    }
    seen.len() > most
}

/// Every play of exactly `moves` moves that ends with at least `value`.
pub fn plays(game: &Game, value: u128, moves: usize) -> HashSet<Play> {
    let mut lines = State::openings(game);
    for made in 0..moves {
        let extend = |(play, state): (Play, State)| {
            state
                .successors(game, made)
                .into_iter()
                .map(move |(direction, spawn, state)| {
                    let mut play = play.clone();
                    play.moves.push(direction);
                    play.spawns.extend(spawn);
                    (play, state)
                })
        };
        lines = lines.into_iter().flat_map(extend).collect();
    }
    lines
        .into_iter()
        .filter(|(_, state)| state.value(game) >= value)
        .map(|(play, _)| play)
        .collect()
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
    pub facts: HashSet<Name>,
}

/// Every solution of up to `moves` moves under the game's clauses, unless there are too many plays to list.
pub fn solutions(game: &Game, moves: u32) -> Option<Vec<Solution>> {
    let mut lines: Vec<_> = State::openings(game)
        .into_iter()
        .map(|(play, state)| (play, state, HashSet::new()))
        .collect();
    let (mut solutions, mut seen) = (Vec::new(), 0);
    while let Some((play, state, mut facts)) = lines.pop() {
        seen += 1;
        (seen < 1500).then_some(())?;
        let (made, columns, value) = (
            play.moves.len() as u32,
            game.board.columns,
            state.value(game),
        );
        facts.extend(
            play.moves
                .last()
                .map(|&direction| Name::Move(made, direction)),
        );
        let cells = if made == 0 {
            &game.board.exponents
        } else {
            &state.cells
        };
        facts.extend(
            (0..)
                .zip(cells)
                .map(|(at, &tile)| Name::Cell(made, (at / columns, at % columns), tile)),
        );
        let (is_reached, ends) = match game.goal {
            Goal::Reach(_, wanted) => (value >= wanted, value >= wanted && !game.play_on),
            Goal::Maximize(_) => (true, false),
        };
        for (direction, spawn, next) in state
            .successors(game, made as usize)
            .into_iter()
            .filter(|_| !ends && made < moves)
        {
            let mut longer = play.clone();
            longer.moves.push(direction);
            longer.spawns.extend(spawn);
            lines.push((longer, next, facts.clone()));
        }
        if is_reached
            && game
                .clauses
                .iter()
                .all(|clause| clause.0.iter().any(|c| facts.contains(&c.name) == c.holds))
        {
            solutions.push(Solution { play, value, facts });
        }
    }
    Some(solutions)
}
