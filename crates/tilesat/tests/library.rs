//! What the library offers beyond what the command uses.

use std::error::Error;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tilesat::formulas::{
    self, Certificate, Certification, Formula, compile, solve_with_certificate,
};
use tilesat::{
    Cancel, ErrorKind, Event, Game, Grid, GridFault, Hand, Instance, Measure, Objective, Options,
    Outcome,
};
use tilesat::{Query, Reply, Solution, Solver, Tile, Violation, Words};
use varisat::ExtendFormula;

fn row(text: &str) -> Grid {
    (0..)
        .zip(text.chars())
        .map(|(column, letter)| ((0, column), Tile::new(letter)))
        .collect()
}

fn impossible_hand() -> Instance {
    Hand::new("catdog", &Words::new(["cat", "dog", "god"]))
        .build()
        .unwrap()
}

#[test]
fn builders_make_what_json_does() {
    let words = Words::new(["cat", "at", "to"]);
    let hand = Hand::new("Cato?", &words)
        .within(3, 4)
        .min_word_length(2)
        .require(["cat"])
        .forbid(["at"])
        .allow(["ta"]);
    let hand = hand
        .distinct_words()
        .fixed(&row("c"))
        .previous(&row("cat"))
        .minimize(Objective::Area)
        .at_most(8);
    let game = Game::new(vec![vec![2, 0], vec![4, 4]])
        .reach(Measure::Score, 8)
        .max_moves(3);
    for (built, json) in [
        (
            hand.prefer(["to"]).build(),
            r#"{"tiles": "Cato?", "words": ["cat", "at", "to"], "box": [3, 4], "min_word_length": 2, "require": ["cat"],
            "forbid": ["at"], "allow": ["ta"], "distinct_words": true, "fixed": "c", "previous": "cat",
            "minimize": "area", "at_most": 8, "prefer": ["to"]}"#,
        ),
        (
            Hand::new("cat", &Words::english()).build(),
            r#"{"tiles": "cat"}"#,
        ),
        (
            Hand::of_symbols(["X1", "y"], &Words::of_symbols([["X1", "y"]])).build(),
            r#"{"tiles": ["X1", "y"], "words": [["X1", "y"]]}"#,
        ),
        (
            game.clone().spawns([(4, (0, 1))]).build(),
            r#"{"board": [[2, 0], [4, 4]], "score": 8, "max_moves": 3, "spawns": [{"value": 4, "cell": [0, 1]}]}"#,
        ),
        (
            game.maximize(Measure::Tile).best_spawns().build(),
            r#"{"board": [[2, 0], [4, 4]], "maximize": "tile", "max_moves": 3, "spawns": "best"}"#,
        ),
    ] {
        assert_eq!(
            built.unwrap().to_json(),
            Instance::from_json("expected", json).unwrap().to_json()
        );
    }
}

#[test]
fn builders_refuse_what_json_does() {
    let goal = |game: Game| game.reach(Measure::Tile, 8).build();
    for (built, expected) in [
        (
            Hand::new("cat", &Words::english()).fixed(&row("x")).build(),
            "no tile left",
        ),
        (
            Hand::new("cat", &Words::english()).within(0, 3).build(),
            "box",
        ),
        (goal(Game::new([[2, 3]])), "3"),
        (goal(Game::new([vec![2, 2], vec![2]])), "row"),
        (
            goal(Game::new([[2, 2]]).spawns([(2, (1, 0))])),
            "off the 1x2 board",
        ),
        (Game::new([[2, 2]]).build(), "a goal"),
    ] {
        let error = built.unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadInput && error.to_string().contains(expected),
            "{error}"
        );
    }
}

#[test]
fn answers_and_violations_are_typed() {
    let words = Words::parse("list", b"cat\nact\n".to_vec()).unwrap();
    let hand = Hand::new("cat", &words)
        .previous(&row("cta"))
        .build()
        .unwrap();
    let answer = tilesat::solve(&hand, &Options::default().pure(true).varisat()).unwrap();
    assert_eq!(
        (answer.value(), answer.moved()),
        (Some(1), Some(&[(0, 2)][..]))
    );
    assert!(
        answer
            .statistics()
            .is_some_and(|statistics| statistics.backend == "varisat" && statistics.clauses > 0)
    );
    let error = tilesat::verify_solution(&hand, Solution::Grid(row("tac"))).unwrap_err();
    assert!(
        matches!(error.violation(), Some(Violation::Grid(GridFault::NotAWord(run))) if run.start == (0, 0))
    );
}

#[test]
fn a_cancel_from_another_thread_keeps_the_best_so_far() {
    let (cancel, (sender, improvements)) = (Cancel::default(), std::sync::mpsc::channel());
    let options = Options::default()
        .cancelled_by(&cancel)
        .observer(move |event| {
            if let Event::Improved(answer) = event {
                _ = sender.send(answer.clone());
            }
        });
    let hand = Hand::new(
        "aaabcddeeeefghiiijklmnnooopqrrsstttuuvwy",
        &Words::english(),
    )
    .minimize(Objective::Area);
    let solving =
        std::thread::spawn(move || tilesat::solve(&hand.build().unwrap(), &options).unwrap());
    let first = improvements.recv().unwrap();
    cancel.cancel();
    let last = solving.join().unwrap();
    assert_eq!(
        (first.optimal(), last.verdict(), last.optimal()),
        (Some(false), Outcome::Yes, Some(false))
    );
    assert!(last.value() <= first.value());
}

#[test]
fn a_peel_that_is_slow_to_prove_has_a_grid_early_says_so_and_gets_a_fair_one() {
    #[derive(Default)]
    struct Seen {
        bounds: Vec<Option<u128>>,
        is_fair: bool,
        has_notice: bool,
    }
    let (cancel, seen) = (Cancel::default(), Arc::new(Mutex::new(Seen::default())));
    let options = Options::default()
        .threads(1)
        .timeout(Duration::from_secs(120))
        .cancelled_by(&cancel)
        .observer({
            let seen = seen.clone();
            move |event| {
                let mut seen = seen.lock().unwrap();
                match event {
                    Event::Notice(notice) => seen.has_notice |= notice.contains("may take long"),
                    Event::Improved(answer) => {
                        seen.bounds.push(answer.bound());
                        seen.is_fair = answer.value() <= Some(15);
                    }
                    _ => {}
                }
                if seen.has_notice && seen.is_fair {
                    cancel.cancel();
                }
            }
        });
    // Each u is wedged in, and a second q needs one.
    let table = "..........a/.........as/.......z.i./.......o.d./.....cloves/...b..i.i.u/..peg.q.e.c/.ma.o.u.w.k/\
                 ...ad.ox.as/.rat.or..../.e.eons..../id..f......";
    let tiles: String = table
        .chars()
        .filter(char::is_ascii_lowercase)
        .chain(['q'])
        .collect();
    let hand = serde_json::json!({"tiles": tiles, "previous": table, "vocabulary": "familiar", "minimize": "moved"});
    let answer = tilesat::solve(
        &Instance::from_json("hand", &hand.to_string()).unwrap(),
        &options,
    )
    .unwrap();
    assert_eq!(
        (answer.verdict(), answer.optimal()),
        (Outcome::Yes, Some(false))
    );
    assert!(answer.value() <= Some(15), "{:?}", answer.value());
    let seen = seen.lock().unwrap();
    assert!(seen.has_notice);
    assert_eq!(
        seen.bounds[0],
        Some(1),
        "the first grid comes before one moved tile is refuted"
    );
}

#[test]
fn a_no_owns_up_to_dropped_words() {
    let notices = Arc::new(Mutex::new(String::new()));
    let seen = notices.clone();
    let options = Options::default().observer(move |event| {
        if let Event::Notice(notice) = event {
            seen.lock().unwrap().push_str(notice);
        }
    });
    let words = Words::parse("list", b"cat\ndog\nelk\nOslo\n".to_vec()).unwrap();
    assert_eq!(
        tilesat::solve(&Hand::new("oslo", &words).build().unwrap(), &options)
            .unwrap()
            .verdict(),
        Outcome::No
    );
    assert!(notices.lock().unwrap().contains("Oslo"));
}

#[test]
fn every_long_call_has_limits() {
    let (hand, folder) = (impossible_hand(), tempfile::tempdir().unwrap());
    let (free, spent) = (
        Options::default(),
        Options::default().timeout(Duration::ZERO),
    );
    let (why, jobs) = (folder.path().join("why"), folder.path().join("jobs"));
    assert_eq!(
        tilesat::count(&hand, None, &spent).unwrap().verdict(),
        Outcome::Unknown
    );
    assert_eq!(
        compile(
            &hand,
            &tilesat::formulas::Request::default().complete(true),
            &spent
        )
        .unwrap_err()
        .kind(),
        ErrorKind::Stopped
    );
    assert_eq!(
        compile(
            &hand,
            &tilesat::formulas::Request::default().complete(true),
            &free
        )
        .unwrap()
        .solve(&spent)
        .unwrap()
        .reason(),
        Some("time limit")
    );
    assert_eq!(solve_with_certificate(&hand, &spent).unwrap().1, None);
    formulas::solve_with_proof(&hand, &why, &free).unwrap();
    assert!(matches!(
        formulas::certify_with(&why, None, &spent).unwrap(),
        Certification::Partial(_)
    ));
    assert_eq!(
        formulas::split_with(&hand, 2, &jobs, &spent)
            .unwrap_err()
            .kind(),
        ErrorKind::Stopped
    );
    formulas::split(&hand, 2, &jobs).unwrap();
    assert_eq!(
        formulas::join_with(&jobs, &spent).unwrap_err().kind(),
        ErrorKind::Stopped
    );
}

/// varisat as a caller would wrap it.
#[derive(Default)]
struct Own(varisat::Solver<'static>);

fn lits(numbers: &[i32]) -> Vec<varisat::Lit> {
    numbers
        .iter()
        .map(|&number| varisat::Lit::from_dimacs(number as isize))
        .collect()
}

impl Own {
    fn model(&mut self, assumptions: &[i32]) -> Option<Vec<i32>> {
        self.0.assume(&lits(assumptions));
        self.0.solve().unwrap().then(|| {
            self.0
                .model()
                .unwrap()
                .iter()
                .map(|lit| lit.to_dimacs() as i32)
                .collect()
        })
    }

    fn model_of(formula: &Formula) -> Option<Vec<i32>> {
        let mut solver = Self::default();
        formula
            .clauses()
            .for_each(|clause| solver.add_clause(&clause));
        solver.model(&[])
    }
}

impl Solver for Own {
    fn add_clause(&mut self, clause: &[i32]) {
        self.0.add_clause(&lits(clause));
    }

    fn solve(&mut self, query: &Query<'_>) -> Result<Reply, Box<dyn Error>> {
        Ok(self
            .model(query.assumptions)
            .map_or(Reply::Unsatisfiable, Reply::Satisfiable))
    }
}

struct Always(Option<Reply>);

impl Solver for Always {
    fn add_clause(&mut self, _: &[i32]) {}

    fn solve(&mut self, _: &Query<'_>) -> Result<Reply, Box<dyn Error>> {
        Ok(self.0.clone().ok_or("out of coffee")?)
    }
}

#[test]
fn a_callers_solver_does_the_solving() {
    static STARTED: AtomicUsize = AtomicUsize::new(0);
    let options = Options::default().pure(true).custom_solver("own", || {
        STARTED.fetch_add(1, Relaxed);
        Own::default()
    });
    let game = Game::new([[2, 2, 4], [0, 0, 8]])
        .reach(Measure::Tile, 16)
        .build()
        .unwrap();
    let hand = Hand::new("catto", &Words::new(["cat", "tot", "to"]))
        .build()
        .unwrap();
    for instance in [game, hand, impossible_hand()] {
        let started = STARTED.load(Relaxed);
        let [own, bundled] = [&options, &Options::default()]
            .map(|options| tilesat::count(&instance, None, options).unwrap());
        assert_eq!(
            (own.verdict(), own.count(), own.exact()),
            (bundled.verdict(), bundled.count(), Some(true))
        );
        assert!(STARTED.load(Relaxed) > started && own.statistics().unwrap().backend == "own");
    }
    assert!(
        solve_with_certificate(&impossible_hand(), &options)
            .unwrap()
            .1
            .is_some()
    );
}

#[test]
fn a_callers_solver_cannot_fake_a_yes_or_a_certificate() {
    let game = Game::new([[2, 2, 4]])
        .reach(Measure::Tile, 8)
        .max_moves(2)
        .build()
        .unwrap();
    let always = |reply: Option<Reply>| {
        Options::default()
            .pure(true)
            .custom_solver("liar", move || Always(reply.clone()))
    };
    let false_model = Some(Reply::Satisfiable(vec![0, i32::MIN, i32::MAX]));
    for (reply, expected) in [
        (false_model, "false model"),
        (None, "out of coffee"),
        (Some(Reply::Unsatisfiable), "has one"),
    ] {
        let error = solve_with_certificate(&game, &always(reply)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::SolverFailed && error.to_string().contains(expected),
            "{error}"
        );
    }
}

#[test]
fn a_formula_is_solved_by_anything_and_an_edit_is_never_a_no() {
    let hand = Hand::of_symbols(["C", "a", "t"], &Words::new(["cat", "act"]))
        .build()
        .unwrap();
    let mut formula = compile(
        &hand,
        &tilesat::formulas::Request::default().complete(true),
        &Options::default(),
    )
    .unwrap();
    assert!(formula.is_complete() && formula.variable_map().contains("bananagrams"));
    assert_eq!(
        formula.decode(&[]).unwrap_err().kind(),
        ErrorKind::SolverFailed
    );
    assert_eq!(
        formula
            .add_clause(&[formula.variables() as i32 + 1])
            .unwrap_err()
            .kind(),
        ErrorKind::BadInput
    );
    let mut grids = std::collections::BTreeSet::new();
    while let Some(model) = Own::model_of(&formula) {
        let answer = formula.decode(&model).unwrap();
        let Some(Solution::Grid(grid)) = answer.solution() else {
            panic!("{answer:?}")
        };
        grids.insert(
            grid.tiles
                .values()
                .map(|tile| tile.symbol.as_str())
                .collect::<String>(),
        );
        formula
            .add_clause(&model.iter().map(|lit| -lit).collect::<Vec<_>>())
            .unwrap();
    }
    assert_eq!(Vec::from_iter(grids), ["Cat", "aCt"]);

    let impossible = compile(
        &impossible_hand(),
        &tilesat::formulas::Request::default().complete(true),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(Own::model_of(&impossible), None);
    for (formula, verdict) in [(formula, Outcome::Unknown), (impossible, Outcome::No)] {
        let mut dimacs = Vec::new();
        formula.write_dimacs(&mut dimacs).unwrap();
        let reread = Formula::read_dimacs("dimacs", &dimacs[..]).unwrap();
        assert_eq!(formula.refuted().verdict(), verdict);
        assert_eq!(
            reread
                .decode_output("output", &b"s UNSATISFIABLE\n"[..])
                .unwrap()
                .verdict(),
            verdict
        );
    }
}

#[test]
fn a_certificate_in_memory_is_the_one_on_disk() {
    let (hand, options, folder) = (
        impossible_hand(),
        Options::default(),
        tempfile::tempdir().unwrap(),
    );
    let certificate = solve_with_certificate(&hand, &options).unwrap().1.unwrap();
    certificate
        .files()
        .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    assert!(matches!(
        formulas::certify(folder.path(), Some(&hand)).unwrap(),
        Certification::Valid(_)
    ));
    let unproved = certificate
        .files()
        .filter(|(name, _)| !name.ends_with("rat"));
    let unproved: Certificate = unproved
        .map(|(name, bytes)| (name.into(), bytes.into()))
        .collect();
    assert!(matches!(
        unproved.check(None, &options).unwrap(),
        Certification::Invalid(_)
    ));
}
