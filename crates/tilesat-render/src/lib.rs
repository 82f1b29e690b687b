//! Shows tilesat's puzzles and answers to people, as pictures and as text.
//!
//! The markup is in `templates/`, which escape whatever they are given, and the pages' styles and scripts are in `web/`.

mod board;
pub mod changes;
mod crossword;
mod sheet;
pub mod text;

use askama::Template;
use serde_json::Value;
use tilesat_formats::Instance;
use tilesat_model::{Game, Puzzle};
use tilesat_reduce::Problem;
use tilesat_verify::Verified;

use board::Scene;
use crossword::Table;
use sheet::Heading;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture.
    Svg,
    /// An interactive page that loads nothing else.
    Html,
    /// The tiles, or the board at the start, with no heading, legend or background: to put into a page of your own.
    BareSvg,
}

/// A board with too many tiles for a still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has {0} tiles, above the limit of {MAX_SVG_TILES} for SVG; draw it as HTML")]
pub struct TooManyTiles(usize);

/// Each tile takes about 200 bytes. The lattice of a reduced board is one pattern, so it does not count.
const MAX_SVG_TILES: usize = 500_000;

/// Draws an instance, with its verified solution if there is one, and a `remark` such as why there is none.
pub fn render(
    instance: &Instance,
    solution: Option<&Verified>,
    remark: Option<&str>,
    format: PictureFormat,
) -> Result<String, TooManyTiles> {
    let source = faithful_source(instance);
    let heading = Heading {
        title: title(instance, source.as_ref()),
        lines: Vec::from_iter(remark.map(Into::into)),
    };
    let markup = match &instance.puzzle {
        Puzzle::Bananagrams(hand) => {
            let grid = if let Some(Verified::Grid(grid)) = solution {
                Some(grid)
            } else {
                None
            };
            let x3c = if let Some(Problem::X3c(x3c)) = &source {
                Some(x3c)
            } else {
                None
            };
            let table = Table::new(hand, grid, x3c, heading);
            match format {
                PictureFormat::Svg => table.picture().render(),
                PictureFormat::BareSvg => table.bare_picture().render(),
                PictureFormat::Html => table.page().render(),
            }
        }
        Puzzle::Game2048(game) => {
            let play = if let Some(Verified::Play(play)) = solution {
                Some(play)
            } else {
                None
            };
            let sat = if let Some(Problem::Sat(sat)) = &source {
                Some(sat)
            } else {
                None
            };
            let scene = Scene::new(game, play, sat, heading);
            let tiles = tiles_of(game);
            match format {
                PictureFormat::Svg | PictureFormat::BareSvg
                    if sat.is_none() && tiles > MAX_SVG_TILES =>
                {
                    return Err(TooManyTiles(tiles));
                }
                PictureFormat::Svg => scene.picture().render(),
                PictureFormat::BareSvg => scene.bare_picture().render(),
                PictureFormat::Html => scene.page().render(),
            }
        }
    };
    Ok(written(markup))
}

/// A page to print: the puzzle to solve, and on a sheet of its own the solution, if there is one.
pub fn worksheet(instance: &Instance, solution: Option<&Verified>) -> Result<String, TooManyTiles> {
    #[derive(Template)]
    #[template(path = "worksheet.html")]
    struct Worksheet {
        title: String,
        pages: Vec<String>,
    }

    let title = title(instance, None);
    let puzzle = match (&instance.puzzle, solution) {
        (Puzzle::Bananagrams(hand), Some(Verified::Grid(grid))) => {
            Table::puzzle(hand, Some(grid), title.clone())
                .picture()
                .render()
        }
        (Puzzle::Bananagrams(hand), _) => {
            Table::puzzle(hand, None, title.clone()).picture().render()
        }
        (Puzzle::Game2048(game), _) if tiles_of(game) > MAX_SVG_TILES => {
            return Err(TooManyTiles(tiles_of(game)));
        }
        (Puzzle::Game2048(game), Some(Verified::Play(play))) => {
            Scene::puzzle(game, Some(play), title.clone())
                .picture()
                .render()
        }
        (Puzzle::Game2048(game), _) => Scene::puzzle(game, None, title.clone()).picture().render(),
    };
    let solved = Instance {
        id: Some(format!("{title}: the solution").into()),
        ..instance.clone()
    };
    let solution = solution
        .map(|solution| render(&solved, Some(solution), None, PictureFormat::Svg))
        .transpose()?;
    Ok(written(
        Worksheet {
            title,
            pages: [written(puzzle)].into_iter().chain(solution).collect(),
        }
        .render(),
    ))
}

fn tiles_of(game: &Game) -> usize {
    game.board
        .exponents
        .iter()
        .filter(|&&exponent| exponent > 0)
        .count()
}

fn written(markup: askama::Result<String>) -> String {
    // XML has no way to write these characters, escaped or not.
    let unwritable =
        |c: char| (c.is_control() && c != '\n') || matches!(c, '\u{fffe}' | '\u{ffff}');
    markup
        .expect("the templates only format into a string")
        .replace(unwritable, "\u{fffd}")
        + "\n"
}

/// The instance's source problem, unless labelling the puzzle by it would mislead.
fn faithful_source(instance: &Instance) -> Option<Problem> {
    let source = Problem::of(instance)
        .ok()
        .filter(|source| source.check_reduction(&instance.puzzle).is_ok());
    if instance.source.is_some() && source.is_none() {
        log::warn!(
            "the puzzle is not the reduction of its \"source\", so it is drawn as an ordinary one"
        );
    }
    source
}

fn title(instance: &Instance, source: Option<&Problem>) -> String {
    let puzzle = match (source, &instance.puzzle) {
        (Some(Problem::X3c(_)), _) => "Exact cover as Bananagrams",
        (Some(Problem::Sat(_)), _) => "3SAT as 2048",
        (None, Puzzle::Bananagrams(_)) => "Bananagrams",
        (None, Puzzle::Game2048(_)) => "2048",
    };
    match &instance.id {
        Some(Value::String(id)) => id.clone(),
        Some(id) => format!("{puzzle} {id}"),
        None => puzzle.to_owned(),
    }
}
