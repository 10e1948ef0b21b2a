//! Writes solved entries as a `.sec2` file of the standard game.

use malom_db::Variant;

use crate::solve::Entry;

const VERSION: u32 = 2;
const ENTRY_BYTES: u32 = 3;
const KEY1_BITS: u32 = 12;
const HEADER_BYTES: usize = 64;

/// The sector's value is 0, so key1 is the grade itself. No key2 of 3v3 needs an escape.
pub(crate) fn sector_file(entries: &[Entry]) -> Vec<u8> {
    let mut file = [VERSION, ENTRY_BYTES, KEY1_BITS].map(u32::to_le_bytes).concat();
    file.resize(HEADER_BYTES, 0);
    let win = Variant::Standard.win_grade();
    for entry in entries {
        let (key1, key2) = match *entry {
            Entry::Redirect { operation } => (0, -i32::from(operation) - 1),
            Entry::Open { turns } => (0, i32::from(turns)),
            Entry::Won { plies } => (win, i32::from(plies)),
            Entry::Lost { plies } => (-win, i32::from(plies)),
        };
        let packed = key2 << KEY1_BITS | key1 & ((1 << KEY1_BITS) - 1);
        file.extend(&packed.to_le_bytes()[..ENTRY_BYTES as usize]);
    }
    let escapes: u32 = 0;
    file.extend(escapes.to_le_bytes());
    file
}
