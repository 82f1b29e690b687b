//! Generated puzzles are what was asked for.

use tilesat_generate::{Boards, GenerateError, Hands, boards, hands};
use tilesat_model::{Game, Goal, Measure, Puzzle, Solution};
use tilesat_solve::{Options, Session, Stop, Verdict, enumerate, solve};

fn session(seed: u64, pure: bool) -> Session {
    Session::new(
        Options {
            seed,
            pure,
            ..Options::default()
        },
        Stop::default(),
    )
}

fn draw(
    count: usize,
    session: Session,
    change: impl Fn(&mut Boards),
) -> Result<Vec<Game>, GenerateError> {
    let mut request = Boards::default();
    change(&mut request);
    let game = |puzzle| {
        if let Puzzle::Game2048(game) = puzzle {
            game
        } else {
            panic!("a hand")
        }
    };
    boards(request, session)?
        .take(count)
        .map(|puzzle| puzzle.map(game))
        .collect()
}

fn deal(seed: u64, change: impl Fn(&mut Hands)) -> (String, Puzzle) {
    let mut request = Hands::default();
    change(&mut request);
    let puzzle = hands(request, session(seed, false))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let Puzzle::Bananagrams(hand) = &puzzle else {
        panic!("a board")
    };
    (hand.tiles.concat(), puzzle)
}

fn solutions(puzzle: &Puzzle) -> u64 {
    enumerate(puzzle, &session(0, true), &mut |_| true)
        .unwrap()
        .1
        .solutions
}

#[test]
fn whole_bags_hold_the_standard_letters() {
    for bags in [1, 10] {
        let (tiles, _) = deal(3, |request| request.tiles = 144 * bags);
        assert_eq!(
            ["a", "e", "q", "z"].map(|letter| tiles.matches(letter).count()),
            [13, 18, 2, 2].map(|n| n * bags)
        );
    }
    assert_eq!(deal(3, |request| request.tiles = 145).0.len(), 145);
}

#[test]
fn the_seed_fixes_the_puzzles() {
    assert_eq!(deal(1, |_| {}).0, deal(1, |_| {}).0);
    assert_ne!(deal(1, |_| {}).0, deal(2, |_| {}).0);
    let small =
        |request: &mut Boards| (request.rows, request.columns, request.shortest) = (2, 3, Some(3));
    let [searched, pure, other] =
        [(1, false), (1, true), (2, false)].map(|(seed, pure)| session(seed, pure));
    let expected = draw(4, searched, small).unwrap();
    assert_eq!(draw(4, pure, small).unwrap(), expected);
    assert_ne!(draw(4, other, small).unwrap(), expected);
}

#[test]
fn the_shortest_win_has_the_length_asked_for() {
    for (moves, target, spawns) in [(1, None, 0), (6, Some(64), 0), (5, None, 8), (12, None, 0)] {
        let change = |request: &mut Boards| {
            (request.shortest, request.target, request.spawns) = (Some(moves), target, spawns)
        };
        for game in draw(2, session(5, false), change).unwrap() {
            assert!(
                target.is_none_or(|target| game.goal == Goal::Reach(Measure::Tile, target.into()))
            );
            let verdict = solve(&Puzzle::Game2048(game), &session(0, true))
                .unwrap()
                .verdict;
            let Verdict::Yes {
                solution,
                optimal: Some(true),
            } = verdict
            else {
                panic!("{verdict:?}")
            };
            assert!(
                matches!(solution.to_solution(), Solution::Play(play) if play.moves.len() == moves as usize)
            );
        }
    }
}

#[test]
fn unique_puzzles_have_no_other_solution() {
    for game in draw(3, session(0, false), |request| {
        (request.rows, request.unique) = (2, true)
    })
    .unwrap()
    {
        assert_eq!(solutions(&Puzzle::Game2048(game)), 2);
    }
    assert_eq!(
        solutions(&deal(0, |request| (request.tiles, request.unique) = (4, true)).1),
        1
    );
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    let changes: [fn(&mut Boards); 8] = [
        |request| request.rows = 0,
        |request| (request.rows, request.columns) = (usize::MAX, 2),
        |request| request.tiles = Some(17),
        |request| request.largest = Some(12),
        |request| request.target = Some(2),
        |request| (request.largest, request.target) = (Some(8), Some(8)),
        |request| request.shortest = Some(0),
        |request| (request.rows, request.columns, request.shortest) = (1, 2, Some(2)),
    ];
    for change in changes {
        assert!(matches!(
            draw(1, session(0, false), change),
            Err(GenerateError::Request(_))
        ));
    }
}
