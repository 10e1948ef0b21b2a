//! The library as a reference of truth: the port, the harness, `verify` and the fuzzed properties.

mod harness;
mod properties;
mod verify;
