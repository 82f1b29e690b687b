//! `tilesat render`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::instance_args::one_standard_input;
use super::verify::read_claim;
use super::{Exit, InstanceArgs};
use crate::Result;
use crate::output::names::Contents;
use crate::output::write_file;
use crate::pictures::{PictureFormat, render, render_claim, worksheet};

const EXAMPLES: &str = "\
Examples:
  tilesat render hand.json answer.json -o crossword.svg
  tilesat solve board.json | tilesat render board.json - -o play.html
  tilesat render --board '2 2 4/0 0 8' --target 16 RRD -o moves.svg
  tilesat render hand.json answer.json --worksheet -o sheet.html

Exit codes:
  0 done, 1 the answer breaks a rule, 2 bad input";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Draw a puzzle and its answer, as SVG or as one interactive HTML page
    #[command(after_help = EXAMPLES)]
    Render(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// A JSON instance or a typed board; leave it out with --tiles or --board
    #[arg(value_name = "INSTANCE")]
    first: Option<String>,
    /// A file with a JSON answer, a typed grid or moves; - for standard input; or the grid or moves themselves
    #[arg(value_name = "ANSWER")]
    second: Option<String>,
    /// Where to write: a name that ends in .svg or .html
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The format, whatever the name [default on standard output: svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write the puzzle to print and solve, as HTML, with any answer on a page of its own
    #[arg(long)]
    worksheet: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    #[value(alias = "htm")]
    Html,
}

pub fn run(Command::Render(args): Command) -> Result<Exit> {
    let usual = if args.worksheet { "html" } else { "svg" };
    let format = match args.format {
        Some(format) => format,
        None => format_of(&args.output, usual)?,
    };
    let (format, contents) = match format {
        Format::Svg if args.worksheet => {
            return Err(super::bad_input(
                "a worksheet has pages, so write it as .html",
            ));
        }
        Format::Svg => (PictureFormat::Svg, Contents::Svg),
        Format::Html => (PictureFormat::Html, Contents::Html),
    };

    let (path, answer) = match (args.first.as_deref(), args.second.as_deref()) {
        (answer, None) if args.instance.gives_puzzle() => (None, answer),
        (path, answer) => (path.map(Path::new), answer),
    };
    one_standard_input(path, answer.map(Path::new))?;
    super::overwrite::spare(&args.output, answer)?;
    let instance = args.instance.load_sparing(path, &args.output)?;
    let picture = match answer
        .map(|answer| read_claim(&instance, answer))
        .transpose()?
    {
        claim if args.worksheet => worksheet(&instance, claim.as_ref())?,
        Some(claim) => render_claim(&instance, &claim, format)?,
        None => render(&instance, None, format)?,
    };

    write_file(&args.output, |out| out.write_all(picture.as_bytes()))?;
    contents.warn_if_misnamed(&args.output);
    Ok(Exit::SUCCESS)
}

fn format_of(output: &Path, usual: &str) -> Result<Format> {
    let ending = if output == Path::new("-") {
        Some(usual)
    } else {
        output.extension().and_then(|end| end.to_str())
    };
    ending
        .and_then(|ending| Format::from_str(ending, true).ok())
        .ok_or_else(|| {
            super::bad_input(format_args!(
                "{}: the name must end in .svg or .html, or give --format",
                output.display()
            ))
        })
}
