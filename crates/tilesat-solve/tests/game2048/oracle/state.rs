//! The rules of 2048, too simple to be wrong.

use tilesat_model::{Game, Goal, Measure, Move, Play, Spawn, Spawns};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub cells: Vec<u8>,
    pub score: u128,
    merging_moves: u128,
}

/// A legal move, with the tile that then appears.
pub struct Step {
    pub direction: Move,
    pub spawn: Option<Spawn>,
    pub after: State,
}

/// A play so far, and where it has led.
#[derive(Clone)]
pub struct Line {
    pub play: Play,
    pub state: State,
}

impl Line {
    /// Every line of no moves. The tiles of an opening are listed in reading order.
    pub fn openings(game: &Game) -> Vec<Self> {
        let mut lines = vec![Self {
            play: Play::default(),
            state: State::start(game),
        }];
        for &cell in &game.board.unknown {
            let choices = itertools::iproduct!(lines, 0..=game.largest_tile);
            let choose = |(mut line, exponent): (Self, u8)| {
                line.state.cells[cell] = exponent;
                line.play.spawns.push(spawn_at(game, cell, exponent));
                line
            };
            lines = choices.map(choose).collect();
        }

        let tiles = game.spawns_before_first_move();

        for cell in game.board.empty_cells() {
            for line in lines.clone() {
                if line.play.spawns.len() == tiles {
                    continue;
                }
                for exponent in [1, 2] {
                    let mut longer = line.clone();
                    longer.state.cells[cell] = exponent;
                    longer.play.spawns.push(spawn_at(game, cell, exponent));
                    lines.push(longer);
                }
            }
        }

        lines.retain(|line| line.play.spawns.len() == tiles);
        lines
    }

    /// Every line that is one move longer.
    pub fn continuations(&self, game: &Game) -> Vec<Self> {
        let mut lines = Vec::new();
        for step in self.state.steps(game, self.play.moves.len()) {
            let mut play = self.play.clone();
            play.moves.push(step.direction);
            play.spawns.extend(step.spawn);
            lines.push(Self {
                play,
                state: step.after,
            });
        }
        lines
    }
}

impl State {
    pub fn start(game: &Game) -> Self {
        Self {
            cells: game.board.exponents.clone(),
            score: 0,
            merging_moves: 0,
        }
    }

    /// The quantity that the goal is about.
    pub fn value(&self, game: &Game) -> u128 {
        let (Goal::Reach(measure, _) | Goal::Maximize(measure)) = game.goal;
        match measure {
            Measure::Tile => {
                let tiles = self.cells.iter().filter(|&&exponent| exponent > 0);
                tiles.map(|&exponent| 1 << exponent).max().unwrap_or(0)
            }
            Measure::Score => self.score,
            Measure::MergingMoves => self.merging_moves,
        }
    }

    /// Whether it reads as the game's final board, if there is one.
    pub fn shows_final_board(&self, game: &Game) -> bool {
        game.final_board.iter().all(|end| {
            let mut given = (0..self.cells.len()).filter(|cell| !end.unknown.contains(cell));
            given.all(|cell| end.exponents[cell] == self.cells[cell])
        })
    }

    /// The state after a slide, before any tile appears.
    pub fn slid(&self, game: &Game, direction: Move) -> Self {
        let mut next = self.clone();
        for line in lines_towards(game, direction) {
            for stretch in line.split(|cell| game.board.walls.contains(cell)) {
                next.slide_stretch(stretch);
            }
        }
        if next.score > self.score {
            next.merging_moves += 1;
        }
        next
    }

    /// Slides the tiles in these cells towards the first.
    fn slide_stretch(&mut self, stretch: &[usize]) {
        let mut tiles: Vec<u8> = stretch.iter().map(|&cell| self.cells[cell]).collect();
        tiles.retain(|&exponent| exponent > 0);

        for (place, &cell) in stretch.iter().enumerate() {
            if place + 1 < tiles.len() && tiles[place] == tiles[place + 1] {
                tiles.remove(place + 1);
                tiles[place] += 1;
                self.score += 1 << tiles[place];
            }
            self.cells[cell] = tiles.get(place).copied().unwrap_or(0);
        }
    }

    /// Every way to make the move that follows `made` others.
    pub fn steps(&self, game: &Game, made: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        for direction in Move::ALL {
            let slid = self.slid(game, direction);
            if slid.cells == self.cells {
                continue;
            }

            for spawn in slid.possible_spawns(game, made) {
                let mut after = slid.clone();
                if let Some(spawn) = spawn {
                    after.cells[index_of(game, spawn)] = spawn.exponent;
                }
                steps.push(Step {
                    direction,
                    spawn,
                    after,
                });
            }
        }
        steps
    }

    /// `None` stands for no tile.
    fn possible_spawns(&self, game: &Game, made: usize) -> Vec<Option<Spawn>> {
        let empty: Vec<usize> = (0..self.cells.len())
            .filter(|&cell| self.cells[cell] == 0 && !game.board.walls.contains(&cell))
            .collect();

        let Spawns::Listed(list) = &game.spawns else {
            return itertools::iproduct!(empty, [1, 2])
                .map(|(cell, exponent)| Some(spawn_at(game, cell, exponent)))
                .collect();
        };
        let Some(&listed) = list.get(made) else {
            return vec![None];
        };
        let next_empty = empty.iter().find(|&&cell| cell >= index_of(game, listed));
        let cell = *next_empty.unwrap_or(&empty[0]);
        vec![Some(spawn_at(game, cell, listed.exponent))]
    }
}

/// The cells of each row or column, from the edge that tiles move towards.
fn lines_towards(game: &Game, direction: Move) -> Vec<Vec<usize>> {
    let rows = game.board.rows;
    let columns = game.board.columns;
    let row_cells = |row| (0..columns).map(|column| row * columns + column).collect();
    let column_cells = |column| (0..rows).map(|row| row * columns + column).collect();

    let mut lines: Vec<Vec<usize>> = match direction {
        Move::Left | Move::Right => (0..rows).map(row_cells).collect(),
        Move::Up | Move::Down => (0..columns).map(column_cells).collect(),
    };
    if matches!(direction, Move::Right | Move::Down) {
        for line in &mut lines {
            line.reverse();
        }
    }
    lines
}

fn spawn_at(game: &Game, cell: usize, exponent: u8) -> Spawn {
    let columns = game.board.columns;
    Spawn {
        exponent,
        cell: (cell / columns, cell % columns),
    }
}

fn index_of(game: &Game, spawn: Spawn) -> usize {
    let (row, column) = spawn.cell;
    row * game.board.columns + column
}
