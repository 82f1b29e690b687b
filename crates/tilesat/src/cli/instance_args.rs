//! The flags that give an instance's fields, or override them.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};

use super::exit::bad_input;
use super::field_flags::{FlagValue, add_flags, given_values};
use super::list_args::ListArgs;
use super::overwrite::refuse_overwrite;
use crate::input::fields::{FIELDS, FieldRole};
use crate::input::{Reader, Source};
use crate::{Instance, Options, Result};

/// An argument with one of these is a file's name even if there is no such file, since a mistyped
/// name must not be read as a row of tiles.
const FILE_EXTENSIONS: [&str; 4] = ["json", "txt", "csv", "tsv"];

/// The flags of fields that were given.
pub struct InstanceArgs {
    values: Vec<FlagValue>,
    /// Those of them that are about words.
    pub list: ListArgs,
}

impl InstanceArgs {
    /// The instance in the file at `path` (`-` for standard input), if there is one, with these
    /// flags applied.
    pub fn load(&self, path: Option<&Path>) -> Result<Instance> {
        self.load_within(path, &Options::default())
    }

    /// The same, on the clock of `options`.
    pub fn load_within(&self, path: Option<&Path>, options: &Options) -> Result<Instance> {
        let source = self.read_instance_file(path)?;
        self.reader()?.instance(source.as_ref(), options)
    }

    /// The instance whose tiles are those of a grid.
    pub fn load_for(&self, grid: Source) -> Result<Instance> {
        let reader = Reader::default()
            .field("previous", grid)
            .field("minimize", Source::flag("verify", "none"));
        self.added_to(reader)?.instance(None, &Options::default())
    }

    /// The same as [`load`](Self::load), for a command that writes `output`, which must be none of
    /// the files that this reads.
    pub fn load_sparing(&self, path: Option<&Path>, output: &Path) -> Result<Instance> {
        let source = self.read_instance_file(path)?;
        let reader = self.reader()?;
        let instance = reader.instance(source.as_ref(), &Options::default())?;

        let named_by_flags = self.values.iter().filter(|value| value.may_name_a_file());
        let mut inputs: Vec<PathBuf> = named_by_flags.map(|value| (&value.text).into()).collect();
        inputs.extend(path.map(Path::to_owned));
        inputs.extend(reader.word_files());
        refuse_overwrite(output, inputs)?;

        Ok(instance)
    }

    /// The text of the file at `path`. Without one, the flags must give the tiles or the board.
    fn read_instance_file(&self, path: Option<&Path>) -> Result<Option<Source>> {
        match path {
            Some(path) => Ok(Some(Source::read(path)?)),
            None if self.start_keys().next().is_some() => Ok(None),
            None => Err(bad_input(
                "no puzzle was given; name an instance file, or use --tiles or --board",
            )),
        }
    }

    /// Whether any of these flags was given.
    pub fn is_given(&self) -> bool {
        !self.values.is_empty()
    }

    /// Whether these flags make an instance with no file. A previous grid alone does not count, as
    /// it may be meant for the hand of a file.
    pub fn gives_puzzle(&self) -> bool {
        self.start_keys().any(|key| key != "previous")
    }

    /// The keys of the given fields that hold tiles or a board.
    fn start_keys(&self) -> impl Iterator<Item = &'static str> {
        let fields = self.values.iter().map(|value| value.field);
        fields
            .filter(|field| field.role == FieldRole::Start)
            .map(|field| field.key)
    }

    /// A reader with the fields that these flags give.
    pub fn reader(&self) -> Result<Reader> {
        self.added_to(Reader::default())
    }

    fn added_to(&self, mut reader: Reader) -> Result<Reader> {
        for value in &self.values {
            let source = if value.may_name_a_file() {
                file_or_text(&value.flag, &value.text)?
            } else {
                Source::flag(&value.flag, &value.text)
            };
            reader = reader.field(value.field.key, source);
        }
        Ok(reader)
    }
}

impl clap::Args for InstanceArgs {
    fn augment_args(command: Command) -> Command {
        add_flags(command, FIELDS.iter())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for InstanceArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            values: given_values(matches, FIELDS.iter()),
            list: ListArgs::from_arg_matches(matches)?,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Fails if both files are standard input.
pub fn one_standard_input(first: Option<&Path>, second: Option<&Path>) -> Result<()> {
    let standard_input = Some(Path::new("-"));
    if first == standard_input && second == standard_input {
        return Err(bad_input(
            "only one of the two files can come from standard input",
        ));
    }
    Ok(())
}

/// An argument that is the name of a file (`-` for standard input), or else the text itself.
pub fn file_or_text(name: &str, argument: &str) -> Result<Source> {
    if names_a_file(argument) {
        return Ok(Source::read(Path::new(argument))?);
    }
    Ok(Source::flag(name, argument.replace('\r', "\n")))
}

pub fn names_a_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_named_like_a_file = path
        .extension()
        .is_some_and(|extension| FILE_EXTENSIONS.iter().any(|known| extension == *known));
    let is_a_file = path.metadata().is_ok_and(|metadata| !metadata.is_dir());

    argument == "-" || is_named_like_a_file || is_a_file
}
