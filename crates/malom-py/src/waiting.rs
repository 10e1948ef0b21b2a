//! Long work, which a Ctrl-C stops.

use std::{
    ffi::CString,
    sync::{Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use malom_study::search::Search;
use pyo3::{exceptions::PyUserWarning, prelude::*};

use crate::errors::Raise;

/// After so long, Python gets to see a Ctrl-C.
const STRETCH: Duration = Duration::from_millis(50);

/// Runs a job on another thread, and shows `each` what it sends. A Ctrl-C returns at once, and the job's next
/// send then fails.
fn streamed<T: Send + 'static, R: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&mpsc::SyncSender<T>) -> R + Send + 'static,
    mut each: impl FnMut(T) -> PyResult<()>,
) -> PyResult<R> {
    let (sender, receiver) = mpsc::sync_channel(64);
    let (worker, receiver) =
        (thread::Builder::new().spawn(move || job(&sender))?, Mutex::new(receiver));
    loop {
        match py.detach(|| {
            receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(STRETCH)
        }) {
            Ok(sent) => each(sent)?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
        py.check_signals()?;
    }
    Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

/// The result of a job on so many rows. After a Ctrl-C, the job ends unseen.
pub fn awaited<T: Send + 'static, E: Raise + Send + 'static>(
    py: Python<'_>,
    rows: usize,
    job: impl FnOnce() -> Result<T, E> + Send + 'static,
) -> PyResult<T> {
    /// A thread would cost more than so few.
    const FEW: usize = 64;
    let result =
        if rows <= FEW { py.detach(job) } else { streamed(py, |_| job(), |(): ()| Ok(()))? };
    result.map_err(Raise::raise)
}

/// Shows `each` all that a search finds, and warns with the cause if there are too few.
pub fn finds<T: Send + 'static>(
    py: Python<'_>,
    mut search: Search<T>,
    mut each: impl FnMut(Vec<T>) -> PyResult<()>,
) -> PyResult<()> {
    let job = move |sender: &mpsc::SyncSender<_>| {
        _ = search.by_ref().try_for_each(|batch| sender.send(batch).map_err(drop));
        search.shortfall().map(ToString::to_string)
    };
    let cause = streamed(py, job, |batch| each(batch.map_err(Raise::raise)?))?;
    // The level is that of the line that called the package.
    cause.map_or(Ok(()), |cause| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(cause)?, 2)
    })
}
