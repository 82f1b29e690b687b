//! What is declared about a field.

/// One field of an instance.
#[derive(Clone, Copy, Debug)]
pub struct FieldSpec {
    /// Its key in JSON.
    pub key: &'static str,
    /// The puzzle that has it; `None` if both do.
    pub puzzle: Option<PuzzleKind>,
    /// What it is for.
    pub role: FieldRole,
    /// What it holds.
    pub kind: ValueKind,
    /// Its flag, if it has one. The flag's name is the key, with `-` for `_`.
    pub flag: Option<FlagSpec>,
}

/// One of the two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    /// Tiles that must form a crossword.
    Bananagrams,
    /// A board with a goal.
    Game2048,
}

/// What a field is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRole {
    /// It gives the tiles or the board, and so shows which puzzle is meant.
    Start,
    /// It gives the word list. A later one replaces an earlier one.
    WordSource,
    /// It says how the word list is read, or changes which words it has.
    WordOption,
    /// It gives the goal of 2048. A later one replaces an earlier one.
    Goal,
    /// It adds a rule, an objective or a preference.
    Rule,
    /// It says something about the instance, and is no part of the question.
    Label,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// `true` or `false`. The flag alone means `true`.
    Boolean,
    /// A whole number.
    Number,
    /// A name, such as one of a few choices.
    Name,
    /// The name or the number of something.
    NameOrNumber,
    /// One character.
    Character,
    /// The path of a file. It is text even if it opens with a bracket.
    Path,
    /// Any text, even if it opens with a bracket.
    Text,
    /// Tiles, as a string or a list of symbols.
    Tiles,
    /// A list of words. The flag may be repeated.
    Words,
    /// Words in any layout that a file of words may have.
    WordFile,
    /// A path, a list of words, or `false`.
    PathOrWords,
    /// A number of rows and a number of columns.
    Size,
    /// Rows of cells: a grid, a shape or a board.
    Rows,
    /// The tiles that appear in 2048.
    Spawns,
    /// Lists of names, each of which may be negated.
    Clauses,
    /// Any JSON.
    Any,
}

/// The flag of a field.
#[derive(Clone, Copy, Debug)]
pub struct FlagSpec {
    /// What `--help` calls its value.
    pub value_name: &'static str,
    /// What `--help` says about it.
    pub help: &'static str,
    /// Whether its value may be the name of a file that holds the text.
    pub may_name_a_file: bool,
}

impl FieldSpec {
    /// Whether an instance of this puzzle may have the field.
    pub fn applies_to(&self, puzzle: PuzzleKind) -> bool {
        self.puzzle.is_none_or(|own| own == puzzle)
    }

    /// A field of both puzzles, with no flag.
    pub(super) const fn common(key: &'static str, role: FieldRole, kind: ValueKind) -> Self {
        Self {
            key,
            puzzle: None,
            role,
            kind,
            flag: None,
        }
    }

    /// A field of Bananagrams, with no flag.
    pub(super) const fn hand(key: &'static str, role: FieldRole, kind: ValueKind) -> Self {
        Self {
            puzzle: Some(PuzzleKind::Bananagrams),
            ..Self::common(key, role, kind)
        }
    }

    /// A field of 2048, with no flag.
    pub(super) const fn game(key: &'static str, role: FieldRole, kind: ValueKind) -> Self {
        Self {
            puzzle: Some(PuzzleKind::Game2048),
            ..Self::common(key, role, kind)
        }
    }

    /// The same field, with a flag that takes its text.
    pub(super) const fn flag(mut self, value_name: &'static str, help: &'static str) -> Self {
        self.flag = Some(FlagSpec {
            value_name,
            help,
            may_name_a_file: false,
        });
        self
    }

    /// The same field, with a flag that takes its text or a file of it.
    pub(super) const fn file_flag(mut self, value_name: &'static str, help: &'static str) -> Self {
        self.flag = Some(FlagSpec {
            value_name,
            help,
            may_name_a_file: true,
        });
        self
    }
}
