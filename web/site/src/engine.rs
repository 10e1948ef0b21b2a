//! The explorer's calls, on tables whose bytes the worker fetches.

use std::{io, sync::OnceLock};

use malom_db::{Database, Options, Sector, Variant, tables::Source};
use malom_study::explorer::{Call, Explorer};
use serde_json::json;

use crate::{
    browser,
    listing::{self, Entry, Head, Listing},
};

/// A sector file is read with its row of this list. Three stones against three are level.
const SECVAL: &[u8] = b"virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0  0\n";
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

struct Remote {
    /// Its place in the listing.
    number: usize,
    head: Head,
    length: u64,
}

impl Source for Remote {
    fn length(&self) -> io::Result<u64> {
        Ok(self.length)
    }

    fn read_at(&self, offset: u64, into: &mut [u8]) -> io::Result<()> {
        if offset + into.len() as u64 <= self.head.len() as u64 {
            return self.head.read_at(offset, into);
        }
        browser::read(self.number, offset, into)
    }
}

/// `ending` is the sector file of 3v3. Returns what the worker must know of each table.
pub fn open(listing: &[u8], ending: Vec<u8>) -> Result<String, Failure> {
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
        sources.push((name, Remote { number, head, length }));
    }
    let files =
        [(Sector::STANDARD_3V3.file_name(), ending), ("std.secval".to_owned(), SECVAL.to_vec())];
    let options = Options::new().table_cache_limit(CACHE_BYTES);
    let database = options.open_bytes_and_tables(files, sources)?;
    DATABASE.set(database).expect("each listing has an instance of its own");
    Ok(serde_json::Value::from(tables).to_string())
}

pub fn database() -> &'static Database {
    DATABASE.get().expect("the worker opens it first")
}

pub fn answer(database: Database, [name, query, text]: [Vec<u8>; 3]) -> Result<String, Failure> {
    let Some(call) = Call::named(&String::from_utf8_lossy(&name)) else {
        return Err(Failure::Refusal("there is no such call".to_owned()));
    };
    let explorer = Explorer::new(database, Variant::default());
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
