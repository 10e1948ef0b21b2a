//! `malom-port`, in the terms of `malom-db`.

use malom_db::{Outcome, Position, Sector, Variant, differential::Claim};
use malom_port::{Entry, Error, SectorId, SectorValues};

/// A sector that the port has opened.
pub type PortSector = malom_port::Sector<Vec<u8>>;

/// The port's name for a sector.
pub fn id(sector: Sector) -> SectorId {
    let variant = match sector.variant() {
        Variant::Standard => malom_port::Variant::Standard,
        Variant::Lasker => malom_port::Variant::Lasker,
        _ => malom_port::Variant::Morabaraba,
    };
    SectorId { variant, on_board: sector.on_board(), in_hand: sector.in_hand() }
}

/// Opens a sector from the content of its two files.
pub fn open(sector: Sector, secval: &[u8], file: Vec<u8>) -> Result<PortSector, Error> {
    PortSector::open(id(sector), &SectorValues::parse(id(sector).variant, secval)?, file)
}

/// The mover's and the opponent's stones.
pub fn masks(position: &Position) -> [u32; 2] {
    [position.side_to_move(), !position.side_to_move()]
        .map(|side| position.setup().stones[side as usize])
}

/// The port's entry for a position.
pub fn probe(port: &PortSector, position: &Position) -> Result<Entry, Error> {
    let [mover, opponent] = masks(position);
    port.probe(mover, opponent)
}

/// All that the port says of a position, which is nothing after an error.
pub fn claim(port: &PortSector, position: &Position) -> Claim {
    let Ok(entry) = probe(port, position) else { return Claim::new() };
    let outcome = match entry.outcome {
        malom_port::Outcome::Loss => Outcome::Loss,
        malom_port::Outcome::Draw => Outcome::Draw,
        malom_port::Outcome::Win => Outcome::Win,
    };
    Claim::new().outcome(outcome).plies(entry.plies).grade(entry.grade).keys(entry.key1, entry.key2)
}
