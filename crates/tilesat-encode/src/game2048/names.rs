//! Names on an unrolled game: the user's clauses, and the faithful formula that names everything.

use itertools::{Itertools, iproduct};
use tilesat_cnf::gates::Wire;
use tilesat_cnf::{Halted, Lit, Sink};
use tilesat_model::{Game, Goal, Measure, Move, Name};
use tilesat_prepare::game2048::{
    ceiling_within, check, exponent_for, measure, plays_on, starting_value,
};

use super::step::exact_code;
use super::{Keep, Unrolling, check_size};
use crate::naming::Namer;
use crate::{BuildError, Encoded};

/// MaxSAT solvers take weights that sum to less than this.
const MOST_WEIGHT: u128 = 1 << 63;

/// Every play of up to `moves` moves that is a solution, each with one model.
pub(super) fn encode(
    game: &Game,
    moves: u32,
    weighted: bool,
    sink: &mut dyn Sink,
) -> Result<Encoded, BuildError> {
    check(game)?;
    let complete = game.max_moves.is_some_and(|allowed| allowed <= moves);
    let moves = moves.min(game.max_moves.unwrap_or(moves));
    check_size(game, moves)?;
    let wanted = if let Goal::Reach(_, wanted) = game.goal {
        wanted
    } else {
        0
    };
    let mut unrolling = Unrolling::naming(game, Keep::EveryPlay, moves, exact_code(game));
    unrolling.reserve(sink, moves);
    for made in 0..=moves {
        unrolling.extend_to(sink, made)?;
        unrolling.enforce_rules(sink)?;
        unrolling.end_as_a_solution(sink, wanted, made == moves)?;
    }
    if matches!(game.goal, Goal::Reach(..)) {
        let on_course = unrolling.on_course(sink, wanted)?;
        sink.clause([on_course]);
    }
    let namer = unrolling.name_variables(sink)?;
    let soft = weighted
        .then(|| unrolling.costs(sink))
        .transpose()?
        .map(|costs| namer.soft(costs));
    let (map, naming) = (unrolling.map(), Some(namer.naming));
    Ok(Encoded {
        choices: map.choices(),
        map: Some(crate::VariableMap::Game2048(map)),
        complete,
        naming,
        soft,
    })
}

impl Unrolling<'_> {
    /// Whether `name` is true of a play that has at least its moves.
    fn fact(&mut self, name: &Name) -> Wire {
        let board = &self.game.board;
        match *name {
            Name::Move(made, direction) => {
                self.moments[made as usize].directions[direction as usize]
            }
            Name::Cell(0, (row, column), tile) => {
                Wire::constant(board.exponents[row * board.columns + column] == tile)
            }
            Name::Cell(made, (row, column), exponent) => {
                let tile = self.moments[made as usize].cells[row * board.columns + column];
                if exponent == 0 {
                    !tile.occupied()
                } else {
                    self.code.is(&mut self.gates, tile, exponent)
                }
            }
            Name::Word(_) | Name::Tile(..) | Name::Empty(_) => Wire::FALSE,
        }
    }

    /// Whether the measure is at least `wanted` after `made` moves, of which none is past the named ones.
    pub(super) fn has_value(&mut self, made: u32, wanted: u128) -> Wire {
        let (moment, code) = (&self.moments[made as usize], self.code);
        match measure(self.game) {
            _ if (made == 0 && self.opening.is_empty()) || wanted == 0 => {
                Wire::constant(starting_value(self.game) >= wanted)
            }
            Measure::Tile => {
                let large = iproduct!(&moment.cells, exponent_for(wanted)..=code.top);
                let large = large
                    .map(|(&tile, exponent)| code.is(&mut self.gates, tile, exponent))
                    .collect_vec();
                self.gates.or(large)
            }
            Measure::Score | Measure::MergingMoves => self.gates.at_least(&moment.total, wanted),
        }
    }

    /// Whether the first `made` moves obey the clauses, with no goal reached that would have ended the play: before the
    /// last of them, or if it `goes_on`, also at the last.
    pub(super) fn obeys_clauses(&mut self, made: u32, goes_on: bool) -> Wire {
        let (game, mut conditions) = (self.game, Vec::new());
        self.gates.group("own clauses");
        for clause in &game.clauses {
            let met = clause.0.iter().map(|condition| {
                let is_reached = condition.name.moves() <= made;
                if is_reached {
                    self.fact(&condition.name)
                } else {
                    Wire::FALSE
                }
                .is(condition.holds)
            });
            let met = met.collect_vec();
            conditions.push(self.gates.or(met));
        }
        if let (Goal::Reach(_, wanted), false) =
            (game.goal, game.play_on || game.clauses.is_empty())
        {
            let earlier = 0..(made + u32::from(goes_on)).min(self.named + 1);
            conditions.extend(earlier.map(|earlier| !self.has_value(earlier, wanted)));
        }
        self.gates.group("goal");
        self.gates.and(conditions)
    }

    /// Decides whether the play goes on after the moves so far. If it ends here, it must be a solution.
    fn end_as_a_solution(
        &mut self,
        sink: &mut dyn Sink,
        wanted: u128,
        is_last: bool,
    ) -> Result<(), Halted> {
        sink.group("goal");
        self.gates.group("goal");
        let made = self.moves();
        let (was_open, reached) = (
            self.moments[made as usize].open,
            self.has_value(made, wanted),
        );
        let goes_on = match plays_on(self.game) {
            _ if is_last => Wire::FALSE,
            true => self.gates.input(sink.fresh()),
            false => self.gates.and([was_open, !reached]),
        };
        self.moments[made as usize].open = goes_on;
        self.gates.clause(sink, [!goes_on, was_open])?;
        let conditions = [reached, self.obeys_clauses(made, false)];
        conditions
            .into_iter()
            .try_for_each(|condition| self.gates.clause(sink, [!was_open, goes_on, condition]))
    }

    /// Whether the play has at least `made` moves.
    fn lasts(&self, made: u32) -> Wire {
        made.checked_sub(1)
            .map_or(Wire::TRUE, |before| self.moments[before as usize].open)
    }

    /// The projection is the moves, and any spawns that the player chooses.
    fn name_variables(&mut self, sink: &mut dyn Sink) -> Result<Namer, Halted> {
        let (board, mut namer) = (&self.game.board, Namer::new(sink));
        self.gates.group("names");
        for made in 0..=self.moves() {
            sink.checkpoint()?;
            let moves = Move::ALL
                .into_iter()
                .filter(|_| made > 0)
                .map(|direction| Name::Move(made, direction));
            let cells = iproduct!(0..board.rows, 0..board.columns, 0..=self.code.top);
            for name in moves.chain(
                cells.map(|(row, column, exponent)| Name::Cell(made, (row, column), exponent)),
            ) {
                let both = [self.lasts(made), self.fact(&name)];
                let is_true = self.gates.and(both);
                let variable = namer.name(&name, self.gates.lit(sink, is_true)?, sink);
                namer
                    .naming
                    .projection
                    .extend(matches!(name, Name::Move(..)).then_some(variable));
            }
        }
        namer
            .naming
            .projection
            .extend(self.opening.iter().flat_map(|it| [it.lands, it.four]));
        // Past the end the inputs are fixed, so that even a counter that cannot project counts plays.
        for variables in &self.variables {
            let spawn = variables.spawn.iter().flat_map(|spawn| {
                [spawn.four]
                    .into_iter()
                    .chain(spawn.cells[1..].iter().copied())
            });
            namer.naming.projection.extend(spawn.clone());
            spawn
                .chain([variables.keep, variables.flip])
                .for_each(|input| sink.implies(input, variables.played));
        }
        Ok(namer)
    }

    /// Each move costs 1, and each step by which a maximised value falls short costs more than all the moves.
    fn costs(&mut self, sink: &mut dyn Sink) -> Result<Vec<(u64, Lit)>, BuildError> {
        self.gates.group("objective");
        let (game, step) = (self.game, u128::from(self.moves()) + 1);
        let mut costs = (1..=self.moves())
            .map(|made| (1, self.lasts(made)))
            .collect_vec();
        match game.goal {
            Goal::Reach(..) => {}
            Goal::Maximize(Measure::Tile) => {
                for exponent in 1..=self.code.top {
                    costs.push((
                        step,
                        !self
                            .at_the_end(|unrolling, made| unrolling.has_value(made, 1 << exponent)),
                    ));
                }
            }
            Goal::Maximize(measure) => {
                for place in 0..u128::BITS - ceiling_within(game, measure, u32::MAX).leading_zeros()
                {
                    let bit = self.at_the_end(|unrolling, made| {
                        unrolling.moments[made as usize].total.bit(place as usize)
                    });
                    costs.push((step.saturating_mul(1 << place), !bit));
                }
            }
        }
        if costs
            .iter()
            .fold(0, |total, cost| cost.0.saturating_add(total))
            >= MOST_WEIGHT
        {
            return Err(BuildError::TooLarge(
                "the scores of this board are too large for MaxSAT's weights".into(),
            ));
        }
        costs
            .into_iter()
            .map(|(weight, wire)| Ok((weight as u64, self.gates.lit(sink, wire)?)))
            .collect()
    }

    /// The value that `wire` has after the play's last move.
    fn at_the_end(&mut self, wire: impl Fn(&mut Self, u32) -> Wire) -> Wire {
        (1..=self.moves()).fold(wire(self, 0), |before, made| {
            let now = wire(self, made);
            self.gates.ite(self.lasts(made), now, before)
        })
    }
}
