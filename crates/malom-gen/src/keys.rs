//! An entry in the making. It has the file's layout all along, so a finished table is the file.

use std::{
    cmp::Reverse,
    io::{self, Write},
    sync::atomic::{AtomicI32, Ordering::Relaxed},
};

const KEY1_BITS: u32 = 12;
/// Beyond this, key2 would need an escape. No standard sector does.
pub(crate) const LARGEST_KEY2: i32 = 2047;

/// While key1 is 0, key2 is a redirect if negative, and otherwise counts the turns still open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Keys {
    pub(crate) key1: i32,
    pub(crate) key2: i32,
}

/// When a value is settled: larger stakes first, and then shorter distances.
pub(crate) type Moment = (Reverse<i32>, i32);

impl Keys {
    pub(crate) fn pack(self) -> i32 {
        self.key2 << KEY1_BITS | self.key1 & ((1 << KEY1_BITS) - 1)
    }

    pub(crate) fn unpack(packed: i32) -> Keys {
        Keys { key1: packed << (32 - KEY1_BITS) >> (32 - KEY1_BITS), key2: packed >> KEY1_BITS }
    }

    /// The worth of a turn to a child with these keys. `levels` is the sum of both sectors' values.
    pub(crate) fn of_turn_to(child: malom_db::raw::Keys, levels: i32) -> Keys {
        let lost = child.key1 + levels;
        // Clamped so that a damaged escape cannot overflow before it is refused.
        let delay = child.key2.clamp(-2 * LARGEST_KEY2, 2 * LARGEST_KEY2);
        let key2 = if lost == 0 { 0 } else { (lost * child.key1).signum() * delay + 1 };
        Keys { key1: -lost, key2 }
    }

    /// More is better for the mover.
    pub(crate) fn merit(self) -> (i32, i32) {
        (self.key1, -self.key1.signum() * self.key2)
    }

    pub(crate) fn moment(self) -> Moment {
        (Reverse(self.key1.abs()), self.key2)
    }
}

pub(crate) fn write_file(entries: &[AtomicI32], out: &mut dyn Write) -> io::Result<()> {
    let (version, entry_bytes, escapes) = (2, 3, 0_u32);
    let mut bytes = [version, entry_bytes, KEY1_BITS].map(u32::to_le_bytes).concat();
    bytes.resize(64, 0);
    for entries in entries.chunks(1 << 16) {
        entries.iter().for_each(|entry| bytes.extend(&entry.load(Relaxed).to_le_bytes()[..3]));
        out.write_all(&bytes)?;
        bytes.clear();
    }
    out.write_all(&escapes.to_le_bytes())
}

pub(crate) fn file_length(entries: u32) -> u64 {
    64 + 3 * u64::from(entries) + 4
}
