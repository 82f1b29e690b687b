use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use sha2::{Digest, Sha256};
use tilesat_model::{Game, Goal, Measure, Move, Play, Puzzle, Solution};
use tilesat_reduce::{Problem, ProblemError, Sat, Witness, WitnessFault};
use tilesat_verify::replay;

use crate::embed;

fn formula(variables: u32, clauses: &[&[i32]]) -> Problem {
    Problem::Sat(
        Sat::new(
            variables,
            clauses.iter().map(|clause| clause.to_vec()).collect(),
        )
        .unwrap(),
    )
}

fn game_of(problem: &Problem) -> Game {
    let Puzzle::Game2048(game) = problem.reduce().puzzle else {
        panic!("a formula reduces to a board")
    };
    game
}

fn play(letters: &str) -> Solution {
    let moves = letters
        .chars()
        .map(|letter| *Move::ALL.iter().find(|m| m.letter() == letter).unwrap());
    Solution::Play(Play {
        moves: moves.collect(),
        spawns: Vec::new(),
    })
}

#[test]
fn boards_have_the_published_checksums() {
    let check = |problem: Problem, size, win: Option<&str>, checksum: &str| {
        let game = game_of(&problem);
        let value = |&exponent: &u8| 1u32 << exponent;
        let text = game
            .board
            .exponents
            .chunks(game.board.columns)
            .map(|row| row.iter().map(value).join(" "))
            .join("\n");
        assert_eq!(format!("{:x}", Sha256::digest(text)), checksum);
        assert_eq!((game.board.rows, game.board.columns), size);
        assert_eq!(game.goal, Goal::Reach(Measure::Tile, 2048));
        assert_eq!(game.max_moves, Some(win.map_or(5, str::len) as u32));
        if let Some(win) = win {
            let witness = problem.lift(&Puzzle::Game2048(game), play(win)).unwrap();
            assert_eq!(embed(&problem, &witness).unwrap(), play(win));
        }
    };
    check(
        formula(2, &[&[1, -2], &[2]]),
        (17, 64),
        Some("RDRDLUL"),
        "f5a8761aa5698e52486b0d276ebaf7b5b3fd13311b9d1f748c19bd0481c6e8cb",
    );
    check(
        formula(1, &[&[1], &[-1]]),
        (10, 50),
        None,
        "5513b8eaa067f0ba012c5238ef13b5f2fb71326b408e1041792fe5d823f04cc8",
    );
    check(
        formula(4, &[&[1, -2, 3], &[-1, 2, 4], &[-2, -3, -4]]),
        (31, 102),
        Some("LDLDLDLDLUL"),
        "3c477b6c42e8e193df7a00e394feacb4c31827a84fda28591e5f047d5dbb4e02",
    );
    check(
        formula(3, &[&[1, 1, -1], &[-3]]),
        (24, 78),
        Some("LDLDLDLUL"),
        "730831b73426765a46d1120a1be8c4a7e32f71e5bc80ff4c779e2f7736693961",
    );
    check(
        formula(0, &[]),
        (10, 30),
        Some("LDLUL"),
        "72308bfdf4451d16f688fd8b4180561b02f66c08ea759d068bf51f0c16a1fe22",
    );
}

/// One line to each winning board within `depth` moves, shortest first.
fn wins(game: &Game, depth: usize) -> Vec<Vec<Move>> {
    let (mut seen, mut wins) = (HashSet::new(), Vec::new());
    let mut queue = VecDeque::from([(game.clone(), Vec::new())]);
    while let Some((game, line)) = queue.pop_front() {
        for direction in Move::ALL.into_iter().filter(|_| line.len() < depth) {
            let one_move = Play {
                moves: vec![direction],
                spawns: Vec::new(),
            };
            let Some(Ok(step)) = replay(&game, &one_move).next() else {
                continue;
            };
            let line = [line.as_slice(), &[direction]].concat();
            if step.board.exponents.contains(&11) {
                wins.push(line);
            } else if seen.insert(step.board.clone()) {
                queue.push_back((
                    Game {
                        board: step.board,
                        ..game.clone()
                    },
                    line,
                ));
            }
        }
    }
    wins
}

/// A clause of up to four literals. One in thirty is empty.
fn random_clause(rng: &mut Pcg64, variables: i32) -> Vec<i32> {
    let length = if rng.random_ratio(1, 30) {
        0
    } else {
        rng.random_range(1..=4)
    };

    let mut clause = Vec::new();
    for _ in 0..length {
        let variable = rng.random_range(1..=variables);
        clause.push(if rng.random() { variable } else { -variable });
    }
    clause
}

#[test]
fn the_wins_of_a_board_are_the_models_of_its_formula() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut satisfiable = 0;
    for _ in 0..120 {
        let n = rng.random_range(1..=3);
        let clauses = (0..rng.random_range(0..8))
            .map(|_| random_clause(&mut rng, n))
            .collect_vec();
        let problem = Problem::Sat(Sat::new(n as u32, clauses.clone()).unwrap());
        let is_model = |literals: &Vec<i32>| {
            clauses
                .iter()
                .all(|clause| clause.iter().any(|l| literals.contains(l)))
        };
        let (models, others): (Vec<_>, Vec<_>) = (1..=n)
            .map(|k| [-k, k])
            .multi_cartesian_product()
            .partition(is_model);

        let game = Game {
            max_moves: None,
            ..game_of(&problem)
        };
        let shortest = 2 * n as usize + 3;
        let wins = wins(&game, shortest + 2);
        assert_eq!(
            wins.first().map(Vec::len),
            models.first().map(|_| shortest),
            "{clauses:?}"
        );
        let puzzle = Puzzle::Game2048(game);
        let lifted = wins.into_iter().map(|moves| {
            problem.lift(
                &puzzle,
                Solution::Play(Play {
                    moves,
                    spawns: vec![],
                }),
            )
        });
        let lifted = lifted
            .map(|witness| witness.unwrap().to_string())
            .sorted()
            .dedup()
            .collect_vec();
        satisfiable += usize::from(!models.is_empty());
        let models = models.into_iter().map(Witness::Assignment).collect_vec();
        assert_eq!(
            lifted,
            models.iter().map(Witness::to_string).sorted().collect_vec()
        );
        for model in models {
            assert_eq!(
                problem.lift(&puzzle, embed(&problem, &model).unwrap()),
                Ok(model)
            );
        }
        for other in others {
            assert!(matches!(
                embed(&problem, &Witness::Assignment(other)),
                Err(WitnessFault::FalseClause { .. })
            ));
        }
    }
    assert!(
        (30..100).contains(&satisfiable),
        "{satisfiable} satisfiable formulas make a lopsided sample"
    );
}

#[test]
fn the_last_move_of_a_horizontal_run_decides() {
    let problem = formula(2, &[&[1], &[-2]]);
    let puzzle = Puzzle::Game2048(Game {
        max_moves: None,
        ..game_of(&problem)
    });
    assert_eq!(
        problem.lift(&puzzle, play("LRDUDRLDLUR")),
        Ok(Witness::Assignment(vec![1, -2]))
    );
    assert!(matches!(
        problem.lift(&puzzle, play("RLDLDLUL")),
        Err(WitnessFault::Rule(_))
    ));
}

#[test]
fn an_assignment_may_leave_out_false_variables_but_must_be_consistent() {
    let problem = formula(2, &[&[2], &[-1]]);
    let assign = |literals: &[i32]| embed(&problem, &Witness::Assignment(literals.to_vec()));
    assert_eq!(assign(&[2]), Ok(play("LDRDLUL")));
    assert_eq!(assign(&[2, -2]), Err(WitnessFault::Contradiction(2)));
    assert_eq!(
        assign(&[2, 3]),
        Err(WitnessFault::UnknownVariable {
            literal: 3,
            variables: 2
        })
    );
    assert_eq!(
        assign(&[0]),
        Err(WitnessFault::UnknownVariable {
            literal: 0,
            variables: 2
        })
    );
    assert_eq!(
        embed(&problem, &Witness::Cover(Vec::new())),
        Err(WitnessFault::WrongProblem)
    );
}

#[test]
fn an_altered_game_is_not_lifted() {
    let problem = formula(1, &[&[1]]);
    let easier = Game {
        goal: Goal::Reach(Measure::Tile, 16),
        ..game_of(&problem)
    };
    for game in [easier, game_of(&formula(1, &[&[1, -1]]))] {
        let lifted = problem.lift(&Puzzle::Game2048(game), play("RDLUL"));
        assert!(
            matches!(lifted, Err(WitnessFault::NotTheReduction(_))),
            "{lifted:?}"
        );
    }
}

#[test]
fn bad_formulas_are_refused() {
    for literal in [0, 3, -3, i32::MIN] {
        let refusal = ProblemError::UnknownVariable {
            index: 1,
            literal,
            variables: 2,
        };
        assert_eq!(Sat::new(2, vec![vec![1], vec![literal]]), Err(refusal));
    }
    assert!(matches!(
        Sat::new(u32::MAX, Vec::new()),
        Err(ProblemError::TooLarge { .. })
    ));
}
