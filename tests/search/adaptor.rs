//! TGF's numbering. It is a symmetry of the board, so only names and turns can show a mistake.

use malom_db::{Position, Turn, Variant, search::MillState, tgf};
use malom_testkit::position;

use crate::{embedded, limited_to};

const NODES: &str = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7";

/// White on f6, g7 and b2, and Black on b4, f2 and d2.
const STATE: tgf::State = tgf::State {
    stones: [1 << 9 | 1 << 17 | 1 << 13, 1 << 14 | 1 << 11 | 1 << 12],
    in_hand: [0, 0],
    side_to_move: 0,
    pending_removals: [0, 0],
    ply_since_capture: 5,
};

#[test]
fn every_node_has_its_name() {
    for (node, name) in (0..).zip(NODES.split(' ')) {
        assert_eq!(tgf::square(node).unwrap().to_string(), name);
        assert_eq!(tgf::node(name.parse().unwrap()), node);
    }
    assert_eq!([24, 255].map(tgf::square), [None; 2]);
}

#[test]
fn masks_and_boards_become_the_same_position() {
    let expected = position("f6,g7,b2/b4,f2,d2 w 5");
    assert_eq!(Position::from_state(Variant::Standard, &STATE).unwrap(), expected);
    assert_eq!(expected.stones(), STATE.stones);
    let mut board = [0; 24];
    [9, 17, 13].iter().for_each(|&node| board[node] = 1);
    [14, 11, 12].iter().for_each(|&node| board[node] = 2);
    assert_eq!(tgf::stones_of_board(&board).unwrap(), STATE.stones);
    board[3] = -1;
    assert_eq!(
        tgf::stones_of_board(&board).unwrap_err().to_string(),
        "board: node 3 holds -1, not 0, 1 or 2"
    );
}

#[test]
fn the_best_turn_comes_back_in_nodes() {
    let best = embedded(&limited_to(100)).rank(&STATE).unwrap()[0].turn;
    let [action] = tgf::actions(best).collect::<Vec<_>>()[..] else { panic!("{best}") };
    assert_eq!((action.kind_tag, action.from_node, action.to_node), (1, 9, 23));
}

#[test]
fn a_turn_is_split_into_its_move_and_then_its_removal() {
    for (turn, expected) in [
        ("d6", &[("d6", 0, -1, 8)][..]),
        ("xg7", &[("xg7", 2, -1, 17)]),
        ("d5xa7", &[("d5", 0, -1, 0), ("xa7", 2, -1, 23)]),
        ("a1-a4xg7", &[("a1-a4", 1, 21, 22), ("xg7", 2, -1, 17)]),
    ] {
        let actions: Vec<_> = tgf::actions(turn.parse::<Turn>().unwrap()).collect();
        assert_eq!(actions.len(), expected.len());
        for (found, &expected) in actions.iter().zip(expected) {
            assert_eq!(
                (&*found.to_string(), found.kind_tag, found.from_node, found.to_node),
                expected
            );
        }
    }
}

#[test]
fn a_bad_state_is_an_error_to_convert_and_a_miss_to_probe() {
    let [white, black] = STATE.stones;
    for (state, field) in [
        (tgf::State { side_to_move: -1, ..STATE }, "side_to_move"),
        (tgf::State { side_to_move: 2, ..STATE }, "side_to_move"),
        (tgf::State { pending_removals: [2, 0], ..STATE }, "pending_removals"),
        (tgf::State { pending_removals: [0, 1], ..STATE }, "pending_removals"),
        (tgf::State { pending_removals: [1, 0], ..STATE }, "pending removal"),
        (tgf::State { stones: [white, white], ..STATE }, "stones"),
        (tgf::State { stones: [white, black ^ 1 << 14 ^ 1 << 24], ..STATE }, "stones"),
        (tgf::State { in_hand: [16, 0], ..STATE }, "White's stones"),
        (tgf::State { in_hand: [0, 16], ..STATE }, "Black's stones"),
    ] {
        assert_eq!(Position::from_state(Variant::Standard, &state).unwrap_err().subject(), field);
        let prober = embedded(&limited_to(100));
        assert_eq!((prober.probe(&state), prober.rank(&state)), (None, None), "{state:?}");
        assert!(prober.damage().is_empty());
    }
}
