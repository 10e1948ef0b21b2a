//! A turn in the steps that TGF plays.

use std::fmt;

use crate::game::{
    Square, Turn,
    nodes::{node, square},
};

/// One step of a turn, with the fields of TGF's `Action`. It prints as `d6`, `a1-a4` or `xg7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Action {
    /// 0 places, 1 moves and 2 removes.
    pub kind_tag: i16,
    /// The node that a moved stone leaves, or else -1.
    pub from_node: i16,
    /// The node that a stone goes to, or is removed from.
    pub to_node: i16,
}

const PLACE: i16 = 0;
const MOVE: i16 = 1;
const REMOVE: i16 = 2;

/// A turn as TGF plays it: the placement or move, and then the removal.
#[inline]
pub fn actions(turn: Turn) -> impl Iterator<Item = Action> {
    let action = |kind_tag, from: Option<Square>, to| Action {
        kind_tag,
        from_node: from.map_or(-1, |from| node(from).into()),
        to_node: node(to).into(),
    };
    let kind = if turn.from().is_some() { MOVE } else { PLACE };
    let step = turn.to().map(|to| action(kind, turn.from(), to));
    step.into_iter().chain(turn.removal().map(|stone| action(REMOVE, None, stone)))
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |node| u8::try_from(node).ok().and_then(square).map_or("?", Square::name);
        f.pad(&match self.kind_tag {
            MOVE => format!("{}-{}", name(self.from_node), name(self.to_node)),
            REMOVE => format!("x{}", name(self.to_node)),
            _ => name(self.to_node).to_owned(),
        })
    }
}
