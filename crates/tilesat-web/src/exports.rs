//! The functions that the page's worker calls. Each returns JSON with a `value` or an `error`.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use crate::protocol::News;
use crate::responder::Responder;

thread_local! {
    static RESPONDER: RefCell<Responder> = const { RefCell::new(Responder::new(send_news)) };
    /// The listener of the request that is being answered.
    static LISTENER: RefCell<Option<js_sys::Function>> = const { RefCell::new(None) };
}

/// Answers a request, and meanwhile tells `listener` of progress.
#[wasm_bindgen]
pub fn call(request: &str, listener: js_sys::Function) -> String {
    LISTENER.set(Some(listener));
    RESPONDER.with_borrow(|responder| responder.respond(request))
}

/// Reads the user's own word list, for the puzzles that ask for it.
#[wasm_bindgen]
pub fn read_words(bytes: Vec<u8>) -> String {
    RESPONDER.with_borrow_mut(|responder| responder.read_words(bytes))
}

fn send_news(news: &News) {
    let Ok(json) = serde_json::to_string(news) else {
        return;
    };

    LISTENER.with_borrow(|listener| {
        if let Some(listener) = listener {
            // The work goes on even if the listener throws.
            let _ = listener.call1(&JsValue::NULL, &json.into());
        }
    });
}
