//! Answers the page's requests.

use std::fmt::Display;
use std::time::Duration;

use serde_json::json;
use tilesat_core::formulas::{self, Formula};
use tilesat_core::generate::{self, Boards, Hands};
use tilesat_core::input::{Claim, Source};
use tilesat_core::pictures::{PictureFormat, render_claim, worksheet};
use tilesat_core::{Event, Hand, Instance, Options, Result, Words};
use tilesat_model::{Goal, Puzzle};

use crate::protocol::{
    BoardForm, CheckedAnswer, DealtBoard, FormulaForm, ListRead, News, PageReply, PageRequest,
    PuzzleForm, Shown,
};
use crate::{puzzle, shown};

const ENDLESS: &str = "a generator never ends";

/// All that is kept between requests.
pub struct Responder {
    /// The user's own word list.
    own_words: Option<Words>,
    send_news: fn(&News),
}

impl Responder {
    pub const fn new(send_news: fn(&News)) -> Self {
        Self {
            own_words: None,
            send_news,
        }
    }

    /// Reads the user's own word list, in place of any earlier one. Returns the JSON of the reply.
    pub fn read_words(&mut self, bytes: Vec<u8>) -> String {
        self.own_words = None;
        let words = match Words::parse("list", bytes) {
            Ok(words) => self.own_words.insert(words),
            Err(error) => return error_json(error),
        };

        let list = ListRead {
            count: words.sorted().len(),
            doubts: words.doubts(),
        };
        json!({"value": list}).to_string()
    }

    /// Takes the JSON of a request, and returns that of its reply.
    pub fn respond(&self, request: &str) -> String {
        let request = match serde_json::from_str(request) {
            Ok(request) => request,
            Err(error) => return error_json(error),
        };

        match self.reply_to(request) {
            Ok(reply) => serde_json::to_string(&reply).expect("a reply has a JSON form"),
            Err(error) => error_json(error),
        }
    }

    fn reply_to(&self, request: PageRequest) -> Result<PageReply> {
        Ok(match request {
            PageRequest::Solve {
                puzzle,
                seed,
                seconds,
            } => PageReply::Solve(self.solve(&puzzle, seed, seconds)?),
            PageRequest::Hint { puzzle } => PageReply::Hint(self.hint(&puzzle)?),
            PageRequest::Draw { puzzle } => {
                PageReply::Draw(shown::picture(&self.read(&puzzle)?, None)?)
            }
            PageRequest::Check { puzzle, answer } => {
                PageReply::Check(self.check(&puzzle, &answer)?)
            }
            PageRequest::Play { puzzle, moves } => {
                PageReply::Play(shown::position(&self.read(&puzzle)?, &moves)?)
            }
            PageRequest::DealHand { seed } => PageReply::DealHand(self.deal_hand(seed)?),
            PageRequest::DealBoard(form) => PageReply::DealBoard(self.deal_board(&form)?),
            PageRequest::Worksheet { puzzle, answer } => {
                PageReply::Worksheet(self.worksheet(&puzzle, &answer)?)
            }
            PageRequest::Page { puzzle, answer } => PageReply::Page(self.page(&puzzle, &answer)?),
            PageRequest::Size(form) => PageReply::Size(shown::size(&self.compile(&form)?)),
            PageRequest::Dimacs(form) => PageReply::Dimacs(self.dimacs(&form)?),
            PageRequest::Decode { compile, output } => {
                PageReply::Decode(self.decode(&compile, &output)?)
            }
        })
    }

    fn read(&self, form: &PuzzleForm) -> Result<Instance> {
        puzzle::read(form, self.own_words.as_ref())
    }

    /// The page hears of each better answer, and shows the last if the user stops the work.
    fn solve(&self, form: &PuzzleForm, seed: u64, seconds: Option<f64>) -> Result<Shown> {
        let instance = self.read(form)?;

        let send_news = self.send_news;
        let observed = instance.clone();
        let mut options = Options::default().seed(seed).observer(move |event| {
            send_progress(event, send_news);
            send_best(event, &observed, send_news);
        });
        if let Some(seconds) = seconds
            && let Ok(timeout) = Duration::try_from_secs_f64(seconds)
        {
            options = options.timeout(timeout);
        }

        let answer = tilesat_core::solve(&instance, &options)?;
        shown::answer(&instance, &answer)
    }

    fn hint(&self, form: &PuzzleForm) -> Result<Shown> {
        let instance = self.read(form)?;
        let answer = tilesat_core::solve(&instance, &self.options_with_progress())?;
        shown::answer(&instance, &answer.into_hint(&instance))
    }

    fn check(&self, form: &PuzzleForm, answer: &str) -> Result<CheckedAnswer> {
        let instance = self.read(form)?;
        let claim = read_claim(answer, &instance)?;

        let faults = claim.faults(&instance);
        let shown = match claim.verify(&instance) {
            Ok(verified) => Some(shown::answer(&instance, &verified)?),
            Err(_) => None,
        };
        Ok(CheckedAnswer {
            faults: faults.iter().map(ToString::to_string).collect(),
            shown,
        })
    }

    /// The tiles of a hand that familiar words can solve.
    fn deal_hand(&self, seed: u64) -> Result<String> {
        let mut request = Hands::default();
        request.familiar = true;
        request.solvable = true;

        let options = self.options_with_progress().seed(seed);
        let hand = generate::hands(request, &options)?.next().expect(ENDLESS)?;
        Ok(Hand::tiles_of(&hand).unwrap_or_default().concat())
    }

    fn deal_board(&self, form: &BoardForm) -> Result<DealtBoard> {
        let mut request = Boards::default();
        request.rows = form.rows;
        request.columns = form.columns;
        request.walls = form.walls;
        request.shortest = Some(form.moves);

        let options = self.options_with_progress().seed(form.seed);
        let instance = generate::boards(request, &options)?
            .next()
            .expect(ENDLESS)?;

        if let Puzzle::Game2048(game) = &instance.puzzle
            && let Goal::Reach(_, target) = game.goal
        {
            return Ok(DealtBoard {
                cells: shown::cells(&game.board),
                target: target.to_string(),
            });
        }
        unreachable!("a generated board has a target")
    }

    fn worksheet(&self, form: &PuzzleForm, answer: &str) -> Result<String> {
        let instance = self.read(form)?;
        let claim = read_claim(answer, &instance)?;
        worksheet(&instance, Some(&claim))
    }

    fn page(&self, form: &PuzzleForm, answer: &str) -> Result<String> {
        let instance = self.read(form)?;
        let claim = read_claim(answer, &instance)?;
        render_claim(&instance, &claim, PictureFormat::Html)
    }

    /// The same form always gives the same clauses, so none need be kept between a download and
    /// its decoding.
    fn compile(&self, form: &FormulaForm) -> Result<Formula> {
        let request = formulas::Request::default()
            .complete(form.complete)
            .faithful(form.faithful);
        formulas::compile(&self.read(&form.puzzle)?, &request, &Options::default())
    }

    fn dimacs(&self, form: &FormulaForm) -> Result<String> {
        let mut bytes = Vec::new();
        self.compile(form)?.write_dimacs(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn decode(&self, form: &FormulaForm, output: &str) -> Result<Shown> {
        let formula = self.compile(form)?;
        let answer = formula.decode_output("output", output.as_bytes())?;
        shown::answer(formula.instance(), &answer)
    }

    fn options_with_progress(&self) -> Options {
        let send_news = self.send_news;
        Options::default().observer(move |event| send_progress(event, send_news))
    }
}

fn send_progress(event: Event<'_>, send_news: fn(&News)) {
    if let Event::Progress { stage, detail } = event {
        send_news(&News {
            progress: Some(format!("{stage}: {detail}")),
            best: None,
        });
    }
}

fn send_best(event: Event<'_>, instance: &Instance, send_news: fn(&News)) {
    if let Event::Improved(answer) = event
        && let Ok(best) = shown::answer(instance, answer)
    {
        send_news(&News {
            progress: None,
            best: Some(best),
        });
    }
}

fn read_claim(answer: &str, instance: &Instance) -> Result<Claim> {
    Claim::read(&Source::flag("answer", answer), instance)
}

fn error_json(error: impl Display) -> String {
    json!({"error": error.to_string()}).to_string()
}
