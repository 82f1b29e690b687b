//! Writes the JavaScript bindings of a WebAssembly file into a folder: `bind FILE FOLDER`.
//!
//! wasm-bindgen's own command does the same, but must be installed apart, in the very version that `Cargo.lock` has.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bind FILE FOLDER".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindings
        .input_path(file)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}
