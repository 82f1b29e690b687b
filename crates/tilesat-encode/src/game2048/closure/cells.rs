//! The closure formula over cells: a position of the set goes through the circuit of one move.

use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_cnf::{Halted, Lit, Sink};
use tilesat_model::{Game, Measure, Spawns};
use tilesat_prepare::game2048::{exponent_for, listed, measure};

use super::Tree;
use crate::BuildError;
use crate::game2048::frame::{Choice, Frame};
use crate::game2048::map::Heading;
use crate::game2048::spawn::{first_empty, onwards_from, put};
use crate::game2048::step::{full_code, legality, total_after};
use crate::game2048::tile::{Code, Tile};

struct Position {
    cells: Vec<Tile>,
    total: Number,
}

/// The tile that follows a move, which may be empty, and the cells where it looks for room first.
struct NextSpawn {
    tile: Tile,
    onwards: Vec<Wire>,
}

struct Closure<'a> {
    game: &'a Game,
    code: Code,
    gates: Gates,
    sink: &'a mut dyn Sink,
}

/// Returns whether some position of the set is a win.
pub(super) fn encode(
    game: &Game,
    wanted: u128,
    tree: &Tree,
    sink: &mut dyn Sink,
) -> Result<bool, BuildError> {
    let mut closure = Closure {
        game,
        code: full_code(game),
        gates: Gates::default(),
        sink,
    };
    closure.sink.group("moves");
    let [keep, flip] = [(); 2].map(|()| closure.gates.input(closure.sink.fresh()));
    let selection = tree.select(closure.sink);
    let set = closure.replay(tree)?;
    let before = closure.picked_position(&selection.from, &set)?;
    let spawn = closure.picked_spawn(&selection.from, tree)?;
    closure.gates.group("slides");
    closure.sink.group("legal moves");
    let (after, rules) = closure.step(&before, Choice { keep, flip }, &spawn)?;
    rules
        .into_iter()
        .try_for_each(|rule| closure.gates.clause(closure.sink, rule))?;
    closure.gates.group("leaving the set");
    closure.sink.group("leaving the set");
    for (position, &timely) in set.iter().zip(&selection.timely) {
        closure.exclude(&after, position, timely)?;
    }
    Ok(set.iter().any(|position| closure.wins(position, wanted)))
}

impl Closure<'_> {
    /// The position after a move, and the clauses that make the move legal.
    fn step(
        &mut self,
        from: &Position,
        choice: Choice,
        spawn: &NextSpawn,
    ) -> Result<(Position, [Vec<Wire>; 4]), Halted> {
        let gates = &mut self.gates;
        let frame = Frame::upright(&from.cells, &self.game.board);
        let moved = frame.play(gates, self.sink, self.code, choice)?;
        let mut cells = moved.frame.turned_back(gates, choice, &self.game.board);
        if spawn.tile != Tile::EMPTY {
            let lands = first_empty(gates, self.game, &cells, &spawn.onwards);
            put(gates, &mut cells, &lands, spawn.tile);
        }
        let total = total_after(gates, self.code, measure(self.game), &from.total, &moved);
        Ok((
            Position { cells, total },
            legality(gates, &frame, choice, &moved),
        ))
    }

    /// The positions of the set. On constants the circuit folds to constants.
    fn replay(&mut self, tree: &Tree) -> Result<Vec<Position>, Halted> {
        let cells = self
            .game
            .board
            .exponents
            .iter()
            .map(|&exponent| self.code.constant(exponent))
            .collect();
        let mut set = vec![Position {
            cells,
            total: Number::default(),
        }];
        for &(parent, direction) in &tree.edges {
            let (keep, flip) = Heading::UPRIGHT.bits_for(direction);
            let choice = Choice {
                keep: Wire::constant(keep),
                flip: Wire::constant(flip),
            };
            set.push(
                self.step(&set[parent], choice, &self.spawn_at(tree.clocks[parent]))?
                    .0,
            );
        }
        Ok(set)
    }

    fn spawn_at(&self, clock: u32) -> NextSpawn {
        let (exponent, cell) =
            listed(self.game, clock).map_or((0, (0, 0)), |spawn| (spawn.exponent, spawn.cell));
        NextSpawn {
            tile: self.code.constant(exponent),
            onwards: onwards_from(self.game, cell),
        }
    }

    fn picked_position(&mut self, from: &[Lit], set: &[Position]) -> Result<Position, Halted> {
        let cell = |cell: usize| self.picked_tile(from, |index| set[index].cells[cell]);
        let cells = (0..set[0].cells.len())
            .map(cell)
            .collect::<Result<_, _>>()?;
        let places = set
            .iter()
            .map(|position| position.total.0.len())
            .max()
            .unwrap_or(0);
        let total = (0..places)
            .map(|place| self.picked(from, |index| set[index].total.bit(place)))
            .collect();
        Ok(Position {
            cells,
            total: Number(total),
        })
    }

    fn picked_spawn(&mut self, from: &[Lit], tree: &Tree) -> Result<NextSpawn, Halted> {
        if self.game.spawns == Spawns::NONE {
            return Ok(self.spawn_at(0));
        }
        let spawns: Vec<NextSpawn> = tree
            .clocks
            .iter()
            .map(|&clock| self.spawn_at(clock))
            .collect();
        let cells = 0..self.game.board.exponents.len();
        let onwards = cells
            .map(|cell| self.picked(from, |index| spawns[index].onwards[cell]))
            .collect();
        Ok(NextSpawn {
            tile: self.picked_tile(from, |index| spawns[index].tile)?,
            onwards,
        })
    }

    fn picked_tile(
        &mut self,
        from: &[Lit],
        tile_of: impl Fn(usize) -> Tile,
    ) -> Result<Tile, Halted> {
        self.sink.checkpoint()?;
        Ok(Tile(std::array::from_fn(|bit| {
            self.picked(from, |index| tile_of(index).0[bit])
        })))
    }

    /// A wire that has the constant `value_of` the picked position: from(p) → wire = value_of(p).
    fn picked(&mut self, from: &[Lit], value_of: impl Fn(usize) -> Wire) -> Wire {
        if (0..from.len()).all(|index| value_of(index) == value_of(0)) {
            return value_of(0);
        }
        let lit = self.sink.fresh();
        for (index, &from) in from.iter().enumerate() {
            self.sink
                .implies(from, lit.is(value_of(index) == Wire::TRUE));
        }
        self.gates.input(lit)
    }

    /// timely → after ≠ position. Rows are compared by shared gates, which keeps these clauses short.
    fn exclude(
        &mut self,
        after: &Position,
        position: &Position,
        timely: Lit,
    ) -> Result<(), Halted> {
        self.sink.checkpoint()?;
        let (gates, columns) = (&mut self.gates, self.game.board.columns);
        let mut clause = vec![!gates.input(timely)];
        for (row, wanted) in after
            .cells
            .chunks(columns)
            .zip(position.cells.chunks(columns))
        {
            let equal: Vec<Wire> = row
                .iter()
                .zip(wanted)
                .map(|(tile, &wanted)| tile.equals(gates, wanted))
                .collect();
            clause.push(!gates.and(equal));
        }
        let places = 0..after.total.0.len().max(position.total.0.len());
        clause.extend(
            places.map(|place| gates.xor(after.total.bit(place), position.total.bit(place))),
        );
        gates.clause(self.sink, clause)
    }

    fn wins(&mut self, position: &Position, wanted: u128) -> bool {
        let large = |tile: &Tile| tile.exponent() >= exponent_for(wanted);
        (measure(self.game) == Measure::Tile && position.cells.iter().any(large))
            || self.gates.at_least(&position.total, wanted) == Wire::TRUE
    }
}
