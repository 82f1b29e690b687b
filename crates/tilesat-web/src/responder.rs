//! Hands each of the page's requests to the module that answers it.

use serde::Serialize;
use serde_json::{Value, json};
use tilesat_core::pictures::{ipuz, worksheet};
use tilesat_core::{Error, Instance, Result};

use crate::errors::bad_input;
use crate::protocol::{ListForm, Message, PageReply, PageRequest, PuzzleForm};
use crate::puzzle::{self, read_claim};
use crate::solving::{Listener, Solver};
use crate::word_lists::{WordLists, digest};
use crate::{board, compiler, crossword, notes, proofs, table};

/// All that is kept between requests.
pub struct Responder {
    lists: WordLists,
    listener: Listener,
}

impl Responder {
    pub const fn new(listener: Listener) -> Self {
        Self {
            lists: WordLists::new(),
            listener,
        }
    }

    /// Takes the JSON of a [`ListForm`] and the bytes of its file, and returns the JSON of the reply.
    pub fn read_words(&mut self, form: &str, bytes: Vec<u8>) -> String {
        with_notes(|| {
            let form: ListForm = serde_json::from_str(form).map_err(bad_input)?;
            Ok(json!({"value": self.lists.read(&form, bytes)?}))
        })
    }

    /// Takes the JSON of a request, and returns that of its reply.
    pub fn respond(&self, request: &str) -> String {
        with_notes(|| self.reply_to(serde_json::from_str(request).map_err(bad_input)?))
    }

    fn reply_to(&self, request: PageRequest) -> Result<PageReply> {
        let solver = Solver {
            lists: &self.lists,
            listener: self.listener,
        };

        Ok(match request {
            PageRequest::Solve(form) => PageReply::Solve(solver.solve(&form)?),

            PageRequest::Table {
                puzzle,
                grid,
                before,
            } => PageReply::Table(table::judge(&self.read(&puzzle)?, &grid, &before)?),
            PageRequest::Trade(form) => PageReply::Trade(table::trade(&form, &self.lists)?),
            PageRequest::DealHand { seed } => PageReply::DealHand(table::deal(seed)?),

            PageRequest::Position { board, moves } => {
                PageReply::Position(board::position(&board, &moves)?)
            }
            PageRequest::Advise {
                board,
                goal,
                within,
            } => PageReply::Advise(board::advise(&board, &goal, &within, self.listener)?),
            PageRequest::DealBoard(form) => PageReply::DealBoard(board::deal(&form)?),

            PageRequest::Crossword { puzzle, grid } => {
                PageReply::Crossword(crossword::judge(&self.read(&puzzle)?, &grid)?)
            }
            PageRequest::Worksheet { puzzle, grid } => {
                let instance = self.read(&puzzle)?;
                let claim = read_claim("grid", &grid, &instance)?;
                PageReply::Worksheet(worksheet(&instance, Some(&claim))?)
            }
            PageRequest::Ipuz { puzzle, grid } => {
                let instance = self.read(&puzzle)?;
                PageReply::Ipuz(ipuz(&instance, &read_claim("grid", &grid, &instance)?)?)
            }

            PageRequest::Problem { puzzle } => PageReply::Problem(proofs::as_read(&puzzle)?),
            PageRequest::Show { puzzle, solution } => {
                PageReply::Show(proofs::show(&self.read(&puzzle)?, &solution)?)
            }

            PageRequest::Compile { formula, output } => {
                let instance = self.read(&formula.puzzle)?;
                PageReply::Compile(compiler::measure_and_decode(&instance, &formula, &output)?)
            }
            PageRequest::Dimacs { formula } => {
                PageReply::Dimacs(compiler::dimacs(&self.read(&formula.puzzle)?, &formula)?)
            }
            PageRequest::Digest { text } => PageReply::Digest(digest([text])),
        })
    }

    fn read(&self, form: &PuzzleForm) -> Result<Instance> {
        puzzle::read(form, &self.lists)
    }
}

/// The JSON object of a reply with the `notes` of its making, or else one with an `error`.
fn with_notes<Reply: Serialize>(reply: impl FnOnce() -> Result<Reply, Error>) -> String {
    let (reply, notes) = notes::gathered(reply);
    let notes: Vec<Message> = notes.iter().map(|note| Message::of(note)).collect();

    let json: Value = match reply {
        Ok(reply) => {
            let mut json = json!(reply);
            json["notes"] = json!(notes);
            json
        }
        Err(error) => json!({"error": Message::of(&error.to_string())}),
    };
    json.to_string()
}
