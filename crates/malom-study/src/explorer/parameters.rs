//! The query string of a call.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use malom_db::{Ending, Game, Limits, Position, Variant};

use crate::{Error, limits, list, text};

pub(super) struct Parameters<'a> {
    query: &'a str,
    pairs: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub(super) variant: Variant,
}

impl<'a> Parameters<'a> {
    /// Refuses one that is not in `names`, so that a misspelt one is not passed over.
    pub(super) fn new(
        query: &'a str,
        names: &[&str],
        variant: Variant,
    ) -> Result<Parameters<'a>, Error> {
        let mut asked = Parameters { query, pairs: Vec::new(), variant };
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            if name != "variant" && !names.contains(&&*name) {
                let known = [names, &["variant"]].concat().join(", ");
                let name = text::excerpt(&name);
                return Err(Error::input(format!(
                    "{name} is no parameter here; there are {known}"
                )));
            } else if asked.get(&name).is_some() {
                return Err(Error::input(format!("{name}: it is given twice")));
            }
            asked.pairs.push((name, value));
        }
        asked.variant = asked.parsed("variant")?.unwrap_or(variant);
        Ok(asked)
    }

    /// An empty one counts as absent, as a form sends it.
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.pairs.iter().find(|pair| pair.0 == name && !pair.1.is_empty()).map(|pair| &*pair.1)
    }

    pub(super) fn required(&self, name: &str) -> Result<&str, Error> {
        self.get(name).ok_or_else(|| Error::input(format!("{name}: it is missing")))
    }

    pub(super) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Error> {
        self.read(name, str::parse)
    }

    /// An error begins with the parameter's name.
    pub(super) fn read<T, E: Display>(
        &self,
        name: &str,
        reader: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let named = |error: E| match error.to_string() {
            cause if cause.starts_with(name) => Error::input(cause),
            cause => Error::input(format!("{name}: {cause}")),
        };
        self.get(name).map(|value| reader(value).map_err(named)).transpose()
    }

    /// Whether it is `true`. By default it is not.
    pub(super) fn is_set(&self, name: &str) -> Result<bool, Error> {
        Ok(self.parsed(name)?.unwrap_or(false))
    }

    /// Whether the caller or the server has chosen the game. Otherwise a record may name it.
    pub(super) fn names_a_variant(&self) -> bool {
        self.get("variant").is_some() || self.variant != Variant::default()
    }

    pub(super) fn seed(&self) -> Result<u64, Error> {
        Ok(self.parsed("seed")?.unwrap_or(0))
    }

    pub(super) fn position(&self) -> Result<Position, Error> {
        list::position(self.required("position")?, self.variant).map_err(|error| {
            // A bare + is a space, which loses the stones in hand.
            let as_typed = self.query.replace('+', "%2B");
            let is_plus = form_urlencoded::parse(as_typed.as_bytes()).any(|(name, value)| {
                name == "position" && list::position(&value, self.variant).is_ok()
            });
            if is_plus { Error::input(format!("{error}; in a URL, write + as %2B")) } else { error }
        })
    }

    pub(super) fn limits(&self) -> Result<Limits, Error> {
        limits::chosen(self.parsed("move_limit")?, self.parsed("repetitions")?)
    }

    /// `moves` played from `position`, or else from the empty board. It comes with the rules that
    /// are dropped because the moves go on past them, each with the ply that had ended the game.
    pub(super) fn game(&self) -> Result<(Game, Vec<(Ending, usize)>), Error> {
        let start = match self.get("position") {
            Some(_) => self.position()?,
            None => Position::checked_start(self.variant)?,
        };
        let (mut game, mut dropped) = (Game::new(start, self.limits()?), Vec::new());
        for (word, ply) in self.get("moves").unwrap_or_default().split_whitespace().zip(1..) {
            let at_ply = |reason: &str| Error::input(format!("moves: ply {ply}: {reason}"));
            let turn = text::turn(word).map_err(|error| at_ply(error.reason()))?;
            dropped.extend(limits::go_on(&mut game).into_iter().map(|rule| (rule, ply - 1)));
            game.play(turn).map_err(|error| at_ply(error.reason()))?;
        }
        Ok((game, dropped))
    }
}
