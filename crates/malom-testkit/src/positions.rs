//! Positions to test with.

use fastrand::Rng;
use malom_db::{Color, Position, Sector, Setup, Variant};

/// Parses a position of the standard game.
#[track_caller]
pub fn position(text: &str) -> Position {
    text.parse().unwrap()
}

/// Parses a sector's name.
#[track_caller]
pub fn sector(name: &str) -> Sector {
    name.parse().unwrap()
}

/// A sector of the variant, whether or not a game can reach it.
pub fn random_sector(variant: Variant, rng: &mut Rng) -> Sector {
    let totals = [0; 2].map(|_| rng.u8(3..=variant.stones()));
    let in_hand = totals.map(|total| if rng.bool() { 0 } else { rng.u8(..=total) });
    Sector::new(variant, [totals[0] - in_hand[0], totals[1] - in_hand[1]], in_hand).unwrap()
}

/// A uniformly random board of the sector, with a random colour to move.
pub fn random_position(sector: Sector, rng: &mut Rng) -> Position {
    let mut stones = [0_u32; 2];
    for (side, count) in sector.on_board().into_iter().enumerate() {
        while stones[side].count_ones() < count.into() {
            stones[side] |= 1 << rng.u32(..24) & !stones[1 - side];
        }
    }
    let (mut in_hand, mut side_to_move) = (sector.in_hand(), Color::White);
    if rng.bool() {
        stones.reverse();
        in_hand.reverse();
        side_to_move = Color::Black;
    }
    let variant = sector.variant();
    Position::new(Setup { variant, stones, in_hand, side_to_move, ..Setup::default() }).unwrap()
}

/// The masks of the board with that many stones, in ascending order.
pub fn masks_with(stones: u8) -> Vec<u32> {
    (0..1 << 24).filter(|mask: &u32| mask.count_ones() == stones.into()).collect()
}

/// Every board of the sector, with White to move.
pub fn all_boards(sector: Sector) -> impl Iterator<Item = Position> {
    let [movers, opponents] = sector.on_board().map(masks_with);
    let setup = Setup { variant: sector.variant(), in_hand: sector.in_hand(), ..Setup::default() };
    (0..movers.len() * opponents.len())
        .map(move |pair| [movers[pair / opponents.len()], opponents[pair % opponents.len()]])
        .filter(|[mover, opponent]| mover & opponent == 0)
        .map(move |stones| Position::new(Setup { stones, ..setup }).unwrap())
}
