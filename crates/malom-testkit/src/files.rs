//! Database files that a test makes up.

use std::{
    fs::{self, File},
    io::{Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use malom_db::{Position, Sector, Variant, raw::Index};
use tempfile::TempDir;

/// The file that the library embeds.
pub const ASSET_3V3: &[u8] = include_bytes!("../../../assets/std_3_3_0_0.sec2");

/// The text of a `.secval` with these rows.
pub fn secval(variant: Variant, rows: &[(Sector, i32)]) -> String {
    let win = variant.win_grade();
    let mut text = format!("virt_loss_val: -{win}\nvirt_win_val: {win}\n{}\n", rows.len());
    for (sector, value) in rows {
        let ([w, b], [wf, bf]) = (sector.on_board(), sector.in_hand());
        text += &format!("{w} {b} {wf} {bf}  {value}\n");
    }
    text
}

/// A sector file in which every entry is (0, 1) until it is set.
///
/// In one of more than 4 million entries, those that are not set are holes, which cannot be read.
#[derive(Clone, Debug)]
pub struct SectorFile {
    sector: Sector,
    index: Index,
    entries: Vec<(u32, [u8; 3])>,
    /// The pairs of the escape table, in the order in which they are written.
    pub escapes: Vec<(i32, i32)>,
}

impl SectorFile {
    /// A file of that sector.
    pub fn new(sector: Sector) -> SectorFile {
        SectorFile { sector, index: Index::new(sector), entries: Vec::new(), escapes: Vec::new() }
    }

    /// The sector's index.
    pub fn index(&self) -> &Index {
        &self.index
    }

    fn key1_bits(&self) -> u32 {
        if self.sector.variant() == Variant::Standard { 12 } else { 14 }
    }

    /// Sets an entry, with an escape if `key2` needs one.
    pub fn set(&mut self, entry: u32, key1: i32, mut key2: i32) -> &mut SectorFile {
        let escape = -(1 << (23 - self.key1_bits()));
        if !(escape + 1..-escape).contains(&key2) {
            self.escapes.push((entry as i32, key2));
            key2 = escape;
        }
        let [packed @ .., _] =
            (key2 << self.key1_bits() | key1 & ((1 << self.key1_bits()) - 1)).to_le_bytes();
        self.entries.push((entry, packed));
        self
    }

    /// Sets the entries of every image of a position.
    pub fn set_position(&mut self, position: &Position, key1: i32, key2: i32) -> &mut SectorFile {
        self.set(self.index.locate(position).unwrap().entry, key1, key2)
    }

    /// Sets every redirect that the format prescribes.
    pub fn with_redirects(mut self) -> SectorFile {
        for entry in 0..self.index.entries() {
            if let Some(operation) = self.index.redirect(entry) {
                self.set(entry, 0, -i32::from(operation) - 1);
            }
        }
        self
    }

    /// The file's content.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        self.write_to(&mut bytes);
        bytes.into_inner()
    }

    /// Seeks over the entries that were not set, so a large file stays sparse.
    fn write_to(&self, out: &mut (impl Write + Seek)) {
        let mut put = |offset: u64, bytes: &[u8]| {
            out.seek(SeekFrom::Start(offset)).unwrap();
            out.write_all(bytes).unwrap();
        };
        let offset_of = |entry: u32| 64 + 3 * u64::from(entry);
        put(0, &[2, 3, self.key1_bits()].map(u32::to_le_bytes).concat());
        if self.index.entries() <= 4_000_000 {
            let level_draw = (1_u32 << self.key1_bits()).to_le_bytes();
            put(offset_of(0), &level_draw[..3].repeat(self.index.entries() as usize));
        }
        for (entry, packed) in &self.entries {
            put(offset_of(*entry), packed);
        }
        let pairs = self.escapes.iter().flat_map(|&(entry, key2)| [entry, key2]);
        let table = [self.escapes.len() as i32].into_iter().chain(pairs);
        put(offset_of(self.index.entries()), &table.flat_map(i32::to_le_bytes).collect::<Vec<_>>());
    }
}

/// A temporary folder for database files.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Folder {
    /// An empty one.
    pub fn empty() -> Folder {
        Folder(TempDir::with_prefix("malom tést ").unwrap())
    }

    /// One with the `.secval` of these sectors, which are of one variant.
    pub fn with_values(rows: &[(Sector, i32)]) -> Folder {
        let (folder, variant) = (Folder::empty(), rows[0].0.variant());
        folder.write(&format!("{variant}.secval"), secval(variant, rows));
        folder
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and returns its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// Writes a sector file under its own name, and returns its path.
    pub fn add(&self, file: &SectorFile) -> PathBuf {
        let path = self.path().join(file.sector.file_name());
        file.write_to(&mut File::create(&path).unwrap());
        path
    }
}
