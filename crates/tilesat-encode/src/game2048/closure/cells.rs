//! The closure formula over cells: a position of the set goes through the circuit of one move.

use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, GameRule, Measure, Spawn, Spawns};
use tilesat_prepare::game2048::{Positions, exponent_for, listed, measure, wanted};
use tilesat_runtime::{Failure, Halted};

use super::{Selection, check_size, reaches_far_enough};
use crate::Encoded;
use crate::game2048::choice::Choice;
use crate::game2048::code::TileCode;
use crate::game2048::frame::Frame;
use crate::game2048::legality::legality_clauses;
use crate::game2048::spawn::ListedSpawn;
use crate::game2048::tile::Tile;
use crate::game2048::total::total_after;
use crate::game2048::tree::PositionTree;

/// The rules under which UNSAT means `no`. Clauses only take plays away, so they need not be stated.
pub(crate) const RULES: &[GameRule] = &[
    GameRule::ScoreGoal,
    GameRule::MergingGoal,
    GameRule::MoveLimit,
    GameRule::Walls,
    GameRule::ListedSpawns,
    GameRule::Clauses,
    GameRule::PlayOn,
];

/// What follows a move once the list has run out: an empty tile.
const NO_SPAWN: Spawn = Spawn {
    exponent: 0,
    cell: (0, 0),
};

/// `2048-closure`: some legal move leads from one of `positions` to a position that is none of them.
pub(crate) fn encode(
    game: &Game,
    positions: &Positions,
    sink: &mut dyn Sink,
) -> Result<Encoded, Failure> {
    let wanted = wanted(game)?;
    let tree = PositionTree::new(game, positions)?;
    check_size(&tree, 8 * game.board.exponents.len())?;
    let mut closure = CellClosure {
        game,
        code: TileCode::for_any_length(game),
        gates: Gates::default(),
        sink,
    };

    let choice = closure.free_move();
    let selection = Selection::new(&tree, closure.sink);
    let set = closure.replay(&tree)?;
    let before = closure.picked_position(&selection.from, &set)?;
    let spawn = closure.picked_spawn(&selection.from, &tree)?;
    let after = closure.play_legally(&before, choice, &spawn)?;
    closure.leave_the_set(&after, &set, &selection.clock_matches)?;

    let holds_a_win = set.iter().any(|position| closure.is_win(position, wanted));
    Ok(Encoded {
        complete: reaches_far_enough(game, &tree) && !holds_a_win,
        ..Encoded::default()
    })
}

struct Position {
    cells: Vec<Tile>,
    /// The score or the number of merging moves so far.
    total: Number,
}

struct Successor {
    position: Position,
    /// The clauses that make the move to it legal.
    legality: [Vec<Wire>; 4],
}

struct CellClosure<'a> {
    game: &'a Game,
    code: TileCode,
    gates: Gates,
    sink: &'a mut dyn Sink,
}

impl CellClosure<'_> {
    fn free_move(&mut self) -> Choice {
        self.sink.group("moves");
        Choice {
            keep: self.gates.input(self.sink.fresh()),
            flip: self.gates.input(self.sink.fresh()),
        }
    }

    /// The circuit of one move and its spawn.
    fn successor(
        &mut self,
        before: &Position,
        choice: Choice,
        spawn: &ListedSpawn,
    ) -> Result<Successor, Halted> {
        let gates = &mut self.gates;
        let board = &self.game.board;
        let frame = Frame::upright(&before.cells, board);
        let moved = frame.play(gates, self.sink, self.code, choice)?;

        let mut cells = moved.frame.turned_back(gates, choice, board);
        if spawn.tile != Tile::EMPTY {
            spawn.place(gates, board, &mut cells);
        }

        let total = total_after(gates, self.code, measure(self.game), &before.total, &moved);
        Ok(Successor {
            position: Position { cells, total },
            legality: legality_clauses(gates, &frame, choice, moved.merged),
        })
    }

    /// The position after a move, which is asserted to be legal.
    fn play_legally(
        &mut self,
        before: &Position,
        choice: Choice,
        spawn: &ListedSpawn,
    ) -> Result<Position, Halted> {
        self.gates.group("slides");
        self.sink.group("legal moves");
        let successor = self.successor(before, choice, spawn)?;
        for clause in successor.legality {
            self.gates.clause(self.sink, clause)?;
        }
        Ok(successor.position)
    }

    /// The positions of the set. On constants the circuit folds to constants.
    fn replay(&mut self, tree: &PositionTree) -> Result<Vec<Position>, Halted> {
        let mut set = vec![Position {
            cells: self.code.constants(&self.game.board.exponents),
            total: Number::default(),
        }];
        for edge in &tree.edges {
            let choice = Choice::constant(edge.direction);
            let spawn = self.spawn_at(tree.clocks[edge.parent]);
            let successor = self.successor(&set[edge.parent], choice, &spawn)?;
            set.push(successor.position);
        }
        Ok(set)
    }

    fn spawn_at(&self, clock: u32) -> ListedSpawn {
        let spawn = listed(self.game, clock).unwrap_or(NO_SPAWN);
        ListedSpawn::new(&self.game.board, self.code, spawn)
    }

    /// from(p) → the position is p
    fn picked_position(&mut self, from: &[Lit], set: &[Position]) -> Result<Position, Halted> {
        let mut cells = Vec::new();
        for cell in 0..self.game.board.exponents.len() {
            cells.push(self.picked_tile(from, |index| set[index].cells[cell])?);
        }

        let widths = set.iter().map(|position| position.total.bits.len());
        let mut total = Number::default();
        for place in 0..widths.max().unwrap_or(0) {
            let bit = self.picked_wire(from, |index| set[index].total.bit(place));
            total.bits.push(bit);
        }
        Ok(Position { cells, total })
    }

    /// from(p) → the spawn is the one that is due at the clock of p
    fn picked_spawn(&mut self, from: &[Lit], tree: &PositionTree) -> Result<ListedSpawn, Halted> {
        if self.game.spawns == Spawns::NONE {
            return Ok(self.spawn_at(0));
        }

        let spawns: Vec<ListedSpawn> = tree
            .clocks
            .iter()
            .map(|&clock| self.spawn_at(clock))
            .collect();
        let mut onwards = Vec::new();
        for cell in 0..self.game.board.exponents.len() {
            onwards.push(self.picked_wire(from, |index| spawns[index].onwards[cell]));
        }
        let tile = self.picked_tile(from, |index| spawns[index].tile)?;
        Ok(ListedSpawn { tile, onwards })
    }

    fn picked_tile(
        &mut self,
        from: &[Lit],
        tile_of: impl Fn(usize) -> Tile,
    ) -> Result<Tile, Halted> {
        self.sink.checkpoint()?;
        Ok(Tile::from_fn(|bit| {
            self.picked_wire(from, |index| tile_of(index).wires[bit])
        }))
    }

    /// from(p) → wire = value_of(p), which is a constant. If all positions agree, no variable is needed.
    fn picked_wire(&mut self, from: &[Lit], value_of: impl Fn(usize) -> Wire) -> Wire {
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

    /// For each position p: clock_matches(p) → after ≠ p.
    fn leave_the_set(
        &mut self,
        after: &Position,
        set: &[Position],
        clock_matches: &[Lit],
    ) -> Result<(), Halted> {
        self.gates.group("leaving the set");
        self.sink.group("leaving the set");
        for (position, &clock_matches) in set.iter().zip(clock_matches) {
            self.sink.checkpoint()?;
            let mut clause = vec![!self.gates.input(clock_matches)];
            clause.extend(self.differences(after, position));
            self.gates.clause(self.sink, clause)?;
        }
        Ok(())
    }

    /// For each row and each bit of the total, whether two positions differ there. Rows are compared by shared gates,
    /// which keeps the clauses short.
    fn differences(&mut self, left: &Position, right: &Position) -> Vec<Wire> {
        let gates = &mut self.gates;
        let columns = self.game.board.columns;

        let mut differences = Vec::new();
        for (left_row, right_row) in left.cells.chunks(columns).zip(right.cells.chunks(columns)) {
            let cells = left_row.iter().zip(right_row);
            let equal: Vec<Wire> = cells
                .map(|(left, &right)| left.equals(gates, right))
                .collect();
            differences.push(!gates.and(equal));
        }
        for place in 0..left.total.bits.len().max(right.total.bits.len()) {
            differences.push(gates.xor(left.total.bit(place), right.total.bit(place)));
        }
        differences
    }

    /// Whether a position of the set, whose wires are constants, has reached `wanted`.
    fn is_win(&mut self, position: &Position, wanted: u128) -> bool {
        let is_large = |tile: &Tile| tile.exponent() >= exponent_for(wanted);
        let has_target = measure(self.game) == Measure::Tile && position.cells.iter().any(is_large);
        has_target || self.gates.at_least(&position.total, wanted) == Wire::TRUE
    }
}
