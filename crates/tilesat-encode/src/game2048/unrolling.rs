//! A play as a circuit that grows one move at a time. The moves are its only inputs.

use itertools::Itertools;
use tilesat_cnf::gates::{Gates, Number, Wire};
use tilesat_cnf::{Halted, Lit, Sink};
use tilesat_model::{Game, Measure, Name, Spawns, names};
use tilesat_prepare::game2048::{exponent_for, listed, measure, spawns_after};

use super::deadline::Deadline;
use super::frame::{Choice, Frame, Lines, Moved, zip_cells};
use super::map::{MoveVariables, OpeningVariables, SpawnVariables, VariableMap};
use super::spawn::{first_empty, onwards_from, open, put};
use super::step::{code_until_goal, legality, total_after};
use super::tile::{Code, Tile};

/// Which legal plays a formula keeps. Each kind keeps fewer than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keep {
    /// All of them.
    EveryPlay,
    /// Every shortest win.
    EveryShortest,
    /// At least one shortest win.
    SomeShortest,
}

/// The state after some moves.
pub(super) struct Moment {
    frame: Frame,
    /// The real board in reading order, if a name may be about it.
    pub cells: Vec<Tile>,
    /// For each of `Move::ALL`, whether it led here; likewise only if a name may be about it.
    pub directions: [Wire; 4],
    pub total: Number,
    /// The play goes on after this. Once it has ended, the boards are garbage and no rule applies.
    pub open: Wire,
    /// The move that led here: its `keep` and `flip`, and whether it merged and met three equal tiles in a row.
    keep: Wire,
    flip: Wire,
    merged: Wire,
    triple: Wire,
}

/// The first moves of a game. All calls must be given the same sink.
pub struct Unrolling<'a> {
    pub(super) game: &'a Game,
    keep: Keep,
    /// Names may be about so many moves. The board stays upright after those, which also turns dominance off.
    pub(super) named: u32,
    pub(super) code: Code,
    pub(super) gates: Gates,
    pub(super) moments: Vec<Moment>,
    pub(super) opening: Vec<OpeningVariables>,
    pub(super) variables: Vec<MoveVariables>,
    /// The rules of the last move. They wait because a tile can be known to be made without making the move.
    waiting: Vec<Vec<Wire>>,
    /// An earlier board that must not come back, and the number of moves that have been checked against one.
    anchor: (Lines, usize),
}

impl<'a> Unrolling<'a> {
    /// No moves yet.
    pub fn new(game: &'a Game, keep: Keep) -> Self {
        let named = names(&game.clauses).map(Name::moves).max().unwrap_or(0);
        Self::naming(game, keep, named, code_until_goal(game))
    }

    pub(super) fn naming(game: &'a Game, keep: Keep, named: u32, code: Code) -> Self {
        let (frame, never, total) = (
            Frame::start(&game.board, code),
            Wire::FALSE,
            Number::default(),
        );
        let (cells, directions) = (Vec::new(), [never; 4]);
        let start = Moment {
            frame,
            cells,
            directions,
            total,
            open: Wire::TRUE,
            keep: never,
            flip: never,
            merged: never,
            triple: never,
        };
        let (opening, variables, waiting) = Default::default();
        let (gates, anchor) = (Gates::default(), (Vec::new(), 0));
        Self {
            game,
            keep,
            named,
            code,
            gates,
            moments: vec![start],
            opening,
            variables,
            waiting,
            anchor,
        }
    }

    /// Whether the board is turned back after the move that follows `moves` others.
    fn stays_upright(&self, moves: u32) -> bool {
        !self.is_free(moves) || !self.game.board.walls.is_empty()
    }

    /// Whether no spawn follows that move, and no name is about it.
    fn is_free(&self, moves: u32) -> bool {
        moves >= self.named && !spawns_after(self.game, moves)
    }

    /// The number of moves so far.
    pub fn moves(&self) -> u32 {
        self.moments.len() as u32 - 1
    }

    /// The variables of all reserved moves.
    pub fn map(&self) -> VariableMap {
        match self.opening[..] {
            [] => VariableMap::Moves(self.variables.clone()),
            _ => VariableMap::Opened(self.opening.clone(), self.variables.clone()),
        }
    }

    /// Numbers the variables of the first `moves` moves now, in the order of time.
    pub fn reserve(&mut self, sink: &mut dyn Sink, moves: u32) {
        if self.game.opening_spawns > 0 && self.opening.is_empty() {
            let start = &mut self.moments[0];
            (start.cells, self.opening) = open(&mut self.gates, sink, self.game, self.code);
            start.frame = Frame::upright(&start.cells, &self.game.board);
        }
        sink.group("moves");
        for index in self.variables.len() as u32..moves {
            let (keep, flip) = (sink.fresh(), sink.fresh());
            let spawn = (self.game.spawns == Spawns::Best).then(|| SpawnVariables {
                four: sink.fresh(),
                cells: sink.fresh_many(self.game.board.exponents.len()),
            });
            let upright = index > 0 && self.stays_upright(index - 1);
            self.variables.push(MoveVariables {
                played: Lit::TRUE,
                keep,
                flip,
                upright,
                spawn,
            });
        }
    }

    /// Adds moves until there are `moves`.
    pub fn extend_to(&mut self, sink: &mut dyn Sink, moves: u32) -> Result<(), Halted> {
        self.reserve(sink, 0);
        (self.moves()..moves).try_for_each(|_| self.extend(sink))
    }

    fn extend(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        self.enforce_rules(sink)?;
        let index = self.moves();
        self.reserve(sink, index + 1);
        let MoveVariables { keep, flip, .. } = self.variables[index as usize];
        let choice = Choice {
            keep: self.gates.input(keep),
            flip: self.gates.input(flip),
        };
        let before = &self.moments[index as usize];
        let open = before.open;
        self.variables[index as usize].played = self.gates.lit(sink, open)?;
        self.gates.group("slides");
        let moved = before
            .frame
            .play(&mut self.gates, sink, self.code, choice)?;
        self.gates.group("totals");
        let total = total_after(
            &mut self.gates,
            self.code,
            measure(self.game),
            &before.total,
            &moved,
        );
        self.gates.group("legal moves");
        self.waiting
            .extend(legality(&mut self.gates, &before.frame, choice, &moved));
        self.forbid_dominated(choice);
        let Moved {
            mut frame,
            merged,
            triple,
            ..
        } = moved;
        let (mut cells, directions) = (Vec::new(), choice.selectors(&mut self.gates));
        if self.stays_upright(index) {
            cells = self.with_spawn(sink, &frame, choice);
            frame = Frame::upright(&cells, &self.game.board);
        }
        if index == self.named && !self.game.clauses.is_empty() {
            // No name is about this move or any later, so the clauses are settled.
            let settled = self.obeys_clauses(index, true);
            self.waiting.push(vec![settled]);
        }
        self.waiting.iter_mut().for_each(|rule| rule.push(!open));
        self.moments.push(Moment {
            frame,
            cells,
            directions,
            total,
            open,
            keep: choice.keep,
            flip: choice.flip,
            merged,
            triple,
        });
        Ok(())
    }

    fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    /// Two rules about a second move on one axis, when no tile has spawned in between.
    ///
    /// keep → merged before: otherwise the second move alone gives the same board.
    /// keep ∧ flip → triple before: otherwise making the first move the other way gives the same board.
    fn forbid_dominated(&mut self, Choice { keep, flip }: Choice) {
        let &Moment {
            merged,
            triple,
            keep: kept,
            flip: flipped,
            ..
        } = self.last();
        if self
            .moves()
            .checked_sub(1)
            .is_some_and(|before| self.is_free(before))
        {
            // On an upright board the two bits name a direction, and not a change of direction.
            let (keep, flip) = match self.last().frame.is_packed() {
                true => (keep, flip),
                false => (!self.gates.xor(keep, kept), self.gates.xor(flip, flipped)),
            };
            self.waiting
                .extend((self.keep >= Keep::EveryShortest).then(|| vec![!keep, merged]));
            self.waiting
                .extend((self.keep >= Keep::SomeShortest).then(|| vec![!keep, !flip, triple]));
        }
    }

    /// Asserts all rules so far, and that no move returns to the anchor, which is sound for any earlier board.
    ///
    /// A turn that merges nothing leaves packed rows in a staircase. From there the only move that is legal, is not
    /// dominated and merges nothing is a turn with a flip, which permutes the tiles and so comes round. Holding the
    /// first staircase as the anchor therefore ends every play, without comparing all pairs of boards.
    pub fn forbid_loops(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("no loops");
        self.gates.group("no loops");
        if !self.game.board.walls.is_empty() {
            return self.forbid_all_repeats(sink);
        }
        let (gates, (anchor, checked)) = (&mut self.gates, &mut self.anchor);
        for (earlier, before, after) in self.moments[checked.saturating_sub(1)..]
            .iter()
            .tuple_windows()
        {
            let staircase = gates.and([
                Wire::constant(earlier.frame.is_packed()),
                !before.keep,
                !before.merged,
            ]);
            let board = &after.frame.rows;
            let differences = zip_cells(anchor, board, |old, new| !old.equals(gates, new)).concat();
            gates.clause(
                sink,
                differences.into_iter().chain([!staircase, !before.open]),
            )?;
            *anchor = zip_cells(anchor, board, |old, new| {
                Tile::ite(gates, staircase, old, new)
            });
        }
        *checked = self.moments.len() - 1;
        self.enforce_rules(sink)
    }

    /// Walls make no staircase, so each new board is compared with every earlier one since the last spawn or name.
    fn forbid_all_repeats(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        let first = (0..self.moves())
            .find(|&moves| self.is_free(moves))
            .unwrap_or(self.moves()) as usize;
        let unchecked =
            std::mem::replace(&mut self.anchor.1, self.moments.len() - 1) + 1..self.moments.len();
        for (earlier, later) in
            unchecked.flat_map(|later| (first..later).map(move |earlier| (earlier, later)))
        {
            let [old, new] = [earlier, later].map(|index| &self.moments[index].frame.rows);
            let differences =
                zip_cells(old, new, |old, new| !old.equals(&mut self.gates, new)).concat();
            self.gates.clause(
                sink,
                differences
                    .into_iter()
                    .chain([!self.moments[later - 1].open]),
            )?;
        }
        self.enforce_rules(sink)
    }

    fn with_spawn(&mut self, sink: &mut dyn Sink, frame: &Frame, choice: Choice) -> Vec<Tile> {
        self.gates.group("turning back");
        let mut cells = frame.turned_back(&mut self.gates, choice, &self.game.board);
        self.gates.group("spawns");
        sink.group("spawns");
        if let Some(spawn) = listed(self.game, self.moves()) {
            let lands = first_empty(
                &mut self.gates,
                self.game,
                &cells,
                &onwards_from(self.game, spawn.cell),
            );
            put(
                &mut self.gates,
                &mut cells,
                &lands,
                self.code.constant(spawn.exponent),
            );
        } else if let Some(variables) = self.variables[self.moves() as usize].spawn.clone() {
            sink.exactly_one(variables.cells.iter().copied());
            let lands: Vec<Wire> = variables
                .cells
                .iter()
                .map(|&lit| self.gates.input(lit))
                .collect();
            self.waiting.extend(
                cells
                    .iter()
                    .zip(&lands)
                    .map(|(cell, &here)| vec![!here, !cell.occupied()]),
            );
            self.waiting
                .extend(self.game.board.walls.iter().map(|&wall| vec![!lands[wall]]));
            let four = self.gates.input(variables.four);
            let tile = Tile::ite(
                &mut self.gates,
                four,
                self.code.constant(2),
                self.code.constant(1),
            );
            put(&mut self.gates, &mut cells, &lands, tile);
        }
        cells
    }

    /// Asserts that the last move obeys the rules.
    pub fn enforce_rules(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("legal moves");
        self.waiting
            .drain(..)
            .try_for_each(|rule| self.gates.clause(sink, rule))
    }

    /// The literal for: the last move brings the measure to `wanted`, given that no shorter play wins, and the play
    /// up to there obeys the clauses.
    pub fn reaches(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Lit, Halted> {
        let reached = self.reached(sink, wanted)?;
        self.gates.lit(sink, reached)
    }

    fn reached(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Wire, Halted> {
        self.gates.group("goal");
        let both = [
            self.measures_up(sink, wanted)?,
            self.obeys_clauses(self.moves(), false),
        ];
        Ok(self.gates.and(both))
    }

    fn measures_up(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Wire, Halted> {
        let (moves, target, code) = (self.moves(), exponent_for(wanted), self.code);
        let [.., before, after] = &self.moments[..] else {
            return Ok(self.has_value(0, wanted));
        };
        let reached = match measure(self.game) {
            _ if moves <= self.named => self.has_value(moves, wanted),
            // A move that merges is legal, so this move needs neither its slide nor its rules.
            Measure::Tile if !spawns_after(self.game, moves - 1) => {
                let meetings = before.frame.meetings(&mut self.gates, code, target - 1);
                let [in_rows, in_columns] = meetings.map(|meetings| self.gates.or(meetings.pairs));
                return Ok(self.gates.ite(after.keep, in_rows, in_columns));
            }
            // The first tile to reach the target is the target itself, unless the spawn is sure to be enough.
            Measure::Tile
                if listed(self.game, moves - 1).map_or(1, |spawn| spawn.exponent) >= target =>
            {
                Wire::TRUE
            }
            Measure::Tile => {
                let made: Vec<Wire> = after
                    .frame
                    .tiles()
                    .map(|tile| code.is(&mut self.gates, tile, target))
                    .collect();
                self.gates.or(made)
            }
            Measure::Score | Measure::MergingMoves => self.gates.at_least(&after.total, wanted),
        };
        self.enforce_rules(sink)?;
        Ok(reached)
    }

    /// Lets the play end with the last move if that reaches `wanted`. Unless this is called, plays take every move.
    pub(super) fn end_on_reaching(
        &mut self,
        sink: &mut dyn Sink,
        wanted: u128,
    ) -> Result<(), Halted> {
        let going_on = [self.last().open, !self.reached(sink, wanted)?];
        let moves = self.moves() as usize;
        self.moments[moves].open = self.gates.and(going_on);
        Ok(())
    }

    /// Asserts that the play has ended.
    pub(super) fn require_end(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("goal");
        self.gates.clause(sink, [!self.last().open])
    }

    /// A literal that holds in every play that reaches `wanted` by the last move, and that fails early in others.
    pub fn on_course(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Lit, Halted> {
        sink.group("deadline");
        self.gates.group("deadline");
        let (end, gates) = (self.moves(), &mut self.gates);
        let mut conditions = Vec::new();
        for (index, (before, after)) in
            (0..end.saturating_sub(1)).zip(self.moments.iter().tuple_windows())
        {
            sink.checkpoint()?;
            let in_time = match measure(self.game) {
                Measure::Tile => Deadline::new(self.game, index..end, exponent_for(wanted))
                    .map_or(Wire::TRUE, |deadline| {
                        deadline.met(gates, self.code, &before.frame, after.keep)
                    }),
                Measure::MergingMoves => gates.at_least(
                    &after.total,
                    wanted.saturating_sub((end - index - 1).into()),
                ),
                Measure::Score => Wire::TRUE,
            };
            conditions.push(gates.or([!before.open, in_time]));
        }
        let all = gates.and(conditions);
        gates.lit(sink, all)
    }
}
