//! Answers and positions, as the page shows them.

use serde_json::{Value, json};
use tilesat_core::input::{Claim, Source};
use tilesat_core::pictures::{PictureFormat, on_one_line, render};
use tilesat_core::{Answer, Error, Instance, Move, Play, Result, Solution, Violation, reductions};
use tilesat_model::{Board, Game, Puzzle};
use tilesat_render::text::is_unfamiliar;
use tilesat_verify::{Step, VerifiedPlay, replay, runs};

/// A reduced puzzle keeps the heading and legend that explain it.
pub fn picture(instance: &Instance, answer: Option<&Answer>) -> Result<String> {
    render(
        instance,
        answer,
        if instance.source.is_some() {
            PictureFormat::Svg
        } else {
            PictureFormat::BareSvg
        },
    )
}

pub fn answer(instance: &Instance, answer: &Answer) -> Result<Value> {
    let mut shown =
        json!({"answer": serde_json::from_str::<Value>(&answer.to_json()).unwrap_or_default()});
    let Some(solution) = answer.solution() else {
        return Ok(shown);
    };
    shown["picture"] = picture(instance, Some(answer))?.into();
    if let (Puzzle::Bananagrams(hand), Solution::Grid(grid)) = (&instance.puzzle, solution) {
        let words = runs(grid).into_iter().map(
            |run| json!({"word": run.symbols.concat(), "isUnfamiliar": is_unfamiliar(hand, &run)}),
        );
        let tile = |tile: &tilesat_core::Tile| match tile.symbol.chars().count() {
            _ if tile.blank => "?".into(),
            1 => tile.symbol.clone(),
            _ => format!("[{}]", tile.symbol),
        };
        let mut tiles: Vec<String> = grid.tiles.values().map(tile).collect();
        tiles.sort();
        shown["table"] = json!({"grid": on_one_line(grid), "tiles": tiles.concat(), "words": Vec::from_iter(words)});
    }
    if instance.source.is_some() {
        shown["witness"] = serde_json::from_str(&reductions::lift(instance, solution)?.to_string())
            .unwrap_or_default();
    }
    Ok(shown)
}

/// The board after some typed moves, by the verifier's rules.
pub fn position(instance: &Instance, game: &Game, moves: &str) -> Result<Value> {
    let claim = Claim::read(&Source::flag("moves", moves), instance)?;
    let play = if let Some(Solution::Play(play)) = claim.solution() {
        play.clone()
    } else {
        Play::default()
    };
    let steps: Vec<Step> = replay(game, &play)
        .collect::<Result<_, _>>()
        .map_err(|fault| Error::from(Violation::from(fault)))?;
    let now = Game::new(
        steps.last().map_or(&game.board, |step| &step.board).clone(),
        game.goal,
    );
    let is_legal = |direction: &Move| {
        replay(
            &now,
            &Play {
                moves: vec![*direction],
                spawns: Vec::new(),
            },
        )
        .all(|step| step.is_ok())
    };
    Ok(json!({
        "cells": cells(&now.board),
        "legal": String::from_iter(Move::ALL.into_iter().filter(is_legal).map(Move::letter)),
        "isWon": VerifiedPlay::new(&now, Play::default()).is_ok(),
        "picture": picture(&Puzzle::Game2048(now).into(), None)?,
    }))
}

/// The rows, with each cell as it is typed.
pub fn cells(board: &Board) -> Vec<Vec<String>> {
    let cell = |cell: usize| match board.exponents[cell] {
        0 => if board.walls.contains(&cell) {
            "#"
        } else {
            "0"
        }
        .into(),
        exponent => (1u128 << exponent).to_string(),
    };
    (0..board.rows)
        .map(|row| {
            (row * board.columns..(row + 1) * board.columns)
                .map(cell)
                .collect()
        })
        .collect()
}
