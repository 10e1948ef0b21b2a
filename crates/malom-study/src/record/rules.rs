//! Which game a record is of.
//!
//! The names in a Variant tag are Sanmill's, and mean Sanmill's rules. Only its Nine Men's Morris is
//! the database's game from the first turn on. So what we write has Sanmill's nearest name, for
//! Sanmill, and a tag of our own that says what was meant.

use malom_db::{Position, Variant};

use super::{Record, Tag};
use crate::{
    Error,
    text::{bare, excerpt},
};

/// The game was played by the database's rules of this name.
const PLAYED_AS: &str = "MalomVariant";
/// It was played by other rules, and the user asked to judge it by these.
const JUDGED_AS: &str = "MalomJudgedAs";

/// What a Variant tag means.
#[derive(Clone, Copy)]
enum Named {
    Ours(Variant),
    /// Sanmill's does not let a player with three stones fly while one is in hand.
    Lasker,
    /// The full board is a loss for White, and not a draw.
    TwelveMen,
    /// Sanmill's forbids a stone to move straight back into the mill that it left.
    Morabaraba,
    Unknown,
}

impl Named {
    /// There is none without a Variant tag, or with an empty one.
    fn by(record: &Record) -> Result<Option<(&Tag, Named)>, Error> {
        if let Some(tag) = record.tag_named(PLAYED_AS) {
            return Ok(Some((tag, Named::Ours(our_variant(tag)?))));
        }
        let Some(tag) = record.tag_named("Variant") else { return Ok(None) };
        let letters = String::from_iter(tag.value.chars().filter(|c| c.is_alphanumeric()));
        let named = match letters.to_lowercase().as_str() {
            "" => return Ok(None),
            "ninemensmorris" | "9mensmorris" | "standard9mm" | "standard" => {
                Named::Ours(Variant::Standard)
            }
            "laskermorris" => Named::Lasker,
            "twelvemensmorris" => Named::TwelveMen,
            "morabaraba" => Named::Morabaraba,
            other => other.parse().map_or(Named::Unknown, Named::Ours),
        };
        Ok(Some((tag, named)))
    }

    /// Ours with the same board and stones.
    fn nearest(self) -> Option<Variant> {
        match self {
            Named::Ours(variant) => Some(variant),
            Named::Lasker => Some(Variant::Lasker),
            Named::TwelveMen | Named::Morabaraba => Some(Variant::Morabaraba),
            Named::Unknown => None,
        }
    }

    /// How it differs from the nearest, in a game that starts there.
    fn difference(self, start: &Position) -> Option<&'static str> {
        let setup = start.setup();
        let in_hand = u32::from(setup.in_hand[0] + setup.in_hand[1]);
        let can_fill_the_board = (setup.stones[0] | setup.stones[1]).count_ones() + in_hand == 24;
        match self {
            Named::Ours(_) => None,
            Named::Lasker => (in_hand > 0).then_some("lets nobody fly with a stone in hand"),
            Named::TwelveMen => {
                can_fill_the_board.then_some("makes the full board a loss for White")
            }
            Named::Morabaraba => Some("restricts repeated mills"),
            Named::Unknown => Some(NOT_HELD),
        }
    }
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
    /// Whether its Variant tag is one of Sanmill's that means these rules in this game.
    is_named_rightly: bool,
}

impl Rules {
    /// The game whose board and stones the record has. `given` is what the caller asks for.
    pub(crate) fn variant(record: &Record, given: Option<Variant>) -> Result<Variant, Error> {
        let asked = Rules::asked(record, given)?;
        let Some((tag, named)) = Named::by(record)? else { return Ok(asked.unwrap_or_default()) };
        match (named.nearest(), asked) {
            (Some(nearest), Some(asked)) if nearest != asked => {
                Err(refusal(tag, &format!("is not the {asked} that was asked for")))
            }
            (Some(variant), _) | (_, Some(variant)) => Ok(variant),
            (None, None) => {
                let advice = "to judge the game as one that it holds, choose a variant";
                Err(refusal(tag, &format!("{NOT_HELD}; {advice}")))
            }
        }
    }

    fn asked(record: &Record, given: Option<Variant>) -> Result<Option<Variant>, Error> {
        Ok(given.or(record.tag_named(JUDGED_AS).map(our_variant).transpose()?))
    }

    /// Refuses a record of other rules than those of `start`, unless the user has asked for these.
    pub(crate) fn of(
        record: &Record,
        given: Option<Variant>,
        start: &Position,
    ) -> Result<Rules, Error> {
        let variant = start.variant();
        let mut rules = Rules { variant, in_place_of: None, is_named_rightly: false };
        let Some((tag, named)) = Named::by(record)? else { return Ok(rules) };
        match named.difference(start) {
            None => rules.is_named_rightly = !matches!(named, Named::Ours(_)),
            Some(_) if Rules::asked(record, given)?.is_some() => {
                rules.in_place_of = Some(tag.value.replace(char::is_control, " "));
            }
            Some(difference) => {
                let cause = format!(
                    "{difference} in Sanmill, unlike the database's {variant}; \
                     to judge the game as {variant} all the same, choose a variant"
                );
                return Err(refusal(tag, &cause));
            }
        }
        Ok(rules)
    }

    /// Whether [`Rules::tags`] takes the place of that one.
    pub(crate) fn replace(tag: &Tag) -> bool {
        ["Variant", PLAYED_AS, JUDGED_AS].iter().any(|name| tag.is(name))
    }

    /// The tags with which Sanmill accepts the turns, and we read back the same game.
    pub(crate) fn tags(&self) -> Vec<(&'static str, String)> {
        let nearest = match self.variant {
            Variant::Lasker => "Lasker Morris",
            // Sanmill's Morabaraba would refuse some turns that are legal in ours.
            Variant::Morabaraba => "Twelve Men's Morris",
            _ => "Nine Men's Morris",
        };
        let mut tags = vec![("Variant", self.in_place_of.clone().unwrap_or(nearest.to_owned()))];
        if self.in_place_of.is_some() {
            tags.push((JUDGED_AS, self.variant.to_string()));
        } else if self.variant != Variant::Standard && !self.is_named_rightly {
            tags.push((PLAYED_AS, self.variant.to_string()));
        }
        tags
    }
}
