//! `tilesat render`.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::answers;
use super::exit::{Exit, bad_input};
use super::instance_args::{InstanceArgs, one_standard_input};
use super::overwrite::refuse_overwrite;
use crate::Result;
use crate::output::names::WrittenFormat;
use crate::output::write_file;
use crate::pictures::{PictureFormat, ipuz, render, render_claim, render_faults, worksheet};

pub const EXAMPLES: &str = "\
Examples:
  tilesat render hand.json answer.json -o crossword.svg
  tilesat solve board.json | tilesat render board.json - -o play.html
  tilesat render --board '2 2 4/0 0 8' --target 16 RRD -o moves.svg
  tilesat render hand.json answer.json --worksheet -o sheet.html
  tilesat render --interlock clues.csv answer.json --title Animals -o animals.ipuz

The flags that give a puzzle, such as --tiles and --board, work here too; tilesat solve --help lists them.

Exit codes: 0 done, 1 the answer breaks a rule (a grid is drawn with its faults marked), 2 bad input";

#[derive(clap::Args)]
pub struct RenderArgs {
    /// A JSON instance or a typed board; leave it out with --tiles or --board
    #[arg(value_name = "INSTANCE")]
    first: Option<String>,
    /// A file with a JSON answer, a typed grid or moves; - for standard input; or the grid or moves
    /// themselves
    #[arg(value_name = "ANSWER")]
    second: Option<String>,
    /// Where to write: a name that ends in .svg, .html or .ipuz
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The format, whatever the name [default on standard output: svg]
    #[arg(long, ignore_case = true)]
    format: Option<RenderFormat>,
    /// Write the puzzle to print and solve, as HTML, with any answer on a page of its own
    #[arg(long)]
    worksheet: bool,
    #[command(flatten)]
    instance: InstanceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum RenderFormat {
    Svg,
    #[value(alias = "htm")]
    Html,
    Ipuz,
}

impl RenderArgs {
    /// The format that `--format` gives, or else the name of the output.
    fn format(&self) -> Result<RenderFormat> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        if self.output != Path::new("-") {
            return format_from_name(&self.output);
        }

        if self.worksheet {
            Ok(RenderFormat::Html)
        } else {
            Ok(RenderFormat::Svg)
        }
    }
}

fn format_from_name(path: &Path) -> Result<RenderFormat> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let ignore_case = true;
    RenderFormat::from_str(&ending, ignore_case).map_err(|_| {
        bad_input(format!(
            "{}: the name must end in .svg, .html or .ipuz, or give --format",
            path.display()
        ))
    })
}

pub fn run(args: &RenderArgs) -> Result<Exit> {
    let format = args.format()?;
    if args.worksheet && format != RenderFormat::Html {
        return Err(bad_input("a worksheet has pages, so write it as .html"));
    }

    // If flags give the puzzle, a single argument is the answer.
    let (path, answer) = match (args.first.as_deref(), args.second.as_deref()) {
        (answer, None) if args.instance.gives_puzzle() => (None, answer),
        (path, answer) => (path.map(Path::new), answer),
    };
    one_standard_input(path, answer.map(Path::new))?;
    refuse_overwrite(&args.output, answer)?;

    let instance = args.instance.load_sparing(path, &args.output)?;
    let claim = match answer {
        Some(answer) => Some(answers::read_single(&instance, answer)?),
        None => None,
    };

    let (picture_format, written_format) = match format {
        RenderFormat::Svg => (Some(PictureFormat::Svg), WrittenFormat::Svg),
        RenderFormat::Html => (Some(PictureFormat::Html), WrittenFormat::Html),
        RenderFormat::Ipuz => (None, WrittenFormat::Ipuz),
    };
    let write = |picture: String| -> Result<Exit> {
        write_file(&args.output, |out| out.write_all(picture.as_bytes()))?;
        written_format.warn_if_misnamed(&args.output);
        Ok(Exit::SUCCESS)
    };

    match (picture_format, &claim) {
        _ if args.worksheet => write(worksheet(&instance, claim.as_ref())?),
        (None, Some(claim)) => write(ipuz(&instance, claim)?),
        (None, None) => Err(bad_input(
            "ipuz holds a solved crossword, so give the answer too",
        )),
        (Some(format), None) => write(render(&instance, None, format)?),
        (Some(format), Some(claim)) => {
            // The answer is still invalid, and the error below says so.
            if let Some(picture) = render_faults(&instance, claim, format) {
                write(picture)?;
            }
            write(render_claim(&instance, claim, format)?)
        }
    }
}
