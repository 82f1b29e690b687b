//! A program that uses everything that the first release exports. It must compile and pass, unchanged, for ever.

use std::fmt::{Debug, Display};
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::time::Duration;

use tilesat::formulas::{self, Certification};
use tilesat::generate::{self, Boards, Hands};
use tilesat::pictures::{self, PictureFormat};
use tilesat::reductions::{self, Element, Witness};
use tilesat::{
    Answer, Error, ErrorKind, Evidence, Grid, InputError, Instance, Move, Options, Outcome, Play,
    Result,
};
use tilesat::{Solution, Spawn, Tile};

fn instance(json: &str) -> Instance {
    Instance::from_json("instance", json).unwrap()
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn comparable<T: Eq>() {}
    fn error<T: std::error::Error + Display + Into<Error>>() {}
    _ = [
        plain::<Answer>,
        plain::<Options>,
        plain::<Instance>,
        plain::<Error>,
        plain::<InputError>,
        plain::<Hands>,
    ];
    _ = [
        plain::<Boards>,
        plain::<Witness>,
        plain::<Element>,
        plain::<Certification>,
        plain::<PictureFormat>,
    ];
    _ = [
        comparable::<Answer>,
        comparable::<Solution>,
        comparable::<ErrorKind>,
        comparable::<Certification>,
    ];
    _ = [error::<Error>, error::<InputError>, error::<std::io::Error>];
    let _: fn() -> ! = tilesat::cli::main;
    let _: Result<(), InputError> = Instance::from_json("", "").map(drop);
    assert_eq!(
        Error::from(std::io::Error::from(std::io::ErrorKind::BrokenPipe)).kind(),
        ErrorKind::ClosedPipe
    );
    assert_ne!(ErrorKind::Stopped, ErrorKind::BadInput);
}

#[test]
fn hands_are_read_solved_counted_and_verified() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("hand.json");
    std::fs::write(
        &path,
        r#"{"id": 7, "tiles": "cat", "words": ["cat", "act"], "minimize": "area"}"#,
    )?;
    let Instance { id, source, puzzle } = tilesat::read_instance(&path)?;
    assert_eq!((id, source), (Some(7.into()), None));
    let hand = instance(&Instance::from(puzzle).to_json());
    assert!(Instance::read(None, &[], &Default::default()).is_err());

    let options = Options::default()
        .timeout(Duration::from_secs(600))
        .memory_limit(1 << 40)
        .seed(1)
        .threads(2);
    let answer = tilesat::solve(&hand, &options.clone().varisat().pure(true))?;
    assert_eq!(
        (answer.verdict(), answer.value(), answer.optimal()),
        (Outcome::Yes, Some(3), Some(true))
    );
    assert_eq!(
        (answer.evidence(), answer.reason(), answer.used_lookahead()),
        (None, None, false)
    );
    let Some(Solution::Grid(grid)) = answer.solution() else {
        panic!("{answer:?}")
    };
    let Grid { tiles } = grid.shifted((1, 1)).transposed().at_origin();
    assert!(tiles.values().any(|tile| *tile == Tile::new("t")
        && *tile
            == Tile {
                symbol: "t".into(),
                blank: false
            }));
    assert_eq!((grid.area(), grid.corners().unwrap().0), (3, (0, 0)));
    assert_eq!(tiles.into_iter().collect::<Grid>().tiles.len(), 3);
    assert_eq!(
        tilesat::verify(&hand, &answer.to_json())?.solution(),
        answer.solution()
    );
    assert_eq!(
        tilesat::verify(&hand, "tac").unwrap_err().kind(),
        ErrorKind::Invalid
    );

    let all = tilesat::solve_all(&hand, &options, |_: Answer| ControlFlow::Continue(()))?;
    assert_eq!((all.count(), all.exact()), (Some(2), Some(true)));
    let missing = options
        .external_solver("no-such-solver-is-installed", &["-q"])
        .pure(true);
    assert_eq!(
        tilesat::solve(&hand, &missing).unwrap_err().kind(),
        ErrorKind::SolverFailed
    );
    Ok(())
}

#[test]
fn boards_are_solved_generated_and_drawn() -> Result<()> {
    let game = instance(
        r#"{"board": [[2, 2, 0]], "target": 4, "spawns": [{"value": 2, "cell": [0, 1]}]}"#,
    );
    let answer = tilesat::solve(&game, &Options::default())?;
    let Some(Solution::Play(Play { moves, spawns })) = answer.solution() else {
        panic!("{answer:?}")
    };
    assert!(
        matches!(moves[..], [Move::Left | Move::Right])
            && spawns[..]
                == [Spawn {
                    exponent: 1,
                    cell: (0, 1)
                }]
    );
    assert_eq!(Move::ALL.map(Move::letter), ['L', 'R', 'U', 'D']);
    assert!(pictures::render(&game, Some(&answer), PictureFormat::Svg)?.starts_with("<svg"));
    assert!(pictures::render(&game, None, PictureFormat::Html)?.contains("<html"));

    let (mut hands, mut boards) = (Hands::default(), Boards::default());
    (hands.tiles, hands.dictionary, hands.solvable, hands.unique) = (5, None, true, false);
    (boards.rows, boards.columns, boards.tiles, boards.largest) = (2, 3, None, None);
    (boards.target, boards.spawns, boards.shortest, boards.unique) = (None, 0, Some(2), false);
    let options = Options::default();
    for made in generate::hands(hands, &options)?
        .take(1)
        .chain(generate::boards(boards, &options)?.take(1))
    {
        assert_eq!(tilesat::solve(&made?, &options)?.verdict(), Outcome::Yes);
    }
    Ok(())
}

#[test]
fn formulas_are_written_decoded_proved_split_and_joined() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [cnf, output, why, jobs] =
        ["f.cnf", "f.out", "why", "jobs"].map(|name| folder.path().join(name));
    let (game, options) = (
        instance(r#"{"board": [[2, 4, 2]], "target": 8, "max_moves": 3}"#),
        Options::default(),
    );
    assert!(formulas::encode(&game, true, &cnf, &options)?);
    std::fs::write(&output, "s UNSATISFIABLE\n")?;
    assert_eq!(
        formulas::decode(&cnf, &output)?.evidence(),
        Some(Evidence::Solver)
    );
    assert_eq!(
        formulas::solve_with_proof(&game, &why, &options)?.evidence(),
        Some(Evidence::Proof)
    );
    match formulas::certify(&why, Some(&game))? {
        Certification::Valid(lines) => assert!(!lines.is_empty()),
        Certification::Partial(lines) => panic!("{lines:?}"),
        Certification::Invalid(reason) => panic!("{reason}"),
    }
    let names: Vec<String> = formulas::split(&game, 2, &jobs)?;
    let (answer, rerun): (Answer, Vec<String>) = formulas::join(Path::new(&jobs))?;
    assert_eq!((answer.verdict(), rerun), (Outcome::Unknown, names));
    Ok(())
}

#[test]
fn reductions_go_there_and_back() -> Result<()> {
    let cover = Witness::Cover(vec![[0, 1, 2].map(Element::from)]);
    let hand = reductions::reduce_x3c(r#"{"universe": [0, 1, 2], "sets": [[0, 1, 2]]}"#)?;
    for (instance, witness) in [
        (hand, cover),
        (
            reductions::reduce_3sat("p cnf 1 1\n1 0\n")?,
            Witness::Assignment(vec![1]),
        ),
    ] {
        let answer = reductions::embed(&instance, &witness)?;
        assert_eq!(
            reductions::lift(&instance, answer.solution().unwrap())?.to_string(),
            witness.to_string()
        );
    }
    Ok(())
}
