use std::{
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use malom_capi::{pd_close_sector, pd_deinit};
use malom_db::Sector;
use malom_testkit::{Folder, SectorFile, position, sector};

use crate::calls::*;

#[test]
fn each_thread_has_its_own_last_error() {
    let _turn = exclusive();
    let mine = open(Sector::STANDARD_3V3).unwrap_err();
    let other = thread::spawn(|| {
        assert_eq!(last_call(), (0, String::new()));
        assert_refused(init("".as_ref(), 9), BAD_ARGUMENT, "empty");
    });
    other.join().unwrap();
    assert_eq!(last_call(), mine);
}

#[test]
fn threads_that_share_a_handle_get_each_position_once() {
    let (_turn, folder) = (exclusive(), folder_of_3v3());
    init(folder.path(), 9).unwrap();
    let [alone, shared] = [(); 2].map(|()| open(Sector::STANDARD_3V3).unwrap());
    let threads = [(); 4].map(|()| thread::spawn(move || rest_of_walk(shared)));
    let mut rows = threads.map(|thread| thread.join().unwrap()).concat();
    // The order of the file is that of White's mask, and then of Black's.
    rows.sort_unstable();
    assert_eq!(rows.len(), 169_626);
    assert!(rows == rest_of_walk(alone));
}

#[test]
fn a_call_that_races_with_init_and_deinit_is_right_or_refused() {
    let (_turn, standard, lasker_3v3) = (exclusive(), folder_of_3v3(), sector("lask_3_3_0_0"));
    let all_draws = Folder::with_values(&[(lasker_3v3, 0)]);
    all_draws.add(&SectorFile::new(lasker_3v3));
    let board = parts(&position("f6,g7,b2/b4,f2,d2 w"));
    let seen @ [wins, draws, refusals] = &[const { AtomicUsize::new(0) }; 3];

    let probe = || {
        // Each state must be met often, however the threads are scheduled.
        while seen.iter().any(|count| count.load(Relaxed) < 500) {
            let count = match evaluate(board) {
                Ok([1, 7]) => wins,
                Ok([0, -1]) => draws,
                Err((NO_DATABASE, _)) => refusals,
                other => panic!("{other:?}"),
            };
            assert!(count.fetch_add(1, Relaxed) < 50_000_000, "a state is never met");
            let walked = open(Sector::STANDARD_3V3).and_then(|handle| {
                next(handle)?.unwrap();
                checked(pd_close_sector(handle))
            });
            assert!(matches!(walked, Ok(1) | Err((NO_DATABASE | BAD_ARGUMENT, _))), "{walked:?}");
        }
    };
    thread::scope(|scope| {
        let probers = [(); 3].map(|()| scope.spawn(probe));
        while !probers.iter().any(|prober| prober.is_finished()) {
            init(standard.path(), 9).unwrap();
            init(all_draws.path(), 10).unwrap();
            pd_deinit();
            thread::yield_now();
        }
        // Lets the others go, if one has failed.
        seen.iter().for_each(|count| count.store(500, Relaxed));
    });
}
