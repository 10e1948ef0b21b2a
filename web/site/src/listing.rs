//! The list of a site's tables, since a file host lists no folder. docs/site.md has its format.

use malom_db::{
    Error,
    tables::layout::{DistanceHeader, Header},
};

/// Its file's name.
pub const NAME: &str = "list.bin";
/// The last byte is the version.
const MAGIC: &[u8; 8] = b"MALOMLS1";

/// The first bytes of a table. Its checksums stand for all the others.
pub type Head = [u8; Header::BYTES];

/// All that it says.
#[derive(Debug)]
pub struct Listing {
    /// A longer file lies on the host in parts of this size.
    pub part_bytes: u32,
    /// One for each file.
    pub heads: Vec<Head>,
}

impl Listing {
    /// Its form in a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [MAGIC, &self.part_bytes.to_le_bytes()[..], self.heads.as_flattened()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads that form.
    ///
    /// # Errors
    ///
    /// The cause, if it is anything else.
    pub fn parse(bytes: &[u8]) -> Result<Listing, &'static str> {
        if !bytes.starts_with(MAGIC) {
            return Err("it is no list of tables, or is that of a newer site");
        }
        let read = || {
            let (content, checksum) = bytes.split_last_chunk()?;
            let (part_bytes, heads) = content.strip_prefix(MAGIC)?.split_first_chunk()?;
            let (part_bytes, (heads, rest)) = (u32::from_le_bytes(*part_bytes), heads.as_chunks());
            let is_sound = crc32fast::hash(content).to_le_bytes() == *checksum;
            (is_sound && rest.is_empty() && part_bytes > 0)
                .then(|| Listing { part_bytes, heads: heads.to_vec() })
        };
        read().ok_or("it is cut short or damaged")
    }
}

/// What a head says about its file.
#[derive(Debug)]
pub struct Entry {
    /// Such as `std_3_4_0_0.wdl`.
    pub name: String,
    /// Its size.
    pub length: u64,
    /// Where its blocks begin.
    pub index_end: u64,
    /// It differs if the content does.
    pub stamp: String,
}

impl Entry {
    /// Reads either kind of head.
    ///
    /// # Errors
    ///
    /// If it is neither, or is of a newer version.
    pub fn of(head: &Head) -> Result<Entry, Error> {
        let (name, length, index_end) = match DistanceHeader::parse(NAME, head) {
            Ok(it) => (it.sector.distances_name(), it.file_length, it.index_end()),
            Err(_) => Header::parse(NAME, head)
                .map(|it| (it.sector.table_name(), it.file_length, it.index_end()))?,
        };
        let checksums = head.last_chunk().copied().map_or(0, u64::from_le_bytes);
        Ok(Entry { name, length, index_end, stamp: format!("{checksums:016x}") })
    }
}

#[test]
fn a_list_reads_back_and_any_cut_or_changed_one_is_refused() {
    let listing = Listing { part_bytes: 1000, heads: vec![[1; 64], [2; 64]] };
    let bytes = listing.to_bytes();
    let read = Listing::parse(&bytes).unwrap();
    assert_eq!((read.part_bytes, read.heads), (1000, listing.heads));
    for place in 0..bytes.len() {
        assert!(Listing::parse(&bytes[..place]).is_err(), "cut at {place}");
        let mut changed = bytes.clone();
        changed[place] ^= 1;
        assert!(Listing::parse(&changed).is_err(), "changed at {place}");
    }
}
