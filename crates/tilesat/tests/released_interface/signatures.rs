//! The signature of every function and method. Nothing here runs: a break is a compile error.
#![allow(dead_code, reason = "these functions are only compiled")]
#![allow(clippy::type_complexity, reason = "the types are the test")]

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use tilesat::formulas::{
    self, Certificate, Certification, Encoding, Formula, Group, Joined, Request, Written,
};
use tilesat::generate::{self, Boards, Hands};
use tilesat::input::{self, Claim, Lines, Reader, Source};
use tilesat::pictures::{self, PictureFormat};
use tilesat::reductions::{self, Element, Problem, Witness};
use tilesat::{
    Answer, Cancel, Cell, Error, ErrorKind, Event, Evidence, Game, Grid, Hand, Hint, InputError,
    Instance, Measure, Move, Objective, Options, Outcome, Query, Reply, Result, Solution, Solver,
    Spawn, Statistics, Tile, Violation, Words, output,
};

fn solving(instance: &Instance, options: &Options) {
    let _: fn(&Instance, &Options) -> Result<Answer> = tilesat::solve;
    let _: fn(&Instance, Option<u64>, &Options) -> Result<Answer> = tilesat::count;
    let _: fn(&Instance, &str) -> Result<Answer> = tilesat::verify;
    let _: fn(&Instance, Solution) -> Result<Answer> = tilesat::verify_solution;
    let _: fn() -> ! = tilesat::cli::main;

    let _: Result<Instance> = tilesat::read_instance("a");
    let _: std::result::Result<Instance, Error> = tilesat::read_instance(PathBuf::new());

    // The callback may borrow, change what it borrows, and be tied to its thread.
    let mut found: Vec<Rc<Answer>> = Vec::new();
    let _: Result<Answer> = tilesat::solve_all(instance, options, |answer: Answer| {
        found.push(Rc::new(answer));
        ControlFlow::Break(())
    });
}

fn answer() {
    let _: fn(&Answer) -> Outcome = Answer::verdict;
    let _: fn(&Answer) -> Option<&Solution> = Answer::solution;
    let _: fn(&Answer) -> Option<u128> = Answer::value;
    let _: fn(&Answer) -> Option<u128> = Answer::bound;
    let _: fn(&Answer) -> Option<bool> = Answer::optimal;
    let _: fn(&Answer) -> Option<bool> = Answer::exact;
    let _: fn(Answer, &Instance) -> Answer = Answer::into_hint;
    let _: fn(&Answer) -> Option<&Hint> = Answer::hint;
    let _: fn(&Answer) -> &[Spawn] = Answer::opening;
    let _: fn(&Answer) -> Option<&BTreeMap<String, u64>> = Answer::tiles;
    let _: fn(&Answer) -> Option<Evidence> = Answer::evidence;
    let _: fn(&Answer) -> Option<&str> = Answer::reason;
    let _: fn(&Answer) -> Option<u64> = Answer::count;
    let _: fn(&Answer) -> Option<&[String]> = Answer::dumped;
    let _: fn(&Answer) -> Option<&[Cell]> = Answer::moved;
    let _: fn(&Answer) -> bool = Answer::used_lookahead;
    let _: fn(&Answer) -> Option<&Statistics> = Answer::statistics;
    let _: fn(&Answer) -> String = Answer::to_json;
    let _: fn(Answer) -> Answer = Answer::showing_statistics;
    let _: fn(Answer) -> Answer = Answer::counted_so_far;
    let _: fn(Answer, Answer) -> Answer = Answer::summarised_by;
    let _: fn(Answer, &Options) -> Answer = Answer::timed_so_far;
    let _: fn(Option<&Instance>, &str) -> Answer = Answer::unknown;
}

fn errors(error: Error) {
    let _: fn(&Error) -> ErrorKind = Error::kind;
    let _: fn(&Error) -> Option<&Violation> = Error::violation;

    let _: [Error; 3] = [
        Error::new(ErrorKind::Invalid, "a"),
        Error::new(ErrorKind::Invalid, 1),
        error.at(1).at("a"),
    ];
    let _: [InputError; 2] = [InputError::new("a", 1), InputError::new(1, "a")];
}

fn game(game: Game) {
    let _: u64 = Game::WALL;
    let _: fn(Game, Measure, u128) -> Game = Game::reach;
    let _: fn(Game, Measure) -> Game = Game::maximize;
    let _: fn(Game, u32) -> Game = Game::max_moves;
    let _: fn(Game, u32) -> Game = Game::opening_spawns;
    let _: fn(Game) -> Game = Game::best_spawns;
    let _: fn(Game) -> Game = Game::play_on;
    let _: fn(&Game) -> Result<Instance> = Game::build;

    let _: [Game; 2] = [Game::new([[2u64]]), Game::new(Vec::<Vec<u64>>::new())];
    let _: Game = game
        .spawns([(2u64, (0usize, 0usize))])
        .spawns(std::iter::empty())
        .clauses([["a"]])
        .clauses(vec![vec![String::new()]]);
}

fn hand(hand: Hand, words: &Words, texts: &[String]) {
    let _: fn(&str, &Words) -> Hand = Hand::new;
    let _: fn(Hand, u32, u32) -> Hand = Hand::within;
    let _: fn(Hand, usize) -> Hand = Hand::min_word_length;
    let _: fn(Hand) -> Hand = Hand::familiar_only;
    let _: fn(Hand) -> Hand = Hand::distinct_words;
    let _: fn(Hand, &Grid) -> Hand = Hand::fixed;
    let _: fn(Hand, &Grid) -> Hand = Hand::previous;
    let _: fn(Hand, Objective) -> Hand = Hand::minimize;
    let _: fn(Hand, u64) -> Hand = Hand::at_most;
    let _: fn(&Hand) -> Result<Instance> = Hand::build;
    let _: fn(&Instance) -> Option<&[String]> = Hand::tiles_of;
    let _: fn(&Instance) -> Option<Objective> = Hand::objective_of;

    // A character is `Into<String>`, but not `AsRef<str>`.
    let _: [Hand; 2] = [
        Hand::of_symbols(['a'], words),
        Hand::of_symbols(texts, words),
    ];
    let _: [Hand; 2] = [Hand::interlocking(['a']), Hand::interlocking(texts)];
    let hand = hand
        .shape(['x'])
        .require(['a'])
        .forbid(['a'])
        .allow(['a'])
        .prefer(['a'])
        .clauses([['a']]);
    let _: Hand = hand
        .shape(texts)
        .require(texts)
        .forbid(texts)
        .allow(texts)
        .prefer(texts)
        .clauses([texts]);
}

fn words(texts: &[String]) {
    let _: fn() -> Words = Words::english;
    let _: fn(&str, Vec<u8>) -> Result<Words> = Words::parse;
    let _: fn(&Words) -> Vec<Cow<'_, str>> = Words::sorted;
    let _: fn(&Words) -> Vec<String> = Words::doubts;

    let _: [Words; 2] = [Words::new(['a']), Words::new(texts)];
    let _: [Words; 2] = [Words::of_symbols([['a']]), Words::of_symbols([texts])];
    let _: [Result<Words>; 2] = [Words::read("a"), Words::read(PathBuf::new())];
}

/// A solver needs only these two methods, and need not be `Send`.
struct OwnSolver(Rc<()>);

impl Solver for OwnSolver {
    fn add_clause(&mut self, _: &[i32]) {}

    fn solve(&mut self, query: &Query<'_>) -> Result<Reply, Box<dyn std::error::Error>> {
        let _: (u32, &[i32], Option<u64>) = (query.variables, query.assumptions, query.conflicts);
        let _: bool = query.must_stop();
        Ok(Reply::Unfinished)
    }
}

fn options(options: Options) {
    let _: fn(Options, Duration) -> Options = Options::timeout;
    let _: fn(Options, u64) -> Options = Options::memory_limit;
    let _: fn(Options, u64) -> Options = Options::seed;
    let _: fn(Options, usize) -> Options = Options::threads;
    let _: fn(Options, bool) -> Options = Options::pure;
    let _: fn(Options) -> Options = Options::varisat;
    let _: fn(Options) -> Options = Options::start;
    let _: fn(Options, &str) -> Result<Options> = Options::bundled_solver;
    let _: fn(Options, &str, &[&str]) -> Options = Options::external_solver;
    let _: fn(Options, &Cancel) -> Options = Options::cancelled_by;
    let _: fn(&Options) -> Option<String> = Options::limit_reached;

    let _: fn(&Cancel) = Cancel::cancel;
    let _: fn(&Cancel) -> bool = Cancel::is_cancelled;
    let _: Box<dyn Solver> = Box::new(OwnSolver(Rc::new(())));
    let _: Options = options
        .proof_folder("a")
        .proof_folder(PathBuf::new())
        .custom_solver::<OwnSolver>("a", || OwnSolver(Rc::new(())))
        .observer(|_: Event<'_>| {});
}

fn instance(source: &Source) {
    let _: fn(&str, &str) -> Result<Instance, InputError> = Instance::from_json;
    let _: fn(&Source) -> Result<Instance, InputError> = Instance::read_stored;
    let _: fn(&Instance) -> String = Instance::to_json;

    let _: Result<Instance, InputError> = Instance::read(Some(source), &[], &Default::default());
}

fn reading(source: &Source) {
    let _: fn(&Words) -> Reader = Reader::with_words;
    let _: fn(Reader, &'static str, Source) -> Reader = Reader::field;
    let _: fn(&Reader) -> Reader = Reader::without_fields;
    let _: fn(&Reader, Option<&Source>, &Options) -> Result<Instance> = Reader::instance;
    let _: fn(&Reader) -> Result<Words> = Reader::words;
    let _: fn(&Reader) -> Vec<PathBuf> = Reader::word_files;
    let _: fn(&Path) -> Result<Source, InputError> = Source::read;
    let _: fn(&Path) -> String = Source::name_of;
    let _: fn(&Path) -> Result<Lines, InputError> = Lines::open;
    let _: fn(&mut Lines) -> Option<Result<Source, InputError>> = Lines::next;
    let _: fn(&Path) -> Vec<PathBuf> = input::files_of_list;
    let _: u32 = input::FORMAT_VERSION;

    let _: [Source; 2] = [Source::new("a", 'b'), Source::flag('a', "b")];
    let _: Result<Source, InputError> = Source::read_from("a", Ok(io::empty()));
    let _: Result<Source, InputError> = Source::decode('a', Vec::<u8>::new());
    let _: [InputError; 2] = [source.error(1), source.error_at(0usize, 1)];
}

fn claim() {
    let _: fn(&Source, &Instance) -> Result<Claim> = Claim::read;
    let _: fn(&Claim) -> Outcome = Claim::verdict;
    let _: fn(&Claim) -> Option<&Solution> = Claim::solution;
    let _: fn(&Claim) -> Option<u128> = Claim::value;
    let _: fn(&Claim) -> Option<bool> = Claim::optimal;
    let _: fn(&Claim, &Instance) -> Vec<Violation> = Claim::faults;
    let _: fn(&Claim, &Instance) -> Result<Answer> = Claim::verify;
}

fn grids_and_moves() {
    let _: fn(&Grid) -> Option<(Cell, Cell)> = Grid::corners;
    let _: fn(&Grid) -> u64 = Grid::area;
    let _: fn(&Grid) -> BTreeMap<String, u64> = Grid::counts;
    let _: fn(&Grid) -> Grid = Grid::at_origin;
    let _: fn(&Grid) -> Grid = Grid::transposed;
    let _: fn(&Grid, (i32, i32)) -> Grid = Grid::shifted;
    let _: [Move; 4] = Move::ALL;
    let _: fn(Move) -> char = Move::letter;

    let _: [Tile; 2] = [Tile::new("a"), Tile::new('a')];
}

fn formula_files() {
    let _: &'static [Encoding] = formulas::ENCODINGS;
    let _: fn(&Instance, &Request, &Options) -> Result<Formula> = formulas::compile;
    let _: fn(&Instance, bool, &Path, &Options) -> Result<bool> = formulas::encode;
    let _: fn(&Instance, &Request, &Path, &Options) -> Result<Written> = formulas::encode_as;
    let _: fn(&Path, &Path) -> Result<Answer> = formulas::decode;
    let _: fn(&Instance, usize, &Path) -> Result<Vec<String>> = formulas::split;
    let _: fn(&Instance, usize, &Path, &Options) -> Result<Vec<String>> = formulas::split_with;
    let _: fn(&Path) -> Result<(Answer, Vec<String>)> = formulas::join;
    let _: fn(&Path, &Options) -> Result<Joined> = formulas::join_with;
}

fn request() {
    let _: fn(Request, bool) -> Request = Request::complete;
    let _: fn(Request, bool) -> Request = Request::faithful;
    let _: fn(Request, bool) -> Request = Request::maxsat;
    let _: fn(Request, &str) -> Request = Request::encoding;
}

fn formula(formula: &Formula) {
    let _: fn(&Formula) -> &Instance = Formula::instance;
    let _: fn(&Formula) -> &str = Formula::encoding;
    let _: fn(&Formula) -> u32 = Formula::variables;
    let _: fn(&Formula) -> &[Group] = Formula::groups;
    let _: fn(&Formula, &str) -> Result<i32> = Formula::literal;
    let _: fn(&Formula) -> Option<Vec<i32>> = Formula::projection;
    let _: fn(&Formula) -> String = Formula::variable_map;
    let _: fn(&Formula) -> bool = Formula::is_complete;
    let _: fn(&mut Formula) -> i32 = Formula::new_variable;
    let _: fn(&mut Formula, &[i32]) -> Result<()> = Formula::add_clause;
    let _: fn(&Formula, &[i32]) -> Result<Answer> = Formula::decode;
    let _: fn(&Formula, &[i32]) -> Result<Answer> = Formula::decode_optimum;
    let _: fn(&Formula) -> Answer = Formula::refuted;
    let _: fn(&Formula, &Options) -> Result<Answer> = Formula::solve;
    let _: fn(&Formula, &Path) -> io::Result<()> = Formula::save;
    let _: fn(&Path, &Path) -> Result<(Formula, Answer)> = Formula::decode_files;

    let _: Result<Formula> = Formula::read_dimacs("a", io::stdin().lock());
    let _: io::Result<()> = formula.write_dimacs(io::stdout().lock());
    let _: Result<Answer> = formula.decode_output("a", io::stdin().lock());
    let _: &(dyn Iterator<Item = Vec<i32>> + Send + Sync) = &formula.clauses();
    let _: &(dyn Iterator<Item = (u64, Vec<i32>)> + Send + Sync) = &formula.soft_clauses();
    let _: &(dyn Iterator<Item = (i32, &str)> + Send + Sync) = &formula.names();
}

fn certificates(certificate: &Certificate) {
    let _: fn(&Instance, &Options) -> Result<(Answer, Option<Certificate>)> =
        formulas::solve_with_certificate;
    let _: fn(&Instance, &Path, &Options) -> Result<Answer> = formulas::solve_with_proof;
    let _: fn(&Path, Option<&Instance>) -> Result<Certification> = formulas::certify;
    let _: fn(&Path, Option<&Instance>, &Options) -> Result<Certification> = formulas::certify_with;
    let _: fn(&Certificate, Option<&Instance>, &Options) -> Result<Certification> =
        Certificate::check;

    let _: &(dyn Iterator<Item = (&str, &[u8])> + Send + Sync) = &certificate.files();
}

/// The streams outlive the options that they were made with.
fn generating(options: &Options) -> Result<[Box<dyn Iterator<Item = Result<Instance>>>; 2]> {
    let hands = generate::hands(Hands::default(), options)?;
    let boards = generate::boards(Boards::default(), options)?;
    Ok([Box::new(hands), Box::new(boards)])
}

fn writing(path: &Path) {
    let _: fn() = output::abandon_unfinished;

    let _: io::Result<usize> =
        output::write_file(path, |file: &mut dyn io::Write| file.write(b"a"));
    let _: Result<()> = output::write_file::<(), Error>(path, |_| Ok(()));
}

fn drawing() {
    let _: fn(&Instance, Option<&Answer>, PictureFormat) -> Result<String> = pictures::render;
    let _: fn(&Instance, &Claim, PictureFormat) -> Result<String> = pictures::render_claim;
    let _: fn(&Instance, Option<&Claim>) -> Result<String> = pictures::worksheet;
    let _: fn(&Instance, &Answer, bool) -> String = pictures::describe;
    let _: fn(&Grid) -> String = pictures::on_one_line;
}

fn reducing() {
    let _: fn(&str) -> Result<Instance> = reductions::reduce_x3c;
    let _: fn(&str) -> Result<Instance> = reductions::reduce_3sat;
    let _: fn(&Instance, &Witness) -> Result<Answer> = reductions::embed;
    let _: fn(&Instance, &Solution) -> Result<Witness> = reductions::lift;
    let _: fn(&Source) -> Result<Problem> = Problem::read_x3c;
    let _: fn(&Source) -> Result<Problem> = Problem::read_dimacs;
    let _: fn(&Instance) -> Result<Problem> = Problem::of;
    let _: fn(&Problem, &Source) -> Result<Witness> = Problem::read_witness;
    let _: fn(&Problem) -> Instance = Problem::reduce;
    let _: fn(&Problem, &Instance, &Witness) -> Result<Answer> = Problem::embed;
    let _: fn(&Problem, &Instance, &Solution) -> Result<Witness> = Problem::lift;
    let _: fn(&Element) -> Option<&str> = Element::as_str;
    let _: fn(&Element) -> Option<i64> = Element::as_i64;
}
