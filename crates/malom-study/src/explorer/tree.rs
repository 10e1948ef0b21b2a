//! A game as the page holds it, which becomes a record like any other.

use std::io::Read;

use serde::Deserialize;

use crate::{
    Error,
    record::{Aside, Branch, DEEPEST_NESTING, Note, Number, Record, Score, Tag, Written, marks},
    text,
};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub(super) struct Tree {
    tags: Vec<(String, String)>,
    result: Option<String>,
    /// Empty for the empty board.
    start: String,
    comment: String,
    /// In the order of PGN. A flat list has no depth that a reader could run out of.
    turns: Vec<TreeTurn>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub(super) struct TreeTurn {
    #[serde(rename = "move")]
    turn: String,
    /// Such as `7...`. The first few of the main line fix all numbers.
    label: String,
    own_marks: Vec<String>,
    comment: String,
    /// If it begins a variation of the turn before it, that variation's own comment.
    opens: Option<String>,
    /// How many variations end with it.
    closes: usize,
}

/// A line that is being put together.
#[derive(Default)]
struct Open {
    branch: Branch,
    /// After a word that is no turn, the rest is kept as a comment.
    unread: Vec<String>,
}

impl Open {
    fn close(mut self) -> Branch {
        let words = Some(format!("Not played: {}", self.unread.join(" ")));
        let words = words.filter(|_| !self.unread.is_empty());
        match self.branch.turns.last_mut() {
            Some(last) => last.asides.extend(words.map(Aside::Comment)),
            None => self.branch.comments.extend(words),
        }
        self.branch
    }
}

fn comments(text: &str) -> Vec<String> {
    Vec::from_iter(Some(marks::without_braces(text.trim())).filter(|text| !text.is_empty()))
}

pub(super) fn record(json: impl Read) -> Result<Record, Error> {
    let tree: Tree =
        serde_json::from_reader(json).map_err(|error| Error::input(format!("tree: {error}")))?;
    let scores = [malom_db::Color::White, malom_db::Color::Black].map(Score::WonBy);
    let is_named = |score: &Score| Some(score.to_string()) == tree.result;
    let mut record = Record {
        line: 1,
        tags: tree.tags.into_iter().map(|(name, value)| Tag { line: 1, name, value }).collect(),
        start: Some((1, tree.start)).filter(|(_, start)| !start.is_empty()),
        result: scores.into_iter().chain([Score::Drawn]).find(is_named).unwrap_or_default(),
        ..Record::default()
    };
    if let Some(tag) = record.tags.iter_mut().find(|tag| tag.is("Result")) {
        tag.value = record.result.to_string();
    }

    let mut lines = vec![Open::default()];
    lines[0].branch.comments = comments(&tree.comment);
    for turn in tree.turns {
        if let Some(comment) = &turn.opens {
            if lines.len() > DEEPEST_NESTING {
                return Err(Error::input(format!(
                    "tree: side lines are nested more than {DEEPEST_NESTING} deep"
                )));
            }
            lines.push(Open::default());
            lines.last_mut().expect("it is there").branch.comments = comments(comment);
        }
        add(lines.last_mut().expect("the main line stays"), &turn, &mut record.notes);
        for _ in 0..turn.closes {
            close_a_variation(&mut lines)?;
        }
    }
    match <[Open; 1]>::try_from(lines) {
        Ok([main]) => Ok(Record { main: main.close(), ..record }),
        Err(_) => Err(Error::input("tree: a side line is never closed")),
    }
}

fn add(line: &mut Open, turn: &TreeTurn, notes: &mut Vec<Note>) {
    let parsed = match text::turn(&turn.turn) {
        Ok(parsed) if line.unread.is_empty() => parsed,
        refused => {
            if refused.is_err() && line.unread.is_empty() {
                let text = format!(
                    "{} is no turn, so its line stops before it",
                    text::excerpt(&turn.turn)
                );
                notes.push(Note { line: 1, text });
            }
            return line.unread.push(marks::without_braces(&turn.turn));
        }
    };
    let digits = turn.label.trim_end_matches('.');
    let is_blacks = turn.label.len() > digits.len() + 1;
    let number = digits.parse().ok().map(|value| Number { value, is_blacks });
    let mut written = Written::new(parsed, &turn.turn, 1, number);
    written.marks = turn.own_marks.iter().map(|mark| marks::without_braces(mark)).collect();
    written.asides = comments(&turn.comment).into_iter().map(Aside::Comment).collect();
    line.branch.turns.push(written);
}

fn close_a_variation(lines: &mut Vec<Open>) -> Result<(), Error> {
    let (Some(closed), Some(outer)) = (lines.pop().map(Open::close), lines.last_mut()) else {
        return Err(Error::input("tree: more side lines are closed than were opened"));
    };
    match outer.branch.turns.last_mut().filter(|_| outer.unread.is_empty()) {
        Some(turn) if closed.turns.is_empty() => {
            turn.asides.extend(closed.comments.into_iter().map(Aside::Comment))
        }
        Some(turn) => turn.asides.push(Aside::Variation(closed)),
        None => outer.unread.push(format!("({})", closed.in_plain_words(0))),
    }
    Ok(())
}
