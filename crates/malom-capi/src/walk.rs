//! Cursors through sectors, and the handles that name them.

use std::{
    collections::BTreeMap,
    ffi::c_int,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicI32, Ordering::Relaxed},
    },
};

use malom_db::{Database, Evaluation, Position, Sector, Walk};

use crate::failure::{Failure, Status, known};

/// It outlives each folder, so that a stale handle never names a later walk.
static NEXT_HANDLE: AtomicI32 = AtomicI32::new(1);

pub(crate) struct Cursor {
    walk: Walk,
    next_entry: Mutex<u64>,
}

impl Cursor {
    pub(crate) fn start(database: &Database, sector: Sector) -> Result<Cursor, Failure> {
        if !database.covers(sector) {
            return Err(Failure::not_covered(sector));
        }
        let walk = Cursor { walk: Walk::up_to_symmetry(sector), next_entry: Mutex::new(0) };
        // A file is checked on first use. Callers would take a later failure for an empty sector.
        walk.next(database)?;
        Ok(Cursor { next_entry: Mutex::new(0), ..walk })
    }

    pub(crate) fn entries(&self) -> u32 {
        self.walk.numbers().end as u32
    }

    pub(crate) fn next(
        &self,
        database: &Database,
    ) -> Result<Option<(Position, Evaluation)>, Failure> {
        let mut entry = locked(&self.next_entry);
        let rest = (*entry..self.walk.numbers().end).find_map(|it| Some((it, self.walk.get(it)?)));
        let Some((number, position)) = rest else { return Ok(None) };
        let value = known(database.evaluate(&position))?;
        *entry = number + 1;
        Ok(Some((position, value)))
    }
}

#[derive(Default)]
pub(crate) struct Cursors(Mutex<BTreeMap<c_int, Arc<Cursor>>>);

impl Cursors {
    pub(crate) fn add(&self, walk: Cursor) -> Result<c_int, Failure> {
        let handle = NEXT_HANDLE
            .fetch_update(Relaxed, Relaxed, |handle| handle.checked_add(1))
            .map_err(|_| Failure::new(Status::Exhausted, "handle", "all have been issued"))?;
        locked(&self.0).insert(handle, Arc::new(walk));
        Ok(handle)
    }

    pub(crate) fn get(&self, handle: c_int) -> Result<Arc<Cursor>, Failure> {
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
