//! The flags that give an instance's fields, or override them.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::exit::bad_input;
use super::list_args::{ListArgs, flag_for, joined};
use super::overwrite::refuse_overwrite;
use crate::input::{Reader, Source};
use crate::{Instance, Options, Result};

/// The fields whose flags take a file or the text itself.
const MAY_BE_FILES: [&str; 7] = [
    "shape",
    "clauses",
    "interlock",
    "fixed",
    "previous",
    "board",
    "spawns",
];
const HAND: &str = "Bananagrams";
const GAME: &str = "2048";
const RULES: &str = "Your own rules";

// Values stay text here: they go through the same readers as the fields of a JSON instance.
#[derive(clap::Args)]
pub struct InstanceArgs {
    /// The hand, one tile a letter; ? is a blank, and [qu] is one tile
    #[arg(long, value_name = "LETTERS", help_heading = HAND)]
    tiles: Option<String>,
    /// Words to interlock, in place of tiles and a word list: with commas between them, or a file
    #[arg(long, value_name = "WORDS", help_heading = HAND)]
    interlock: Option<String>,
    #[command(flatten)]
    pub list: ListArgs,
    /// A box that the grid must fit
    #[arg(long = "box", value_name = "ROWSxCOLS", help_heading = HAND)]
    bounds: Option<String>,
    /// The cells to fill, each an x: a file, or rows such as 'x.x/xxx' [default tiles: blanks]
    #[arg(long, value_name = "ROWS", help_heading = HAND, allow_hyphen_values = true)]
    shape: Option<String>,
    /// The character that marks a cell of the shape [default: x]
    #[arg(long, value_name = "CHAR", help_heading = HAND, allow_hyphen_values = true)]
    shape_cell: Option<String>,
    /// Words that must appear
    #[arg(long, value_name = "WORDS", help_heading = HAND)]
    require: Vec<String>,
    /// Use no word twice
    #[arg(long, value_name = "BOOL", help_heading = HAND)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    distinct_words: Option<String>,
    /// Tiles that stay where they are: a file, or rows such as 'cat/..o'
    #[arg(long, value_name = "GRID", help_heading = HAND, allow_hyphen_values = true)]
    fixed: Option<String>,
    /// The grid on the table, of which as few tiles as possible move: a file, or rows
    #[arg(long, value_name = "GRID", help_heading = HAND, allow_hyphen_values = true)]
    previous: Option<String>,
    /// New tiles for the previous grid, in place of --tiles
    #[arg(long, value_name = "TILES", help_heading = HAND)]
    peel: Option<String>,
    /// Tiles to take out of the previous grid, in place of --tiles
    #[arg(long, value_name = "TILES", help_heading = HAND)]
    dump: Option<String>,
    /// Which words are legal: all, or only the familiar ones [default: all]
    #[arg(long, value_name = "WHICH", help_heading = HAND)]
    vocabulary: Option<String>,
    /// Familiar words, used where possible [default: common words, with the built-in list]
    #[arg(long, value_name = "FILE", help_heading = HAND, conflicts_with = "no_prefer")]
    prefer: Option<String>,
    /// Prefer no words
    #[arg(long, help_heading = HAND)]
    no_prefer: bool,
    /// What to make small: area, words, moved, dumped or none
    #[arg(long, value_name = "WHAT", help_heading = HAND)]
    minimize: Option<String>,
    /// Ask only whether what is minimised can be this small
    #[arg(long, value_name = "N", help_heading = HAND)]
    at_most: Option<String>,

    /// The board: rows such as '2 2 4/0 # 8', where # is a wall, or a file
    #[arg(long, value_name = "BOARD", help_heading = GAME, allow_hyphen_values = true)]
    board: Option<String>,
    /// Make a tile at least this large
    #[arg(long, value_name = "TILE", help_heading = GAME, group = "goal")]
    target: Option<String>,
    /// Score at least this much
    #[arg(long, value_name = "POINTS", help_heading = GAME, group = "goal")]
    score: Option<String>,
    /// Make at least this many moves that merge something
    #[arg(long, value_name = "N", help_heading = GAME, group = "goal")]
    merging_moves: Option<String>,
    /// What to make large: tile, score or merging_moves
    #[arg(long, value_name = "WHAT", help_heading = GAME, group = "goal")]
    maximize: Option<String>,
    /// The most moves allowed [default: any number]
    #[arg(long, value_name = "K", help_heading = GAME)]
    max_moves: Option<String>,
    /// The tiles that appear after moves: best, none, a list such as '2@0,3 4@1,1', or a file
    #[arg(long, value_name = "SPAWNS", help_heading = GAME)]
    spawns: Option<String>,
    /// With --spawns best, how many tiles are placed before the first move
    #[arg(long, value_name = "N", help_heading = GAME)]
    opening_spawns: Option<String>,
    /// Let a play go on past its goal, so that clauses see the moves after it
    #[arg(long, value_name = "BOOL", help_heading = GAME)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    play_on: Option<String>,

    /// Names of which at least one must be true, such as 'move(1,L) -cell(2,0,0,4)' or 'word(cat)'; may be repeated
    #[arg(long, value_name = "NAMES", help_heading = RULES, allow_hyphen_values = true)]
    clause: Vec<String>,
    /// A file with a clause a line, or the JSON of the field
    #[arg(long, value_name = "FILE", help_heading = RULES, allow_hyphen_values = true, conflicts_with = "clause")]
    clauses: Option<String>,
}

impl InstanceArgs {
    /// The instance in the file at `path` (`-` for standard input), if there is one, with these flags applied.
    pub fn load(&self, path: Option<&Path>) -> Result<Instance> {
        self.load_within(path, &Options::default())
    }

    /// The same, on the clock of `options`.
    pub fn load_within(&self, path: Option<&Path>, options: &Options) -> Result<Instance> {
        Ok(self.read(path, options)?.0)
    }

    /// The instance whose tiles are those of a grid.
    pub fn load_for(&self, grid: Source) -> Result<Instance> {
        let reader = Reader::default()
            .field("previous", grid)
            .field("minimize", Source::flag("verify", "none"));
        self.added_to(reader)?.instance(None, &Options::default())
    }

    /// The same as [`load`](Self::load), for a command that writes `output`, which must be none of the files that this reads.
    pub fn load_sparing(&self, path: Option<&Path>, output: &Path) -> Result<Instance> {
        let (instance, reader) = self.read(path, &Options::default())?;
        let named = self
            .values()
            .filter(|(key, _)| MAY_BE_FILES.contains(key))
            .map(|(_, text)| PathBuf::from(text));
        refuse_overwrite(
            output,
            named.chain(path.map(Into::into)).chain(reader.word_files()),
        )
        .map(|()| instance)
    }

    fn read(&self, path: Option<&Path>, options: &Options) -> Result<(Instance, Reader)> {
        if path.is_none() && !self.gives_puzzle() && self.previous.is_none() {
            return Err(bad_input(
                "no puzzle was given; name an instance file, or use --tiles or --board",
            ));
        }
        let (source, reader) = (path.map(Source::read).transpose()?, self.reader()?);
        Ok((reader.instance(source.as_ref(), options)?, reader))
    }

    /// Whether any of these flags was given.
    pub fn is_given(&self) -> bool {
        self.values().chain(self.list.values()).next().is_some()
    }

    /// Whether these flags make an instance with no file.
    pub fn gives_puzzle(&self) -> bool {
        [
            &self.tiles,
            &self.interlock,
            &self.shape,
            &self.peel,
            &self.dump,
            &self.board,
        ]
        .iter()
        .any(|flag| flag.is_some())
    }

    /// A reader with the fields that these flags give.
    pub fn reader(&self) -> Result<Reader> {
        self.added_to(Reader::default())
    }

    fn added_to(&self, reader: Reader) -> Result<Reader> {
        let reader = self
            .values()
            .try_fold(reader, |reader, (key, text)| -> Result<_> {
                let flag = if key == "clauses" && self.clauses.is_none() {
                    "--clause".into()
                } else {
                    flag_for(key)
                };
                let value = if MAY_BE_FILES.contains(&key) {
                    file_or_text(&flag, &text)?
                } else {
                    Source::flag(flag, text)
                };
                Ok(reader.field(key, value))
            })?;
        Ok(self.list.added_to(reader))
    }

    fn values(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let values = [
            ("tiles", self.tiles.clone()),
            ("interlock", self.interlock.clone()),
            ("box", self.bounds.clone()),
            ("require", joined(&self.require)),
            ("distinct_words", self.distinct_words.clone()),
            ("fixed", self.fixed.clone()),
            ("previous", self.previous.clone()),
            ("shape", self.shape.clone()),
            ("shape_cell", self.shape_cell.clone()),
            ("peel", self.peel.clone()),
            ("dump", self.dump.clone()),
            ("vocabulary", self.vocabulary.clone()),
            (
                "prefer",
                self.prefer
                    .clone()
                    .or(self.no_prefer.then(|| "false".into())),
            ),
            ("minimize", self.minimize.clone()),
            ("at_most", self.at_most.clone()),
            ("board", self.board.clone()),
            ("target", self.target.clone()),
            ("score", self.score.clone()),
            ("merging_moves", self.merging_moves.clone()),
            ("maximize", self.maximize.clone()),
            ("max_moves", self.max_moves.clone()),
            ("spawns", self.spawns.clone()),
            ("opening_spawns", self.opening_spawns.clone()),
            ("play_on", self.play_on.clone()),
            (
                "clauses",
                self.clauses
                    .clone()
                    .or((!self.clause.is_empty()).then(|| json!(self.clause).to_string())),
            ),
        ];
        values
            .into_iter()
            .filter_map(|(key, text)| Some((key, text?)))
    }
}

/// Fails if both files are standard input.
pub fn one_standard_input(first: Option<&Path>, second: Option<&Path>) -> Result<()> {
    if [first, second] == [Some(Path::new("-")); 2] {
        return Err(bad_input(
            "only one of the two files can come from standard input",
        ));
    }
    Ok(())
}

/// An argument that is the name of a file (`-` for standard input), or else the text itself.
pub fn file_or_text(name: &str, argument: &str) -> Result<Source> {
    let path = Path::new(argument);
    // A mistyped file name must not be read as a row of tiles.
    let is_named_like_a_file = path
        .extension()
        .is_some_and(|end| ["json", "txt", "csv", "tsv"].iter().any(|e| end == *e));
    if argument == "-" || is_named_like_a_file || path.metadata().is_ok_and(|file| !file.is_dir()) {
        return Ok(Source::read(path)?);
    }
    Ok(Source::flag(name, argument.replace('\r', "\n")))
}
