//! Puzzles to draw, and ways to read their pictures back.

use roxmltree::{Document, Node};
use serde_json::Value;
use tilesat_formats::{Instance, Source, read_claim};
use tilesat_reduce::Problem;
use tilesat_render::{PictureFormat, render, worksheet};
use tilesat_verify::{Verified, verify};

/// An instance, and perhaps its solution.
pub struct Case {
    pub instance: Instance,
    pub solution: Option<Verified>,
}

impl Case {
    pub fn unsolved(instance: Value) -> Self {
        Self {
            instance: Instance::from_json("instance", &instance.to_string()).unwrap(),
            solution: None,
        }
    }

    /// `answer` is in any form that `verify` reads.
    pub fn solved(instance: Value, answer: impl ToString) -> Self {
        let mut case = Self::unsolved(instance);
        let puzzle = &case.instance.puzzle;
        let claim = read_claim(&Source::new("answer", answer.to_string()), puzzle).unwrap();
        case.solution = Some(verify(puzzle, claim.solution.unwrap()).unwrap());
        case
    }

    /// The unsolved board that a DIMACS formula reduces to.
    pub fn from_formula(dimacs: &str) -> Self {
        let problem = Problem::read_dimacs(&Source::new("source", dimacs)).unwrap();
        Self {
            instance: problem.reduce(),
            solution: None,
        }
    }

    /// The hand that an X3C problem reduces to, with the grid of this cover.
    pub fn from_exact_cover(x3c: Value, cover: Value) -> Self {
        let problem = Problem::read_x3c(&Source::new("source", x3c.to_string())).unwrap();
        let cover = Source::new("witness", cover.to_string());
        let witness = problem.read_witness(&cover).unwrap();

        let instance = problem.reduce();
        let solution = Some(problem.embed(&instance.puzzle, &witness).unwrap());
        Self { instance, solution }
    }

    pub fn svg(&self) -> String {
        let solution = self.solution.as_ref();
        render(&self.instance, solution, None, PictureFormat::Svg).unwrap()
    }

    /// The picture on each page of the worksheet.
    pub fn worksheet_pages(&self) -> Vec<String> {
        let html = worksheet(&self.instance, self.solution.as_ref()).unwrap();

        let mut pages = Vec::new();
        for part in html.split_inclusive("</svg>") {
            if let Some(start) = part.find("<svg") {
                pages.push(part[start..].to_owned());
            }
        }
        pages
    }

    /// The texts inside the elements of a class, leaving out the backdrop's pattern.
    pub fn texts(&self, class: &str) -> Vec<String> {
        let svg = self.svg();
        let document = Document::parse(&svg).unwrap();
        document
            .descendants()
            .filter(|node| has_class(node, class) && !node.has_tag_name("pattern"))
            .flat_map(|group| group.descendants())
            .filter(|node| node.has_tag_name("text"))
            .map(|node| node.text().unwrap_or_default().to_owned())
            .collect()
    }

    /// The left edge of each tile, in reading order of the grid.
    pub fn left_edges(&self) -> Vec<u32> {
        let svg = self.svg();
        let document = Document::parse(&svg).unwrap();

        let mut edges = Vec::new();
        for tile in document
            .descendants()
            .filter(|node| has_class(node, "tile"))
        {
            let transform = tile.attribute("transform").unwrap();
            let coordinates = transform.strip_prefix("translate(").unwrap();
            let (x, _) = coordinates.split_once(' ').unwrap();
            edges.push(x.parse().unwrap());
        }
        edges
    }
}

/// The `transform` of each tile or empty square of a picture, which says where it lies.
pub fn tile_places(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| has_class(node, "tile"))
        .map(|tile| tile.attribute("transform").unwrap().to_owned())
        .collect()
}

fn has_class(node: &Node, class: &str) -> bool {
    let classes = node.attribute("class").unwrap_or_default();
    classes.split(' ').any(|name| name == class)
}
