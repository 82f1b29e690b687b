//! `tilesat words`.

use std::path::Path;

use super::exit::Exit;
use super::list_args::ListArgs;
use crate::Result;
use crate::input::Reader;
use crate::output::write_file;

pub const EXAMPLES: &str = "\
Examples:
  tilesat words --dictionary counts.csv --dictionary-column lemma -v
  tilesat words --dictionary de_DE.dic --keep-capitalised > german.txt
  tilesat words --vocabulary familiar";

pub fn run(args: &ListArgs) -> Result<Exit> {
    let words = args.added_to(Reader::default()).words()?;
    for doubt in words.doubts() {
        log::warn!("{doubt}");
    }

    write_file(Path::new("-"), |out| -> Result<()> {
        for word in words.sorted() {
            writeln!(out, "{word}")?;
        }
        Ok(())
    })?;
    Ok(Exit::SUCCESS)
}
