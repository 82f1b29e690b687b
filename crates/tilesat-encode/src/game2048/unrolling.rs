//! The search for a shortest win, as a formula that grows one move at a time on one incremental solver.
//!
//! It is a [`PlayCircuit`] without its dominated plays. The goal and the deadline are literals, to be assumed.

use tilesat_cnf::gates::Wire;
use tilesat_cnf::{Lit, Sink};
use tilesat_model::{Game, GameRule};
use tilesat_prepare::game2048::watched_moves;
use tilesat_runtime::Halted;

use super::code::TileCode;
use super::dominance::{Keep, forbid_dominated};
use super::loops::LoopCheck;
use super::map::VariableMap;
use super::play::PlayCircuit;
use super::{deadline, goal, own_clauses};

/// The first moves of a game. All calls must be given the same sink.
pub struct Unrolling<'a> {
    play: PlayCircuit<'a>,
    keep: Keep,
    loops: LoopCheck,
}

impl<'a> Unrolling<'a> {
    /// The rules that the circuit of a play states, and under which its shortcuts lose no shortest win.
    pub const RULES: &'static [GameRule] = &[
        GameRule::ScoreGoal,
        GameRule::MergingGoal,
        GameRule::Maximize,
        GameRule::MoveLimit,
        GameRule::Walls,
        GameRule::ListedSpawns,
        GameRule::ChosenSpawns,
        GameRule::OpeningSpawns,
        GameRule::Clauses,
        GameRule::PlayOn,
        GameRule::UnknownCells,
        GameRule::FinalBoard,
    ];

    /// No moves yet.
    pub fn new(game: &'a Game, keep: Keep) -> Self {
        let code = TileCode::until_goal(game);
        Self {
            play: PlayCircuit::new(game, code, watched_moves(game)),
            keep,
            loops: LoopCheck::default(),
        }
    }

    /// The number of moves so far.
    pub fn moves(&self) -> u32 {
        self.play.moves()
    }

    /// The variables of all reserved moves.
    pub fn map(&self) -> VariableMap {
        self.play.map()
    }

    /// Numbers the variables of the first `moves` moves now, in the order of time.
    pub fn reserve(&mut self, sink: &mut dyn Sink, moves: u32) {
        self.play.reserve(sink, moves);
    }

    /// Adds moves until there are `moves`.
    pub fn extend_to(&mut self, sink: &mut dyn Sink, moves: u32) -> Result<(), Halted> {
        // Even a play of no moves has its start.
        self.play.reserve(sink, 0);

        while self.moves() < moves {
            let open_move = self.play.begin_move(sink)?;
            forbid_dominated(&mut self.play, open_move.choice, self.keep);
            self.play.finish_move(sink, open_move);
            own_clauses::require_once_settled(&mut self.play);
        }
        Ok(())
    }

    /// Asserts that the last move obeys the rules.
    pub fn enforce_rules(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        self.play.enforce_rules(sink)
    }

    /// Asserts all rules so far, and that the play does not go round in a circle.
    pub fn forbid_loops(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        self.loops.forbid_loops(&mut self.play, sink)?;
        self.play.enforce_rules(sink)
    }

    /// The literal for: the last move brings the measure to `wanted`, given that no shorter play wins, and the play
    /// up to there obeys the clauses.
    pub fn reaches(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Lit, Halted> {
        let wins = wins_now(&mut self.play, sink, wanted)?;
        self.play.gates.lit(sink, wins)
    }

    /// A literal that holds in every play that reaches `wanted` by the last move, and that fails early in others.
    pub fn on_course(&mut self, sink: &mut dyn Sink, wanted: u128) -> Result<Lit, Halted> {
        deadline::on_course(&mut self.play, sink, wanted)
    }

    /// goes_on ↔ the play has lasted so long ∧ ¬wins now. Unless this is called, plays take every move.
    pub(super) fn end_on_reaching(
        &mut self,
        sink: &mut dyn Sink,
        wanted: u128,
    ) -> Result<(), Halted> {
        let has_lasted = self.play.last_step().goes_on;
        let wins = wins_now(&mut self.play, sink, wanted)?;
        let goes_on = self.play.gates.and([has_lasted, !wins]);
        self.play.set_goes_on(goes_on);
        Ok(())
    }

    /// Asserts that the play has ended: ¬goes_on after the last move.
    pub(super) fn require_end(&mut self, sink: &mut dyn Sink) -> Result<(), Halted> {
        sink.group("goal");
        let goes_on = self.play.last_step().goes_on;
        self.play.gates.clause(sink, [!goes_on])
    }
}

/// The last move brings the measure to `wanted`, given that no shorter play wins, and the play obeys the clauses.
fn wins_now(play: &mut PlayCircuit, sink: &mut dyn Sink, wanted: u128) -> Result<Wire, Halted> {
    play.gates.group("goal");
    let reaches = goal::first_reaches(play, sink, wanted)?;
    let obeys = own_clauses::obeyed_by_ending_now(play);
    Ok(play.gates.and([reaches, obeys]))
}
