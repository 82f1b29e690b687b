//! Every public field, variant and constant.
//!
//! A literal with no `..` and a `match` with no `_` stop compiling if the type grows, as a user's would.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use tilesat::formulas::{Certification, ENCODINGS, Encoding, Group, Joined, Strength, Written};
use tilesat::generate::{Boards, Hands};
use tilesat::input::{FORMAT_VERSION, Source};
use tilesat::pictures::PictureFormat;
use tilesat::reductions::{Element, Witness};
use tilesat::{
    Answer, Cell, ErrorKind, Event, Evidence, FalseClause, Game, Grid, GridFault, Hand, Hint,
    Instance, Measure, Move, Objective, Outcome, Play, PlayFault, Reply, Solution, Spawn,
    Statistics, Tile, Violation, Words,
};

/// Compiles only if each value has exactly this type.
macro_rules! typed {
    ($($value:expr => $type:ty),+ $(,)?) => {{ $(let _: &$type = &$value;)+ }};
}

#[allow(dead_code, reason = "it is only compiled")]
mod compiled {
    use super::*;

    fn structs_that_cannot_grow(instance: Instance) {
        let cell: Cell = (0i32, 0i32);
        let tile = Tile {
            symbol: String::new(),
            blank: false,
        };
        let _ = Grid {
            tiles: BTreeMap::from([(cell, tile)]),
        };
        let _ = Hint {
            word: String::new(),
            cell,
            direction: String::new(),
        };
        let spawn = Spawn {
            exponent: 1u8,
            cell: (0usize, 0usize),
        };
        let _ = Play {
            moves: vec![Move::Left],
            spawns: vec![spawn],
        };
        let _ = Source {
            name: String::new(),
            text: String::new(),
            folder: PathBuf::new(),
            first_line: Some(1usize),
        };

        let _: usize = instance.puzzle.clauses().len();
        let _ = Instance::from(instance.puzzle.clone());
        let _ = Instance {
            id: Some(Value::Null),
            source: Some(Value::Null),
            puzzle: instance.puzzle,
        };
    }

    fn structs_that_may_grow(
        statistics: Statistics,
        encoding: Encoding,
        group: Group,
        written: Written,
        joined: Joined,
    ) {
        typed! {
            statistics.stage => &'static str,
            statistics.backend => String,
            statistics.variables => u32,
            statistics.clauses => u64,
            statistics.positions => u64,
            statistics.phases => Vec<(&'static str, Duration)>,
            statistics.total => Duration,
            encoding.name => &'static str,
            encoding.version => u32,
            encoding.strength => Strength,
            encoding.looks_ahead => bool,
            encoding.summary => &'static str,
            group.name => &'static str,
            group.variables => u32,
            group.clauses => u64,
            written.encoding => Encoding,
            written.is_complete => bool,
            written.can_decode => bool,
            written.groups => Vec<Group>,
            written.soft_clauses => usize,
            joined.instance => Instance,
            joined.answer => Answer,
            joined.rerun => Vec<String>,
        }
    }

    fn enums_that_cannot_grow(solution: Solution, certification: Certification, reply: Reply) {
        let _ = |(Outcome::Yes | Outcome::No | Outcome::Unknown)| ();
        let _ = |(Move::Left | Move::Right | Move::Up | Move::Down)| ();
        let _ = |(Measure::Tile | Measure::Score | Measure::MergingMoves)| ();
        let _ = |(Objective::Area | Objective::Words | Objective::Moved | Objective::Dumped)| ();
        let _ = |(Strength::Complete | Strength::Narrowed | Strength::OnlyRefutes)| ();

        match solution {
            Solution::Grid(grid) => typed!(grid => Grid),
            Solution::Play(play) => typed!(play => Play),
        }
        match certification {
            Certification::Valid(lines) | Certification::Partial(lines) => {
                typed!(lines => Vec<String>);
            }
            Certification::Invalid(reason) => typed!(reason => String),
        }
        match reply {
            Reply::Satisfiable(model) => typed!(model => Vec<i32>),
            Reply::Unsatisfiable | Reply::Unfinished => {}
        }
    }

    fn enums_that_may_grow(answer: &Answer) {
        let _ = [
            ErrorKind::BadInput,
            ErrorKind::Invalid,
            ErrorKind::SolverFailed,
            ErrorKind::Stopped,
            ErrorKind::ClosedPipe,
        ];
        let _ = [
            PictureFormat::Svg,
            PictureFormat::Html,
            PictureFormat::BareSvg,
        ];
        let _ = [
            Witness::Cover(Vec::<[Element; 3]>::new()),
            Witness::Assignment(vec![1i32]),
        ];

        let detail = String::new();
        let _: [Event<'_>; 3] = [
            Event::Progress {
                stage: "",
                detail: &detail,
            },
            Event::Improved(answer),
            Event::Notice(&detail),
        ];
    }

    fn violations(grid: GridFault, play: PlayFault, clause: FalseClause) {
        typed!(clause.index => usize, clause.text => String);
        let _ = [
            Violation::Grid(grid),
            Violation::Play(play),
            Violation::WrongPuzzle,
            Violation::NoSolution,
            Violation::FalseField {
                field: "",
                claimed: String::new(),
                actual: String::new(),
            },
        ];
    }

    fn play_faults(clause: FalseClause) {
        let _ = [
            PlayFault::TooManyMoves {
                played: 0usize,
                allowed: 0u32,
            },
            PlayFault::NothingMoves {
                index: 0usize,
                direction: Move::Up,
            },
            PlayFault::SpawnCount {
                listed: 0usize,
                expected: 0usize,
            },
            PlayFault::BadSpawn {
                index: 0usize,
                problem: String::new(),
            },
            PlayFault::OpeningCount {
                listed: 0usize,
                expected: 0u32,
            },
            PlayFault::BadOpening {
                index: 0usize,
                problem: String::new(),
            },
            PlayFault::GoalMissed {
                measure: Measure::Tile,
                reached: 0u128,
                wanted: 0u128,
            },
            PlayFault::Clause(clause),
        ];
    }

    /// The types of a run, a word and a box have no exported name, but their parts can be read.
    fn grid_faults(fault: GridFault) {
        match fault {
            GridFault::TooFar(cell) | GridFault::OutsideShape(cell) => typed!(cell => Cell),
            GridFault::ExtraTile { symbol, cell, held } => {
                typed!(symbol => String, cell => Cell, held => usize);
            }
            GridFault::TilesLeftOver(symbols) => typed!(symbols => Vec<String>),
            GridFault::BadBlank { symbol, cell } | GridFault::FixedTileMoved { symbol, cell } => {
                typed!(symbol => String, cell => Cell);
            }
            GridFault::Disconnected { cell, first } => typed!(cell => Cell, first => Cell),
            GridFault::NotAWord(run) | GridFault::Forbidden(run) | GridFault::Repeated(run) => {
                typed!(run.start => Cell, run.down => bool, run.symbols => Vec<String>);
                typed!(run.to_string() => String);
            }
            GridFault::TooShort(run, shortest) => typed!(run.start => Cell, shortest => usize),
            GridFault::Missing(word) => typed!(word.text() => String, word.to_string() => String),
            GridFault::OutsideBox { cell, size } => {
                typed!(cell => Cell, size.rows => u32, size.columns => u32);
            }
            GridFault::ValueTooHigh { value, at_most } => typed!(value => u64, at_most => u64),
            GridFault::Clause(clause) => typed!(clause => FalseClause),
            _ => {}
        }
    }
}

#[test]
fn constants_and_defaults_keep_their_values() {
    assert_eq!(Game::WALL, u64::MAX);
    assert_eq!(FORMAT_VERSION, 1);
    assert_eq!(Outcome::default(), Outcome::Unknown);
    assert_eq!(Move::ALL, [Move::Left, Move::Right, Move::Up, Move::Down]);
    assert!(Move::ALL.is_sorted());

    let hands = Hands::default();
    assert_eq!((hands.tiles, hands.dictionary), (21usize, None::<PathBuf>));
    assert_eq!([hands.familiar, hands.solvable, hands.unique], [false; 3]);

    let boards = Boards::default();
    assert_eq!([boards.rows, boards.columns, boards.walls], [4usize, 4, 0]);
    assert_eq!([boards.largest, boards.target], [None::<u64>; 2]);
    assert_eq!(
        (boards.tiles, boards.shortest),
        (None::<usize>, None::<u32>)
    );
    assert_eq!((boards.spawns, boards.unique), (0u32, false));
}

#[test]
fn encodings_keep_their_names_and_strengths() {
    let released = [
        ("bananagrams-shapes", "narrowed"),
        ("bananagrams-links", "complete"),
        ("bananagrams-cells", "complete"),
        ("bananagrams-lines", "complete"),
        ("bananagrams-named", "complete"),
        ("bananagrams-counting", "only refutes"),
        ("bananagrams-crossings", "only refutes"),
        ("2048-bounded", "complete"),
        ("2048-named", "complete"),
        ("2048-guided", "complete"),
        ("2048-loop-free", "only refutes"),
        ("2048-closure", "only refutes"),
        ("2048-line-closure", "only refutes"),
    ];
    for (name, strength) in released {
        let encoding = ENCODINGS.iter().find(|encoding| encoding.name == name);
        assert_eq!(encoding.expect(name).strength.to_string(), strength);
    }
}

#[test]
fn plain_data_keeps_its_json() {
    assert_eq!(
        json!([Outcome::Yes, Outcome::No, Outcome::Unknown]),
        json!(["yes", "no", "unknown"])
    );
    assert_eq!(
        json!([
            Evidence::Argument,
            Evidence::Search,
            Evidence::Solver,
            Evidence::Proof
        ]),
        json!(["argument", "search", "solver", "proof"])
    );
    assert_eq!(
        json!([Measure::Tile, Measure::Score, Measure::MergingMoves]),
        json!(["tile", "score", "merging_moves"])
    );
    assert_eq!(
        json!([
            Objective::Area,
            Objective::Words,
            Objective::Moved,
            Objective::Dumped
        ]),
        json!(["area", "words", "moved", "dumped"])
    );
    assert_eq!(json!(Move::ALL), json!(["Left", "Right", "Up", "Down"]));
    assert_eq!(
        json!([Element::from(3), Element::from("x")]),
        json!([3, "x"])
    );

    let spawn = Spawn {
        exponent: 2,
        cell: (0, 1),
    };
    assert_eq!(json!(spawn), json!({"exponent": 2, "cell": [0, 1]}));
    let hint = Hint {
        word: "pig".into(),
        cell: (1, -2),
        direction: "down".into(),
    };
    assert_eq!(
        json!(hint),
        json!({"word": "pig", "cell": [1, -2], "direction": "down"})
    );
}

/// Asserts that a built instance has these fields, and that they read back as they were written.
#[track_caller]
fn assert_fields(instance: &Instance, fields: &Value) {
    let written = json!(instance);
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&written[key], value, "{key} in {written}");
    }
    let read = Instance::from_json("instance", &instance.to_json()).unwrap();
    assert_eq!(json!(read), written);
}

#[test]
fn builders_set_the_fields_of_the_json() -> tilesat::Result<()> {
    let words = Words::new(["pig", "go", "pi"]);
    let hand = Hand::new("pigo", &words)
        .within(3, 4)
        .min_word_length(2)
        .require(["pig"])
        .forbid(["pi"])
        .distinct_words()
        .minimize(Objective::Area)
        .at_most(6)
        .clauses([["word(go)"]]);
    let fields = json!({
        "box": [3, 4],
        "require": ["pig"],
        "forbid": ["pi"],
        "distinct_words": true,
        "minimize": "area",
        "at_most": 6,
        "clauses": [["word(go)"]],
    });
    assert_fields(&hand.build()?, &fields);

    let game = Game::new([[2, Game::WALL], [0, 4]])
        .reach(Measure::Score, 12)
        .max_moves(3)
        .best_spawns()
        .opening_spawns(1)
        .clauses([["-move(1,L)"]])
        .play_on();
    let fields = json!({
        "board": [[2, "#"], [0, 4]],
        "score": 12,
        "max_moves": 3,
        "spawns": "best",
        "opening_spawns": 1,
        "clauses": [["-move(1,L)"]],
        "play_on": true,
    });
    assert_fields(&game.build()?, &fields);
    Ok(())
}

#[test]
fn builders_refuse_what_the_reader_refuses() {
    let words = Words::new(["pig"]);
    let refused = [
        Game::new([[3, 2]]).reach(Measure::Tile, 8).build(),
        Game::new([vec![2, 2], vec![2]])
            .reach(Measure::Tile, 8)
            .build(),
        Game::new([[2, 2]]).build(),
        Game::new([[2, 2]])
            .reach(Measure::Tile, 8)
            .clauses([["jump(1)"]])
            .build(),
        Hand::new("pig", &words).at_most(3).build(),
        Hand::new("pig", &words).clauses([["move(1,L)"]]).build(),
    ];
    for result in refused {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::BadInput);
    }
}
