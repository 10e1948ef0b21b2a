//! Packed files that a test makes up, and what must hold for a damaged one.

use std::sync::LazyLock;

use fastrand::Rng;
use malom_db::{
    Database, Error, ErrorKind, Options, Position, Sector, Variant,
    tables::{
        OutcomeCounts,
        layout::{
            Numbering,
            packed::{
                Band, Block, Directory, Distances, Entry, Extent, Front, HIDDEN, Head, Inputs,
                Network, Output, PackedHeader, SUMS, Span, StoredRows,
            },
        },
    },
};

/// What errors call the file.
pub const NAME: &str = "made-up.malom";

/// The parts of a file that have a checksum of their own. Each passes by a closure before it is sealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// All that follows the header, up to the network.
    Directory,
    /// The only one.
    Network,
    /// That of each ladder.
    Front,
}

fn random_front(sector: Sector, rng: &mut Rng) -> Front {
    let mut small = || rng.i16(-200..200);
    let head = Head {
        start: [(); SUMS].map(|()| small()),
        factors: [(); HIDDEN].map(|()| [(); SUMS].map(|()| small())),
        offsets: [0; HIDDEN],
    };
    let outputs = [(); 2].map(|()| Output { factors: [(); HIDDEN].map(|()| small()), offset: 0 });
    let count = Numbering::of(sector).count() as u32;
    let span = |numbers| Span { numbers, filter: 40, corrections: 60 };
    let spans = [count / 3, count / 3, count - count / 3 * 2].map(span);
    Front { head: Some((0, head)), outputs: outputs.into(), spans: spans.into() }
}

/// A sound file of 3v3, 3v4 and 4v3 with random answers. It searches for those of 3v4. `edit` may
/// change the entries, and `change` the bytes.
pub fn made_up(edit: impl FnOnce(&mut Vec<Entry>), change: impl Fn(Part, &mut Vec<u8>)) -> Vec<u8> {
    let (rng, mut body) = (&mut Rng::with_seed(1), Vec::new());
    let mut append = |part, mut front: Vec<u8>, spans: &[Span], rng: &mut Rng| {
        change(part, &mut front);
        let checksum = crc32fast::hash(&front);
        body.extend(&front);
        for (number, span) in spans.iter().enumerate() {
            let solutions =
                Vec::from_iter((Block::CHECKSUM_BYTES..span.bytes()).map(|_| rng.u8(..)));
            body.extend(solutions.iter().chain(&Block::checksum(&solutions, checksum, number)));
        }
        let blocks = spans.iter().map(|span| span.bytes() as u32).sum();
        Extent { offset: 0, front: front.len() as u32, checksum, blocks }
    };
    let inputs = Inputs::new(Variant::Standard, &[0x01_0101]).unwrap();
    let weights = (0..inputs.weights()).map(|_| (2, [(); SUMS].map(|()| rng.i8(-8..8))));
    let networks = vec![append(Part::Network, Network::write(&inputs, weights), &[], rng)];

    let mut entries = Vec::new();
    for sector in Sector::reachable_from([crate::sector("std_4_3_0_0")]) {
        let mut ladder = || {
            let front = random_front(sector, rng);
            append(Part::Front, front.to_bytes(), &front.spans, rng)
        };
        let is_stored = sector.on_board() != [3, 4];
        let outcomes = is_stored.then(&mut ladder);
        let bands = vec![Band { least: 5, most: 5 }, Band { least: 4, most: 4 }];
        let distances =
            Distances { skipped: 3, short: 3, longest: 5, bands, ladder: Some(ladder()) };
        entries.push(Entry {
            sector,
            counts: OutcomeCounts::default(),
            rows: if is_stored { StoredRows::All } else { StoredRows::None },
            omits_removals: true,
            ladder: outcomes,
            distances: Some(distances),
        });
    }
    edit(&mut entries);
    let mut directory = Directory { variant: Variant::Standard, networks, entries }.to_bytes();
    change(Part::Directory, &mut directory);
    let header = PackedHeader {
        file_length: (PackedHeader::BYTES + directory.len() + body.len()) as u64,
        directory_length: directory.len() as u32,
        directory_checksum: crc32fast::hash(&directory),
        fingerprint: [7; 32],
    };
    [header.to_bytes(), directory, body].concat()
}

/// A database of just this file.
///
/// # Errors
///
/// Those of opening it.
pub fn open(file: Vec<u8>) -> Result<Database, Error> {
    Options::new().embedded_fallback(false).open_bytes([(NAME, file)])
}

/// Reads every byte.
///
/// # Errors
///
/// The first fault.
pub fn verify_checksums(database: &Database) -> Result<(), Error> {
    for sector in database.tables() {
        database.table(sector)?.known().unwrap().verify_checksums()?;
        database.long_wins(sector)?.known().map(|it| it.verify_checksums()).transpose()?;
    }
    Ok(())
}

fn spoil(bytes: &mut Vec<u8>, changes: &[u8]) {
    for &[kind, high, low, value] in changes.as_chunks().0 {
        // Half of the changes go to the start, where each byte has a meaning of its own.
        let offset = usize::from(u16::from_be_bytes([high, low]));
        let place = if kind % 2 == 0 { offset % 256 } else { (offset * bytes.len()) >> 16 };
        let tail = bytes.get_mut(place..).unwrap_or_default();
        match kind / 2 % 8 {
            0 => bytes.truncate(place),
            1 => tail.iter_mut().take(value.into()).for_each(|byte| *byte = 0),
            2 => bytes.push(value),
            _ => tail.iter_mut().take(1).for_each(|byte| *byte ^= value),
        }
    }
}

/// A changed file gives the sound one's answers or an error that names it, and fails a whole check.
/// One whose checksums were made to fit may give any answer, but causes no panic.
///
/// Returns whether the file could be opened.
pub fn damaged_packed_file_gives_no_wrong_answer(data: &[u8]) -> bool {
    static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| made_up(|_| {}, |_, _| {}));
    static ANSWERS: LazyLock<Vec<(Position, String)>> = LazyLock::new(|| {
        let sound = open(SOUND.clone()).unwrap();
        let boards = sound.tables().flat_map(|it| it.shuffled_boards(it.usual_mover(), 0).take(4));
        boards.map(|it| (it, format!("{:?}", sound.evaluate_with_distance(&it).unwrap()))).collect()
    });

    let [flags, changes @ ..] = data else { return false };
    let resealed =
        [Part::Directory, Part::Network, Part::Front].get(usize::from(flags % 6)).copied();
    let mut file = SOUND.clone();
    match resealed {
        Some(own) => {
            file =
                made_up(|_| {}, |part, bytes| spoil(bytes, if part == own { changes } else { &[] }))
        }
        None => spoil(&mut file, changes),
    }
    let is_changed = file != *SOUND;
    let check_error = |error: Error| {
        assert!(is_changed && error.subject() == NAME, "{error}");
        assert!(matches!(error.kind(), ErrorKind::Damaged | ErrorKind::Unsupported), "{error}");
    };
    let Ok(database) = open(file).map_err(check_error) else { return false };
    for (board, sound) in &*ANSWERS {
        // A directory may ask for deep searches, which take too long for so many runs.
        let answer = match resealed {
            Some(Part::Directory) => database.evaluate(board),
            _ => database.evaluate_with_distance(board),
        };
        match answer {
            Ok(answer) => assert!(resealed.is_some() || format!("{answer:?}") == *sound, "{board}"),
            Err(error) => check_error(error),
        }
    }
    let is_refused = verify_checksums(&database).map_err(check_error).is_err();
    assert!(resealed.is_some() || is_refused == is_changed);
    true
}
