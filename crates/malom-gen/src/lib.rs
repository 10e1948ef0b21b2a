//! Solves the standard game's sectors with empty hands, by retrograde analysis. The files are the
//! official ones, to the byte.
//!
//! ```no_run
//! let plan = malom_gen::Plan::new("malom".as_ref(), &["std_4_4_0_0".parse()?])?;
//! plan.check_room(malom_gen::Room::available("malom".as_ref())?)?;
//! plan.run(|_| {})?;
//! # Ok::<(), malom_gen::Error>(())
//! ```

mod error;
mod folder;
mod keys;
mod plan;
mod room;
mod secval;
mod seed;
mod solve;

pub use crate::{
    error::Error,
    plan::{Plan, Progress},
    room::Room,
};
