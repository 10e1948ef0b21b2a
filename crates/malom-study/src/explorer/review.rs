//! The review of a text's games, as the page shows it.

use std::io::Read;

use malom_db::{Database, Turn, Variant};
use serde::Serialize;

use super::view::standing;
use crate::{
    Error, pgn,
    record::{Record, Records},
    review::{Review, Settings},
    summary::Summary,
};

/// The most turns that one call reviews, in all its games. A game counts as one more.
pub const MOST_TURNS: usize = 20_000;

#[derive(Default, Serialize)]
pub(super) struct GameObject {
    tags: Vec<(String, String)>,
    notes: Vec<String>,
    error: Option<String>,
    variant: Option<String>,
    start: Option<String>,
    standing: Option<&'static str>,
    comment: String,
    turns: Vec<JudgedTurn>,
    summary: Vec<String>,
    pgn: Option<String>,
}

#[derive(Serialize)]
struct JudgedTurn {
    #[serde(rename = "move")]
    turn: String,
    label: String,
    standing: Option<&'static str>,
    mark: &'static str,
    mistake: Option<String>,
    better: Vec<String>,
    comment: String,
}

/// A game that cannot be read, or has an illegal turn, has its own error and spoils no other.
pub(super) fn games(
    database: &Database,
    text: impl Read,
    variant: Option<Variant>,
) -> Result<Vec<GameObject>, Error> {
    let (mut records, mut turns) = (Vec::new(), 0);
    for record in Records::new(text) {
        turns += 1 + record.as_ref().map_or(0, |it| it.turns().len());
        if turns > MOST_TURNS {
            return Err(Error::input(format!(
                "record: it has more than {MOST_TURNS} turns; split it, or use `malom review`"
            )));
        }
        records.push(record);
    }
    if records.is_empty() {
        return Err(Error::input("record: it has no turn"));
    }
    let (settings, mut games) = (Settings { variant, position: None }, Vec::new());
    for record in records {
        let mut game = GameObject::default();
        match record.and_then(|record| game.fill(database, &record, &settings)) {
            Ok(()) => {}
            Err(error @ Error::Input { .. }) => game.error = Some(error.to_string()),
            Err(damage) => return Err(damage),
        }
        games.push(game);
    }
    Ok(games)
}

impl GameObject {
    /// After an illegal turn, it has those before it.
    fn fill(
        &mut self,
        database: &Database,
        record: &Record,
        settings: &Settings,
    ) -> Result<(), Error> {
        self.tags = record.tags.clone();
        self.notes = record.notes().iter().map(ToString::to_string).collect();
        self.comment = record.preface.trim().to_owned();
        let mut review = Review::new(database, record, settings)?;
        let start = review.position();
        (self.start, self.variant) = (Some(start.to_string()), Some(start.variant().to_string()));
        self.standing = standing(&start, database.evaluate(&start)?);

        let (turns, error) = review.turns_until_error();
        for (turn, written) in turns.iter().zip(&record.turns) {
            self.turns.push(JudgedTurn {
                turn: turn.turn.to_string(),
                label: turn.label(),
                standing: standing(&turn.position, turn.judgement.value),
                mark: turn.mark(),
                mistake: turn.judgement.mistake.map(|it| it.to_string()),
                better: turn.judgement.better.iter().map(Turn::to_string).collect(),
                comment: written.asides.trim().to_owned(),
            });
        }
        self.notes.extend(review.unfinished_note());
        self.summary = Summary::of(&turns).lines().to_vec();
        match error {
            Some(error) => return Err(error),
            None => self.pgn = Some(pgn::annotated(record, &turns)).filter(|it| !it.is_empty()),
        }
        Ok(())
    }
}
