//! Makes the data that `malom-db` reads, with no download.
//!
//! A [`Solver`] writes *tables*: win, draw or loss for every position of the whole game.
//!
//! ```no_run
//! use malom_gen::{Room, Solver};
//!
//! let solver = Solver::whole_game("malom".as_ref(), malom_db::Variant::Standard, Default::default())?;
//! solver.check_room(Room::available("malom".as_ref())?)?;
//! solver.run(&false.into(), |progress| eprintln!("{:.0}%", 100.0 * progress.share))?;
//! # Ok::<(), malom_gen::Error>(())
//! ```
//!
//! A [`Packer`] turns those into one small file.
//!
//! ```no_run
//! let tables = malom_db::Database::open("malom")?;
//! let sectors = Vec::from_iter(tables.tables());
//! let packer = malom_gen::Packer::new(&tables, &sectors, "mill.malom".as_ref(), Default::default())?;
//! packer.run(&false.into(), |_| {})?;
//! # Ok::<(), malom_gen::Error>(())
//! ```
//!
//! A [`Plan`] writes *sector files* for endings. They also hold the distance to the end of the
//! game, and are the official ones, to the byte.
//!
//! ```no_run
//! let plan = malom_gen::Plan::new("malom".as_ref(), &["std_4_4_0_0".parse()?])?;
//! plan.check_room(malom_gen::Room::available("malom".as_ref())?)?;
//! plan.run(|_| {})?;
//! # Ok::<(), malom_gen::Error>(())
//! ```

mod error;
mod event;
mod folder;
mod game;
mod keys;
mod official;
mod plan;
mod room;
mod secval;
mod seed;
mod solve;
mod threads;

pub use crate::{
    error::{Error, ErrorKind},
    folder::data_folder,
    game::{Needs, Packer, PackerOptions, Solver, SolverOptions, SolverProgress},
    official::{check_official, sha256_of},
    plan::{Plan, Progress},
    room::Room,
    threads::with_threads,
};
