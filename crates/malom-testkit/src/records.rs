//! What must hold for any text that is given as games or as a list of positions.

use malom_db::{Database, Variant};
use malom_study::{
    list::Positions,
    pgn,
    record::{Records, parse},
    review::Review,
};

/// It is read or refused, and each game that can be reviewed reads back from its PGN.
///
/// Returns whether there was such a game.
pub fn games_are_refused_or_read_back(data: &[u8]) -> bool {
    let (mut positions, mut entries) = (Positions::new(Variant::Standard), Vec::new());
    for (line, number) in String::from_utf8_lossy(data).lines().zip(1..) {
        positions.read(number, line, &mut entries);
    }
    positions.finish(&mut entries);

    thread_local!(static NO_FILES: Database = Database::from_bytes::<&str, &[u8]>([]).unwrap());
    let (database, mut accepted) = (NO_FILES.with(Database::clone), false);
    for (record, count) in Records::new(data).zip(0..) {
        assert!(count <= data.len(), "the reader does not move on");
        let Ok(record) = record else { continue };
        let turns = Review::new(&database, &record, &Default::default())
            .and_then(Result::<Vec<_>, _>::from_iter);
        let Some(turns) = turns.ok().filter(|turns| !turns.is_empty()) else { continue };
        let written = pgn::annotated(&record, &turns);
        let again = parse(&written).unwrap_or_else(|error| panic!("{error}: {written:?}"));
        assert!(again.turns().eq(record.turns()), "{written:?}");
        assert_eq!(again.start(None, None).unwrap(), turns[0].position, "{written:?}");
        accepted = true;
    }
    accepted
}
