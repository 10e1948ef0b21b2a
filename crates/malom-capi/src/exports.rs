//! The functions of the header. Only this module touches the caller's pointers.

#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_char, c_int},
    ptr::NonNull,
};

use malom_db::{Evaluation, Outcome, Value};

use crate::{
    arguments,
    failure::{Failure, known},
    folder::{self, Folder},
    last_call,
    walk::Cursor,
};

const SUCCESS: c_int = 1;
const END_OF_WALK: c_int = 0;

// Callers of the original interface rely on these three.
const STEPS_OF_A_PROBED_DRAW: c_int = -1;
const STEPS_OF_A_WALKED_DRAW: c_int = 0;
const SHORTEST_BUFFER: usize = 5;
/// A table does not know the plies to the end.
const UNKNOWN_STEPS: c_int = -1;

/// Opens a folder for the game with 9, 10 or 12 stones.
///
/// # Safety
///
/// `path` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pd_init_variant(path: *const c_char, stones: c_int) -> c_int {
    last_call::record(|| {
        let path = non_null("path", path.cast_mut())?;
        // SAFETY: it is not null, so the caller promises a C string.
        let path = arguments::path(unsafe { CStr::from_ptr(path.as_ptr()) })?;
        let opened = arguments::variant(stones).and_then(|variant| Folder::open(path, variant));
        // After a failure, the previous folder would answer for a game that was not asked for.
        let folder = opened.inspect_err(|_| folder::set_current(None))?;
        folder::set_current(Some(folder));
        Ok(SUCCESS)
    })
}

/// Opens a folder for Nine Men's Morris.
///
/// # Safety
///
/// `path` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pd_init_std(path: *const c_char) -> c_int {
    // SAFETY: the caller makes the same promise.
    unsafe { pd_init_variant(path, 9) }
}

/// Closes the folder and all sector handles.
#[unsafe(no_mangle)]
pub extern "C" fn pd_deinit() {
    last_call::record(|| {
        folder::set_current(None);
        Ok(SUCCESS)
    });
}

/// Writes the value of a position for the side to move.
///
/// # Safety
///
/// Each pointer is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pd_evaluate(
    white: c_int,
    black: c_int,
    white_hand: c_int,
    black_hand: c_int,
    side: c_int,
    removal_pending: c_int,
    wdl: *mut c_int,
    steps: *mut c_int,
) -> c_int {
    with_folder(|folder| {
        let outputs = [non_null("wdl", wdl)?, non_null("steps", steps)?];
        let parts = [white, black, white_hand, black_hand, side, removal_pending];
        let value = known(folder.database.evaluate(&arguments::position(folder.variant, parts)?))?;
        // SAFETY: they are not null, so the caller promises that they can be written.
        unsafe { write(outputs, wdl_and_steps(value, STEPS_OF_A_PROBED_DRAW)) };
        Ok(SUCCESS)
    })
}

/// Writes the next action of a best turn.
///
/// # Safety
///
/// `buffer` is null, or `length` bytes can be written there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pd_best_move(
    white: c_int,
    black: c_int,
    white_hand: c_int,
    black_hand: c_int,
    side: c_int,
    removal_pending: c_int,
    buffer: *mut c_char,
    length: c_int,
) -> c_int {
    with_folder(|folder| {
        let buffer = non_null("buffer", buffer)?.cast::<u8>();
        let parts = [white, black, white_hand, black_hand, side, removal_pending];
        let action = folder.best_action(&arguments::position(folder.variant, parts)?)?;
        let text = format!("{action}\0");
        let needed = text.len().max(SHORTEST_BUFFER);
        if usize::try_from(length).unwrap_or(0) < needed {
            let cause = format!("it is {length}, and the buffer needs {needed} bytes");
            return Err(Failure::argument("length", cause));
        }
        // SAFETY: the buffer is not null, and the caller promises at least this many bytes.
        unsafe { buffer.as_ptr().copy_from_nonoverlapping(text.as_ptr(), text.len()) };
        Ok(SUCCESS)
    })
}

/// Starts a walk through a sector, and returns its handle.
#[unsafe(no_mangle)]
pub extern "C" fn pd_open_sector(
    white_count: c_int,
    black_count: c_int,
    white_hand: c_int,
    black_hand: c_int,
) -> c_int {
    with_folder(|folder| {
        let counts = [white_count, black_count, white_hand, black_hand];
        let sector = arguments::sector(folder.variant, counts)?;
        folder.walks.add(Cursor::start(&folder.database, sector)?)
    })
}

/// Ends a walk.
#[unsafe(no_mangle)]
pub extern "C" fn pd_close_sector(handle: c_int) -> c_int {
    with_folder(|folder| folder.walks.remove(handle).map(|()| SUCCESS))
}

/// Returns the number of entries in the sector's file.
#[unsafe(no_mangle)]
pub extern "C" fn pd_sector_count(handle: c_int) -> c_int {
    with_folder(|folder| Ok(int(folder.walks.get(handle)?.entries())))
}

/// Writes the next position of a walk, and its value.
///
/// # Safety
///
/// Each pointer is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pd_sector_next(
    handle: c_int,
    white: *mut c_int,
    black: *mut c_int,
    wdl: *mut c_int,
    steps: *mut c_int,
) -> c_int {
    with_folder(|folder| {
        let board = [non_null("white", white)?, non_null("black", black)?];
        let label = [non_null("wdl", wdl)?, non_null("steps", steps)?];
        let Some((position, value)) = folder.walks.get(handle)?.next(&folder.database)? else {
            return Ok(END_OF_WALK);
        };
        // SAFETY: they are not null, so the caller promises that they can be written.
        unsafe {
            write(board, position.setup().stones.map(int));
            write(label, wdl_and_steps(value, STEPS_OF_A_WALKED_DRAW));
        }
        Ok(SUCCESS)
    })
}

/// Returns how this thread's last call ended.
#[unsafe(no_mangle)]
pub extern "C" fn pd_last_status() -> c_int {
    last_call::status() as c_int
}

/// Returns the cause of this thread's last failure, or an empty string after a success.
#[unsafe(no_mangle)]
pub extern "C" fn pd_last_error() -> *const c_char {
    last_call::message()
}

fn with_folder(call: impl FnOnce(&Folder) -> Result<c_int, Failure>) -> c_int {
    last_call::record(|| folder::with_current(call))
}

fn non_null<T>(name: &str, pointer: *mut T) -> Result<NonNull<T>, Failure> {
    NonNull::new(pointer).ok_or_else(|| Failure::argument(name, "the pointer is null"))
}

/// It makes no references, because C may pass one address twice.
///
/// # Safety
///
/// Both pointers can be written.
unsafe fn write(outputs: [NonNull<c_int>; 2], numbers: [c_int; 2]) {
    for (output, number) in outputs.into_iter().zip(numbers) {
        // SAFETY: the caller's promise.
        unsafe { output.write(number) };
    }
}

fn wdl_and_steps(value: Evaluation, steps_of_a_draw: c_int) -> [c_int; 2] {
    let steps = match value.outcome() {
        Outcome::Draw => steps_of_a_draw,
        _ => value.value().and_then(Value::plies).map_or(UNKNOWN_STEPS, int),
    };
    [value.outcome() as c_int, steps]
}

fn int(number: u32) -> c_int {
    c_int::try_from(number).expect("masks, plies and counts of entries are below 2^31")
}
