//! The explorer's calls, on files whose bytes the worker fetches. wasm-bindgen makes these callable from
//! `page/worker/engine.js`.

// Only JavaScript holds these types.
#![allow(missing_debug_implementations)]

use std::io;

use malom_db::{Options, Variant, tables::Source};
use malom_study::explorer::{Call, Explorer};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::listing::{self, Entry, Head, Listing};

/// A phone has little memory, and decoding a block again is quick.
const CACHE_BYTES: u64 = 16 << 20;

#[wasm_bindgen(raw_module = "./reading.js")]
extern "C" {
    /// Returns 0 once it has filled `into`, 1 if it will fetch those bytes, or 2 if it wants no more.
    #[wasm_bindgen(js_name = readFile)]
    fn read_file(name: &str, offset: f64, into: &mut [u8]) -> u32;
}

#[wasm_bindgen(raw_module = "./failure.js")]
extern "C" {
    type Failure;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, cause: &str, file: Option<String>) -> Failure;
}

fn fault(file: &str, cause: &str) -> JsValue {
    Failure::new("fault", cause, Some(file.to_owned())).into()
}

fn damage(error: malom_db::Error) -> JsValue {
    fault(error.subject(), error.reason())
}

enum File {
    /// One of the page's own, which is always at hand.
    Own(Vec<u8>),
    Remote {
        name: String,
        length: u64,
        /// What the listing has of it.
        head: Option<Head>,
    },
}

impl Source for File {
    fn length(&self) -> io::Result<u64> {
        match self {
            File::Own(bytes) => bytes.length(),
            File::Remote { length, .. } => Ok(*length),
        }
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        match self {
            File::Own(bytes) => bytes.read_at(offset, into),
            File::Remote { head: Some(head), .. }
                if offset + into.len() as u64 <= head.len() as u64 =>
            {
                head.read_at(offset, into)
            }
            File::Remote { name, .. } => match read_file(name, offset as f64, into) {
                0 => Ok(()),
                1 => Err(io::ErrorKind::WouldBlock.into()),
                _ => Err(io::ErrorKind::QuotaExceeded.into()),
            },
        }
    }
}

fn described(head: &Head, part_bytes: u32) -> Result<serde_json::Value, JsValue> {
    let Entry { name, length, index_end, stamp } = Entry::of(head).map_err(damage)?;
    Ok(json!({
        "name": name, "length": length, "indexEnd": index_end, "stamp": stamp,
        "partBytes": part_bytes, "head": &head[..],
    }))
}

/// What the worker must know of each table of a listing, as JSON.
#[wasm_bindgen(js_name = readListing)]
pub fn read_listing(bytes: &[u8]) -> Result<String, JsValue> {
    let Listing { part_bytes, heads } =
        Listing::parse(bytes).map_err(|cause| fault(listing::NAME, cause))?;
    let tables = heads.iter().map(|head| described(head, part_bytes));
    Ok(tables.collect::<Result<serde_json::Value, _>>()?.to_string())
}

/// The same of one table that no listing names any more, from its first bytes.
#[wasm_bindgen(js_name = readHead)]
pub fn read_head(bytes: &[u8]) -> Result<String, JsValue> {
    let head = bytes.first_chunk().ok_or_else(|| fault("a kept table", "it is cut short"))?;
    Ok(described(head, u32::MAX)?.to_string())
}

/// Checks that a whole table is sound, and is the one that the listing has.
#[wasm_bindgen]
pub fn verify(name: &str, bytes: Vec<u8>, stamp: &str) -> Result<(), JsValue> {
    let entry = bytes.first_chunk().map(Entry::of);
    crate::verify(name, bytes).map_err(damage)?;
    if entry.transpose().map_err(damage)?.is_none_or(|it| it.stamp != stamp) {
        return Err(fault(name, &format!("it is not the table that {} names", listing::NAME)));
    }
    Ok(())
}

/// That of a part of a packed file. A page without https has no other way to check one.
#[wasm_bindgen]
pub fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

/// The files of one database.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, File)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Files {
        Files::default()
    }

    #[wasm_bindgen(js_name = addOwn)]
    pub fn add_own(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, File::Own(bytes)));
    }

    /// A packed file has no head.
    #[wasm_bindgen(js_name = addRemote)]
    pub fn add_remote(&mut self, name: String, length: f64, head: &[u8]) {
        self.0.push((
            name.clone(),
            File::Remote { name, length: length as u64, head: head.try_into().ok() },
        ));
    }

    /// It reads the start of each packed file.
    pub fn open(self) -> Result<Calls, JsValue> {
        let database =
            Options::new().table_cache_limit(CACHE_BYTES).open_tables(self.0).map_err(damage)?;
        Ok(Calls(Explorer::new(database, Variant::default())))
    }
}

/// It keeps to its own files, so it cannot mix them with those of a later listing.
#[wasm_bindgen]
pub struct Calls(Explorer);

#[wasm_bindgen]
impl Calls {
    /// What a read lacks is "not covered" here. The worker knows if any did, and then drops the answer.
    pub fn answer(&self, name: &str, query: &str, text: &[u8]) -> Result<String, JsValue> {
        let refusal = |cause: &str| JsValue::from(Failure::new("refusal", cause, None));
        let call = Call::named(name).ok_or_else(|| refusal("there is no such call"))?;
        self.0.answer(call, query, text).map_err(|error| match error {
            malom_study::Error::Database(error) => damage(error),
            other => refusal(&other.to_string()),
        })
    }
}
