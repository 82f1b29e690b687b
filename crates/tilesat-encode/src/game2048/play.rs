//! A sequence of moves as a circuit, whose only inputs are the moves and the spawns that the player chooses.
//!
//! This is the transition relation, unrolled: slides, spawns and legality. It knows no goal and prunes nothing. Each
//! encoding adds its own constraints on the [`TimeStep`]s.

use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, Spawns};
use tilesat_prepare::game2048::{listed, measure, spawns_after};
use tilesat_runtime::Halted;

use super::choice::Choice;
use super::code::TileCode;
use super::frame::{Frame, Moved};
use super::legality::legality_clauses;
use super::map::{MoveVariables, OpeningVariables, SpawnVariables, StartVariables, VariableMap};
use super::spawn::{ListedSpawn, Opponent, place_chosen, place_opening};
use super::start::choose_start;
use super::tile::Tile;
use super::total::total_after;

/// The state after some moves.
pub(super) struct TimeStep {
    pub frame: Frame,
    /// The real board in reading order. Empty unless the board was turned back upright.
    pub cells: Vec<Tile>,
    /// The score or the number of merging moves so far.
    pub total: Number,
    /// The play goes on after this. Once it has ended, the boards are garbage and no rule applies.
    pub goes_on: Wire,
    /// The move that led here. All false at the start.
    pub last_move: MoveWires,
}

/// What later constraints need to know of a move.
#[derive(Clone, Copy)]
pub(super) struct MoveWires {
    pub choice: Choice,
    /// For each of `Move::ALL`, whether it is this move. Meaningful only if the board before it stood upright.
    pub directions: [Wire; 4],
    /// It merged some tiles.
    pub merged: Wire,
    /// It met three equal tiles in a row.
    pub triple: Wire,
}

/// A move whose tiles have slid, and whose spawn is yet to come.
pub(super) struct OpenMove {
    pub choice: Choice,
    moved: Moved,
    total: Number,
}

/// The first moves of a game. All calls must be given the same sink.
pub(super) struct PlayCircuit<'a> {
    pub game: &'a Game,
    pub code: TileCode,
    pub gates: Gates,
    /// Names may be about so many moves, so the board is turned back upright after each of those.
    pub named_moves: u32,
    pub start: Vec<StartVariables>,
    pub opening: Vec<OpeningVariables>,
    pub variables: Vec<MoveVariables>,
    pub opponent: Opponent,
    /// The start, and the state after each move.
    steps: Vec<TimeStep>,
    /// The rules of the last move. They wait because a tile can be known to be made without making the move.
    pending_rules: Vec<Vec<Wire>>,
}

impl<'a> PlayCircuit<'a> {
    /// No moves yet.
    pub fn new(game: &'a Game, code: TileCode, named_moves: u32) -> Self {
        let no_move = MoveWires {
            choice: Choice {
                keep: Wire::FALSE,
                flip: Wire::FALSE,
            },
            directions: [Wire::FALSE; 4],
            merged: Wire::FALSE,
            triple: Wire::FALSE,
        };
        let start = TimeStep {
            frame: Frame::start(&game.board, code),
            cells: Vec::new(),
            total: Number::default(),
            goes_on: Wire::TRUE,
            last_move: no_move,
        };
        Self {
            game,
            code,
            gates: Gates::default(),
            named_moves,
            start: Vec::new(),
            opening: Vec::new(),
            variables: Vec::new(),
            opponent: Opponent::new(),
            steps: vec![start],
            pending_rules: Vec::new(),
        }
    }

    /// The number of moves so far.
    pub fn moves(&self) -> u32 {
        self.steps.len() as u32 - 1
    }

    /// The state after `time` moves.
    pub fn step(&self, time: u32) -> &TimeStep {
        &self.steps[time as usize]
    }

    pub fn last_step(&self) -> &TimeStep {
        self.step(self.moves())
    }

    /// The gates together with all states, indexed by time, for building gates on those states.
    pub fn gates_and_steps(&mut self) -> (&mut Gates, &[TimeStep]) {
        (&mut self.gates, &self.steps)
    }

    /// Whether a cell holds `2^exponent`, or for 0 nothing, after `time` moves. The board must stand
    /// upright then.
    pub fn holds(&mut self, time: u32, cell: usize, exponent: u8) -> Wire {
        match self.steps[time as usize].cells.get(cell) {
            None => Wire::constant(self.game.board.exponents[cell] == exponent),
            Some(tile) if exponent == 0 => !tile.occupied(),
            Some(&tile) => self.code.is(&mut self.gates, tile, exponent),
        }
    }

    /// Whether the play has at least `moves` moves.
    pub fn lasts(&self, moves: u32) -> Wire {
        match moves.checked_sub(1) {
            Some(before) => self.step(before).goes_on,
            None => Wire::TRUE,
        }
    }

    /// Says when the play goes on after the moves so far. Unless this is called, it goes on if it has lasted so long.
    pub fn set_goes_on(&mut self, goes_on: Wire) {
        let time = self.moves() as usize;
        self.steps[time].goes_on = goes_on;
    }

    /// Whether the move made at `time` is a slide and nothing else: no spawn follows it, and no name is about it.
    pub fn is_pure_slide(&self, time: u32) -> bool {
        time >= self.named_moves && !spawns_after(self.game, time)
    }

    /// Whether the board is turned back upright after the move made at `time`.
    fn turns_back(&self, time: u32) -> bool {
        !self.is_pure_slide(time) || !self.game.board.walls.is_empty()
    }

    /// The variables of all reserved moves.
    pub fn map(&self) -> VariableMap {
        if !self.start.is_empty() {
            VariableMap::Started(self.start.clone(), self.variables.clone())
        } else if self.opening.is_empty() {
            VariableMap::Moves(self.variables.clone())
        } else {
            VariableMap::Opened(self.opening.clone(), self.variables.clone())
        }
    }

    /// Makes the tiles that are chosen before the first move inputs, unless they are already.
    fn reserve_start(&mut self, sink: &mut dyn Sink) {
        let game = self.game;
        let start = &mut self.steps[0];
        if game.spawns_before_first_move() == 0 || !start.cells.is_empty() {
            return;
        }

        start.cells = self.code.constants(&game.board.exponents);
        if game.has_unknown_cells() {
            (self.start, self.pending_rules) =
                choose_start(&mut self.gates, sink, game, &mut start.cells);
        } else if game.spawns == Spawns::Worst {
            sink.group("spawns");
            for _ in 0..game.opening_spawns {
                self.opponent.place(
                    &mut self.gates,
                    sink,
                    &game.board,
                    self.code,
                    &mut start.cells,
                );
            }
        } else {
            self.opening = place_opening(&mut self.gates, sink, game, self.code, &mut start.cells);
        }
        start.frame = Frame::upright(&start.cells, &game.board);
    }

    /// Numbers the variables of the start and of the first `moves` moves now, in the order of time.
    pub fn reserve(&mut self, sink: &mut dyn Sink, moves: u32) {
        let board = &self.game.board;
        self.reserve_start(sink);

        sink.group("moves");
        for time in self.variables.len() as u32..moves {
            let keep = sink.fresh();
            let flip = sink.fresh();
            let spawn = match self.game.spawns {
                Spawns::Listed(_) | Spawns::Random | Spawns::Worst => None,
                Spawns::Best => Some(SpawnVariables {
                    four: sink.fresh(),
                    cells: sink.fresh_many(board.exponents.len()),
                }),
            };
            self.variables.push(MoveVariables {
                played: Lit::TRUE,
                keep,
                flip,
                upright: time > 0 && self.turns_back(time - 1),
                spawn,
            });
        }
    }

    /// Begins the next move: builds its slide and the total after it, and adds the rule that it changes the board.
    pub fn begin_move(&mut self, sink: &mut dyn Sink) -> Result<OpenMove, Halted> {
        self.enforce_rules(sink)?;
        let time = self.moves();
        self.reserve(sink, time + 1);

        let gates = &mut self.gates;
        let before = &self.steps[time as usize];
        let variables = &mut self.variables[time as usize];
        let choice = Choice {
            keep: gates.input(variables.keep),
            flip: gates.input(variables.flip),
        };
        variables.played = gates.lit(sink, before.goes_on)?;

        gates.group("slides");
        let moved = before.frame.play(gates, sink, self.code, choice)?;

        gates.group("totals");
        let total = total_after(gates, self.code, measure(self.game), &before.total, &moved);

        gates.group("legal moves");
        let legality = legality_clauses(gates, &before.frame, choice, moved.merged);
        self.pending_rules.extend(legality);

        Ok(OpenMove {
            choice,
            moved,
            total,
        })
    }

    /// Ends a move: turns the board back if need be, places the spawn, and records the new state.
    pub fn finish_move(&mut self, sink: &mut dyn Sink, open_move: OpenMove) {
        let OpenMove {
            choice,
            moved,
            total,
        } = open_move;
        let board = &self.game.board;
        let last_move = MoveWires {
            choice,
            directions: choice.selectors(&mut self.gates),
            merged: moved.merged,
            triple: moved.triple,
        };

        let mut frame = moved.frame;
        let mut cells = Vec::new();
        if self.turns_back(self.moves()) {
            self.gates.group("turning back");
            cells = frame.turned_back(&mut self.gates, choice, board);
            self.place_spawn(sink, &mut cells);
            frame = Frame::upright(&cells, board);
        }

        self.steps.push(TimeStep {
            frame,
            cells,
            total,
            goes_on: self.last_step().goes_on,
            last_move,
        });
    }

    /// Puts the tile that follows the current move, if any does, into `cells`.
    fn place_spawn(&mut self, sink: &mut dyn Sink, cells: &mut [Tile]) {
        self.gates.group("spawns");
        sink.group("spawns");
        let time = self.moves();
        let board = &self.game.board;

        if let Some(spawn) = listed(self.game, time) {
            ListedSpawn::new(board, self.code, spawn).place(&mut self.gates, board, cells);
        } else if self.game.spawns == Spawns::Worst {
            self.opponent
                .place(&mut self.gates, sink, board, self.code, cells);
        } else if let Some(variables) = &self.variables[time as usize].spawn {
            let rules = place_chosen(&mut self.gates, sink, board, self.code, variables, cells);
            self.pending_rules.extend(rules);
        }
    }

    /// Adds a clause about the newest move, which binds only if that move is played.
    pub fn add_rule(&mut self, clause: Vec<Wire>) {
        self.pending_rules.push(clause);
    }

    /// Asserts the rules of the last move: played → rule, for each.
    pub fn enforce_rules(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("legal moves");
        let played = self.lasts(self.moves());
        for mut rule in self.pending_rules.drain(..) {
            rule.push(!played);
            self.gates.clause(sink, rule)?;
        }
        Ok(())
    }
}
