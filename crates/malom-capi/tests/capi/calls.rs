//! Safe forms of the calls, and the folders that the tests open.

#![allow(unsafe_code)]

use std::{
    ffi::{CStr, CString},
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use malom_capi::*;
use malom_db::{Position, Sector};
use malom_testkit::{ASSET_3V3, Folder};

pub const NOT_COVERED: i32 = 1;
pub const BAD_ARGUMENT: i32 = 3;
pub const NO_DATABASE: i32 = 4;
pub const BAD_FILE: i32 = 5;

/// The last status and the last error.
pub type Refusal = (i32, String);

/// The process has one open folder, so the tests take turns.
pub fn exclusive() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    pd_deinit();
    turn
}

pub fn folder_of_3v3() -> Folder {
    let folder = Folder::with_values(&[(Sector::STANDARD_3V3, 0)]);
    folder.write("std_3_3_0_0.sec2", ASSET_3V3);
    folder
}

pub fn last_call() -> Refusal {
    // SAFETY: it is a C string until this thread's next call.
    (pd_last_status(), unsafe { CStr::from_ptr(pd_last_error()) }.to_str().unwrap().to_owned())
}

pub fn checked(returned: i32) -> Result<i32, Refusal> {
    if returned == 0 { Err(last_call()) } else { Ok(returned) }
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, Refusal>, status: i32, words: &str) {
    let refusal = result.unwrap_err();
    assert!(refusal.0 == status && refusal.1.contains(words), "{refusal:?}");
}

pub fn init(path: &Path, stones: u8) -> Result<i32, Refusal> {
    let path = CString::new(path.as_os_str().as_encoded_bytes()).unwrap();
    // SAFETY: it is a C string.
    checked(unsafe { pd_init_variant(path.as_ptr(), stones.into()) })
}

pub fn parts(position: &Position) -> [i32; 6] {
    let setup = position.setup();
    let [white, black] = setup.stones.map(u32::cast_signed);
    let [white_hand, black_hand] = setup.in_hand.map(i32::from);
    [white, black, white_hand, black_hand, setup.side_to_move as i32, setup.removal_pending.into()]
}

pub fn evaluate([w, b, wf, bf, side, pending]: [i32; 6]) -> Result<[i32; 2], Refusal> {
    let [mut wdl, mut steps] = [0; 2];
    // SAFETY: the pointers come from references.
    checked(unsafe { pd_evaluate(w, b, wf, bf, side, pending, &mut wdl, &mut steps) })?;
    Ok([wdl, steps])
}

pub fn best_move([w, b, wf, bf, side, pending]: [i32; 6]) -> Result<String, Refusal> {
    let mut text = [b'#'; 6];
    // SAFETY: the length is the buffer's.
    checked(unsafe { pd_best_move(w, b, wf, bf, side, pending, text.as_mut_ptr().cast(), 6) })?;
    Ok(CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap().to_owned())
}

pub fn open(sector: Sector) -> Result<i32, Refusal> {
    let [[w, b], [wf, bf]] = [sector.on_board(), sector.in_hand()].map(|pair| pair.map(i32::from));
    checked(pd_open_sector(w, b, wf, bf))
}

/// White, black, wdl and steps, or none at the end.
pub fn next(handle: i32) -> Result<Option<[i32; 4]>, Refusal> {
    let mut row = [0; 4];
    let [white, black, wdl, steps] = &mut row;
    // SAFETY: the pointers come from references.
    match checked(unsafe { pd_sector_next(handle, white, black, wdl, steps) }) {
        Ok(_) => Ok(Some(row)),
        Err((0, _)) => Ok(None),
        Err(refusal) => Err(refusal),
    }
}

pub fn rest_of_walk(handle: i32) -> Vec<[i32; 4]> {
    std::iter::from_fn(|| next(handle).unwrap()).collect()
}
