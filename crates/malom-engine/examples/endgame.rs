//! The database in a search: the same shallow searcher, without it and with it.
//!
//! `cargo run --profile test --example endgame`

use malom_db::{
    Database, Error, Position,
    search::{Prober, Rules},
};
use malom_engine::{AlphaBeta, NoProbe};

fn main() -> Result<(), Error> {
    let (database, rules) = (Database::embedded(), Rules::default());
    let position: Position = "f6,g7,b2/b4,f2,d2 w".parse()?;
    println!("{position} is a {}", database.evaluate(&position)?);

    let alone = AlphaBeta::new(NoProbe, rules.limits()).search(&position, 2);
    let helped =
        AlphaBeta::new(Prober::new(&database, &rules), rules.limits()).search(&position, 2);

    for (name, found) in [("without the probe", alone), ("with the probe", helped)] {
        let turn = found.turn.expect("the game is not over");
        let reply = database.evaluate(&position.play(turn)?)?;
        println!("{name}: {turn} after {} nodes, which leaves Black a {reply}", found.nodes);
    }
    Ok(())
}
