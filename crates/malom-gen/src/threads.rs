//! As many threads as the system will give.

use rayon::ThreadPoolBuilder;

use crate::{Error, ErrorKind};

/// Runs `job` so that rayon's work within it has a thread for each core, or `RAYON_NUM_THREADS`.
///
/// Where the system refuses that many, it makes do with fewer, down to the calling thread alone.
/// Rayon's shared threads would panic there.
///
/// # Errors
///
/// If rayon can use not even that one.
pub fn with_threads<T: Send>(job: impl FnOnce() -> T + Send) -> Result<T, Error> {
    // To rayon, 0 means its default.
    let started = [0, 64, 16, 4, 2].into_iter().find_map(|count| {
        let is_fewer = count == 0
            || std::thread::available_parallelism().is_ok_and(|cores| count <= cores.get());
        is_fewer.then(|| ThreadPoolBuilder::new().num_threads(count).build().ok())?
    });
    let pool = started
        .map_or_else(|| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build(), Ok);
    Ok(pool.map_err(|error| Error::new(ErrorKind::NoRoom, "threads", error))?.install(job))
}
