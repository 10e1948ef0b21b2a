//! Sector files with blocks of zeros, as a broken download leaves them.

use malom_db::{Database, Options, Sector, raw::Index};
use malom_testkit::{ASSET_3V3, Folder};

#[test]
fn no_entry_that_a_hole_touches_gives_an_answer() {
    let (sound, index, mut rng) =
        (Database::embedded(), Index::new(Sector::STANDARD_3V3), fastrand::Rng::with_seed(1));
    for round in 0..12 {
        let (mut file, start) = (ASSET_3V3.to_vec(), 4096 * rng.usize(1..150));
        let end = if round % 4 == 0 { file.len() } else { start + 4096 };
        file[start..end].fill(0);
        let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
        let path = folder.write("std_3_3_0_0.sec2", file);

        // This is all that guards a file whose sum is not known.
        let trusting = Options::new().trust_sector_files(true);
        for options in [trusting.clone(), trusting.memory_limit(0)] {
            let (database, mut refused) = (options.open_all([folder.path()]).unwrap(), 0);
            let first = (start as u32 - 64) / 3;
            for position in (first - 20..first + 1400).filter_map(|entry| index.position(entry)) {
                let stored_at = 64 + 3 * index.locate(&position).unwrap().entry as usize;
                match database.probe(&position) {
                    Ok(answer) => assert!(
                        (stored_at + 3 <= start || stored_at >= end)
                            && answer == sound.probe(&position).unwrap()
                    ),
                    Err(error) => {
                        assert!(
                            error.subject() == path.to_str().unwrap()
                                && error.reason().contains("all zeros"),
                            "{error}"
                        );
                        refused += 1;
                    }
                }
            }
            // A page has 1,365 entries, but some are redirects, which are no position's own.
            assert!((700..=1420).contains(&refused), "{refused}");
        }
    }
}
