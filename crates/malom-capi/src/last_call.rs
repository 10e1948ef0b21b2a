//! The edge of every call: it stops a panic, and records for the thread how the call ended.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    ffi::{CString, c_char, c_int},
    panic::{self, AssertUnwindSafe},
};

use crate::failure::{Failure, Status};

thread_local! {
    // Apart from the message, so that it has no destructor and still works in an exit handler.
    static STATUS: Cell<Status> = const { Cell::new(Status::Ok) };
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Returns what `call` does, or 0 if it fails or panics.
pub(crate) fn record(call: impl FnOnce() -> Result<c_int, Failure>) -> c_int {
    // Shared state changes by single assignments, so a panic cannot leave it half changed.
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    match result.unwrap_or_else(|panic| Err(internal_error(&*panic))) {
        Ok(returned) => {
            STATUS.set(Status::Ok);
            returned
        }
        Err(Failure { status, message }) => {
            STATUS.set(status);
            let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
            let _ = MESSAGE.try_with(|last| last.replace(message));
            0
        }
    }
}

fn internal_error(panic: &(dyn Any + Send)) -> Failure {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Failure::new(Status::InternalError, "internal error", cause)
}

pub(crate) fn status() -> Status {
    STATUS.get()
}

pub(crate) fn message() -> *const c_char {
    if status() == Status::Ok {
        return c"".as_ptr();
    }
    let message = MESSAGE.try_with(|last| last.borrow().as_ptr());
    message.unwrap_or(c"the cause was not kept, because the thread is ending".as_ptr())
}

#[test]
fn a_panic_becomes_a_failure() {
    assert_eq!(record(|| panic!("bad \0 at {}", std::hint::black_box(7))), 0);
    assert_eq!(status(), Status::InternalError);
    MESSAGE.with_borrow(|last| assert_eq!(last.as_c_str(), c"internal error: bad \\0 at 7"));
    assert_eq!((record(|| Ok(5)), status()), (5, Status::Ok));
}
