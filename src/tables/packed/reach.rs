//! Checks that every search of a packed file soon comes to stored positions of that file.

use crate::tables::layout::packed::{Entry, StoredRows};

/// The most placements in a row that a search may take. That bounds the work of a probe.
const DEEPEST_SEARCH: u8 = 7;

pub(super) fn check(entries: &[Entry]) -> Result<(), String> {
    // A placement leads to smaller hands, so each round settles one more layer.
    let mut depths = vec![0_u8; entries.len()];
    let mut searched = Vec::new();
    for (place, Entry { sector, rows, .. }) in entries.iter().enumerate() {
        for next in sector.successors() {
            let Ok(next_place) = entries.binary_search_by_key(&next, |it| it.sector) else {
                return Err(format!("it holds {sector}, but not {next}, which that leads to"));
            };
            let total = |counts: [u8; 2]| counts[0] + counts[1];
            if *rows == StoredRows::All {
                continue;
            } else if total(next.in_hand()) < total(sector.in_hand()) {
                searched.push((place, next_place));
            } else if total(next.on_board()) == total(sector.on_board()) {
                // Moves can go round in circles, so each must lead to a stored position.
                let slides = !sector.flying()[0];
                let next_rows = entries[next_place].rows;
                let is_other_half = slides && [*rows, next_rows] == [StoredRows::Even; 2];
                if sector.move_limit().is_some() {
                    return Err(format!("it does not store all of {sector}, which has a limit"));
                } else if next_rows != StoredRows::All && !is_other_half {
                    return Err(format!("it stores neither all of {sector} nor all of {next}"));
                }
            }
        }
    }
    for _ in 0..=DEEPEST_SEARCH {
        for &(place, next) in &searched {
            depths[place] = depths[place].max(depths[next].saturating_add(1));
        }
    }
    match depths.iter().position(|&depth| depth > DEEPEST_SEARCH) {
        Some(place) => Err(format!("it stores too little to answer for {}", entries[place].sector)),
        None => Ok(()),
    }
}
