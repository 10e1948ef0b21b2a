//! An analysis as the cells of a spreadsheet's row.

use std::borrow::Cow;

use malom_db::{Answer, Evaluation, Value};

use crate::{
    analysis::{Analysis, Question},
    json::key_text,
};

/// The names of the columns that [`cells`] fills.
pub fn names(question: Question) -> impl Iterator<Item = &'static str> {
    let optional = [
        ("to_removal", question.has_distance()),
        ("in_time", question.move_limit.is_some()),
        ("key", question.key),
        ("moves", question.turns),
    ];
    let wanted = optional.into_iter().filter(|it| it.1).map(|it| it.0);
    ["outcome", "plies", "grade"].into_iter().chain(wanted)
}

/// What is not known is empty. The cell `moves` is such as `a1-a4:win a1-d1:draw`.
pub fn cells(analysis: &Analysis) -> impl Iterator<Item = String> {
    fn text(known: Option<impl ToString>) -> String {
        known.map_or(String::new(), |it| it.to_string())
    }
    let Analysis { position, question, .. } = analysis;
    let known = analysis.value.known().map(|value| question.shown(value));
    let exact = known.and_then(Evaluation::value);
    let cell = move |name| match name {
        "outcome" => text(known.map(Evaluation::outcome)),
        "plies" => text(exact.and_then(Value::plies)),
        "grade" => text(exact.map(Value::grade)),
        "to_removal" => text(known.and_then(Evaluation::to_removal)),
        "in_time" => text(analysis.value.known().and_then(|value| question.is_in_time(value))),
        "key" => key_text(position),
        _ => {
            let outcome = |value: Answer<Evaluation>| {
                value.known().map_or("unknown".to_owned(), |value| {
                    question.shown(value).outcome().to_string()
                })
            };
            let turns = analysis.ranking.iter().flat_map(|ranking| ranking.turns());
            Vec::from_iter(turns.map(|it| format!("{}:{}", it.turn, outcome(it.value)))).join(" ")
        }
    };
    names(*question).map(cell)
}

/// A cell that no spreadsheet takes for a formula, and no terminal for a command.
///
/// One that begins with `=`, `+`, `-` or `@` gets an apostrophe in front, unless it is a number.
pub fn as_text(cell: &str) -> Cow<'_, str> {
    let is_command = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@'])
        && !cell.trim().parse::<f64>().is_ok_and(f64::is_finite);
    if !is_formula && !cell.contains(is_command) {
        return Cow::Borrowed(cell);
    }
    Cow::Owned(format!(
        "{}{}",
        if is_formula { "'" } else { "" },
        cell.replace(is_command, "\u{fffd}")
    ))
}
