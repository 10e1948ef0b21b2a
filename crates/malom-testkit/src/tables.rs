//! Tables that a test makes up, and what must hold for a damaged one.

use std::sync::LazyLock;

use fastrand::Rng;
use malom_db::{
    Answer, Database, ErrorKind, Options, Outcome, Sector,
    tables::{
        OutcomeCounts,
        layout::{Block, BlockEntry, Coding, Encoder, Header, Model, Numbering},
    },
};

/// A sound table of any outcomes. Its model is random, and its counts are 0.
pub fn table_with(
    sector: Sector,
    coding: Coding,
    outcome: impl Fn(&malom_db::Position) -> Outcome,
) -> Vec<u8> {
    const UNIT: u32 = 100;
    let (numbering, mut rng) = (Numbering::of(sector), Rng::with_seed(1));
    let mut front = Vec::from_iter((0..Model::bytes_for(coding)).map(|_| rng.u8(..)));
    let (mut blocks, mut content) = (0, Vec::new());
    if coding != Coding::Searched {
        let (model, mut block, mut unit) = (Model::read(&front), Block::default(), Vec::new());
        for first in (0..numbering.count()).step_by(UNIT as usize) {
            let (mut number, end) = (first, numbering.count().min(first + u64::from(UNIT)));
            let mut encoder = Encoder::new(&mut unit);
            for (row, places) in numbering.rows_in(first..end) {
                model.walk(&numbering, row, places, |_, odds| {
                    let outcome = outcome(&numbering.position(number));
                    encoder.encode(odds.share_of(outcome));
                    number += 1;
                });
            }
            encoder.finish();
            block.push(&unit);
            if block.bytes() > 500 || end == numbering.count() {
                front.extend(std::mem::take(&mut block).finish(&mut content).to_bytes());
                blocks += 1;
            }
        }
    }
    let header = Header {
        sector,
        coding,
        counts: OutcomeCounts::default(),
        unit_length: UNIT,
        blocks,
        file_length: (Header::BYTES + front.len() + content.len()) as u64,
        index_checksum: crc32fast::hash(&front),
    };
    [header.to_bytes(), front, content].concat()
}

/// A table that stores nothing, so that its positions are searched.
pub fn searched_table(sector: Sector) -> Vec<u8> {
    table_with(sector, Coding::Searched, |_| unreachable!())
}

/// A database of just these tables.
pub fn database_of(tables: impl IntoIterator<Item = (Sector, Vec<u8>)>) -> Database {
    let named = tables.into_iter().map(|(sector, bytes)| (sector.table_name(), bytes));
    Options::new().embedded_fallback(false).open_tables(named).unwrap()
}

/// Makes every checksum fit, as far as the sizes in the file allow.
fn reseal(file: &mut [u8]) -> Option<()> {
    let coding =
        [Coding::Searched, Coding::Plain, Coding::Predicted].get(usize::from(*file.get(11)?));
    let blocks = u32::from_le_bytes(*file.get(44..Header::BYTES)?.first_chunk()?) as usize;
    let index = Header::BYTES + coding.map_or(0, |coding| Model::bytes_for(*coding));
    if let Some((front, mut rest)) = file.split_at_mut_checked(index + blocks * BlockEntry::BYTES) {
        for bytes in front[index..].as_chunks_mut().0 {
            let entry = BlockEntry::from_bytes(*bytes);
            let Some(block) = rest.split_off_mut(..entry.bytes.into()) else { break };
            *bytes = BlockEntry { checksum: crc32fast::hash(block), ..entry }.to_bytes();
        }
        let checksum = crc32fast::hash(&front[Header::BYTES..]);
        front[56..60].copy_from_slice(&checksum.to_le_bytes());
    }
    let checksum = crc32fast::hash(&file[..60]);
    file[60..64].copy_from_slice(&checksum.to_le_bytes());
    Some(())
}

/// A changed table gives its true outcomes or an error that names it, and fails a whole check. One
/// whose checksums were made to fit may give any outcome, but causes no panic.
///
/// Returns whether the table could be opened.
pub fn damaged_table_gives_no_wrong_answer(data: &[u8]) -> bool {
    fn truth(position: &malom_db::Position) -> Outcome {
        // The same for all images of a board.
        let [mover, opponent] = position.setup().stones;
        let mix = (mover & 0xff00).count_ones() + 2 * (opponent & 0x55_5555).count_ones();
        [Outcome::Win, Outcome::Draw, Outcome::Loss][mix as usize % 3]
    }
    static SECTOR: LazyLock<Sector> = LazyLock::new(|| crate::sector("std_2_3_7_6"));
    static SOUND: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
        [Coding::Plain, Coding::Predicted].map(|coding| table_with(*SECTOR, coding, truth))
    });

    let [flags, changes @ ..] = data else { return false };
    let (sound, resealed) = (&SOUND[usize::from(flags & 1)], flags & 2 != 0);
    let mut file = sound.clone();
    for &[kind, high, low, value] in changes.as_chunks().0 {
        // A third of the changes go to the header, and a third to the blocks near the end.
        let offset = usize::from(u16::from_be_bytes([high, low]));
        let place = match kind % 3 {
            0 => offset % Header::BYTES,
            1 => (offset * file.len()) >> 16,
            _ => file.len().saturating_sub(offset % 4096),
        };
        let tail = file.get_mut(place..).unwrap_or_default();
        match kind / 3 % 8 {
            0 => file.truncate(place),
            1 => tail.iter_mut().take(16 * usize::from(value)).for_each(|byte| *byte = 0),
            2 => file.push(value),
            _ => tail.iter_mut().take(1).for_each(|byte| *byte ^= value),
        }
    }
    if resealed {
        reseal(&mut file);
    }

    let is_changed = file != *sound;
    let (database, numbering) = (database_of([(*SECTOR, file)]), Numbering::of(*SECTOR));
    let check_error = |error: malom_db::Error| {
        assert!(is_changed && error.subject() == SECTOR.table_name(), "{error}");
        assert!(matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unsupported), "{error}");
    };
    for number in (0..numbering.count()).rev().step_by(97) {
        let position = numbering.position(number);
        match database.evaluate(&position) {
            Ok(_) if resealed && is_changed => {}
            Ok(answer) => {
                assert_eq!(answer.map(|it| it.outcome()), Answer::Known(truth(&position)))
            }
            Err(error) => check_error(error),
        }
    }
    let Ok(Answer::Known(table)) = database.table(*SECTOR) else { return false };
    assert!(resealed || table.verify_checksums().is_err() == is_changed);
    true
}
