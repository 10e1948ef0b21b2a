//! The C interface, called from Rust and from a C program.

mod arguments;
#[cfg(any(target_os = "linux", target_os = "macos"))]
mod c_program;
mod calls;
mod folders;
mod reference;
mod threads;
