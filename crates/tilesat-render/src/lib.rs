//! Shows tilesat's puzzles and answers to people, as pictures and as text.
//!
//! A puzzle first becomes a view (`BoardView` or `CrosswordView`), which holds all that is shown
//! of it. A view then fills a template. The templates are in `templates/` and escape whatever they
//! are given. The styles and scripts that they embed are in `web/`.

mod board;
mod crossword;
mod ipuz;
mod markup;
mod sheet;
pub mod text;
pub mod wording;
mod worksheet;

use serde_json::Value;
use tilesat_formats::Instance;
use tilesat_model::{Game, Grid, Hand, Puzzle};
use tilesat_reduce::Problem;
use tilesat_verify::{Verified, VerifiedGrid, VerifiedPlay, VerifiedStrategy};

use board::BoardView;
use crossword::CrosswordView;
pub use crossword::cells_at_fault;
pub use ipuz::ipuz;
use sheet::Heading;
pub use worksheet::worksheet;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// A still picture.
    Svg,
    /// An interactive page that loads nothing else.
    Html,
    /// The tiles, or the board at the start, with no heading, legend or background: to put into a
    /// page of your own.
    BareSvg,
}

/// A board with too many tiles for a still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has {0} tiles, above the limit of {MAX_SVG_TILES} for SVG; draw it as HTML")]
pub struct TooManyTiles(usize);

/// The most tiles in a still picture of a board. Each takes about 200 bytes.
const MAX_SVG_TILES: usize = 500_000;

/// Draws an instance, with its verified solution if there is one, and a `remark` such as why there
/// is none.
pub fn render(
    instance: &Instance,
    solution: Option<&Verified>,
    remark: Option<&str>,
    format: PictureFormat,
) -> Result<String, TooManyTiles> {
    let source = checked_source(instance);
    let source = source.as_ref();

    let mut heading = Heading::new(title(instance, source));
    if let Some(remark) = remark {
        heading.lines.push(remark.to_owned());
    }

    match &instance.puzzle {
        Puzzle::Bananagrams(hand) => Ok(render_hand(
            hand,
            grid_of(solution),
            source,
            heading,
            format,
        )),
        Puzzle::Game2048(game) => render_game(game, play_of(solution), source, heading, format),
    }
}

/// Draws the start of a real game, with what a strategy achieves. A page can also play it.
pub fn render_strategy(
    instance: &Instance,
    game: &Game,
    strategy: &VerifiedStrategy,
    format: PictureFormat,
) -> String {
    let view = BoardView::new(game, None, None, Heading::new(title(instance, None)));
    let view = view.with_strategy(strategy);

    match format {
        PictureFormat::Svg => view.svg(),
        PictureFormat::BareSvg => view.bare_svg(),
        PictureFormat::Html => view.html(),
    }
}

/// Draws a grid with the faults that the verifier finds in it, unless it has none.
pub fn render_faults(
    instance: &Instance,
    hand: &Hand,
    grid: &Grid,
    format: PictureFormat,
) -> Option<String> {
    let heading = Heading::new(title(instance, checked_source(instance).as_ref()));
    Some(CrosswordView::with_faults(hand, grid, heading)?.picture(format))
}

fn render_hand(
    hand: &Hand,
    solution: Option<&VerifiedGrid>,
    source: Option<&Problem>,
    heading: Heading,
    format: PictureFormat,
) -> String {
    let x3c = match source {
        Some(Problem::X3c(x3c)) => Some(x3c),
        _ => None,
    };

    CrosswordView::new(hand, solution, x3c, heading).picture(format)
}

fn render_game(
    game: &Game,
    solution: Option<&VerifiedPlay>,
    source: Option<&Problem>,
    heading: Heading,
    format: PictureFormat,
) -> Result<String, TooManyTiles> {
    let formula = match source {
        Some(Problem::Sat(formula)) => Some(formula),
        _ => None,
    };

    // A reduced board is exempt: most of its tiles are the lattice, which is drawn as one pattern.
    if format != PictureFormat::Html && formula.is_none() {
        check_svg_size(game)?;
    }

    let view = BoardView::new(game, solution, formula, heading);
    Ok(match format {
        PictureFormat::Svg => view.svg(),
        PictureFormat::BareSvg => view.bare_svg(),
        PictureFormat::Html => view.html(),
    })
}

fn grid_of(solution: Option<&Verified>) -> Option<&VerifiedGrid> {
    match solution {
        Some(Verified::Grid(grid)) => Some(grid),
        _ => None,
    }
}

fn play_of(solution: Option<&Verified>) -> Option<&VerifiedPlay> {
    match solution {
        Some(Verified::Play(play)) => Some(play),
        _ => None,
    }
}

fn check_svg_size(game: &Game) -> Result<(), TooManyTiles> {
    let exponents = &game.board.exponents;
    let tiles = exponents.iter().filter(|&&exponent| exponent > 0).count();
    if tiles > MAX_SVG_TILES {
        return Err(TooManyTiles(tiles));
    }
    Ok(())
}

/// The problem that the instance names as its source, if the puzzle really is its reduction.
/// Labels taken from any other problem would mislead.
fn checked_source(instance: &Instance) -> Option<Problem> {
    if let Ok(source) = Problem::of(instance)
        && source.check_reduction(&instance.puzzle).is_ok()
    {
        return Some(source);
    }

    if instance.source.is_some() {
        log::warn!(
            "the puzzle is not the reduction of its \"source\", so it is drawn as an ordinary one"
        );
    }
    None
}

/// The instance's `title`, or its `id` if that is text, or else the kind of puzzle with any other `id`.
fn title(instance: &Instance, source: Option<&Problem>) -> String {
    if let Some(title) = instance.puzzle.title() {
        return title.into();
    }
    let kind = match (source, &instance.puzzle) {
        (Some(Problem::X3c(_)), _) => "Exact cover as Bananagrams",
        (Some(Problem::Sat(_)), _) => "3SAT as 2048",
        (None, Puzzle::Bananagrams(hand)) if hand.interlock => "Crossword",
        (None, Puzzle::Bananagrams(_)) => "Bananagrams",
        (None, Puzzle::Game2048(_)) => "2048",
    };

    match &instance.id {
        Some(Value::String(id)) => id.clone(),
        Some(id) => format!("{kind} {id}"),
        None => kind.to_owned(),
    }
}
