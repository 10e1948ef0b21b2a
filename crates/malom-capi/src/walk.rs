//! Walks through sectors, and the handles that name them.

use std::{
    collections::BTreeMap,
    ffi::c_int,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicI32, Ordering::Relaxed},
    },
};

use malom_db::{Database, Position, Sector, Value, raw::Index};

use crate::failure::{Failure, Status, known};

/// It outlives each folder, so that a stale handle never names a later walk.
static NEXT_HANDLE: AtomicI32 = AtomicI32::new(1);

pub(crate) struct Walk {
    index: Index,
    next_entry: Mutex<u32>,
}

impl Walk {
    pub(crate) fn start(database: &Database, sector: Sector) -> Result<Walk, Failure> {
        if !database.contains(sector) {
            return Err(Failure::not_covered(sector));
        }
        let walk = Walk { index: Index::new(sector), next_entry: Mutex::new(0) };
        // A file is checked on first use. Callers would take a later failure for an empty sector.
        walk.next(database)?;
        Ok(Walk { next_entry: Mutex::new(0), ..walk })
    }

    pub(crate) fn entries(&self) -> u32 {
        self.index.entries()
    }

    pub(crate) fn next(&self, database: &Database) -> Result<Option<(Position, Value)>, Failure> {
        let mut entry = locked(&self.next_entry);
        while self.index.redirect(*entry).is_some() {
            *entry += 1;
        }
        let Some(position) = self.index.position(*entry) else { return Ok(None) };
        let value = known(database.probe(&position))?;
        *entry += 1;
        Ok(Some((position, value)))
    }
}

#[derive(Default)]
pub(crate) struct Walks(Mutex<BTreeMap<c_int, Arc<Walk>>>);

impl Walks {
    pub(crate) fn add(&self, walk: Walk) -> Result<c_int, Failure> {
        let handle = NEXT_HANDLE
            .fetch_update(Relaxed, Relaxed, |handle| handle.checked_add(1))
            .map_err(|_| Failure::new(Status::Exhausted, "handle", "all have been issued"))?;
        locked(&self.0).insert(handle, Arc::new(walk));
        Ok(handle)
    }

    pub(crate) fn get(&self, handle: c_int) -> Result<Arc<Walk>, Failure> {
        locked(&self.0).get(&handle).cloned().ok_or_else(|| not_open(handle))
    }

    pub(crate) fn remove(&self, handle: c_int) -> Result<(), Failure> {
        locked(&self.0).remove(&handle).map(drop).ok_or_else(|| not_open(handle))
    }
}

fn not_open(handle: c_int) -> Failure {
    Failure::argument("handle", format!("{handle} is not open"))
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
