//! The explorer's calls, on tables whose bytes the worker fetches.

use std::{io, sync::OnceLock};

use malom_db::{Database, Options, Variant, tables::Source};
use malom_study::explorer::{Call, Explorer};
use serde_json::json;

use crate::{
    browser, ending_names,
    listing::{self, Entry, Head, Listing},
};

/// A phone has little memory, and decoding a block again is quick.
const CACHE_BYTES: u64 = 8 << 20;

static DATABASE: OnceLock<Database> = OnceLock::new();

pub enum Failure {
    /// What was asked is wrong.
    Refusal(String),
    File {
        name: String,
        cause: String,
    },
}

impl From<malom_study::Error> for Failure {
    fn from(error: malom_study::Error) -> Failure {
        match error {
            malom_study::Error::Database(error) => error.into(),
            refusal => Failure::Refusal(refusal.to_string()),
        }
    }
}

impl From<malom_db::Error> for Failure {
    fn from(error: malom_db::Error) -> Failure {
        Failure::File { name: error.subject().to_owned(), cause: error.reason().to_owned() }
    }
}

enum Table {
    /// One of the page's own files, which is always at hand.
    Own(Vec<u8>),
    Remote {
        /// Its place in the listing.
        number: usize,
        head: Head,
        length: u64,
    },
}

impl Source for Table {
    fn length(&self) -> io::Result<u64> {
        match self {
            Table::Own(bytes) => bytes.length(),
            Table::Remote { length, .. } => Ok(*length),
        }
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        match self {
            Table::Own(bytes) => bytes.read_at(offset, into),
            Table::Remote { head, .. } if offset + into.len() as u64 <= head.len() as u64 => {
                head.read_at(offset, into)
            }
            Table::Remote { number, .. } => browser::read(*number, offset, into),
        }
    }
}

/// `ending` has the bytes of [`ending_names`]. Returns what the worker must know of each table.
pub fn open(listing: &[u8], ending: [Vec<u8>; 2]) -> Result<String, Failure> {
    let Listing { part_bytes, heads } = Listing::parse(listing).map_err(|cause| Failure::File {
        name: listing::NAME.to_owned(),
        cause: cause.to_owned(),
    })?;
    let (mut sources, mut tables) = (Vec::new(), Vec::new());
    for (number, head) in heads.into_iter().enumerate() {
        let Entry { name, length, index_end, stamp } = Entry::of(&head)?;
        tables.push(json!({
            "name": name, "length": length, "indexEnd": index_end, "stamp": stamp,
            "partBytes": part_bytes,
        }));
        if !ending_names().contains(&name) {
            sources.push((name, Table::Remote { number, head, length }));
        }
    }
    sources.extend(ending_names().into_iter().zip(ending.map(Table::Own)));
    let database = Options::new().table_cache_limit(CACHE_BYTES).open_tables(sources)?;
    DATABASE.set(database).expect("each listing has an instance of its own");
    Ok(serde_json::Value::from(tables).to_string())
}

/// What a read lacks is "not covered" here. The worker knows if any did, and then drops the answer.
pub fn answer([name, query, text]: [Vec<u8>; 3]) -> Result<String, Failure> {
    let Some(call) = Call::named(&String::from_utf8_lossy(&name)) else {
        return Err(Failure::Refusal("there is no such call".to_owned()));
    };
    let database = DATABASE.get().expect("the worker opens it first");
    let explorer = Explorer::new(database.clone(), Variant::default());
    Ok(explorer.answer(call, &String::from_utf8_lossy(&query), &*text)?)
}

/// Checks that a whole table is sound, and is the one that the listing has.
pub fn verify(name: &str, bytes: Vec<u8>, stamp: &str) -> Result<(), Failure> {
    let entry = bytes.first_chunk().map(Entry::of);
    crate::verify(name, bytes)?;
    if entry.transpose()?.is_none_or(|it| it.stamp != stamp) {
        let cause = format!("it is not the table that {} names", listing::NAME);
        return Err(Failure::File { name: name.to_owned(), cause });
    }
    Ok(())
}
