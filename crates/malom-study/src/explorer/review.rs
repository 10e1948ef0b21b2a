//! The review of a text's games, as the page shows it.

use std::io::Read;

use malom_db::Database;
use serde::Serialize;

use super::{
    tree,
    view::{Standing, standing},
};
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Games {
    games: Vec<GameObject>,
}

/// What is asked beside the settings.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// Whether the text is the JSON of a [tree], and no record.
    pub(super) is_a_tree: bool,
    /// Whether the database has any values. If not, nothing is added to the PGN.
    pub(super) has_values: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameObject {
    tags: Vec<(String, String)>,
    title: String,
    result: Option<String>,
    notes: Vec<String>,
    variant: Option<String>,
    start: Option<String>,
    standing: Option<Standing>,
    #[serde(flatten)]
    main: BranchObject,
    summary: Vec<String>,
    deciding_ply: Option<usize>,
    pgn: Option<String>,
    /// That of a game that is refused, if it can be kept.
    text: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BranchObject {
    comment: String,
    turns: Vec<JudgedTurn>,
    error: Option<String>,
    /// What the record has after the last turn that can be played.
    unplayed: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct JudgedTurn {
    #[serde(rename = "move")]
    turn: String,
    label: String,
    standing: Option<Standing>,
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
    form: Form,
) -> Result<Games, Error> {
    let records = if form.is_a_tree { vec![(Ok(tree::record(text)?), None)] } else { read(text) };
    if records.is_empty() {
        return Err(Error::input("record: it has no turn"));
    } else if records.iter().map(|(record, _)| size(record)).sum::<usize>() > MOST_TURNS {
        return Err(Error::input(format!(
            "record: it has more than {MOST_TURNS} turns; split it, or use `malom review`"
        )));
    }
    let mut games = Vec::new();
    for (record, text) in records {
        let mut game = GameObject::default();
        match record.and_then(|record| game.fill(database, &record, settings, form)) {
            Ok(()) => {}
            Err(error @ Error::Input { .. }) => {
                (game.main.error, game.text) = (Some(error.to_string()), text)
            }
            Err(damage) => return Err(damage),
        }
        games.push(game);
    }
    Ok(Games { games })
}

fn size(record: &Result<Record, Error>) -> usize {
    1 + record.as_ref().map_or(0, |record| record.main.size())
}

/// Each game with its text. It stops once there are too many turns.
fn read(text: impl Read) -> Vec<(Result<Record, Error>, Option<String>)> {
    let (mut source, mut records, mut turns) = (Records::new(text), Vec::new(), 0);
    while let Some(record) = source.next().filter(|_| turns <= MOST_TURNS) {
        turns += size(&record);
        records.push((record, source.last_text().map(str::to_owned)));
    }
    records
}

impl GameObject {
    fn fill(
        &mut self,
        database: &Database,
        record: &Record,
        settings: &Settings,
        form: Form,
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
        self.deciding_ply = summary.deciding_ply;
        self.pgn =
            Some(if form.has_values { pgn::annotated(&review) } else { pgn::plain(&review) });
        Ok(())
    }
}

impl BranchObject {
    fn new(branch: &ReviewedBranch) -> BranchObject {
        BranchObject {
            comment: branch.written.comments.join("\n"),
            turns: branch.turns.iter().map(JudgedTurn::new).collect(),
            error: branch.fault().map(ToString::to_string),
            unplayed: match branch.stop {
                Some(_) => branch.written.in_plain_words(branch.turns.len()),
                None => String::new(),
            },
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
