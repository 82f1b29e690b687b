//! The functions that the page calls. Each returns JSON with a `value` and `notes`, or an `error`.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use crate::protocol::PageReply;
use crate::responder::Responder;

thread_local! {
    static RESPONDER: RefCell<Responder> = const { RefCell::new(Responder::new(tell_listener)) };
    /// The listener of the request that is being answered.
    static LISTENER: RefCell<Option<js_sys::Function>> = const { RefCell::new(None) };
}

/// Answers a request, and meanwhile tells `listener` of each reply that could be given already.
#[wasm_bindgen]
pub fn call(request: &str, listener: Option<js_sys::Function>) -> String {
    LISTENER.set(listener);
    RESPONDER.with_borrow(|responder| responder.respond(request))
}

/// Reads a word list of the user's own, for the puzzles that name it. `form` is a `ListForm`.
#[wasm_bindgen]
pub fn read_words(form: &str, bytes: Vec<u8>) -> String {
    RESPONDER.with_borrow_mut(|responder| responder.read_words(form, bytes))
}

fn tell_listener(reply: &PageReply) {
    let json = serde_json::to_string(reply).expect("a reply has a JSON form");

    LISTENER.with_borrow(|listener| {
        if let Some(listener) = listener {
            // The work goes on even if the listener throws.
            let _ = listener.call1(&JsValue::NULL, &json.into());
        }
    });
}
