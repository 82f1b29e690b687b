//! The native half of the web page. Requests and replies cross as JSON, which `page/protocol.ts` describes.
#![cfg(target_family = "wasm")]

mod puzzle;
mod requests;
mod shown;

use std::cell::RefCell;

use serde_json::{Value, json};
use tilesat_core::{Error, Words};
use wasm_bindgen::prelude::*;

thread_local! {
    static OWN_WORDS: RefCell<Option<Words>> = const { RefCell::new(None) };
    static LISTENER: RefCell<Option<js_sys::Function>> = const { RefCell::new(None) };
}

/// Answers a request, and meanwhile tells `listener` of progress.
#[wasm_bindgen]
pub fn call(request: &str, listener: js_sys::Function) -> String {
    LISTENER.set(Some(listener));
    match serde_json::from_str::<requests::Request>(request) {
        Ok(request) => reply(request.answer()),
        Err(error) => json!({"error": error.to_string()}).to_string(),
    }
}

/// Reads the user's own word list, for the puzzles that ask for it.
#[wasm_bindgen]
pub fn read_words(bytes: Vec<u8>) -> String {
    let words = Words::parse("list", bytes);
    OWN_WORDS.set(words.as_ref().ok().cloned());
    reply(words.map(|words| json!({"count": words.sorted().len(), "doubts": words.doubts()})))
}

fn reply(result: Result<Value, Error>) -> String {
    result
        .map_or_else(
            |error| json!({"error": error.to_string()}),
            |value| json!({"value": value}),
        )
        .to_string()
}

fn tell(news: &Value) {
    LISTENER.with_borrow(|listener| {
        listener
            .as_ref()
            .map(|listener| listener.call1(&JsValue::NULL, &news.to_string().into()))
    });
}
