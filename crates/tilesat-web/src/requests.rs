//! What the page can ask for.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use tilesat_core::formulas::{self, Formula};
use tilesat_core::generate::{self, Boards, Hands};
use tilesat_core::input::{Claim, Source};
use tilesat_core::pictures::{PictureFormat, render_claim, worksheet};
use tilesat_core::{Error, ErrorKind, Event, Hand, Instance, Options, Result};
use tilesat_model::{Goal, Puzzle as Kind};

use crate::puzzle::Puzzle;
use crate::{shown, tell};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub enum Request {
    Solve {
        puzzle: Puzzle,
        seed: u64,
        seconds: Option<f64>,
    },
    Hint {
        puzzle: Puzzle,
    },
    Draw {
        puzzle: Puzzle,
    },
    Check {
        puzzle: Puzzle,
        answer: String,
    },
    Play {
        puzzle: Puzzle,
        moves: String,
    },
    DealHand {
        seed: u64,
    },
    DealBoard {
        rows: usize,
        columns: usize,
        walls: usize,
        moves: u32,
        seed: u64,
    },
    Worksheet {
        puzzle: Puzzle,
        answer: String,
    },
    Page {
        puzzle: Puzzle,
        answer: String,
    },
    Size(Compile),
    Dimacs(Compile),
    Decode {
        compile: Compile,
        output: String,
    },
}

#[derive(Deserialize)]
pub struct Compile {
    puzzle: Puzzle,
    complete: bool,
    faithful: bool,
}

impl Request {
    pub fn answer(self) -> Result<Value> {
        let claim =
            |text: &str, instance: &Instance| Claim::read(&Source::flag("answer", text), instance);
        match self {
            Self::Solve {
                puzzle,
                seed,
                seconds,
            } => {
                let (instance, limit) = (
                    puzzle.read()?,
                    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
                );
                let options = limit.into_iter().fold(
                    observed(Some(instance.clone())).seed(seed),
                    Options::timeout,
                );
                shown::answer(&instance, &tilesat_core::solve(&instance, &options)?)
            }
            Self::Hint { puzzle } => {
                let instance = puzzle.read()?;
                shown::answer(
                    &instance,
                    &tilesat_core::solve(&instance, &observed(None))?.into_hint(&instance),
                )
            }
            Self::Draw { puzzle } => Ok(shown::picture(&puzzle.read()?, None)?.into()),
            Self::Check { puzzle, answer } => {
                let instance = puzzle.read()?;
                let claim = claim(&answer, &instance)?;
                let faults: Vec<String> = claim
                    .faults(&instance)
                    .iter()
                    .map(ToString::to_string)
                    .collect();
                let shown = claim
                    .verify(&instance)
                    .ok()
                    .map(|answer| shown::answer(&instance, &answer))
                    .transpose()?;
                Ok(json!({"faults": faults, "shown": shown}))
            }
            Self::Play { puzzle, moves } => match &puzzle.read()? {
                instance @ Instance {
                    puzzle: Kind::Game2048(game),
                    ..
                } => shown::position(instance, game, &moves),
                _ => Err(Error::new(
                    ErrorKind::BadInput,
                    "only a board can be played",
                )),
            },
            Self::DealHand { seed } => {
                let mut request = Hands::default();
                (request.familiar, request.solvable) = (true, true);
                let hand = generate::hands(request, &observed(None).seed(seed))?
                    .next()
                    .transpose()?;
                Ok(hand
                    .as_ref()
                    .and_then(Hand::tiles_of)
                    .map(<[String]>::concat)
                    .into())
            }
            Self::DealBoard {
                rows,
                columns,
                walls,
                moves,
                seed,
            } => {
                let mut request = Boards::default();
                (
                    request.rows,
                    request.columns,
                    request.walls,
                    request.shortest,
                ) = (rows, columns, walls, Some(moves));
                Ok(
                    match generate::boards(request, &observed(None).seed(seed))?
                        .next()
                        .transpose()?
                        .map(|board| board.puzzle)
                    {
                        Some(Kind::Game2048(tilesat_model::Game {
                            board,
                            goal: Goal::Reach(_, target),
                            ..
                        })) => {
                            json!({"cells": shown::cells(&board), "target": target.to_string()})
                        }
                        _ => Value::Null,
                    },
                )
            }
            Self::Worksheet { puzzle, answer } => {
                let instance = puzzle.read()?;
                Ok(worksheet(&instance, Some(&claim(&answer, &instance)?))?.into())
            }
            Self::Page { puzzle, answer } => {
                let instance = puzzle.read()?;
                Ok(
                    render_claim(&instance, &claim(&answer, &instance)?, PictureFormat::Html)?
                        .into(),
                )
            }
            Self::Size(compile) => compile.formula().map(|formula| size(&formula)),
            Self::Dimacs(compile) => {
                let mut text = Vec::new();
                compile.formula()?.write_dimacs(&mut text)?;
                Ok(String::from_utf8_lossy(&text).into())
            }
            Self::Decode { compile, output } => {
                let formula = compile.formula()?;
                shown::answer(
                    formula.instance(),
                    &formula.decode_output("output", output.as_bytes())?,
                )
            }
        }
    }
}

impl Compile {
    /// The same request always gives the same clauses, so none need be kept between a download and its decoding.
    fn formula(&self) -> Result<Formula> {
        let request = formulas::Request::default()
            .complete(self.complete)
            .faithful(self.faithful);
        formulas::compile(&self.puzzle.read()?, &request, &Options::default())
    }
}

fn size(formula: &Formula) -> Value {
    let groups = formula.groups().iter().map(
        |group| json!({"name": group.name, "variables": group.variables, "clauses": group.clauses}),
    );
    json!({"encoding": formula.encoding(), "isComplete": formula.is_complete(), "groups": Vec::from_iter(groups)})
}

/// With an instance, the page also hears of each better answer, which is what it shows if the work is stopped.
fn observed(instance: Option<Instance>) -> Options {
    Options::default().observer(move |event| match (event, &instance) {
        (Event::Progress { stage, detail }, _) => {
            tell(&json!({"progress": format!("{stage}: {detail}")}))
        }
        (Event::Improved(answer), Some(instance)) => {
            _ = shown::answer(instance, answer).map(|best| tell(&json!({"best": best})))
        }
        _ => {}
    })
}
