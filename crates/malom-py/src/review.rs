//! A reviewed game, as it goes to Python.

use malom_db::Database;
use malom_study::{
    Error,
    json::{ReviewObject, SummaryObject},
    pgn,
    record::Record,
    review::{Review, Settings},
    summary::Summary,
};
use serde_json::{Value, json};

/// A game that is refused has only its error, and spoils no other. A damaged file spoils all.
pub fn reviewed(
    database: &Database,
    record: Result<Record, Error>,
    number: u64,
    settings: &Settings,
) -> Result<Value, Error> {
    let object = record.and_then(|record| {
        let review = Review::new(database, &record, settings)?;
        let summary = Summary::of(&review);
        let mut notes = Vec::from_iter(record.notes().iter().map(ToString::to_string));
        notes.extend(review.faults().map(ToString::to_string));
        notes.extend(review.notes().iter().map(ToString::to_string));
        Ok(json!({
            "totals": SummaryObject::new(number, &review, &summary),
            "turns": ReviewObject::all_of(number, &review.main, true),
            "variant": review.start.variant().to_string(),
            "comments": record.main_line().comments,
            "summary": summary.lines().join("\n"),
            "pgn": pgn::annotated(&review),
            "notes": notes,
        }))
    });
    match object {
        Err(refusal @ Error::Input { .. }) => Ok(json!({"refusal": refusal.to_string()})),
        other => other,
    }
}
