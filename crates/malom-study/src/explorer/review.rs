//! The review of a text's games, as the page shows it.

use std::io::Read;

use malom_db::Database;
use serde::Serialize;

use super::view::standing;
use crate::{
    Error,
    json::{ReasonObject, names},
    pgn,
    record::{Record, Records},
    review::{Review, ReviewedBranch, ReviewedTurn, Settings},
    summary::Summary,
};

/// The most turns that one call reviews, in all its games and variations. A game counts as one more.
pub const MOST_TURNS: usize = 20_000;

#[derive(Default, Serialize)]
pub(super) struct GameObject {
    tags: Vec<(String, String)>,
    title: String,
    result: Option<String>,
    notes: Vec<String>,
    variant: Option<String>,
    start: Option<String>,
    standing: Option<&'static str>,
    #[serde(flatten)]
    main: BranchObject,
    summary: Vec<String>,
    pgn: Option<String>,
}

#[derive(Default, Serialize)]
struct BranchObject {
    comment: String,
    turns: Vec<JudgedTurn>,
    error: Option<String>,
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
    reason: Option<ReasonObject>,
    own_marks: Vec<String>,
    comment: String,
    variations: Vec<BranchObject>,
}

/// A game that cannot be read, or has an illegal turn, has its own error and spoils no other.
pub(super) fn games(
    database: &Database,
    text: impl Read,
    settings: &Settings,
) -> Result<Vec<GameObject>, Error> {
    let (mut records, mut turns) = (Vec::new(), 0);
    for record in Records::new(text) {
        turns += 1 + record.as_ref().map_or(0, |record| record.main.size());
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
    let mut games = Vec::new();
    for record in records {
        let mut game = GameObject::default();
        match record.and_then(|record| game.fill(database, &record, settings)) {
            Ok(()) => {}
            Err(error @ Error::Input { .. }) => game.main.error = Some(error.to_string()),
            Err(damage) => return Err(damage),
        }
        games.push(game);
    }
    Ok(games)
}

impl GameObject {
    fn fill(
        &mut self,
        database: &Database,
        record: &Record,
        settings: &Settings,
    ) -> Result<(), Error> {
        self.tags =
            record.tags().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        self.title = record.title();
        self.notes = record.notes().iter().map(ToString::to_string).collect();
        let review = Review::new(database, record, settings)?;
        let (start, summary) = (review.start, Summary::of(&review));
        (self.start, self.variant) = (Some(start.to_string()), Some(start.variant().to_string()));
        self.standing = standing(&start, review.start_value);
        self.main = BranchObject::new(&review.main);
        self.notes.extend(review.notes().iter().map(ToString::to_string));
        (self.summary, self.result) = (summary.lines().to_vec(), summary.result);
        self.pgn = Some(pgn::annotated(&review));
        Ok(())
    }
}

impl BranchObject {
    fn new(branch: &ReviewedBranch) -> BranchObject {
        BranchObject {
            comment: branch.written.comments.join("\n"),
            turns: branch.turns.iter().map(JudgedTurn::new).collect(),
            error: branch.fault().map(ToString::to_string),
        }
    }
}

impl JudgedTurn {
    fn new(turn: &ReviewedTurn) -> JudgedTurn {
        JudgedTurn {
            turn: turn.turn().to_string(),
            label: turn.label(),
            standing: standing(&turn.position, turn.judgement.value),
            mark: turn.mark(),
            mistake: turn.mistake().map(|mistake| mistake.to_string()),
            better: names(turn.better()),
            reason: turn.reason.as_ref().map(ReasonObject::from),
            own_marks: turn.written.marks.clone(),
            comment: Vec::from_iter(turn.written.comments()).join("\n"),
            variations: turn.variations.iter().map(BranchObject::new).collect(),
        }
    }
}
