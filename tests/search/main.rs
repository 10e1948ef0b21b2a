//! The probe as an engine sees it, with no reference material.

mod adaptor;
mod fast_paths;
mod guard;
mod limit;
mod prober;
mod root;
mod score;

use malom_db::{
    Database, Position, Setup,
    search::{Prober, Rules},
};

/// Won in 7 plies, by f6-a7 alone.
const WON: &str = "f6,g7,b2/b4,f2,d2 w";

fn limited_to(plies: u32) -> Rules {
    let mut rules = Rules::default();
    (rules.n_move_rule, rules.threefold_repetition_rule) = (plies, true);
    rules
}

fn embedded(rules: &Rules) -> Prober {
    Prober::new(&Database::embedded(), rules)
}

fn at_clock(position: &Position, clock: u32) -> Position {
    Position::new(Setup { clock: clock as u16, ..position.setup() }).unwrap()
}
