//! Which game a record is of.
//!
//! The names in a Variant tag are Sanmill's, and mean Sanmill's rules. For a game that Sanmill lacks,
//! we write its nearest name, for Sanmill, and a tag of our own that says what was meant.

use malom_db::{Position, Setup, Variant};

use super::{Record, Tag};
use crate::{
    Error,
    games::in_sanmill,
    text::{bare, excerpt},
};

/// The game was played by the database's rules of this name.
const PLAYED_AS: &str = "MalomVariant";
/// It was played by other rules, and the user asked to judge it by these.
const JUDGED_AS: &str = "MalomJudgedAs";

/// The tag that names a record's game, and that game if we play it. There is none without a Variant
/// tag, or with an empty one.
fn named_by(record: &Record) -> Result<Option<(&Tag, Option<Variant>)>, Error> {
    if let Some(tag) = record.tag_named(PLAYED_AS) {
        return Ok(Some((tag, Some(our_variant(tag)?))));
    }
    let Some(tag) = record.tag_named("Variant") else { return Ok(None) };
    let named = match letters(&tag.value).as_str() {
        "" => return Ok(None),
        "9mensmorris" | "standard9mm" | "standard" => Some(Variant::Standard),
        name => {
            let ours = || bare(&tag.value).parse().or_else(|_| name.parse()).ok();
            sanmills(tag).map(|(_, variant)| variant).or_else(ours)
        }
    };
    Ok(Some((tag, named)))
}

fn letters(name: &str) -> String {
    String::from_iter(name.chars().filter(|c| c.is_alphanumeric())).to_lowercase()
}

fn sanmills(tag: &Tag) -> Option<(&'static str, Variant)> {
    in_sanmill().find(|(name, _)| letters(name) == letters(&tag.value))
}

/// The same position in another game, if the two play alike from there on.
fn in_game(start: &Position, variant: Variant) -> Option<Position> {
    let settled = Position::new(Setup { removal_pending: false, ..start.setup() }).ok()?;
    let is_alike = settled.sector().is_none_or(|sector| sector.in_game(variant).is_some());
    let twin = Position::new(Setup { variant, ..start.setup() }).ok().filter(|_| is_alike)?;
    start.turns().all(|it| start.keeps_the_turn(it) == twin.keeps_the_turn(it)).then_some(twin)
}

fn has_same_equipment(one: Variant, other: Variant) -> bool {
    (one.stones(), one.switches().diagonals) == (other.stones(), other.switches().diagonals)
}

const NOT_HELD: &str = "has rules that the database does not hold";

fn our_variant(tag: &Tag) -> Result<Variant, Error> {
    bare(&tag.value).parse().map_err(|error: malom_db::Error| {
        Error::at(tag.line, format!("{}: {}", tag.name, error.reason()))
    })
}

fn refusal(tag: &Tag, cause: &str) -> Error {
    let reason = format!("the variant {} {cause}", excerpt(&tag.value));
    Error::Input { line: Some(tag.line), reason, setting: Some("variant") }
}

/// The rules that a record is judged by.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    variant: Variant,
    /// The record's name for its own rules, if those are others.
    pub(crate) in_place_of: Option<String>,
    /// Its Variant tag, if that is one of Sanmill's which means these rules in this game.
    in_sanmill: Option<&'static str>,
}

impl Rules {
    /// Those of a game that we write down ourselves.
    pub(crate) fn own(variant: Variant) -> Rules {
        Rules { variant, in_place_of: None, in_sanmill: None }
    }

    /// The game that the record is read in. `given` is what the caller asks for.
    pub(crate) fn variant(record: &Record, given: Option<Variant>) -> Result<Variant, Error> {
        let asked = Rules::asked(record, given)?;
        let Some((tag, named)) = named_by(record)? else { return Ok(asked.unwrap_or_default()) };
        match (named, asked) {
            // An earlier review has settled that it may be judged so.
            (Some(named), Some(asked))
                if !has_same_equipment(named, asked)
                    && Rules::asked(record, None)? != Some(asked) =>
            {
                Err(refusal(tag, &format!("is not the {asked} that was asked for")))
            }
            (_, Some(variant)) | (Some(variant), _) => Ok(variant),
            (None, None) => {
                let advice = "to judge the game as one that it holds, choose a variant";
                Err(refusal(tag, &format!("{NOT_HELD}; {advice}")))
            }
        }
    }

    fn asked(record: &Record, given: Option<Variant>) -> Result<Option<Variant>, Error> {
        Ok(given.or(record.tag_named(JUDGED_AS).map(our_variant).transpose()?))
    }

    /// Those of a record that starts there, and that start. Where one of Sanmill's games has become one
    /// of Malom's, it is judged as that, so that sector files answer too.
    pub(crate) fn of(
        record: &Record,
        given: Option<Variant>,
        mut start: Position,
    ) -> Result<(Rules, Position), Error> {
        let (mut in_place_of, mut in_sanmill) = (None, None);
        if let Some((tag, named)) = named_by(record)? {
            if named.and_then(|named| in_game(&start, named)).is_none() {
                in_place_of = Some(tag.value.replace(char::is_control, " "));
            } else if let Some((name, named)) = sanmills(tag).filter(|_| !tag.is(PLAYED_AS)) {
                in_sanmill = Some(name);
                let mut malom = Variant::MALOM.iter().filter(|&&it| has_same_equipment(it, named));
                if Rules::asked(record, given)?.is_none() {
                    start = malom.find_map(|&it| in_game(&start, it)).unwrap_or(start);
                }
            }
        }
        Ok((Rules { variant: start.variant(), in_place_of, in_sanmill }, start))
    }

    /// Whether [`Rules::tags`] takes the place of that one.
    pub(crate) fn replace(tag: &Tag) -> bool {
        ["Variant", PLAYED_AS, JUDGED_AS].iter().any(|name| tag.is(name))
    }

    /// The tags with which Sanmill accepts the turns, and we read back the same game.
    pub(crate) fn tags(&self) -> Vec<(&'static str, String)> {
        let turns_of = |variant: Variant| {
            let it = variant.switches();
            (it.stones, it.diagonals, it.take_any, it.move_while_placing, it.last_placer_moves)
        };
        let exact = in_sanmill().find(|&(_, same)| same == self.variant).map(|(name, _)| name);
        let nearest = || in_sanmill().find(|&(_, near)| turns_of(near) == turns_of(self.variant));
        let ours = self.variant.to_string();
        match (&self.in_place_of, self.in_sanmill.or(exact)) {
            (Some(own), _) => vec![("Variant", own.clone()), (JUDGED_AS, ours)],
            (None, Some(name)) => vec![("Variant", name.to_owned())],
            (None, None) => {
                vec![
                    ("Variant", nearest().map_or("Custom", |it| it.0).to_owned()),
                    (PLAYED_AS, ours),
                ]
            }
        }
    }
}
