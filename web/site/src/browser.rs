//! What passes between the WebAssembly and `page/worker/engine.js`.

#![allow(unsafe_code)]

use std::{array, io};

use serde_json::json;

use crate::engine::{self, Failure};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn input_length(place: usize) -> usize;
    fn copy_input(place: usize, into: *mut u8);
    /// Returns 0 once it has filled `into`, 1 if it will fetch those bytes, or 2 if it wants no more.
    fn copy_table(number: usize, offset: f64, into: *mut u8, length: usize) -> u32;
    fn take_output(json: *const u8, length: usize);
}

fn inputs<const COUNT: usize>() -> [Vec<u8>; COUNT] {
    array::from_fn(|place| {
        let mut bytes = vec![0; input_length(place)];
        // SAFETY: the worker writes as many bytes as it has just said.
        unsafe { copy_input(place, bytes.as_mut_ptr()) };
        bytes
    })
}

fn output(result: Result<String, Failure>) {
    let json = match result {
        Ok(answer) => format!(r#"{{"answer":{answer}}}"#),
        Err(Failure::Refusal(cause)) => json!({"cause": cause}).to_string(),
        Err(Failure::File { name, cause }) => json!({"file": name, "cause": cause}).to_string(),
    };
    // SAFETY: the worker reads these bytes before it returns, and no others.
    unsafe { take_output(json.as_ptr(), json.len()) }
}

pub fn read(number: usize, offset: u64, into: &mut [u8]) -> io::Result<()> {
    // SAFETY: the worker writes at most these bytes.
    match unsafe { copy_table(number, offset as f64, into.as_mut_ptr(), into.len()) } {
        0 => Ok(()),
        1 => Err(io::ErrorKind::WouldBlock.into()),
        _ => Err(io::ErrorKind::QuotaExceeded.into()),
    }
}

#[unsafe(no_mangle)]
extern "C" fn site_open() {
    let [listing, outcomes, distances] = inputs();
    output(engine::open(&listing, [outcomes, distances]));
}

#[unsafe(no_mangle)]
extern "C" fn site_answer() {
    output(engine::answer(inputs()));
}

#[unsafe(no_mangle)]
extern "C" fn site_verify() {
    let [name, bytes, stamp] = inputs();
    let [name, stamp] = [&name, &stamp].map(|it| String::from_utf8_lossy(it));
    output(engine::verify(&name, bytes, &stamp).map(|()| "true".to_owned()));
}
