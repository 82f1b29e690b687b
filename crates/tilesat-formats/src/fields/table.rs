//! The table of fields.

use super::spec::FieldRole::{Goal, Label, Rule, Start, WordOption, WordSource};
use super::spec::FieldSpec;
use super::spec::ValueKind::{
    Any, Boolean, Character, Clauses, Name, NameOrNumber, Number, Path, PathOrWords, Rows, Size,
    Spawns, Text, Tiles, WordFile, Words,
};

/// Every field of an instance, in the order of `--help`.
pub const FIELDS: &[FieldSpec] = &[
    // The tiles of a hand.
    FieldSpec::hand("tiles", Start, Tiles).flag(
        "LETTERS",
        "The hand, one tile a letter; ? is a blank, and [qu] is one tile",
    ),
    FieldSpec::hand("interlock", Start, WordFile).file_flag(
        "WORDS",
        "Words to interlock, in place of tiles and a word list: with commas between them, \
         or a file",
    ),
    // Its words.
    FieldSpec::hand("dictionary", WordSource, Path).flag(
        "FILE",
        "The word list: plain, with definitions, a table, JSON or Hunspell \
         [default: built-in English]",
    ),
    FieldSpec::hand("words", WordSource, Words)
        .flag("WORDS", "The word list itself, with commas between words"),
    FieldSpec::hand("word_list", WordSource, Name),
    FieldSpec::hand("dictionary_layout", WordOption, Name).flag(
        "LAYOUT",
        "What a line of the dictionary or of --interlock holds: entries, definitions or words \
         [default: worked out]",
    ),
    FieldSpec::hand("dictionary_column", WordOption, NameOrNumber).flag(
        "COLUMN",
        "The column of words in the dictionary or in --interlock: its name, or its number from 1 \
         [default: worked out]",
    ),
    FieldSpec::hand("dictionary_encoding", WordOption, Name).flag(
        "NAME",
        "The dictionary's text encoding, such as windows-1251 [default: worked out]",
    ),
    FieldSpec::hand("keep_capitalised", WordOption, Boolean).flag(
        "BOOL",
        "Keep the capitalised entries of a mostly lower-case list, as German needs",
    ),
    FieldSpec::hand("ignore_accents", WordOption, Boolean).flag(
        "BOOL",
        "Compare tiles and words without accents and final forms",
    ),
    FieldSpec::hand("dotless_i", WordOption, Boolean).flag(
        "BOOL",
        "Take I for the capital of ı, as in Turkish [default: if the word list looks Turkish]",
    ),
    FieldSpec::hand("case_sensitive", WordOption, Boolean).flag(
        "BOOL",
        "Compare the words given by --words as they are written",
    ),
    FieldSpec::hand("min_word_length", WordOption, Number).flag("N", "The fewest tiles in a word"),
    FieldSpec::hand("forbid", WordOption, Words).flag("WORDS", "Words that must not appear"),
    FieldSpec::hand("allow", WordOption, Words).flag("WORDS", "Words to add to the list"),
    // Its grid.
    FieldSpec::hand("box", Rule, Size).flag("ROWSxCOLS", "A box that the grid must fit"),
    FieldSpec::hand("shape", Start, Rows).file_flag(
        "ROWS",
        "The cells to fill, each an x: a file, or rows such as 'x.x/xxx' [default tiles: blanks]",
    ),
    FieldSpec::hand("shape_cell", Rule, Character).flag(
        "CHAR",
        "The character that marks a cell of the shape [default: x]",
    ),
    FieldSpec::hand("require", Rule, Words).flag("WORDS", "Words that must appear"),
    FieldSpec::hand("distinct_words", Rule, Boolean).flag("BOOL", "Use no word twice"),
    FieldSpec::hand("fixed", Rule, Rows).file_flag(
        "GRID",
        "Tiles that stay where they are: a file, or rows such as 'cat/..o'",
    ),
    FieldSpec::hand("previous", Start, Rows).file_flag(
        "GRID",
        "The grid on the table, of which as few tiles as possible move: a file, or rows",
    ),
    FieldSpec::hand("peel", Start, Tiles).flag(
        "TILES",
        "New tiles for the previous grid, in place of --tiles",
    ),
    FieldSpec::hand("dump", Start, Tiles).flag(
        "TILES",
        "Tiles to give back, from the previous grid or never laid, in place of --tiles",
    ),
    FieldSpec::hand("vocabulary", WordOption, Name).flag(
        "WHICH",
        "Which words are legal: all, or only the familiar ones [default: all]",
    ),
    FieldSpec::hand("prefer", Rule, PathOrWords).flag(
        "FILE",
        "Familiar words, used where possible [default: common words, with the built-in list]",
    ),
    FieldSpec::hand("minimize", Rule, Name).flag(
        "WHAT",
        "What to make small: area, words, moved, dumped (tiles, or words to interlock) or none",
    ),
    FieldSpec::hand("at_most", Rule, Number)
        .flag("N", "Ask only whether what is minimised can be this small"),
    // 2048.
    FieldSpec::game("board", Start, Rows).file_flag(
        "BOARD",
        "The board: rows such as '2 2 4/0 # 8', where # is a wall and ? is for the solver to choose, \
         or a file",
    ),
    FieldSpec::game("largest_tile", Rule, Number).flag(
        "TILE",
        "The largest tile that a ? of the board may be [default: half the target, or the largest \
         tile of the final board]",
    ),
    FieldSpec::game("target", Goal, Number).flag("TILE", "Make a tile at least this large"),
    FieldSpec::game("score", Goal, Number).flag("POINTS", "Score at least this much"),
    FieldSpec::game("merging_moves", Goal, Number)
        .flag("N", "Make at least this many moves that merge something"),
    FieldSpec::game("final_board", Goal, Rows).file_flag(
        "BOARD",
        "Make the board read so, where ? is anything: rows, or a file",
    ),
    FieldSpec::game("maximize", Goal, Name)
        .flag("WHAT", "What to make large: tile, score or merging_moves"),
    FieldSpec::game("max_moves", Rule, Number)
        .flag("K", "The most moves allowed [default: any number]"),
    FieldSpec::game("spawns", Rule, Spawns).file_flag(
        "SPAWNS",
        "The tiles that appear after moves: random, worst, best, none, a list such as \
         '2@0,3 4@1,1', or a file",
    ),
    FieldSpec::game("opening_spawns", Rule, Number).flag(
        "N",
        "With --spawns random, worst or best, how many tiles are placed before the first move",
    ),
    FieldSpec::game("play_on", Rule, Boolean).flag(
        "BOOL",
        "Let a play go on past its goal, so that clauses see the moves after it",
    ),
    // Both puzzles.
    FieldSpec::common("clauses", Rule, Clauses).file_flag(
        "FILE",
        "A file with a clause a line, or the JSON of the field",
    ),
    FieldSpec::common("title", Label, Text).flag("TEXT", "The heading of sheets and pages"),
    FieldSpec::common("puzzle", Label, NameOrNumber),
    FieldSpec::common("version", Label, Number),
    FieldSpec::common("id", Label, Any),
    FieldSpec::common("source", Label, Any),
    FieldSpec::common("$schema", Label, Any),
];
