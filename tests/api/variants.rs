//! The names of games, and the rules that only some of them have.

use fastrand::Rng;
use malom_db::{Color, Ending, Game, Limits, Position, Sector, Switches, Variant};
use malom_testkit::perft;

fn game(name: &str) -> Variant {
    name.parse().unwrap()
}

fn at(name: &str, text: &str) -> Position {
    Position::parse(game(name), text).unwrap()
}

fn after(position: Position, turns: &str) -> Position {
    turns.split(' ').fold(position, |it, turn| it.play(turn.parse().unwrap()).unwrap())
}

/// Sanmill's referee counted these, at its commit a6623f8.
#[test]
fn lines_of_turns_are_as_many_as_in_sanmill() {
    for line in include_str!("perft.tsv").lines() {
        let [name, text, counts] = Vec::from_iter(line.split('\t'))[..] else { panic!("{line}") };
        let position = at(name, text);
        for (count, depth) in counts.split(' ').zip(1..) {
            assert_eq!(perft(&position, depth).to_string(), count, "{line} at {depth}");
        }
        assert_eq!(Position::parse(game(name), &position.to_fen()).unwrap(), position);
    }
}

#[test]
fn any_rules_have_one_name_that_reads_back() {
    let (mut rng, mut made) = (Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let mut it = Switches::default();
        [it.diagonals, it.flying, it.flying_with_hand, it.take_any] = [(); 4].map(|()| rng.bool());
        [it.move_while_placing, it.full_board_loses, it.no_return, it.last_placer_moves] =
            [(); 4].map(|()| rng.bool());
        [it.limit, it.endgame_limit] = [(); 2].map(|()| rng.bool().then(|| rng.u8(..)));
        it.stones = rng.u8(2..14);
        it.other_placing = rng.choice(Variant::ALL).unwrap().switches().other_placing;
        let Ok(variant) = Variant::new(it) else { continue };
        assert_eq!(game(&variant.to_string().to_uppercase()), variant);
        assert_eq!(
            (variant.stones(), Variant::new(variant.switches()).unwrap()),
            (it.stones, variant)
        );
        let sector = Sector::new(variant, [3, it.stones.min(11)], [0, 0]).unwrap();
        let filed: Sector = sector.table_name().strip_suffix(".wdl").unwrap().parse().unwrap();
        assert_eq!(filed.in_game(variant), Some(sector));
        made += 1;
    }
    assert!(made > 1000, "{made}");
    assert_eq!(game("limit-100").to_string(), "std+limit-100");
    assert_eq!(game("std + take-any + diagonals + stones-12").to_string(), "mora+take-any");
}

#[test]
fn a_bad_name_is_refused_with_its_cause() {
    for (name, cause) in [
        ("", "is not a game; there are std, lask, mora, no-flying"),
        ("std+", "is not a house rule"),
        ("std+lask", "\"lask\" is not a house rule"),
        ("stones-13", "3 to 12 stones"),
        ("stones-268", "3 to 12 stones"),
        ("limit-201", "4 to 200 plies"),
        ("lask+no-return", "goes with neither"),
        ("sanmill-morabaraba+limit-100", "the only limit"),
    ] {
        let error = name.parse::<Variant>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_ban_lasts_until_the_next_turn_and_only_while_it_forbids_something() {
    let start = at("sanmill-morabaraba", "a7,g7,b6,d6,f6/a1,g1,c3,e3,d5 w");
    let banned = after(start, "d6-d7xa1 g1-d1");
    assert_eq!(banned.to_string(), "a7,d7,g7,b6,f6/d1,d5,e3,c3 w 1 not d7-d6");
    assert_eq!(at("sanmill-morabaraba", &banned.to_string()), banned);
    let refusal = banned.play("d7-d6xd1".parse().unwrap()).unwrap_err().to_string();
    assert!(refusal.contains("straight back"), "{refusal}");
    assert!(!after(banned, "a7-a4").has_bans() && !after(start, "d6-d7xa1 d5-d6").has_bans());

    let with_mills = |mills: &str, end: &str| {
        let fen = banned.to_fen().replace("8 16 -1 -1", mills).replace(" ids:nodes", end);
        Position::parse(banned.variant(), &fen).map_err(|error| error.to_string())
    };
    assert_eq!(with_mills("16 24 0 0", ""), Ok(banned));
    assert!(with_mills("8 24 -1 -1", " ids:nodes").unwrap_err().contains("FEN field 12"));
    for (name, ban) in [("mora", "d7-d6"), ("sanmill-morabaraba", "a7-a4")] {
        let text = format!("a7,d7,g7,b6,f6/d1,d5,e3,c3 w not {ban}");
        assert!(Position::parse(game(name), &text).unwrap_err().to_string().contains("no rule of"));
    }
}

#[test]
fn in_nerenchi_black_moves_after_its_last_placement() {
    let mover = |text, turns| after(at("nerenchi", text), turns).side_to_move();
    assert_eq!(mover("a1,a4,b2,c3/g1,g4,d6+1 b", "d7"), Color::Black);
    assert_eq!(mover("a1,a4,b2,c3/g1,g4,d6+1 b", "g7xa1"), Color::Black);
    assert_eq!(mover("a1,a4,b2,c3/g1,g4,g7,d6 bx", "xa1"), Color::Black);
    assert_eq!(mover("a1,a4,b2,c3/g1,g4,g7,d6 bx 1", "xa1"), Color::White);
}

#[test]
fn a_games_own_limit_ends_it_under_any_other_limits() {
    let mut game = Game::new(at("sanmill-morabaraba", "a1,a4,d7/g1,g4,d1,b2 w 9"), Limits::NONE);
    game.play("d7-d6".parse().unwrap()).unwrap();
    assert_eq!((game.ending(), game.position().turns().count()), (Some(Ending::MoveLimit), 0));
}

#[test]
fn a_game_with_other_placing_has_no_position_with_a_stone_in_hand() {
    let refusal = Position::checked_start(game("dooz")).unwrap_err().to_string();
    assert!(refusal.contains("played from positions with empty hands"), "{refusal}");
    assert!("dooz_12_12_0_0".parse::<Sector>().is_err());
    assert_eq!(Sector::all(game("dooz")).len(), 99);
}
