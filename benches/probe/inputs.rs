//! Seeded inputs, and the files that they are looked up in.

use std::fs;

use fastrand::Rng;
use malom_db::{Position, Sector, search::MillState};
use malom_testkit::{ASSET_3V3, Folder, SectorFile, random_position, sector};

/// Too many for the branch predictor to learn.
pub const COUNT: usize = 1 << 17;

/// A state as TGF keeps it, in TGF's numbering.
pub struct EngineState {
    by_color_bb: [u32; 2],
    pieces_on_board: [u8; 2],
    pieces_in_hand: [u8; 2],
    side_to_move: i8,
    pending_removals: [u8; 2],
    ply_since_capture: u16,
}

malom_db::impl_mill_state!(EngineState);

/// Uniformly random boards of these sectors, mixed, with either colour to move.
pub fn positions(sectors: &[&str], count: usize) -> Vec<Position> {
    let (sectors, mut rng) =
        (Vec::from_iter(sectors.iter().map(|name| sector(name))), Rng::with_seed(1));
    (0..count).map(|_| random_position(sectors[rng.usize(..sectors.len())], &mut rng)).collect()
}

pub fn states(sectors: &[&str], count: usize) -> Vec<EngineState> {
    let state = |position: Position| EngineState {
        by_color_bb: position.stones(),
        pieces_on_board: position.on_board(),
        pieces_in_hand: position.in_hand(),
        side_to_move: position.side_to_move() as i8,
        pending_removals: [0, 0],
        ply_since_capture: 0,
    };
    positions(sectors, count).into_iter().map(state).collect()
}

/// 3v3, 3v4 and 4v3. The last two are the official files if `MALOM_REFERENCE` is set.
pub fn endings() -> Folder {
    let rows =
        [(Sector::STANDARD_3V3, 0), (sector("std_3_4_0_0"), 40), (sector("std_4_3_0_0"), -40)];
    let folder = Folder::with_values(&rows);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    for (sector, value) in &rows[1..] {
        if std::env::var_os("MALOM_REFERENCE").is_some() {
            let official = malom_testkit::reference::path("malom").join(sector.file_name());
            folder.write(&sector.file_name(), fs::read(official).unwrap());
        } else {
            folder.write(&sector.file_name(), made_up(*sector, *value));
        }
    }
    folder
}

/// A file of the right shape, with wins, draws and losses at random.
fn made_up(sector: Sector, value: i32) -> Vec<u8> {
    let (mut bytes, mut rng) = (SectorFile::new(sector).bytes(), Rng::with_seed(2));
    let entries = [(299, 9), (-299, 8), (0, 5), (7, 3)]
        .map(|(grade, key2)| key2 << 12 | (grade - value) & 0xfff);
    let end = bytes.len() - 4;
    for entry in bytes[64..end].chunks_exact_mut(3) {
        entry.copy_from_slice(&entries[rng.usize(..4)].to_le_bytes()[..3]);
    }
    bytes
}
