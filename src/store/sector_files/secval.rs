//! Loads a variant's `.secval` on first use.

use std::{
    borrow::Cow,
    io::Read,
    path::{Path, PathBuf},
};

use once_cell::sync::OnceCell;

use crate::{
    error::{Error, ErrorKind},
    game::{Sector, Variant},
    sectors::SectorValues,
    store::{catalog::Origin, files::FilePool},
};

/// The largest official file is 46 KB.
const MAX_BYTES: usize = 1 << 20;

pub(super) struct Secval {
    pub(super) variant: Variant,
    pub(super) folder: PathBuf,
    name: String,
    pub(super) origin: Option<Origin>,
    values: OnceCell<SectorValues>,
}

impl Secval {
    pub(super) fn new(variant: Variant, folder: &Path, origin: Option<Origin>) -> Secval {
        let expected = || folder.join(format!("{variant}.secval")).display().to_string();
        let name = origin.as_ref().map_or_else(expected, Origin::name);
        Secval { variant, folder: folder.to_owned(), name, origin, values: OnceCell::new() }
    }

    pub(super) fn value_of(&self, sector: Sector, files: &FilePool) -> Result<i16, Error> {
        let values = self.values.get_or_try_init(|| self.load(files))?;
        values
            .get(sector)
            .ok_or_else(|| Error::damaged(&self.name, format!("it has no row for {sector}")))
    }

    fn load(&self, files: &FilePool) -> Result<SectorValues, Error> {
        let bytes = match &self.origin {
            None => {
                let cause = "the file is missing, and the sector files cannot be read without it";
                return Err(Error::new(ErrorKind::Io, &self.name, cause));
            }
            Some(Origin::Ambiguous(error)) => return Err(error.clone()),
            Some(Origin::Embedded(bytes) | Origin::Supplied(_, bytes)) => {
                Cow::Borrowed((**bytes).as_ref())
            }
            Some(Origin::File(path)) => Cow::Owned(files.visit(path, |file| {
                let mut bytes = Vec::new();
                let read = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
                read.map(|_| bytes).map_err(|error| Error::io(path, &error))
            })?),
        };
        if bytes.len() > MAX_BYTES {
            let cause = format!("the file is too long: a .secval has at most {MAX_BYTES} bytes");
            return Err(Error::damaged(&self.name, cause));
        }
        SectorValues::parse(self.variant, &without_byte_order_mark(&bytes))
            .map_err(|fault| fault.refuse(&self.name, &bytes))
    }
}

/// Windows editors save text with a mark, and sometimes as UTF-16.
fn without_byte_order_mark(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (decode, text): (fn([u8; 2]) -> u16, _) = match bytes {
        [0xff, 0xfe, text @ ..] if text.len() % 2 == 0 => (u16::from_le_bytes, text),
        [0xfe, 0xff, text @ ..] if text.len() % 2 == 0 => (u16::from_be_bytes, text),
        [0xef, 0xbb, 0xbf, text @ ..] | text => return Cow::Borrowed(text),
    };
    let units: Vec<u16> = text.chunks_exact(2).map(|pair| decode([pair[0], pair[1]])).collect();
    Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
}
