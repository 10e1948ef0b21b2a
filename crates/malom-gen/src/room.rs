//! Disk and memory.

use std::path::{self, Path};

use sysinfo::System;

use crate::Error;

/// An amount of disk and of memory, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// On disk.
    pub disk: u64,
    /// In memory, apart from mapped files.
    pub memory: u64,
}

impl Room {
    /// What this machine has free now, for a folder that need not exist yet.
    ///
    /// # Errors
    ///
    /// If the folder's disk cannot be asked.
    pub fn available(folder: &Path) -> Result<Room, Error> {
        let absolute = path::absolute(folder).map_err(Error::at(folder))?;
        let existing = absolute.ancestors().find(|path| path.exists()).unwrap_or(folder);
        let mut system = System::new();
        system.refresh_memory();
        // A system that cannot tell reports 0.
        let free = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(u64::MAX);
        let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        Ok(Room {
            disk: fs4::available_space(existing).map_err(Error::at(folder))?,
            memory: free.min(allowed),
        })
    }
}
