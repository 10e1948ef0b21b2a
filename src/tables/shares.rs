//! Work on many items, shared among the cores.

use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

/// Hands `job` the items, `share` at a time, and joins what it returns in their order. Of several errors,
/// it returns the first.
#[doc(hidden)]
pub fn in_shares<T: Sync, R: Send, E: Send>(
    items: &[T],
    share: usize,
    job: impl Fn(&[T]) -> Result<Vec<R>, E> + Sync,
) -> Result<Vec<R>, E> {
    if items.len() <= share {
        return job(items);
    }
    let (shares, next) = (items.len().div_ceil(share), AtomicUsize::new(0));
    let work = || {
        let mut done = Vec::new();
        loop {
            let number = next.fetch_add(1, Relaxed);
            let Some(items) = items.chunks(share).nth(number) else { return done };
            let result = job(items);
            // All shares before this one have been taken, so none of their errors is missed.
            if result.is_err() {
                next.store(shares, Relaxed);
            }
            done.push((number, result));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(shares);
    let mut done = thread::scope(|scope| {
        // Where the system refuses a thread, the others do its work.
        let spawned = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let (others, mut done) = (Vec::from_iter(spawned), work());
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|&(number, _)| number);
    let mut all = Vec::with_capacity(done.iter().flat_map(|(_, part)| part).map(Vec::len).sum());
    for (_, part) in done {
        all.extend(part?);
    }
    Ok(all)
}

#[cfg(test)]
#[test]
fn the_order_is_kept_and_the_first_error_is_returned() {
    let items = Vec::from_iter(0..1000);
    assert_eq!(in_shares(&items, 7, |some| Ok::<_, ()>(some.to_vec())), Ok(items.clone()));
    let fails_late = |some: &[i32]| if some[0] >= 490 { Err(some[0]) } else { Ok(vec![()]) };
    assert_eq!(in_shares(&items, 7, fails_late), Err(490));
}
