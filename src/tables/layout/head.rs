//! What the headers of both kinds of file have in common: their first 16 bytes and their last 20.

use crate::{
    error::{Error, ErrorKind, foreign},
    game::{Sector, Variant},
};

/// It has a game's whole word. Malom's three games are still written in version 1, which has a byte.
const VERSION: u16 = 2;

/// A header that has passed its checksum.
pub(super) struct Head<'a> {
    bytes: &'a [u8],
    pub(super) sector: Sector,
    pub(super) blocks: u32,
    pub(super) file_length: u64,
    pub(super) index_checksum: u32,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

pub(super) fn impossible(name: &str) -> Error {
    Error::damaged(name, "its header has a value that no table has")
}

/// Checks the magic, the version and the checksum, which a packed file's header has too. `kind` says
/// what the file should be.
pub(super) fn check_seal(
    name: &str,
    bytes: &[u8],
    magic: &[u8; 8],
    newest: u16,
    kind: &str,
) -> Result<(), Error> {
    let damaged = |cause: &str| Err(Error::damaged(name, cause));
    if !magic.starts_with(&bytes[..bytes.len().min(magic.len())]) {
        return match foreign::recognise(bytes) {
            Some(what) => damaged(&format!("it is {what}, not {kind}")),
            None if bytes.iter().all(|&byte| byte == 0) => damaged("its header is all zeros"),
            None => damaged(&format!("it does not begin as {kind} does")),
        };
    }
    if bytes.len() < Head::BYTES {
        return damaged(&format!("it is cut short: it has only {} bytes", bytes.len()));
    }
    // Nothing else can be read in another version, not even the checksum.
    let version = number(&bytes[8..10]);
    if version > newest.into() {
        let cause = format!(
            "it has format version {version}, and this release reads version {newest}; \
             it needs a newer release, or is damaged"
        );
        return Err(Error::new(ErrorKind::Unsupported, name, cause));
    }
    if number(&bytes[Head::SEALED..Head::BYTES]) != crc32fast::hash(&bytes[..Head::SEALED]).into() {
        return damaged("its header fails its checksum");
    }
    Ok(())
}

impl<'a> Head<'a> {
    pub(super) const BYTES: usize = 64;
    const SEALED: usize = Self::BYTES - 4;

    /// Each kind of file gives `detail` its own meaning.
    pub(super) fn start(magic: &[u8; 8], sector: Sector, detail: u8) -> Vec<u8> {
        let (version, game) = sector.variant().malom_number().map_or((VERSION, 0), |it| (1, it));
        let counts = [sector.on_board(), sector.in_hand()];
        [magic, &version.to_le_bytes()[..], &[game as u8, detail], counts.as_flattened()].concat()
    }

    pub(super) fn seal(
        mut bytes: Vec<u8>,
        variant: Variant,
        blocks: u32,
        file_length: u64,
        index_checksum: u32,
    ) -> Vec<u8> {
        bytes.resize(44, 0);
        bytes.extend(blocks.to_le_bytes());
        let word = if variant.malom_number().is_some() { 0 } else { u64::from(variant.0) };
        bytes.extend((word << 32 | file_length).to_le_bytes());
        bytes.extend(index_checksum.to_le_bytes());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// `bytes` is the start of the file called `name`, and is short only if the file is.
    pub(super) fn check(name: &str, bytes: &'a [u8], magic: &[u8; 8]) -> Result<Head<'a>, Error> {
        check_seal(name, bytes, magic, VERSION, "a table")?;
        let (variant, file_length) = match (number(&bytes[8..10]), bytes[10]) {
            (1, game) => (Variant::MALOM.get(usize::from(game)).copied(), &bytes[48..56]),
            (2, 0) => (Variant::of_word(number(&bytes[52..56]) as u32), &bytes[48..52]),
            _ => return Err(impossible(name)),
        };
        match variant.map(|it| Sector::new(it, [bytes[12], bytes[13]], [bytes[14], bytes[15]])) {
            Some(Ok(sector)) => Ok(Head {
                bytes,
                sector,
                blocks: number(&bytes[44..48]) as u32,
                file_length: number(file_length),
                index_checksum: number(&bytes[56..60]) as u32,
            }),
            _ => Err(impossible(name)),
        }
    }

    pub(super) fn number(&self, at: usize, bytes: usize) -> u64 {
        number(&self.bytes[at..at + bytes])
    }
}
