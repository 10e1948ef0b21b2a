//! Tests a reader against ours. The reader here is `malom-port`; put yours in its place.
//!
//! `cargo run --profile test --example differential`

use malom_db::{
    Database, Position, Sector,
    differential::{Boards, Claim, compare},
};
use malom_port::{SectorId, SectorValues, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let secval = b"virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0 0\n";
    let id = SectorId { variant: Variant::Standard, on_board: [3, 3], in_hand: [0, 0] };
    let file = include_bytes!("../assets/std_3_3_0_0.sec2");
    let port = malom_port::Sector::open(id, &SectorValues::parse(id.variant, secval)?, file)?;

    let reader = |position: &Position| {
        let (stones, mover) = (position.setup().stones, position.side_to_move());
        match port.probe(stones[mover as usize], stones[!mover as usize]) {
            Ok(entry) => Claim::new().grade(entry.grade).plies(entry.plies),
            Err(_) => Claim::new(),
        }
    };
    let agreed = compare(&Database::embedded(), Sector::STANDARD_3V3, Boards::Entries, reader)?;
    println!("the readers agree on {agreed} positions");
    Ok(())
}
