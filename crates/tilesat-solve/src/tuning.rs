//! The constants that decide which stage works when, and for how long. None can change a verdict.
//!
//! What a stage charges for its own steps, and the details of its heuristics, are named constants
//! in the stage's file.

/// Effort, in units of very roughly a microsecond. It is counted and not timed, so that a seed
/// fixes the answer.
pub type Work = i64;

/// More work than any run will do, with room to add to it.
pub(crate) const UNLIMITED: Work = Work::MAX / 4;

/// The share of a stage that gets as much work as the round has. Shares are thus eighths.
pub(crate) const FULL_SHARE: Work = 8;

/// Declares [`Tuning`], with each field's default beside its reason.
macro_rules! tuning {
    ($($(#[$reason:meta])* $name:ident: $kind:ty = $value:expr;)*) => {
        /// The scheduling constants. Tests shrink them, so that tiny puzzles take the paths of hard
        /// ones.
        #[derive(Clone, Debug)]
        pub struct Tuning {
            $($(#[$reason])* pub $name: $kind,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }
    };
}

tuning! {
    // Rounds, solvers and threads, in both games.

    /// Rounds double up to this, so that no stage waits long for its turn.
    longest_round: Work = 2_000_000;
    /// The eighths of each round's work that a stage gets, as a rule.
    usual_share: Work = FULL_SHARE;
    /// How many clauses a solver takes in for one unit of work.
    clauses_a_work: u64 = 4;
    /// The memory that a solver takes for each clause, learnt ones included.
    bytes_a_clause: u64 = 150;
    /// A solver is never called for fewer conflicts, since the call itself would cost more.
    least_conflicts: u64 = 50;
    /// No more threads than this build a large formula, which takes memory for each.
    most_formulas: usize = 8;
    /// Cubes differ widely in cost, so each thread needs many.
    cubes_a_thread: usize = 128;
    /// An external solver gets few cubes, since it reads the whole formula for each.
    external_cubes_a_thread: usize = 2;
    /// The bytes that a native search may keep, unless the memory limit asks for less. A browser
    /// gets fewer, since it may be on a phone.
    search_memory: u64 = if cfg!(target_family = "wasm") { 160 << 20 } else { 640 << 20 };
    /// The same for the real game, in which nothing else runs, unless a memory limit is given.
    real_game_memory: u64 = if cfg!(target_family = "wasm") { 160 << 20 } else { 900 << 20 };

    // The shares of a hand's stages.

    /// The share of a formula that can only refute. It is small, since most hands have a solution.
    relaxation_share: Work = 2;
    /// The share of the formulas over samples of the words, which shapes mostly beat.
    samples_share: Work = 4;
    /// The share of counting with crossings, which applies only where little else works.
    crossings_share: Work = 16;
    /// The share of the search of a shape's slots, which succeeds soon or not at all.
    slots_share: Work = 24;
    /// The share of a search that is made for the kind of problem.
    specialist_share: Work = 128;
    /// The share of the one stage that is likely to answer.
    best_bet_share: Work = 256;
    /// While minimising, the stage that is made for the objective gets this many times the work of
    /// each other stage.
    minimiser_share: Work = 64;
    /// Where a stage has two searches, the eighths of its work that go to the likelier one.
    likelier_search_share: Work = 7;
    /// Once the solver has stalled on a hand of up to so many tiles, search is the best bet.
    small_hand: usize = 32;

    // The pace of a hand.

    /// The work of a hand's first round.
    first_round: Work = 2_000;
    /// The fixed part of the solver's *head start*, which is its work before native search joins.
    /// That is enough for nine ordinary hands in ten.
    head_start: Work = 1_000;
    /// What each tile adds to the head start.
    head_start_a_tile: Work = 400;
    /// Threads join after so many head starts, since nearly every hand is done before they pay.
    head_starts_alone: Work = 4;
    /// The head starts that the first question about a bound gets.
    head_starts_for_a_bound: Work = 4;
    /// After so many head starts, a pure run that cannot end in a proof says so.
    head_starts_until_notice: Work = 20;
    /// A hand whose spellings could not all be listed is given up after so many head starts.
    head_starts_for_some_spellings: Work = 100;

    // Preferences among a hand's grids.

    /// The head starts that each try for better words, or for a tidier table, gets.
    head_starts_for_a_preference: Work = 2;
    /// The head starts that the try to be rid of an obscene word gets.
    head_starts_against_obscenity: Work = 20;
    /// The head starts that the try for familiar words gets in a shape of blanks, which is filled
    /// for the sake of its words.
    head_starts_for_familiar_blanks: Work = 6;
    /// The work of each try in a dense box, whatever its size. There search has a large share, and
    /// all tries together must not take a second.
    dense_preference: Work = 14_000;
    /// In a dense box, a try is left out if its words' letters, times the box's longer side, are
    /// more than this. Its automata alone would take too long to build.
    largest_dense_preference: usize = 5_000_000;

    /// The work of each try to fit words that interlock on a page.
    page_preference: Work = 12_000;
    /// The most head starts that a question gets when a tie between dumps is broken by the tiles that move.
    head_starts_for_few_moves: Work = 40;

    // A hand's formulas.

    /// For each so many clauses, a formula waits its own cost once more before it is built. Only
    /// hard hands then pay for it in memory.
    large_formula: u64 = 1_500_000;
    /// With less work than this, a sample has too few words to be worth building.
    least_sample: Work = 100_000;
    /// Beyond this many clauses, several samples do better than one.
    largest_sample: u64 = 1_500_000;
    /// Counting with crossings tells something only about hands of at least so many tiles.
    crossings_from_tiles: usize = 13;
    /// It tells something only with at most so many playable words for each tile.
    crossings_words_a_tile: usize = 3;
    /// What a conflict costs in the counting formula with crossings.
    crossings_conflict: Work = 20;
    /// The conflicts for which a relaxation is tried for a proof. Those that succeed at all tend to
    /// do so soon.
    relaxation_conflicts: u64 = 20_000;

    /// The solver's work on a question of a certificate, before the search that refuted it writes
    /// the proof instead.
    proof_head_start: Work = 100_000;

    // A hand's native searches.

    /// The steps in a unit of work. A step is about one look at a word.
    steps_a_work: i64 = 250;
    /// How much native work may pass between two looks at the clock.
    slice: Work = 5_000;
    /// A search that could go on for ever ends its turn after the work of so many longest rounds.
    rounds_a_search_turn: Work = 32;
    /// Dives get more work than the exhaustive search until they have had this much.
    diving_first: Work = 100_000;
    /// A hand of more tiles cannot be searched in full, so there dives always get more.
    exhaustible_tiles: usize = 60;
    /// A box for up to this many tiles is mostly searched in full, and a larger one mostly by
    /// beams.
    exhaustible_box: usize = 22;
    /// The first beam in a box keeps this many frontiers.
    narrowest_beam: usize = 200;

    // Growing a grid from shapes.

    /// A growing grid keeps to a square of about this many cells a tile, which widens with its
    /// setbacks.
    table_cells_a_tile: usize = 3;
    /// The square of a dive widens by a cell after so many dives have failed.
    dives_a_widening: usize = 4;
    /// The most cells of an early part of a growing grid.
    early_cells: usize = 24;
    /// The most cells of the last part, while all goes well.
    last_cells: usize = 11;
    /// The most cells that join a required word to the grid, while other required words wait.
    joining_cells: usize = 5;
    /// Over more tiles than this, setbacks are unrelated, and a slight bias in the letters used
    /// adds up.
    long_stretch: usize = 200;
    /// In a hand of more tiles than that, a letter is wanted by this power of the growth of its
    /// share of the rack.
    drift_correction: i32 = 5;
    /// The words offered to a slot of an early part.
    early_offer: usize = 30;
    /// The words offered to a slot of the last part, which has no slack and so needs many more.
    last_offer: usize = 100;
    /// An early part weighs only about this many words of each length.
    early_words: usize = 300;
    /// Longer words are left out until there have been setbacks.
    usual_longest: usize = 7;
    /// No word of a language is longer than this. A list with one that is needs parts as long.
    long_word: usize = 32;
    /// How many shapes a part tries before it is planned again.
    shapes_a_part: usize = 4;
    /// After so many conflicts, another shape is the better bet.
    shape_conflicts: u64 = 300;
    /// With more tiles left than this, the formula that squeezes them in is no longer small.
    squeeze_tiles: usize = 8;
    /// Squeezing waits for so many setbacks.
    squeeze_after: usize = 8;
    /// The conflicts that one squeeze may take.
    squeeze_conflicts: u64 = 1_000;

    // Listing a hand's grids.

    /// From this many tiles up, shapes list a few grids before a complete formula could be built.
    listing_shapes_from: usize = 12;
    /// Links find a grid again for many of the ways to exchange its equal tiles. Beyond this many
    /// ways, cells do better.
    most_exchanges: f64 = 200.0;
    /// Where search may take over, the solver lists at most this many grids first.
    listing_models: usize = 100;
    /// It lists none if its formula has more clauses than this.
    listing_clauses: u64 = 1_000_000;
    /// The same limit for a shape, whose automata make each conflict slow.
    listing_clauses_for_a_shape: u64 = 100_000;
    /// Search takes over as soon as a grid takes the solver more conflicts than this.
    listing_conflicts: u64 = 2_000;

    // Solving a game of 2048.

    /// The solver's work before native search joins, which is too short to notice.
    game_head_start: Work = 2_500;
    /// The share of native search, which soon outruns the solver.
    game_search_share: Work = 512;
    /// In a pure run, a question is split among threads after this much work.
    before_splitting: Work = 55_000;
    /// A conflict costs one unit of work for every so many clauses of a move.
    move_clauses_a_conflict: u64 = 12;
    /// Where search may join, the solver builds no formula of more clauses.
    clauses_before_search: u64 = 250_000;
    /// Each thread of a split holds the formula, so one of more clauses is not split.
    clauses_to_split: u64 = 1_000_000;
    /// After the first move and every so many, the solver is asked whether any play lasts that
    /// long.
    life_check_period: u32 = 4;
    /// Loops are forbidden from so many moves on. That can double a question's time, and shorter
    /// plays have no room for a loop.
    loops_from_moves: u32 = 12;
    /// The same for a game with a target. Its deadline cuts loops off too, so their clauses wait
    /// until a win is unlikely.
    loops_from_moves_with_target: u32 = 28;
    /// If a move has no more clauses than this, they do not wait for that.
    small_move: u64 = 3_000;
    /// How long a pure run deepens before it looks for any win under a loose bound.
    patience: Work = 4_000_000;
    /// The loose bound is this many times the length reached.
    looseness: u32 = 3;
    /// The work that the solver gets under the loose bound.
    loose_work: Work = 800_000;
    /// The most clauses of the formula with the loose bound.
    loose_clauses: u64 = 1_500_000;
    /// What one slice of the native search costs.
    search_slice: Work = 1_000;
    /// The best play must have stood this long before the user is told that its proof is hopeless.
    before_giving_up_hope: Work = 1_000_000;
    /// A pure run says so of a win that is this many moves longer than those refuted.
    hopeless_gap: u32 = 8;

    // Choosing the proof of a game of 2048.

    /// A closure with no more cells in all than this is quick to refute over cells.
    quick_over_cells: usize = 20_000;
    /// On boards of more cells, even the circuit of one move is slow.
    large_board: usize = 400;
    /// A bounded formula of up to so many clauses is as good a proof as any.
    small_proof: u64 = 300_000;
    /// One of up to so many clauses is better than a closure, unless that has few positions.
    large_proof: u64 = 5_000_000;
    /// The most positions that count as few.
    few_positions: usize = 2_000;
    /// A bound of more moves may be far more than any play lasts, so a closure is then better.
    long_play: u32 = 32;
    /// The most positions of a closure. Refuting one takes time quadratic in its positions.
    most_positions: usize = 500_000;
}

impl Tuning {
    /// What it costs to hand a solver this many clauses.
    pub(crate) fn cost_of_clauses(&self, clauses: u64) -> Work {
        (clauses / self.clauses_a_work) as Work
    }

    /// The steps of native search that `work` pays for.
    pub(crate) fn steps_for(&self, work: Work) -> i64 {
        work.saturating_mul(self.steps_a_work)
    }

    /// What so many steps of native search cost.
    pub(crate) fn cost_of_steps(&self, steps: i64) -> Work {
        steps / self.steps_a_work
    }

    /// As much of `work` as a native search may do in one turn.
    pub(crate) fn search_turn(&self, work: Work) -> Work {
        work.min(self.rounds_a_search_turn * self.longest_round)
    }
}
