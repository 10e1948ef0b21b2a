//! A report as one page, with diagrams.

use std::fmt::{self, Write};

use html_escape::encode_text;

use super::{Example, Player, Report};
use crate::{
    line::numbered,
    picture::{Marks, figure, svg_of_a_mistake},
    text::printable,
};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Mill report</title>
<style>
body { font-family: sans-serif; line-height: 1.4; max-width: 44rem; margin: auto; padding: 1rem }
h2, a { overflow-wrap: anywhere }
h2 { border-top: 1px solid; padding-top: 1rem }
th { font-weight: normal; text-align: left; padding-right: 1.5rem }
article { break-inside: avoid }
svg { width: min(100%, 20rem); height: auto; margin-right: 0.5rem; vertical-align: top }
</style>
<h1>Mill report</h1>
<p>A <i>blunder</i> is a turn that changed the outcome of perfect play. An <i>oversight</i> is one that shows
within two turns of each side. In the diagrams, red is what was played, and green what was better. Blue rings
show what a reason is about.</p>
"#;

impl Report {
    /// An HTML page that needs no other file.
    pub fn html(&self) -> String {
        let mut page = HEAD.to_owned();
        self.write(&mut page).expect("a string takes any text");
        page + "</html>\n"
    }

    fn write(&self, out: &mut String) -> fmt::Result {
        let name = |player: &Player| encode_text(&printable(&player.name)).into_owned();
        if self.players().len() > 2 {
            writeln!(out, "<ul>")?;
            for (player, number) in self.players().zip(1..) {
                writeln!(out, "<li><a href=\"#player-{number}\">{}</a></li>", name(player))?;
            }
            writeln!(out, "</ul>")?;
        }
        for (player, number) in self.players().zip(1..) {
            writeln!(out, "<h2 id=\"player-{number}\">{}</h2>", name(player))?;
            write_player(out, player)?;
        }
        Ok(())
    }
}

fn write_player(out: &mut String, player: &Player) -> fmt::Result {
    writeln!(out, "<p>{}</p>", player.sentences().join(" "))?;
    for (heading, rows) in player.lists() {
        writeln!(out, "<h3>{heading}</h3>\n<table>")?;
        for [name, count] in rows {
            writeln!(out, "<tr><th scope=\"row\">{name}</th><td>{count}</td></tr>")?;
        }
        writeln!(out, "</table>")?;
    }
    if let Some(opening) = player.openings().first() {
        writeln!(out, "<p>{}</p>", figure(&opening.position, opening.name(), &Marks::default()))?;
    }
    for (kind, _) in player.commonest_reasons() {
        write_example(out, &player.examples[&kind])?;
    }
    Ok(())
}

fn write_example(out: &mut String, example: &Example) -> fmt::Result {
    let Example { game, number, position, turn, better, reason } = example;
    let played = numbered(position, *number, &[*turn]);
    writeln!(out, "<article>\n<h3>Game {game}: {played} {}</h3>", reason.kind.in_words())?;
    writeln!(out, "<p>{}<br>{}</p>", reason.text, numbered(position, *number, &reason.line))?;

    *out += &svg_of_a_mistake(position, *turn, better);
    if let Some(last) = reason.line[..reason.focus.plies].last() {
        let marks = Marks { focus: reason.focus, ..Marks::default() };
        *out += &figure(&reason.shown_in(position), format!("In the line, after {last}"), &marks);
    }
    writeln!(out, "</article>")
}
