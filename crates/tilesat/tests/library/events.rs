//! What an observer is told during a call, and how it can end the call.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use serde_json::json;
use tilesat::{Cancel, Event, Hand, Instance, Objective, Options, Outcome, Words};

#[test]
fn a_cancel_from_another_thread_keeps_the_best_so_far() {
    let cancel = Cancel::default();
    let (sender, improvements) = mpsc::channel();
    let options = Options::default()
        .cancelled_by(&cancel)
        .observer(move |event| {
            if let Event::Improved(answer) = event {
                sender.send(answer.clone()).unwrap();
            }
        });
    let tiles = "aaabcddeeeefghiiijklmnnooopqrrsstttuuvwy";
    let hand = Hand::new(tiles, &Words::english()).minimize(Objective::Area);
    let hand = hand.build().unwrap();

    let solving = thread::spawn(move || tilesat::solve(&hand, &options).unwrap());
    let first = improvements.recv().unwrap();
    cancel.cancel();
    let last = solving.join().unwrap();

    assert_eq!(first.optimal(), Some(false));
    assert_eq!(last.verdict(), Outcome::Yes);
    assert_eq!(last.optimal(), Some(false));
    assert!(last.value() <= first.value());
}

/// A peel whose optimum is slow to prove: each u is wedged in, and a second q needs one.
fn hard_peel() -> Instance {
    let rows = [
        "..........a",
        ".........as",
        ".......z.i.",
        ".......o.d.",
        ".....cloves",
        "...b..i.i.u",
        "..peg.q.e.c",
        ".ma.o.u.w.k",
        "...ad.ox.as",
        ".rat.or....",
        ".e.eons....",
        "id..f......",
    ];
    let table = rows.join("/");
    let mut tiles: String = table.chars().filter(char::is_ascii_lowercase).collect();
    tiles.push('q');

    let hand = json!({
        "tiles": tiles,
        "previous": table,
        "vocabulary": "familiar",
        "minimize": "moved",
    });
    Instance::from_json("hand", &hand.to_string()).unwrap()
}

/// A grid for [`hard_peel`] is fair if it moves no more tiles than this.
const FAIR_MOVED_TILES: u128 = 15;

/// What an observer has been told about [`hard_peel`].
#[derive(Default)]
struct PeelProgress {
    /// The proved bound that came with each grid.
    bounds: Vec<Option<u128>>,
    has_fair_grid: bool,
    was_warned: bool,
}

impl PeelProgress {
    fn record(&mut self, event: Event<'_>) {
        match event {
            Event::Notice(notice) if notice.contains("may take long") => self.was_warned = true,
            Event::Improved(answer) => {
                self.bounds.push(answer.bound());
                self.has_fair_grid = answer.value() <= Some(FAIR_MOVED_TILES);
            }
            _ => {}
        }
    }
}

#[test]
fn a_peel_that_is_slow_to_prove_has_a_grid_early_says_so_and_gets_a_fair_one() {
    let cancel = Cancel::default();
    let progress = Arc::new(Mutex::new(PeelProgress::default()));
    let observed = Arc::clone(&progress);
    let options = Options::default()
        .threads(1)
        .timeout(Duration::from_secs(120))
        .cancelled_by(&cancel)
        .observer(move |event| {
            let mut progress = observed.lock().unwrap();
            progress.record(event);
            if progress.was_warned && progress.has_fair_grid {
                cancel.cancel();
            }
        });

    let answer = tilesat::solve(&hard_peel(), &options).unwrap();
    assert_eq!(answer.verdict(), Outcome::Yes);
    assert_eq!(answer.optimal(), Some(false));
    assert!(
        answer.value() <= Some(FAIR_MOVED_TILES),
        "{:?}",
        answer.value()
    );

    let progress = progress.lock().unwrap();
    assert!(progress.was_warned);
    assert_eq!(
        progress.bounds[0],
        Some(1),
        "the first grid comes before one moved tile is refuted"
    );
}

#[test]
fn a_no_comes_with_a_notice_of_dropped_words() {
    let (sender, notices) = mpsc::channel();
    let options = Options::default().observer(move |event| {
        if let Event::Notice(notice) = event {
            sender.send(notice.to_string()).unwrap();
        }
    });
    let words = Words::parse("list", b"cat\ndog\nelk\nOslo\n".to_vec()).unwrap();
    let hand = Hand::new("oslo", &words).build().unwrap();

    let answer = tilesat::solve(&hand, &options).unwrap();
    assert_eq!(answer.verdict(), Outcome::No);
    assert!(notices.try_iter().any(|notice| notice.contains("Oslo")));
}
