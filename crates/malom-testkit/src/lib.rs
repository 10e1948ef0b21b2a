//! What the workspace's tests and benchmarks share. Every function panics on failure.

mod files;
pub mod packed;
pub mod port;
mod positions;
pub mod properties;
pub mod records;
pub mod reference;
mod server;
pub mod tables;
#[cfg(feature = "timing")]
pub mod timing;

pub use files::{ASSET_3V3, Folder, SectorFile, secval};
pub use positions::{
    all_boards, exact, masks_with, perft, position, random_position, random_sector, rank, sector,
    seeded_games,
};
pub use server::{Client, Server};
