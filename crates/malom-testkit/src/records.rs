//! What must hold for any text that is given as games or as a list of positions.

use malom_db::{Database, Variant};
use malom_study::{
    list::Positions,
    pgn,
    record::{Aside, Branch, Records, parse},
    review::Review,
};

/// All that a line and its variations hold, in a form that can be compared.
pub fn outline(branch: &Branch) -> String {
    let mut text = String::from_iter(branch.comments.iter().map(|comment| format!("{comment:?} ")));
    for written in &branch.turns {
        text += &format!("{} ", written.turn);
        text.extend(written.marks.iter().map(|mark| format!("<{mark}> ")));
        for aside in &written.asides {
            text += &match aside {
                Aside::Comment(comment) => format!("{comment:?} "),
                Aside::Variation(variation) => format!("({}) ", outline(variation)),
            };
        }
    }
    text.trim_end().to_owned()
}

/// It is read or refused. Each game that can be reviewed reads back from its PGN as the same tree,
/// and its second review is the same text.
///
/// Returns whether there was such a game.
pub fn games_are_refused_or_read_back(data: &[u8]) -> bool {
    let (mut positions, mut entries) = (Positions::new(Variant::Standard), Vec::new());
    for (line, number) in data.split(|&byte| byte == b'\n').zip(1..) {
        positions.read(number, line, &mut entries);
    }
    positions.finish(&mut entries);

    thread_local!(static NO_FILES: Database = Database::from_bytes::<&str, &[u8]>([]).unwrap());
    let (database, mut accepted) = (NO_FILES.with(Database::clone), false);
    for (record, count) in Records::new(data).zip(0..) {
        assert!(count <= data.len(), "the reader does not move on");
        let Ok(record) = record else { continue };
        let Ok(review) = Review::new(&database, &record, &Default::default()) else { continue };
        let written = pgn::annotated(&review);
        let again = parse(&written).unwrap_or_else(|error| panic!("{error}: {written:?}"));
        let second = Review::new(&database, &again, &Default::default())
            .unwrap_or_else(|error| panic!("{error}: {written:?}"));
        // A tag whose name PGN does not allow becomes a first comment.
        assert!(outline(again.main_line()).ends_with(&outline(record.main_line())), "{written:?}");
        assert_eq!((second.start, again.result()), (review.start, record.result()), "{written:?}");
        assert_eq!(pgn::annotated(&second), written);
        accepted = true;
    }
    accepted
}
