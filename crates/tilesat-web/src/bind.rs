//! Writes the JavaScript bindings of a WebAssembly file into a folder: `bind FILE FOLDER`.
//!
//! wasm-bindgen's own command does the same, but must be installed apart, in the very version that
//! `Cargo.lock` has.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, folder] = arguments.as_slice() else {
        return Err("usage: bind FILE FOLDER".into());
    };

    Bindgen::new()
        .input_path(file)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
