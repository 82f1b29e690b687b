//! Each rule, kept and broken.

mod bananagrams;
mod game2048;

use serde_json::Value;
use tilesat_formats::{Instance, Source};
use tilesat_verify::{Verified, verify_claim};

fn judge(instance: &Value, answer: &str) -> Result<Verified, String> {
    let puzzle = Instance::from_json("instance", &instance.to_string())
        .unwrap()
        .puzzle;
    let claim = tilesat_formats::read_claim(&Source::new("answer", answer), &puzzle).unwrap();
    verify_claim(&puzzle, &claim).map_err(|violation| violation.to_string())
}

#[track_caller]
fn accepts(instance: &Value, answer: &str) -> Option<u128> {
    judge(instance, answer).unwrap().value()
}

#[track_caller]
fn refuses(instance: &Value, answer: &str, reason: &str) {
    let message = judge(instance, answer).unwrap_err();
    assert!(message.contains(reason), "{message}");
}

#[test]
fn an_answer_must_hold_a_solution_of_the_same_puzzle() {
    let hand = serde_json::json!({"tiles": "a"});
    refuses(&hand, r#"{"moves": "L"}"#, "other puzzle");
    refuses(&hand, r#"{"verdict": "no"}"#, "no solution");
}
