//! The rules that an instance can add to the plain game.
//!
//! Every search, argument and encoding lists the rules that it supports, and stands aside for a
//! puzzle that has any other. So a new rule starts out with no method, rather than being ignored by
//! all of them.

use crate::limits::{MAX_REAL_CELLS, MAX_REAL_EXPONENT, MAX_REAL_TOTAL};
use crate::{BLANK, Board, Game, Goal, Hand, HouseRules, Measure, Name, Objective, Spawns, names};

/// A way of moving a whole grid that leaves the plain game's solutions solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Sliding it.
    Translation,
    /// Exchanging its rows and columns.
    Transposition,
}

/// A rule of Bananagrams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HandRule {
    /// Some tiles may read as any symbol of the word list.
    Blanks,
    /// No word is shorter than a given length.
    MinWordLength,
    /// Some words of the list are not legal.
    Forbid,
    /// Some words outside the list are legal.
    Allow,
    /// Some words must appear.
    Require,
    /// No word appears twice.
    DistinctWords,
    /// The grid fits a box.
    Box,
    /// The tiles fill given cells.
    Shape,
    /// Some cells read as given.
    Fixed,
    /// The bounding box has at most so many cells.
    AreaBound,
    /// The grid has at most so many words.
    WordBound,
    /// At most so many tiles of the previous grid move.
    MoveBound,
    /// Tiles may be left out.
    Dumping,
    /// The tiles are only a supply for the words, of which each must appear.
    Interlock,
    /// Some of those words must appear several times.
    RepeatedWords,
    /// Some of them may be left out.
    LeftOutWords,
    /// A clause names a word.
    WordClauses,
    /// A clause names a cell.
    CellClauses,
    /// All words but one are familiar. No instance has this rule: it states a preference.
    MostlyFamiliar,
}

impl HandRule {
    /// What a message calls it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Blanks => "blanks",
            Self::MinWordLength => "a minimum word length",
            Self::Forbid => "forbidden words",
            Self::Allow => "further words",
            Self::Require => "required words",
            Self::DistinctWords => "distinct words, so none twice",
            Self::Box => "a box",
            Self::Shape => "the shape",
            Self::Fixed => "the fixed tiles",
            Self::AreaBound => "a bound on the area",
            Self::WordBound => "a bound on the words",
            Self::MoveBound => "a bound on the tiles that move",
            Self::Dumping => "dumped tiles",
            Self::Interlock => "words to interlock",
            Self::RepeatedWords => "a word that is listed twice",
            Self::LeftOutWords => "words that are left out",
            Self::WordClauses => "clauses about words",
            Self::CellClauses => "clauses about cells",
            Self::MostlyFamiliar => "a wish for familiar words",
        }
    }

    /// The symmetries after which a grid still obeys this rule, as long as it fits the box.
    pub fn symmetries(self) -> &'static [Symmetry] {
        match self {
            Self::Shape | Self::Fixed | Self::MoveBound | Self::CellClauses => &[],
            Self::Blanks
            | Self::MinWordLength
            | Self::Forbid
            | Self::Allow
            | Self::Require
            | Self::DistinctWords
            | Self::Box
            | Self::AreaBound
            | Self::WordBound
            | Self::Dumping
            | Self::Interlock
            | Self::RepeatedWords
            | Self::LeftOutWords
            | Self::WordClauses
            | Self::MostlyFamiliar => &[Symmetry::Translation, Symmetry::Transposition],
        }
    }
}

impl Hand {
    /// The rules that this hand adds to the plain game.
    pub fn rules_in_force(&self) -> Vec<HandRule> {
        // No field is left out with `..`, so that a new one has to be dealt with here.
        let Self {
            tiles,
            written_tiles: _,
            words: _,
            bounds,
            shape,
            rules:
                HouseRules {
                    min_word_length,
                    require,
                    forbid,
                    allow,
                    distinct_words,
                },
            fixed,
            // Only a bound on the tiles that move makes a rule of it.
            previous: _,
            prefer: _,
            minimize,
            at_most,
            interlock,
            entries: _,
            spare_tiles,
            title: _,
            clauses,
            restated_clauses: _,
        } = self;

        let has_fixed_tiles = fixed.as_ref().is_some_and(|grid| !grid.tiles.is_empty());
        let names_a_word = names(clauses).any(Name::is_about_words);
        // A clause with no name at all is false, whatever it is said to be about.
        let has_empty_clause = clauses.iter().any(|clause| clause.0.is_empty());

        let mut rules = in_force([
            (HandRule::Blanks, tiles.iter().any(|tile| tile == BLANK)),
            (HandRule::MinWordLength, *min_word_length > 2),
            (HandRule::Forbid, !forbid.is_empty()),
            (HandRule::Allow, !allow.is_empty()),
            (HandRule::Require, !require.is_empty()),
            (HandRule::DistinctWords, *distinct_words),
            (HandRule::Box, bounds.is_some() && shape.is_none()),
            (HandRule::Shape, shape.is_some()),
            (HandRule::Fixed, has_fixed_tiles),
            (HandRule::Dumping, *spare_tiles > 0),
            (HandRule::Interlock, *interlock),
            (HandRule::RepeatedWords, self.repeats_words()),
            (HandRule::WordClauses, names_a_word || has_empty_clause),
            (HandRule::CellClauses, self.names_a_cell()),
        ]);

        match (minimize, at_most) {
            (Some(Objective::Dumped), _) if *interlock => rules.push(HandRule::LeftOutWords),
            (Some(Objective::Dumped), _) => rules.push(HandRule::Dumping),
            (Some(Objective::Area), Some(_)) => rules.push(HandRule::AreaBound),
            (Some(Objective::Words), Some(_)) => rules.push(HandRule::WordBound),
            (Some(Objective::Moved), Some(_)) => rules.push(HandRule::MoveBound),
            (None, _) | (Some(Objective::Area | Objective::Words | Objective::Moved), None) => {}
        }

        rules
    }
}

/// A rule of 2048. In the plain game the goal is a tile, and nothing spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameRule {
    /// The goal is a score.
    ScoreGoal,
    /// The goal is a number of moves that merge.
    MergingGoal,
    /// The goal's measure is to be as large as possible.
    Maximize,
    /// A play has at most so many moves.
    MoveLimit,
    /// Tiles stop at some cells.
    Walls,
    /// Given tiles appear after moves.
    ListedSpawns,
    /// The player chooses the tile that appears after each move.
    ChosenSpawns,
    /// Chance places that tile.
    RandomSpawns,
    /// An opponent places it.
    HostileSpawns,
    /// Some tiles are placed in the same way before the first move.
    OpeningSpawns,
    /// The play obeys the user's clauses.
    Clauses,
    /// The clauses see the moves after the goal is reached.
    PlayOn,
    /// The solver chooses some cells of the start.
    UnknownCells,
    /// The goal is a given board.
    FinalBoard,
}

impl GameRule {
    /// What a message calls it.
    pub fn description(self) -> &'static str {
        match self {
            Self::ScoreGoal => "a goal that is a score",
            Self::MergingGoal => "a goal that counts merging moves",
            Self::Maximize => "a goal to maximize",
            Self::MoveLimit => "a limit on the moves",
            Self::Walls => "walls",
            Self::ListedSpawns => "a list of spawns",
            Self::ChosenSpawns => "spawns that the player chooses",
            Self::RandomSpawns => "random spawns",
            Self::HostileSpawns => "hostile spawns",
            Self::OpeningSpawns => "opening spawns",
            Self::Clauses => "clauses",
            Self::PlayOn => "clauses about play after the goal",
            Self::UnknownCells => "unknown cells",
            Self::FinalBoard => "a final board",
        }
    }
}

impl Game {
    /// The rules that go with [unforeseen](Spawns::are_unforeseen) spawns.
    pub const REAL_RULES: &'static [GameRule] = &[
        GameRule::ScoreGoal,
        GameRule::MergingGoal,
        GameRule::MoveLimit,
        GameRule::Walls,
        GameRule::RandomSpawns,
        GameRule::HostileSpawns,
        GameRule::OpeningSpawns,
    ];

    /// Why this game cannot be played with the unforeseen spawns that it has, if it cannot.
    pub fn fault_as_real_game(&self) -> Option<String> {
        let spawns = match self.spawns {
            Spawns::Random => GameRule::RandomSpawns.description(),
            Spawns::Worst => GameRule::HostileSpawns.description(),
            Spawns::Listed(_) | Spawns::Best => return None,
        };

        let exponents = &self.board.exponents;
        let fault = if let Some(rule) = self.first_rule_beyond(Self::REAL_RULES) {
            rule.description().to_owned()
        } else if exponents.len() > MAX_REAL_CELLS {
            format!("a board of over {MAX_REAL_CELLS} cells")
        } else if exponents
            .iter()
            .any(|&exponent| exponent > MAX_REAL_EXPONENT)
        {
            format!("a tile above 2^{MAX_REAL_EXPONENT}")
        } else if let Goal::Reach(Measure::Score | Measure::MergingMoves, wanted) = self.goal
            && wanted > MAX_REAL_TOTAL
        {
            format!("a goal above {MAX_REAL_TOTAL}")
        } else {
            return None;
        };
        Some(format!("{spawns} do not go with {fault}"))
    }
    /// The rules that this game adds to the plain one.
    pub fn rules_in_force(&self) -> Vec<GameRule> {
        // No field is left out with `..`, so that a new one has to be dealt with here.
        let Self {
            board:
                Board {
                    rows: _,
                    columns: _,
                    exponents: _,
                    walls,
                    unknown,
                },
            goal,
            final_board,
            // It only says what the unknown cells may hold.
            largest_tile: _,
            max_moves,
            spawns,
            opening_spawns,
            clauses,
            play_on,
            title: _,
        } = self;

        let mut rules = in_force([
            (GameRule::MoveLimit, max_moves.is_some()),
            (GameRule::Walls, !walls.is_empty()),
            (GameRule::OpeningSpawns, *opening_spawns > 0),
            (GameRule::Clauses, !clauses.is_empty()),
            (GameRule::PlayOn, *play_on && !clauses.is_empty()),
            (GameRule::UnknownCells, !unknown.is_empty()),
            (GameRule::FinalBoard, final_board.is_some()),
        ]);

        let measure = match *goal {
            Goal::Reach(measure, _) => measure,
            Goal::Maximize(measure) => {
                rules.push(GameRule::Maximize);
                measure
            }
        };
        match measure {
            Measure::Tile => {}
            Measure::Score => rules.push(GameRule::ScoreGoal),
            Measure::MergingMoves => rules.push(GameRule::MergingGoal),
        }
        match spawns {
            Spawns::Listed(list) if list.is_empty() => {}
            Spawns::Listed(_) => rules.push(GameRule::ListedSpawns),
            Spawns::Best => rules.push(GameRule::ChosenSpawns),
            Spawns::Random => rules.push(GameRule::RandomSpawns),
            Spawns::Worst => rules.push(GameRule::HostileSpawns),
        }

        rules
    }

    /// Whether every rule of this game is among those that a method supports.
    pub fn has_only(&self, supported: &[GameRule]) -> bool {
        self.first_rule_beyond(supported).is_none()
    }

    /// The first rule of this game that a method does not support.
    pub fn first_rule_beyond(&self, supported: &[GameRule]) -> Option<GameRule> {
        self.rules_in_force()
            .into_iter()
            .find(|rule| !supported.contains(rule))
    }
}

fn in_force<Rule, const COUNT: usize>(candidates: [(Rule, bool); COUNT]) -> Vec<Rule> {
    let holding = candidates
        .into_iter()
        .filter(|(_, is_in_force)| *is_in_force);
    holding.map(|(rule, _)| rule).collect()
}
