//! An answer as the library's callers see it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tilesat_formats::{Instance, write_claim, write_claim_with_strategy};
use tilesat_model::{
    Cell, Evidence, Hint, Move, Outcome, PlacedEntry, Puzzle, Solution, Spawn, StatedAnswer,
};
use tilesat_solve::Count;

use super::statistics::Statistics;
use crate::hint::hint;

/// The answer to an instance. A `yes` can be made only from a solution that the verifier has
/// accepted.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) claim: StatedAnswer,
    pub(crate) statistics: Option<Box<Statistics>>,
}

/// Answers are equal if they say the same, however long they took.
impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        self.claim == other.claim
    }
}

impl Eq for Answer {}

impl Answer {
    /// Yes, no or unknown.
    pub fn verdict(&self) -> Outcome {
        self.claim.verdict
    }

    /// With a `yes`, the grid or the moves. Under random or hostile spawns there is a
    /// [strategy](Self::write_strategy) instead.
    pub fn solution(&self) -> Option<&Solution> {
        self.claim.solution.as_ref()
    }

    /// The quantity that the instance minimises or maximises.
    pub fn value(&self) -> Option<u128> {
        self.claim.value
    }

    /// Where something is optimised (for 2048, at least the length): whether anything better is
    /// refuted.
    pub fn optimal(&self) -> Option<bool> {
        self.claim.optimal
    }

    /// If it is not optimal: no solution has a better value than this, or for a goal to reach,
    /// fewer moves.
    pub fn bound(&self) -> Option<u128> {
        self.claim.bound
    }

    /// The same answer to a hand, with one word of its grid in place of the grid and all that would
    /// give it away. It stays whole if no word is left to lay.
    pub fn into_hint(mut self, instance: &Instance) -> Self {
        let (Puzzle::Bananagrams(hand), Some(Solution::Grid(grid))) =
            (&instance.puzzle, self.solution())
        else {
            return self;
        };
        let Some(hint) = hint(hand, grid, self.moved().unwrap_or_default()) else {
            return self;
        };

        self.claim = StatedAnswer {
            hint: Some(hint),
            solution: None,
            entries: None,
            moved: None,
            new_tiles: None,
            new_words: None,
            ..self.claim
        };
        self
    }

    /// After [`into_hint`](Self::into_hint), the word to lay.
    pub fn hint(&self) -> Option<&Hint> {
        self.claim.hint.as_ref().map(|stated| &stated.hint)
    }

    /// With a [hint](Self::hint), the cells of the previous grid to clear before its word is laid.
    pub fn cells_to_lift(&self) -> &[Cell] {
        self.claim.hint.as_ref().map_or(&[], |stated| &stated.lift)
    }

    /// For words that interlock, where each lies.
    pub fn entries(&self) -> Option<&[PlacedEntry]> {
        self.claim.entries.as_deref()
    }

    /// The words to interlock that are left out, if the hand minimises those.
    pub fn left_out(&self) -> Option<&[String]> {
        self.claim.left_out.as_deref()
    }

    /// Under random or hostile spawns, the chance of the goal under best play.
    pub fn chance(&self) -> Option<f64> {
        self.claim.chances.chance
    }

    /// The same after each legal first move, unless there are opening spawns.
    pub fn chances(&self) -> Option<&[(Move, f64)]> {
        self.claim.chances.by_move.as_deref()
    }

    /// A first move that has the best of those chances.
    pub fn best_move(&self) -> Option<Move> {
        self.claim.chances.best_move
    }

    /// If a limit came before the [chance](Self::chance) was known: that of a verified strategy, and
    /// one that no strategy beats.
    pub fn chance_bounds(&self) -> Option<(f64, f64)> {
        self.claim.chances.bounds
    }

    /// Whether it is a `yes` under random or hostile spawns.
    pub fn has_strategy(&self) -> bool {
        self.claim.chances.strategy.is_some()
    }

    /// Writes its JSON together with any strategy, which [`verify`](crate::verify) can check.
    pub fn write_strategy(&self, output: impl Write) -> io::Result<()> {
        write_claim_with_strategy(&self.claim, output)
    }

    /// For a board with unknown cells, the rows of the start that was chosen, as
    /// [`Game::new`](crate::Game::new) takes them.
    pub fn start(&self) -> Option<Vec<Vec<u64>>> {
        let start = self.claim.start.as_ref()?;
        let value = |cell: usize| match start.exponents[cell] {
            0 if start.walls.contains(&cell) => crate::Game::WALL,
            0 => 0,
            exponent => 1 << exponent,
        };

        let row = |row: usize| {
            (row * start.columns..(row + 1) * start.columns)
                .map(value)
                .collect()
        };
        Some((0..start.rows).map(row).collect())
    }

    /// The tiles placed before the first move. They are the first of the play's spawns.
    pub fn opening(&self) -> &[Spawn] {
        let (opening, _) = self.claim.opening_and_later_spawns();
        opening
    }

    /// For words that interlock, how many tiles of each symbol they take.
    pub fn tiles(&self) -> Option<&BTreeMap<String, u64>> {
        self.claim.tiles.as_ref()
    }

    /// What a `no`, or a MaxSAT solver's optimum, rests on.
    pub fn evidence(&self) -> Option<Evidence> {
        self.claim.evidence
    }

    /// Why the verdict is `no` or `unknown`, what weighing shows about the fewest words, or that an
    /// optimum lacks its certificate.
    pub fn reason(&self) -> Option<&str> {
        self.claim.reason.as_deref()
    }

    /// The number of distinct solutions found, if they were counted.
    pub fn count(&self) -> Option<u64> {
        self.claim.count
    }

    /// Whether it is proved that there are no more solutions than [`count`](Self::count).
    pub fn exact(&self) -> Option<bool> {
        self.claim.exact
    }

    /// The tiles left out, if the hand minimises those.
    pub fn dumped(&self) -> Option<&[String]> {
        self.claim.dumped.as_deref()
    }

    /// The cells of the previous grid whose tiles moved, if the hand has such a grid.
    pub fn moved(&self) -> Option<&[Cell]> {
        self.claim.moved.as_deref()
    }

    /// Whether native search helped the SAT solver.
    pub fn used_lookahead(&self) -> bool {
        self.claim.lookahead == Some(true)
    }

    /// How it was found, if it was by solving.
    pub fn statistics(&self) -> Option<&Statistics> {
        self.statistics.as_deref()
    }

    /// The answer as one line of JSON, as `tilesat solve --json` prints it.
    pub fn to_json(&self) -> String {
        write_claim(&self.claim)
    }

    /// The same answer, whose JSON and text show its [statistics](Self::statistics).
    #[must_use]
    pub fn showing_statistics(mut self) -> Self {
        self.claim.stats = self
            .statistics()
            .map(|statistics| statistics.to_json(self.used_lookahead()));
        self
    }

    /// One of the solutions that [`solve_all`](crate::solve_all) listed, with what its `summary`
    /// says of them all.
    #[must_use]
    pub fn summarised_by(self, summary: Self) -> Self {
        let claim = StatedAnswer {
            optimal: summary.claim.optimal,
            bound: summary.claim.bound,
            count: summary.claim.count,
            exact: summary.claim.exact,
            lookahead: summary.claim.lookahead,
            stats: summary.claim.stats,
            ..self.claim
        };
        Self {
            claim,
            statistics: summary.statistics,
        }
    }

    /// This answer from a run that was given up while counting. If it has no count yet, it is the
    /// one solution known.
    #[must_use]
    pub fn counted_so_far(mut self) -> Self {
        let solutions_known = u64::from(self.claim.verdict == Outcome::Yes);
        self.claim.count.get_or_insert(solutions_known);
        self.claim.exact.get_or_insert(false);
        self
    }

    pub(crate) fn with_count(mut self, count: Count) -> Self {
        self.claim.count = Some(count.solutions);
        self.claim.exact = Some(count.exact);
        self
    }

    pub(crate) fn with_statistics(mut self, statistics: Statistics) -> Self {
        self.statistics = Some(Box::new(statistics));
        self
    }

    /// Records whether native search had a part in the answer.
    pub(crate) fn with_lookahead(mut self, lookahead: bool) -> Self {
        self.claim.lookahead = lookahead.then_some(true);
        self
    }
}
