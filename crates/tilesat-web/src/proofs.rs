//! The two reductions: a problem as it was read, and what a solution of its puzzle says of it.

use itertools::Itertools;
use tilesat_core::pictures::{PictureFormat, render};
use tilesat_core::reductions::{Element, Witness, lift};
use tilesat_core::{Instance, Result, Solution};
use tilesat_reduce::Problem;
use tilesat_render::wording::{counted, literal_name};
use tilesat_verify::runs;

use crate::errors::bad_input;
use crate::protocol::{PuzzleForm, ShownPuzzle};
use crate::puzzle::{read_claim, read_problem};
use crate::wording::arrows;

/// Of a longer problem, the page repeats only the start.
const MOST_REPEATED: usize = 60;

pub fn as_read(form: &PuzzleForm) -> Result<String> {
    let (parts, noun, joint): (Vec<String>, _, _) = match read_problem(form)? {
        Some(Problem::Sat(formula)) => {
            let clauses = formula.clauses().iter().map(|clause| clause_text(clause));
            (clauses.collect(), "clause", " ∧ ")
        }
        Some(Problem::X3c(problem)) => (problem.sets().iter().map(set_text).collect(), "set", " "),
        None => return Err(bad_input("there is neither a formula nor any set")),
    };

    let shown = parts.iter().take(MOST_REPEATED).join(joint);
    let ellipsis = if parts.len() > MOST_REPEATED {
        " …"
    } else {
        ""
    };
    Ok(format!(
        "Read as {}: {shown}{ellipsis}",
        counted(parts.len(), noun)
    ))
}

fn clause_text(clause: &[i32]) -> String {
    format!("({})", clause.iter().copied().map(literal_name).join(" ∨ "))
}

fn set_text(set: &[Element; 3]) -> String {
    format!("{{{}}}", set.iter().map(Element::plain).join(", "))
}

/// The puzzle's page. A `solution` that the verifier refuses counts as none.
pub fn show(instance: &Instance, solution: &str) -> Result<ShownPuzzle> {
    let answer = read_claim("solution", solution, instance)
        .and_then(|claim| claim.verify(instance))
        .ok();

    let solution = answer.as_ref().and_then(|answer| answer.solution());
    Ok(ShownPuzzle {
        html: render(instance, answer.as_ref(), PictureFormat::Html)?,
        read_back: solution
            .map(|solution| read_back(instance, solution))
            .transpose()?,
    })
}

fn read_back(instance: &Instance, solution: &Solution) -> Result<String> {
    if instance.source.is_none() {
        return Ok(match solution {
            Solution::Grid(grid) => {
                let words = runs(grid).iter().map(|run| run.symbols.concat()).join(", ");
                format!("Its words are: {words}.")
            }
            Solution::Play(play) if play.moves.is_empty() => "It needs no move.".into(),
            Solution::Play(play) => {
                let letters = play.moves.iter().map(|direction| direction.letter());
                format!("Its moves are: {}.", arrows(&letters.collect::<String>()))
            }
        });
    }

    Ok(match lift(instance, solution)? {
        Witness::Assignment(literals) => {
            let value = |literal: &i32| format!("x{} is {}", literal.abs(), *literal > 0);
            format!(
                "The winning moves say: {}.",
                literals.iter().map(value).join(", ")
            )
        }
        Witness::Cover(sets) => {
            let sets = sets.iter().map(set_text).join(" ");
            format!("The crossword spells an exact cover: {sets}.")
        }
        other => other.to_string(),
    })
}
