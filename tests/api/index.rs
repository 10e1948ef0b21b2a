//! The index, against a slow one that follows docs/format.md word for word.

use fastrand::Rng;
use malom_db::{Color, Options, Position, Sector, Variant, raw};
use malom_testkit::{Folder, SectorFile, masks_with, random_position, sector};

use crate::{mapped, value};

fn apply(operation: usize, mask: u32) -> u32 {
    let maps = [(1, 2), (1, 4), (1, 6), (-1, 4), (-1, 0), (-1, 2), (-1, 6)];
    let ((m, a), swap) = match operation {
        0..=6 => (maps[operation], false),
        7 => ((1, 0), true),
        8..=14 => (maps[operation - 8], true),
        _ => ((1, 0), false),
    };
    let squares = (0..24_i32).filter(|square| mask >> square & 1 == 1);
    let image = |square: i32| {
        let ring = if swap { 2 - square / 8 } else { square / 8 };
        1 << (8 * ring + (m * (square % 8) + a).rem_euclid(8))
    };
    squares.map(image).sum()
}

fn choose(n: u32, k: u32) -> u32 {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

fn representatives(stones: u8) -> Vec<u32> {
    let is_smallest = |mask: &u32| (0..16).all(|operation| apply(operation, *mask) >= *mask);
    masks_with(stones).into_iter().filter(is_smallest).collect()
}

fn masks(position: &Position) -> [u32; 2] {
    let [white, black] = position.setup().stones;
    if position.side_to_move() == Color::White { [white, black] } else { [black, white] }
}

fn slow_location(representatives: &[u32], board: [u32; 2]) -> (u32, u32) {
    let images: Vec<[u32; 2]> = (0..16).map(|op| board.map(|mask| apply(op, mask))).collect();
    let [mover, opponent] = *images.iter().min().unwrap();
    let free = (0..24).filter(|square| mover >> square & 1 == 0).zip(0..);
    let places = free.filter(|(square, _)| opponent >> square & 1 == 1).map(|(_, place)| place);
    let rank: u32 = places.zip(1..).map(|(place, nth)| choose(place, nth)).sum();
    let class = representatives.binary_search(&mover).unwrap() as u32;
    let entry = class * choose(24 - mover.count_ones(), opponent.count_ones()) + rank;
    (entry, images.iter().filter(|image| **image == board).count() as u32)
}

#[test]
fn every_shape_of_sector_is_numbered_as_the_format_says() {
    let mut rng = Rng::with_seed(2);
    for w in 0..=12 {
        let representatives = representatives(w);
        for b in 0..=12 {
            let sector = Sector::new(Variant::Morabaraba, [w, b], [12 - w, 12 - b]).unwrap();
            let index = raw::Index::new(sector);
            let entries = representatives.len() as u32 * choose(24 - u32::from(w), b.into());
            assert_eq!(index.entries(), entries, "{sector}");
            assert!(index.position(entries - 1).is_some() && index.position(entries).is_none());
            for _ in 0..100 {
                let position = random_position(sector, &mut rng);
                let found = index.locate(&position).unwrap();
                let expected = slow_location(&representatives, masks(&position));
                assert_eq!((found.entry, found.symmetries), expected, "{position:?}");
                assert_eq!(index.locate(&index.position(found.entry).unwrap()), Some(found));
                let images = std::array::from_fn(|op| masks(&position).map(|mask| apply(op, mask)));
                assert_eq!(raw::images(&position).map(|image| masks(&image)), images);
            }
        }
    }
}

#[test]
fn a_position_of_another_sector_has_no_location() {
    let index = raw::Index::new(sector("std_3_3_5_5"));
    assert_eq!(index.locate(&random_position(Sector::STANDARD_3V3, &mut Rng::with_seed(3))), None);
}

/// The files are sparse, so they take a few pages of disk.
#[test]
fn the_largest_sectors_are_read_to_their_last_entry() {
    let mut rng = Rng::with_seed(4);
    for name in ["std_8_8_0_0", "std_9_7_0_0", "lask_10_7_0_0", "mora_12_6_0_0", "std_7_8_1_0"] {
        let (sector, mut file) = (sector(name), SectorFile::new(sector(name)));
        let (index, win) = (file.index().clone(), sector.variant().win_grade());
        let mut entries: Vec<u32> = (0..40).map(|_| rng.u32(..index.entries())).collect();
        entries.push(index.entries() - 1);
        for &entry in &entries {
            // Distances this long go through the escape table, at the far end of the file.
            file.set(entry, win, entry as i32 | 1);
        }
        let folder = Folder::with_values(&[(sector, 0)]);
        let length = folder.add(&file).metadata().unwrap().len();
        assert!(name != "std_8_8_0_0" || length > 1_800_000_000);

        let portable = Options::new().portable(true).open_all([folder.path()]).unwrap();
        // A 32-bit process may have no room to map one.
        let mapped = cfg!(target_pointer_width = "64").then(|| mapped(&folder));
        for database in
            [Options::new().open_all([folder.path()]).unwrap(), portable].into_iter().chain(mapped)
        {
            for &entry in &entries {
                let position = index.position(entry).unwrap();
                assert_eq!(value(&database, &position).plies(), Some(entry | 1), "{position:?}");
                // No redirects were written, so only some images can be expected to agree.
                let images = raw::images(&position);
                if images[..15].iter().all(|image| masks(image)[0] != masks(&position)[0]) {
                    let agrees = |image| value(&database, image).plies() == Some(entry | 1);
                    assert!(images.iter().all(agrees), "{position:?}");
                }
            }
        }
    }
}
