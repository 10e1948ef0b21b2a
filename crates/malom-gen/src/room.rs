//! Disk and memory.

use std::path::{self, Path};

use sysinfo::System;

use crate::{Error, ErrorKind};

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
    /// It is the system's estimate. Swap, and a disk that compresses or frees caches, may give more.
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
        // Asking for the limits panics if the system has not told its total.
        let limits = (system.total_memory() > 0).then(|| system.cgroup_limits()).flatten();
        let allowed = limits.map_or(u64::MAX, |limits| limits.total_memory).min(process_limit());
        Ok(Room {
            disk: fs4::available_space(existing).map_err(Error::at(folder))?,
            memory: free.min(allowed),
        })
    }

    pub(crate) fn check_within(self, room: Room) -> Result<(), Error> {
        for (what, needed, free) in
            [("disk", self.disk, room.disk), ("memory", self.memory, room.memory)]
        {
            if needed > free {
                let [needed, free] = [needed.div_ceil(1_000_000), free / 1_000_000];
                let cause = format!("about {needed} MB are needed, and {free} MB seem to be free");
                return Err(Error::new(ErrorKind::NoRoom, what, cause));
            }
        }
        Ok(())
    }
}

/// What `ulimit -v` and `ulimit -d` allow.
fn process_limit() -> u64 {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(|it| getrlimit(it).current)
            .fold(u64::MAX, u64::min)
    }
    #[cfg(not(target_os = "linux"))]
    u64::MAX
}
