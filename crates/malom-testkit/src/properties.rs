//! What must hold for any bytes. The fuzz targets and the seeded tests run the same functions.
//!
//! Each returns whether the input was accepted, so that a test can tell that it reached both cases.

use std::{cell::LazyCell, sync::OnceLock};

use malom_db::{
    Color, Database, Options, Position, Sector, Setup, Turn, Variant,
    differential::Claim,
    raw,
    search::{Prober, Rules},
};

use crate::{SectorFile, port, sector, secval};

const LEVEL: i32 = 21;

fn both_readers(
    sector: Sector,
    file: Vec<u8>,
    portable: bool,
) -> (Database, Option<port::PortSector>) {
    let values = secval(sector.variant(), &[(sector, LEVEL)]).into_bytes();
    let theirs = port::open(sector, &values, file.clone()).ok();
    let files = [(format!("{}.secval", sector.variant()), values), (sector.file_name(), file)];
    (Options::new().portable(portable).trust_sector_files(true).open_bytes(files).unwrap(), theirs)
}

/// All that our reader says of a position, which is nothing after an error.
fn claim(database: &Database, position: &Position) -> Claim {
    let (Ok(value), Ok(keys)) = (database.probe(position), raw::keys(database, position)) else {
        return Claim::new();
    };
    let (value, keys) = (value.known().unwrap(), keys.known().unwrap());
    Claim::new()
        .outcome(value.outcome())
        .plies(value.plies())
        .grade(value.grade())
        .keys(keys.key1, keys.key2)
}

/// A sound file in which neighbouring entries differ, so that a wrong index shows.
fn telltale_file(sector: Sector) -> Vec<u8> {
    let mut file = SectorFile::new(sector).with_redirects();
    let (index, win) = (file.index().clone(), sector.variant().win_grade() as u32);
    for entry in (0..index.entries()).filter(|&entry| index.redirect(entry).is_none()) {
        let grade = (entry % (2 * win + 1)) as i32 - win as i32;
        let key2 = if entry % 61 == 0 { 5000 + entry } else { 1 + entry % 509 };
        file.set(entry, grade - LEVEL, key2 as i32);
    }
    file.bytes()
}

/// The readers agree on any masks, in sectors of every form of the index, and on which are boards.
pub fn readers_agree_on_a_position(data: &[u8]) -> bool {
    const SECTORS: [&str; 10] = [
        "std_0_5_9_4",
        "std_1_4_8_5",
        "std_3_3_1_0",
        "lask_4_2_3_8",
        "std_6_1_0_2",
        "std_7_1_1_2",
        "mora_8_0_1_3",
        "lask_9_0_1_3",
        "lask_10_0_0_3",
        "mora_12_0_0_3",
    ];
    type Readers = (Database, Option<port::PortSector>);
    static OPENED: [OnceLock<Readers>; 2 * SECTORS.len()] = [const { OnceLock::new() }; _];
    let [choice, flags, squares @ ..] = data else { return false };
    let choice = usize::from(*choice) % OPENED.len();
    let sector = sector(SECTORS[choice / 2]);
    let (ours, theirs) =
        OPENED[choice].get_or_init(|| both_readers(sector, telltale_file(sector), choice % 2 == 1));
    let theirs = theirs.as_ref().unwrap();

    // Squares go to the mover until it has enough. With the flag, nothing keeps the masks valid.
    let mut masks = [0_u32; 2];
    for square in squares.iter().take(64) {
        let side = usize::from(masks[0].count_ones() >= sector.on_board()[0].into());
        if flags & 2 != 0 {
            masks[usize::from(square >> 7)] |= 1 << (square % 32);
        } else if masks[side].count_ones() < sector.on_board()[side].into() {
            masks[side] |= 1 << (square % 24) & !masks[1 - side];
        }
    }
    let (mut stones, mut in_hand, mut side_to_move) = (masks, sector.in_hand(), Color::White);
    if flags & 1 != 0 {
        (stones, in_hand, side_to_move) =
            ([masks[1], masks[0]], [in_hand[1], in_hand[0]], Color::Black);
    }
    let setup =
        Setup { variant: sector.variant(), stones, in_hand, side_to_move, ..Setup::default() };
    let position = Position::new(setup).ok().filter(|position| position.sector() == Some(sector));
    assert_eq!(theirs.probe(masks[0], masks[1]).is_ok(), position.is_some(), "{setup:?}");
    let Some(position) = position else { return false };
    assert_eq!(claim(ours, &position), port::claim(theirs, &position), "{position:?}");
    let mut batched = Vec::new();
    ours.evaluate_batch(&raw::images(&position), &mut batched).unwrap();
    assert_eq!(batched, [ours.evaluate(&position).unwrap(); 16], "{position:?}");
    true
}

/// One of the board's symmetries, so that a stored board is not asked for as it is stored.
fn mirrored(mask: u32) -> u32 {
    let rings = mask.reverse_bits() >> 8;
    (rings << 1) & 0xfe_fefe | (rings >> 7) & 0x01_0101
}

/// The readers accept the same sector files, and agree on their entries and on which are damaged.
///
/// After a byte that picks the sector comes a whole file, or changes to a sound one.
pub fn readers_agree_on_a_file(data: &[u8]) -> bool {
    const SECTORS: [&str; 4] = ["std_0_0_9_9", "lask_1_1_9_9", "std_2_0_7_8", "mora_2_1_10_10"];
    static SOUND: [OnceLock<Vec<u8>>; SECTORS.len()] = [const { OnceLock::new() }; _];
    let [choice, rest @ ..] = data else { return false };
    let (number, portable, whole) = (usize::from(choice % 4), choice & 4 != 0, choice & 8 != 0);
    let sector = sector(SECTORS[number]);
    let mut file = if whole {
        rest.to_vec()
    } else {
        SOUND[number].get_or_init(|| telltale_file(sector)).clone()
    };
    for change in rest.chunks_exact(3).filter(|_| !whole) {
        let place = usize::from(u16::from_le_bytes([change[0], change[1]])) % file.len();
        file[place] = change[2];
    }
    let (ours, theirs) = both_readers(sector, file, portable);
    assert_eq!(ours.preload(sector).is_ok(), theirs.is_some());
    let Some(theirs) = theirs else { return false };
    let sound = LazyCell::new(|| ours.verify(sector, .., |_| {}).is_ok());
    for position in raw::entries(&ours, sector).known().unwrap().flatten().map(|entry| entry.0) {
        let setup = Setup { stones: position.setup().stones.map(mirrored), ..position.setup() };
        let image = Position::new(setup).unwrap();
        let claims = [claim(&ours, &image), port::claim(&theirs, &image)];
        // Where the mover's stones are symmetric, the readers may start from different entries,
        // and need agree only if the redirects are right.
        let symmetric = || {
            raw::images(&image)[..15]
                .iter()
                .any(|other| port::masks(other)[0] == port::masks(&image)[0])
        };
        assert!(claims[0] == claims[1] || symmetric() && !*sound, "{image:?}: {claims:?}");
    }
    true
}

/// The readers accept the same `.secval` texts, and find the same value in them.
pub fn readers_agree_on_a_secval(data: &[u8]) -> bool {
    static FILE: OnceLock<Vec<u8>> = OnceLock::new();
    let start = Position::start(Variant::Standard);
    let id = port::id(start.sector().unwrap());
    let file = FILE.get_or_init(|| SectorFile::new(start.sector().unwrap()).bytes());
    let database =
        Database::from_bytes([("std.secval", data.to_vec()), ("std_0_0_9_9.sec2", file.clone())]);
    let ours = match database.unwrap().probe(&start) {
        Ok(answer) => Some(answer.known().map(|value| value.grade())),
        Err(error) => error.to_string().contains("no row for").then_some(None),
    };
    let theirs =
        malom_port::SectorValues::parse(id.variant, data).ok().map(|values| values.get(id));
    assert_eq!(ours, theirs);
    ours.is_some()
}

/// Text is refused with a cause, or is a valid position that prints, reads back and can be played.
pub fn a_position_parses_or_is_refused(data: &[u8]) -> bool {
    static PROBER: OnceLock<Prober> = OnceLock::new();
    let prober = PROBER.get_or_init(|| {
        let files = [
            ("std.secval", secval(Variant::Standard, &[(Sector::STANDARD_3V3, 0)]).into_bytes()),
            ("std_3_3_0_0.sec2", crate::ASSET_3V3.to_vec()),
        ];
        let mut rules = Rules::default();
        rules.n_move_rule = 100;
        Prober::new(&Database::from_bytes(files).unwrap(), &rules)
    });
    let text = String::from_utf8_lossy(data);
    let holds = |variant: &&Variant| match Position::parse(**variant, &text) {
        Ok(position) => {
            assert_eq!(Position::new(position.setup()).unwrap(), position);
            assert_eq!(Position::parse(**variant, &position.to_string()).unwrap(), position);
            assert!(position.turns().all(|turn| position.play(turn).is_ok()));
            assert_eq!(position.turns().next().is_none(), position.outcome().is_some());
            if let Some(ranking) = prober.rank(&position) {
                assert_eq!(ranking[0].verdict, prober.probe_distance(&position));
            }
            true
        }
        Err(error) => {
            assert!(!error.subject().is_empty() && error.to_string().len() < 1000);
            false
        }
    };
    Variant::ALL.iter().filter(holds).count() > 0
}

/// Text is refused, or is a turn that prints as the same text but for case and spaces.
pub fn a_turn_parses_or_is_refused(data: &[u8]) -> bool {
    let text = String::from_utf8_lossy(data);
    let Ok(turn) = text.parse::<Turn>() else { return false };
    assert_eq!(turn.to_string(), text.split_whitespace().collect::<String>().to_lowercase());
    let position = crate::position("a7,d7,g4/a4,b6,d6,f6 w");
    assert_eq!(position.play(turn).is_ok(), position.turns().any(|legal| legal == turn));
    true
}
