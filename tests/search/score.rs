//! Scores in a band.

use fastrand::Rng;
use malom_db::{
    Database, Position, Sector, Setup,
    search::{Prober, Rules, ScoreBand},
};
use malom_testkit::{Folder, SectorFile, position, random_position, sector};

use crate::{WON, embedded, limited_to};

#[test]
fn a_score_has_the_sign_of_the_point_of_view() {
    let prober = embedded(&Rules::default());
    for (text, for_white) in [
        (WON, 75),
        ("b4,f2,d2/f6,g7,b2 b", -75),
        ("a7,g7,b2/b4,f2,d2 b", 76),
        ("a7,d7,g7/a4,b6,d6 wx", 79),
    ] {
        let scores = [0, 1, -1, 2].map(|side| prober.score(&position(text), side, ScoreBand::TGF));
        assert_eq!(scores, [Some(for_white), Some(-for_white), None, None], "{text}");
    }
}

/// TGF compares a move that closes a mill, before its removal, with the moves that close none.
#[test]
fn children_score_in_the_order_of_their_turns_even_before_the_removal() {
    let (database, prober, mut rng) =
        (Database::embedded(), embedded(&Rules::default()), Rng::with_seed(3));
    for _ in 0..2000 {
        let parent = random_position(Sector::STANDARD_3V3, &mut rng);
        let mover = parent.side_to_move() as usize;
        let ranking = malom_testkit::rank(&database, &parent).unwrap();
        let scores = ranking.turns().iter().map(|ranked| {
            let mut child = parent.play(ranked.turn).unwrap().setup();
            if let Some(stone) = ranked.turn.removal() {
                child.stones[1 - mover] |= stone.mask();
                child =
                    Setup { side_to_move: parent.side_to_move(), removal_pending: true, ..child };
            }
            let score = prober.score(&Position::new(child).unwrap(), mover as i8, ScoreBand::TGF);
            (malom_testkit::exact(ranked.value).known().unwrap(), score.unwrap())
        });
        for pair in scores.collect::<Vec<_>>().windows(2) {
            assert_eq!(pair[0].0.cmp(&pair[1].0), pair[0].1.cmp(&pair[1].1), "{parent}");
            assert!(pair[0].1 == 0 || (49..=79).contains(&pair[0].1.abs()));
        }
    }
}

#[test]
fn long_results_stay_in_the_band_and_uncertain_ones_below_it() {
    let state = position("a4+8/a7+8 w");
    for (plies, limit, expected) in [
        (59, 0, 49),
        (60, 0, -49),
        (999, 0, 49),
        (i32::MAX, 0, 49),
        (11, 10, 42),
        (12, 10, -42),
        (999, 10, 2),
    ] {
        let folder = Folder::with_values(&[(sector("std_1_1_8_8"), 0)]);
        let key1 = if plies % 2 == 1 { 299 } else { -299 };
        folder.add(
            SectorFile::new(sector("std_1_1_8_8"))
                .with_redirects()
                .set_position(&state, key1, plies),
        );
        let prober = Prober::new(&Database::open(folder.path()).unwrap(), &limited_to(limit));
        assert_eq!(prober.score(&state, 0, ScoreBand::TGF), Some(expected));
    }
}

#[test]
fn a_band_must_have_room() {
    assert_eq!(ScoreBand::new(49, 79).unwrap(), ScoreBand::TGF);
    for (lowest, highest) in [(2, 79), (50, 49), (-79, -49)] {
        assert_eq!(ScoreBand::new(lowest, highest).unwrap_err().subject(), "score band");
    }
    let widest = ScoreBand::new(3, i32::MAX).unwrap();
    assert_eq!(embedded(&Rules::default()).score(&position(WON), 1, widest), Some(4 - i32::MAX));
}
