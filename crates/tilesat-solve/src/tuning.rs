//! Every constant that decides who works when, and for how long. None of them can change a verdict.

/// Effort, in units of very roughly a microsecond. It is counted and not timed, so that a seed fixes the answer.
pub type Work = i64;

/// More work than any run will do, with room to add to it.
pub(crate) const UNLIMITED: Work = Work::MAX / 4;

macro_rules! tuning {
    ($($(#[$reason:meta])* $name:ident: $kind:ty = $value:expr;)*) => {
        /// The scheduling constants. Tests shrink them, so that tiny puzzles take the paths of hard ones.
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
    /// Rounds double up to this, so that no stage waits long for its turn.
    longest_round: Work = 2_000_000;
    /// How many clauses a solver takes in for one unit of work.
    clauses_a_work: u64 = 4;
    /// Memory that a solver takes for each clause, learnt ones included.
    bytes_a_clause: u64 = 150;
    /// A solver is never called for fewer conflicts: the call itself would cost more.
    least_conflicts: u64 = 50;
    /// No more threads than this build a large formula, which takes memory for each.
    most_formulas: usize = 8;
    /// Cubes differ widely in cost, so each thread needs many.
    cubes_a_thread: usize = 128;
    /// An external solver reads the whole formula for each.
    external_cubes_a_thread: usize = 2;

    /// The eighths of each round's work that a hand's stage gets, as a rule.
    usual_share: Work = 8;
    /// A formula that can only refute gets less, since most hands have a solution.
    relaxation_share: Work = 2;
    /// So does a sample of the words, which shapes mostly beat.
    samples_share: Work = 4;
    /// Counting with crossings gets more, since it applies only where little else works.
    crossings_share: Work = 16;
    /// The search of a shape's slots is quick or else lost, so it gets only a little more.
    slots_share: Work = 24;
    /// A search that is made for the kind of problem gets far more.
    specialist_share: Work = 128;
    /// The one stage that is likely to answer gets nearly all.
    best_bet_share: Work = 256;
    /// A hand's first round.
    first_round: Work = 2_000;
    /// With the next, the solver's *head start* before native search joins: enough for nine ordinary hands in ten.
    head_start: Work = 1_000;
    /// The head start grows with the hand.
    head_start_a_tile: Work = 400;
    /// Threads join after so many head starts, since nearly every hand is done before they would pay.
    head_starts_alone: Work = 4;
    /// Each try for better words, or a tidier table, gets so many.
    head_starts_for_a_preference: Work = 2;
    /// The try to be rid of an obscene word gets so many.
    head_starts_against_obscenity: Work = 20;
    /// In a dense box each try gets this much, whatever its size. There search has a large share, and
    /// all tries together must not take a second.
    dense_preference: Work = 14_000;
    /// There a try is left out if its words' letters, times the box's longer side, are more than this:
    /// its automata alone would take too long to build.
    largest_dense_preference: usize = 5_000_000;
    /// A shape of blanks is filled for the sake of its words, so the try for familiar ones gets so many head starts.
    head_starts_for_familiar_blanks: Work = 6;
    /// The first question about a bound gets so many.
    head_starts_for_a_bound: Work = 4;
    /// After so many, a pure run that cannot end in a proof says so.
    head_starts_until_notice: Work = 20;
    /// A hand whose spellings could not all be listed is given up after so many.
    head_starts_for_some_spellings: Work = 100;
    /// Once the solver has stalled on a hand up to this size, search is by far the better bet.
    small_hand: usize = 32;
    /// A formula waits one more time its cost for each so many clauses, so that only hard hands pay in memory.
    large_formula: u64 = 1_500_000;
    /// Below this, a sample has too few words to be worth building.
    least_sample: Work = 100_000;
    /// Beyond this many clauses, several samples do better than one.
    largest_sample: u64 = 1_500_000;
    /// Crossings tell something only about larger hands, with few words a tile.
    crossings_from_tiles: usize = 13;
    /// At most this many.
    crossings_words_a_tile: usize = 3;
    /// What a conflict costs in the counting formula with crossings.
    crossings_conflict: Work = 20;
    /// Native steps, each about a look at one word, in a unit of work.
    steps_a_work: i64 = 250;
    /// How much native work may pass between two looks at the clock.
    slice: Work = 5_000;
    /// Dives lead the exhaustive search for this long.
    diving_first: Work = 100_000;
    /// On hands larger than this, which cannot be exhausted, they lead for ever.
    exhaustible_tiles: usize = 60;
    /// A box for up to this many tiles is mostly searched in full, and a larger one mostly by beams.
    exhaustible_box: usize = 22;
    /// The first beam in a box keeps this many frontiers.
    narrowest_beam: usize = 200;
    /// While minimising, the stage that is made for the objective gets this many times the work of each other stage.
    minimiser_share: Work = 64;

    /// A growing grid keeps to a square of about this many cells a tile, which widens with its setbacks.
    table_cells_a_tile: usize = 3;
    /// The square of a dive widens by a cell after so many have failed.
    dives_a_widening: usize = 4;
    /// The most cells of an early part of a growing grid.
    early_cells: usize = 24;
    /// And of the last part, while all goes well.
    last_cells: usize = 11;
    /// The most cells that join a required word to the grid, while others wait.
    joining_cells: usize = 5;
    /// Over more tiles than this, setbacks are unrelated, and a slight bias in the letters used adds up.
    long_stretch: usize = 200;
    /// There a letter is wanted by this power of the growth of its share.
    drift_correction: i32 = 5;
    /// Words offered to a slot of an early part.
    early_offer: usize = 30;
    /// The last part has no slack, so it needs many more.
    last_offer: usize = 100;
    /// An early part weighs only about this many words of each length.
    early_words: usize = 300;
    /// Longer words are left out until there have been setbacks.
    usual_longest: usize = 7;
    /// No word of a language is longer than this, and a list with one that is needs parts to match.
    long_word: usize = 32;
    /// How many shapes a part tries before it is planned again.
    shapes_a_part: usize = 4;
    /// Another shape is a better bet than more conflicts than this.
    shape_conflicts: u64 = 300;
    /// With more tiles left than this, the formula that squeezes them in is no longer small.
    squeeze_tiles: usize = 8;
    /// Squeezing waits for so many setbacks.
    squeeze_after: usize = 8;
    /// How long one squeeze may take.
    squeeze_conflicts: u64 = 1_000;

    /// From this many tiles up, shapes list a few grids before a complete formula could be built.
    listing_shapes_from: usize = 12;
    /// Links find a grid again for many of the ways to exchange its equal tiles, so beyond this many cells do better.
    most_exchanges: f64 = 200.0;
    /// Where search may take over, the solver lists this many grids,
    listing_models: usize = 100;
    /// of a formula no larger than this,
    listing_clauses: u64 = 1_000_000;
    /// or than this for a shape, whose automata make each conflict slow,
    listing_clauses_for_a_shape: u64 = 100_000;
    /// each found this soon.
    listing_conflicts: u64 = 2_000;
    /// How long a relaxation may be tried for a proof. Those that succeed at all tend to do so soon.
    relaxation_conflicts: u64 = 20_000;

    /// The solver's time alone with a game: too short to notice.
    game_head_start: Work = 2_500;
    /// In a pure run, a question is split among threads after this long.
    before_splitting: Work = 55_000;
    /// A conflict costs one unit of work for every so many clauses of a move.
    move_clauses_a_conflict: u64 = 12;
    /// The solver stops at this many clauses where search may join.
    clauses_before_search: u64 = 250_000;
    /// Each thread of a split holds the formula, so a larger one is not split.
    clauses_to_split: u64 = 1_000_000;
    /// After the first move and every so many, the solver is asked whether any play lasts that long.
    life_check_period: u32 = 4;
    /// Forbidding loops can double a question's time, and shorter plays have no room for one.
    loops_from_moves: u32 = 12;
    /// A target's deadline cuts loops off too, so there it waits until a win is unlikely,
    loops_from_moves_with_target: u32 = 28;
    /// unless a move has no more clauses than this.
    small_move: u64 = 3_000;
    /// How long a pure run deepens before it looks for any win.
    patience: Work = 4_000_000;
    /// It looks within this many times the length reached,
    looseness: u32 = 3;
    /// for this long,
    loose_work: Work = 800_000;
    /// in a formula no larger than this.
    loose_clauses: u64 = 1_500_000;
    /// What a native search may keep, unless the memory limit asks for less. A browser may be on a phone.
    search_memory: u64 = if cfg!(target_family = "wasm") { 160 << 20 } else { 640 << 20 };
    /// What one slice of that search costs.
    search_slice: Work = 1_000;
    /// The best play must have stood this long before the user is told that its proof is hopeless.
    before_giving_up_hope: Work = 1_000_000;
    /// A pure run says so of a win that is this many moves longer than those refuted.
    hopeless_gap: u32 = 8;
    /// A closure with no more cells in all than this is quick to refute over cells.
    quick_over_cells: usize = 20_000;
    /// On boards of more cells, even the circuit of one move is slow.
    large_board: usize = 400;
    /// For a proof, a bounded formula up to this size is as good as any,
    small_proof: u64 = 300_000;
    /// and up to this size it is better than a closure
    large_proof: u64 = 5_000_000;
    /// of more than this many positions,
    few_positions: usize = 2_000;
    /// unless its bound is beyond this, and so may be far more than any play lasts.
    long_play: u32 = 32;
    /// Refuting a closure takes time quadratic in its positions.
    most_positions: usize = 500_000;
}

impl Tuning {
    /// What it costs to hand a solver this many clauses.
    pub(crate) fn cost_of_clauses(&self, clauses: u64) -> Work {
        (clauses / self.clauses_a_work) as Work
    }
}
