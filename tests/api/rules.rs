//! The rules, against a slow generator that knows the board only as named lines.

use std::collections::HashSet;

use fastrand::Rng;
use malom_db::{ErrorKind, Position, Setup, Square, Turn, Variant};
use malom_testkit::{position, random_position, random_sector, sector};

use crate::assert_error;

const LINES: &str = "a7d7g7 b6d6f6 c5d5e5 a4b4c4 e4f4g4 c3d3e3 b2d2f2 a1d1g1 \
                     a1a4a7 b2b4b6 c3c4c5 d1d2d3 d5d6d7 e3e4e5 f2f4f6 g1g4g7 \
                     a7b6c5 g7f6e5 a1b2c3 g1f2e3";

fn lines(variant: Variant) -> Vec<[u32; 3]> {
    let mask = |name: &str| name.parse::<Square>().unwrap().mask();
    let all = LINES.split(' ').map(|line| [0, 2, 4].map(|at| mask(&line[at..at + 2])));
    all.take(if variant == Variant::Morabaraba { 20 } else { 16 }).collect()
}

fn slow_turns(setup: Setup) -> HashSet<Turn> {
    let (lines, side) = (lines(setup.variant), setup.side_to_move as usize);
    let (own, theirs) = (setup.stones[side], setup.stones[1 - side]);
    let total = |side: usize| setup.stones[side].count_ones() + u32::from(setup.in_hand[side]);
    let in_mill = |stones: u32, square: Square| {
        lines
            .iter()
            .any(|line| line.contains(&square.mask()) && line.iter().all(|m| stones & m != 0))
    };
    let mut removable: Vec<Square> =
        Square::all_in(theirs).filter(|s| !in_mill(theirs, *s)).collect();
    if removable.is_empty() {
        removable.extend(Square::all_in(theirs));
    }
    if setup.removal_pending {
        return removable.into_iter().map(Turn::removing).collect();
    }
    let mut steps = Vec::new();
    for to in Square::all_in(!(own | theirs)).filter(|_| total(0) >= 3 && total(1) >= 3) {
        if setup.in_hand[side] > 0 {
            steps.push((Turn::placing(to), own | to.mask()));
        }
        for from in Square::all_in(own) {
            let both = from.mask() | to.mask();
            let adjacent = lines.iter().any(|&[a, b, c]| both == a | b || both == b | c);
            let may_move = setup.in_hand[side] == 0 || setup.variant == Variant::Lasker;
            if may_move && (adjacent || total(side) == 3) {
                steps.push((Turn::moving(from, to), own ^ both));
            }
        }
    }
    let mut turns = HashSet::new();
    for (step, after) in steps {
        if in_mill(after, step.to().unwrap()) {
            turns.extend(removable.iter().map(|stone| step.with_removal(*stone)));
        } else {
            turns.insert(step);
        }
    }
    turns
}

fn slow_play(mut setup: Setup, turn: Turn) -> Setup {
    let side = setup.side_to_move as usize;
    setup.clock += 1;
    match (turn.from(), turn.to()) {
        (Some(from), Some(to)) => setup.stones[side] ^= from.mask() | to.mask(),
        (None, Some(to)) => {
            setup.stones[side] |= to.mask();
            setup.in_hand[side] -= 1;
            setup.clock = 0;
        }
        _ => {}
    }
    if let Some(stone) = turn.removal() {
        setup.stones[1 - side] ^= stone.mask();
        setup.clock = 0;
    }
    Setup { side_to_move: !setup.side_to_move, removal_pending: false, ..setup }
}

fn samples(seed: u64, each: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut samples = Vec::new();
    for &variant in Variant::MALOM {
        for _ in 0..each {
            let sample = random_position(random_sector(variant, &mut rng), &mut rng);
            samples.push(sample);
            samples.extend(Position::new(Setup { removal_pending: true, ..sample.setup() }));
            samples.extend(sample.turns().last().map(|turn| sample.play(turn).unwrap()));
        }
    }
    samples
}

#[test]
fn turns_and_their_effects_match_the_slow_generator() {
    for parent in samples(10, 2000) {
        let turns: Vec<Turn> = parent.turns().collect();
        let expected = slow_turns(parent.setup());
        assert_eq!(turns.len(), expected.len(), "{parent:?}");
        assert_eq!(turns.iter().copied().collect::<HashSet<_>>(), expected, "{parent:?}");
        assert_eq!(parent.outcome().is_some(), turns.is_empty(), "{parent:?}");
        for turn in turns {
            let child = parent.play(turn).unwrap();
            assert_eq!(child, Position::new(slow_play(parent.setup(), turn)).unwrap());
            if let (Some(from), Some(to)) = (parent.sector(), child.sector()) {
                assert!(from.successors().any(|next| next == to), "{from} to {to}");
            }
        }
    }
}

#[test]
fn play_takes_the_legal_turns_and_no_other() {
    let squares = || Square::all_in(u32::MAX);
    let moves = squares().flat_map(|from| squares().map(move |to| Turn::moving(from, to)));
    let steps: Vec<Turn> = squares().map(Turn::placing).chain(moves).collect();
    let captures = steps.iter().flat_map(|step| squares().map(|stone| step.with_removal(stone)));
    let all: Vec<Turn> =
        captures.chain(steps.clone()).chain(squares().map(Turn::removing)).collect();
    for parent in samples(11, 20) {
        let accepted = all.iter().copied().filter(|turn| parent.play(*turn).is_ok());
        assert_eq!(accepted.collect::<HashSet<_>>(), parent.turns().collect(), "{parent:?}");
    }
}

#[test]
fn parents_are_exactly_the_positions_that_a_plain_move_leads_from() {
    let at_rest =
        |position: Position| Position::new(Setup { clock: 0, ..position.setup() }).unwrap();
    let parents = |child: &Position| {
        let mut found = Vec::new();
        malom_db::raw::for_each_parent(child, |parent| found.push(parent));
        found
    };
    let children = |parent: Position| {
        let moves = parent.turns().filter(|turn| turn.from().is_some() && turn.removal().is_none());
        moves.map(move |turn| at_rest(parent.play(turn).unwrap()))
    };
    for sample in samples(12, 300).into_iter().map(at_rest) {
        assert!(children(sample).all(|child| parents(&child).contains(&sample)), "{sample:?}");
        assert!(
            parents(&sample)
                .into_iter()
                .all(|parent| children(parent).any(|child| child == sample)),
            "{sample:?}"
        );
    }
}

#[test]
fn an_illegal_turn_is_explained() {
    for (text, turn, cause) in [
        ("a7,d7,g4/a4,b6,d6 w", "g4-g7", "must remove a stone"),
        ("a7,d7,g4/a4,b6,d6 w", "g4-g1xa4", "closes no mill"),
        ("a7,d7,g4/a4,b6,d6,f6 w", "g4-g7xb6", "stands in a mill"),
        ("a7,d7,g4/a4,b6,d6 w", "g1", "no stone in hand"),
        ("a7,d7,g4/a4,b6,d6 w", "a4-a1", "no stone on its first square"),
        ("a7,d7,g4/a4,b6,d6 w", "xa4", "no removal is pending"),
        ("a7,d7,g7/a4,b6,d6 wx", "a7-a1", "a removal is pending"),
        ("a7,d7,g4,c3/a4,b6,d6 w", "a7-a1", "out of reach"),
        ("a7+8/a4+8 w", "a7-d7", "place the stones in hand first"),
        ("a7,d7,g7/a4,b6 w", "a7-a1", "the game is over"),
    ] {
        assert_error(
            position(text).play(turn.parse().unwrap()),
            ErrorKind::InvalidInput,
            "turn",
            cause,
        );
    }
}

#[test]
fn the_clock_stops_at_its_largest_value() {
    let after = position("a7,d7,g4/a4,b6,d6 w 65535").play("a7-a1".parse().unwrap()).unwrap();
    assert_eq!(after.setup().clock, u16::MAX);
}

#[test]
fn successors_are_only_those_that_a_turn_can_reach() {
    for (name, expected) in [
        ("std_3_3_0_0", "std_3_3_0_0"),
        ("std_3_4_0_0", "std_4_3_0_0 std_3_3_0_0"),
        ("std_1_2_8_7", "std_2_2_7_7"),
        ("std_2_3_6_6", "std_3_3_6_5 std_2_3_6_5"),
        ("lask_3_2_4_5", "lask_2_4_5_3 lask_1_4_5_3 lask_2_3_5_4 lask_1_3_5_4"),
        ("mora_12_12_0_0", ""),
    ] {
        let found: Vec<String> = sector(name).successors().map(|next| next.to_string()).collect();
        assert_eq!(found.join(" "), expected);
    }
}

#[test]
fn no_mill_can_be_closed_against_an_empty_board() {
    let position = Position::parse(Variant::Lasker, "a1,d1+8/+8 w").unwrap();
    let mill: Turn = "g1".parse().unwrap();
    assert!(position.turns().all(|turn| turn != mill));
    assert!(position.play(mill).unwrap_err().reason().contains("no stone on the board"));
}

/// So a position with no legal turn is always one in which the game is over.
#[test]
fn against_an_empty_board_some_move_closes_no_mill() {
    for variant in [Variant::Standard, Variant::Morabaraba] {
        for stones in (0..1_u32 << 24).filter(|it| (4..=12).contains(&it.count_ones())) {
            let is_quiet = |from: Square| {
                variant.neighbours(from.mask())
                    & !stones
                    & !variant.mill_points(stones ^ from.mask())
                    != 0
            };
            assert!(Square::all_in(stones).any(is_quiet), "{variant} {stones:#x}");
        }
    }
}

#[test]
fn a_turn_after_the_end_is_told_why_the_game_is_over() {
    for (text, why) in
        [("a1,d1,g1,g4/a4,d2,f4,g7 w", "is blocked"), ("a1,d1/a4,d2,f4 w", "down to two stones")]
    {
        let error = text.parse::<Position>().unwrap().play("f4-f2".parse().unwrap()).unwrap_err();
        assert!(
            error.reason().contains("the game is over") && error.reason().contains(why),
            "{error}"
        );
    }
}
