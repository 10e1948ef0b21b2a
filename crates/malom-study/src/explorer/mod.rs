//! The calls of the explorer's page, each from a query string to JSON.
//!
//! Whatever carries them, such as `malom serve`, needs to know no more than this:
//!
//! ```
//! use malom_db::{Database, Variant};
//! use malom_study::explorer::{Call, Explorer};
//!
//! let explorer = Explorer::new(Database::embedded(), Variant::Standard);
//! let call = Call::named("moves").unwrap();
//! let json = explorer.answer(call, "position=f6,g7,b2/b4,f2,d2+w", std::io::empty())?;
//! assert!(json.contains(r#""outcome":"win","plies":7"#));
//! # Ok::<(), malom_study::Error>(())
//! ```
//!
//! docs/explorer.md describes each call's parameters and keys.

mod cancellation;
mod coverage;
mod parameters;
mod puzzle;
mod review;
mod tree;
mod turn;
#[cfg(test)]
mod typescript;
mod view;

use std::io::Read;

use malom_db::{Database, Options, Variant};
use serde::Serialize;

pub use self::{cancellation::Cancellation, review::MOST_TURNS};
use self::{coverage::Coverage, parameters::Parameters};
use crate::{
    Error,
    analysis::{Analysis, Question},
    json::Reply,
    picture,
    review::Settings,
    text::bare,
};

/// What may be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Call {
    /// The object of `malom moves --json --distance`.
    Moves,
    /// All that the page shows of a position.
    View,
    /// The turn of an opponent of some strength.
    Reply,
    /// Whether the opponent takes a draw.
    Offer,
    /// Whether a turn is a mistake, and why.
    Reason,
    /// The mistakes of the games in a text.
    Review,
    /// A seeded puzzle.
    Puzzle,
    /// A puzzle's task, and the verdict on a try.
    Attempt,
    /// A picture of a position.
    Diagram,
    /// How much of the game the database has.
    Coverage,
}

impl Call {
    /// Each call, with its name.
    pub const ALL: &[(&str, Call)] = &[
        ("moves", Call::Moves),
        ("view", Call::View),
        ("reply", Call::Reply),
        ("offer", Call::Offer),
        ("reason", Call::Reason),
        ("review", Call::Review),
        ("puzzle", Call::Puzzle),
        ("attempt", Call::Attempt),
        ("diagram", Call::Diagram),
        ("coverage", Call::Coverage),
    ];

    /// The call of that name, in lower case.
    pub fn named(name: &str) -> Option<Call> {
        Call::ALL.iter().find(|(known, _)| *known == name).map(|&(_, call)| call)
    }

    /// Whether it reads a text as well as its parameters.
    pub fn takes_text(self) -> bool {
        self == Call::Review
    }

    /// Whether it looks at so many positions that it can take seconds.
    pub fn is_slow(self) -> bool {
        matches!(self, Call::Review | Call::Puzzle)
    }
}

/// Answers calls from one database. It keeps nothing between them.
#[derive(Clone, Debug)]
pub struct Explorer {
    database: Database,
    /// It has no file, for the calls that want the rules alone.
    empty: Database,
    variant: Variant,
    cancellation: Cancellation,
}

impl Explorer {
    /// `variant` is the game of the calls that name none.
    pub fn new(database: Database, variant: Variant) -> Explorer {
        let no_files = Vec::<(&str, Vec<u8>)>::new();
        let empty = Options::new().embedded_fallback(false).open_tables(no_files);
        let empty = empty.expect("there is no file to refuse");
        Explorer { database, empty, variant, cancellation: Cancellation::default() }
    }

    /// One on the same database, whose calls end with [`Error::Cancelled`] once that is cancelled.
    #[must_use]
    pub fn until(&self, cancellation: Cancellation) -> Explorer {
        Explorer { cancellation, ..self.clone() }
    }

    /// `query` is the part of a URL after its `?`, and `text` is UTF-8.
    ///
    /// # Errors
    ///
    /// If a parameter is bad, unknown or missing, or a file of the database is damaged.
    pub fn answer(&self, call: Call, query: &str, text: impl Read) -> Result<String, Error> {
        self.cancellation.check()?;
        let names = match call {
            Call::Moves => "position",
            Call::View => "position moves brief values move_limit repetitions",
            Call::Reply => "position moves strength seed move_limit repetitions",
            Call::Offer => "position moves move_limit repetitions",
            Call::Reason => "position moves move move_limit repetitions",
            Call::Puzzle => "phase goal theme difficulty seed",
            Call::Attempt => "position moves move",
            Call::Diagram => "position answer",
            Call::Review => "tree values reasons move_limit repetitions",
            Call::Coverage => "files games",
        };
        let asked = Parameters::new(query, &Vec::from_iter(names.split(' ')), self.variant)?;
        let has_values = asked.parsed("values")?.unwrap_or(true);
        let database = if has_values { &self.database } else { &self.empty };
        Ok(match call {
            Call::Moves => {
                let question = Question { turns: true, distance: true, ..Question::default() };
                let analysis = Analysis::of(database, asked.position()?, question)?;
                to_json(&Reply::new(bare(asked.required("position")?), &analysis))
            }
            Call::View => {
                let (brief, (game, dropped)) = (asked.is_set("brief")?, asked.game()?);
                to_json(&view::View::of(database, &game, &dropped, brief || !has_values)?)
            }
            Call::Reply => to_json(&turn::reply(database, &asked)?),
            Call::Offer => to_json(&turn::offer(database, &asked)?),
            Call::Reason => to_json(&turn::explain(database, &asked)?),
            Call::Review => {
                let settings = Settings {
                    variant: Some(asked.variant).filter(|_| asked.names_a_variant()),
                    position: None,
                    limits: asked.limits()?,
                    reasons: asked.parsed("reasons")?.unwrap_or(true),
                    cancellation: Some(&self.cancellation),
                };
                let form = review::Form { is_a_tree: asked.is_set("tree")?, has_values };
                to_json(&review::games(database, text, &settings, form)?)
            }
            Call::Puzzle => to_json(&puzzle::seeded(database, &asked, &self.cancellation)?),
            Call::Attempt => to_json(&puzzle::attempt(database, &asked)?),
            Call::Diagram => {
                let position = asked.position()?;
                let svg = if asked.parsed("answer")?.unwrap_or(true) {
                    picture::svg(&position, &database.evaluate_turns_with_distance(&position)?)
                } else {
                    picture::svg_without_answer(&position)
                };
                to_json(&Diagram { svg })
            }
            Call::Coverage => to_json(&Coverage::of(database, &asked)?),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Diagram {
    svg: String,
}

fn to_json(object: &impl Serialize) -> String {
    serde_json::to_string(object).expect("every key is a string")
}
