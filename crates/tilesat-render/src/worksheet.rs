//! A puzzle to print, and its solution.

use askama::Template;
use tilesat_formats::Instance;
use tilesat_model::Puzzle;
use tilesat_verify::Verified;

use crate::board::BoardView;
use crate::crossword::{CrosswordView, handout};
use crate::markup::to_markup;
use crate::{PictureFormat, TooManyTiles, check_svg_size, grid_of, play_of, render, title};

#[derive(Template)]
#[template(path = "worksheet.html")]
struct Worksheet {
    title: String,
    /// The markup of each printed page.
    pages: Vec<String>,
}

/// A page to print: the puzzle to solve, and on a sheet of its own the solution, if there is one.
pub fn worksheet(instance: &Instance, solution: Option<&Verified>) -> Result<String, TooManyTiles> {
    let title = title(instance, None);

    let puzzle_page = match &instance.puzzle {
        Puzzle::Bananagrams(hand) if hand.interlock => {
            let pages = handout(hand, grid_of(solution), &title);
            return Ok(to_markup(&Worksheet { title, pages }));
        }
        Puzzle::Bananagrams(hand) => {
            CrosswordView::worksheet(hand, grid_of(solution), title.clone()).svg()
        }
        Puzzle::Game2048(game) => {
            check_svg_size(game)?;
            BoardView::worksheet(game, play_of(solution), title.clone()).svg()
        }
    };
    let mut pages = vec![puzzle_page];

    if solution.is_some() {
        let retitled = Instance {
            puzzle: instance
                .puzzle
                .clone()
                .with_title(Some(format!("{title}: the solution"))),
            ..instance.clone()
        };
        pages.push(render(&retitled, solution, None, PictureFormat::Svg)?);
    }

    Ok(to_markup(&Worksheet { title, pages }))
}
