//! The least of an app and an engine that can play games with the lines of docs/tgf.md. It has
//! Sanmill's names and types for all that those lines touch. The rules are this project's own.

#![allow(missing_docs)]

pub mod contest;
mod game;
mod options;
pub mod perfect;

pub use self::{
    game::{Action, GameStateSnapshot, MillGame, MillRules, MillState, MillWorkbench},
    options::{CaptureRuleConfig, MillVariantOptions, Setting},
};
