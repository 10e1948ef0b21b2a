//! What a probe needs to see of an engine's state.

use crate::error::Error;
use crate::game::{Color, Game, Limits, Nodes, Position, Setup, Turn, Variant, nodes};

/// An engine's state, as plain values. Each pair is `[white, black]`.
///
/// The methods are inlined into the probe, and a miss calls only the two that give counts.
/// [`impl_mill_state!`](crate::impl_mill_state) writes them for TGF's own struct.
pub trait MillState {
    /// The stones on the board, as masks of [TGF's nodes](crate::tgf).
    fn stones(&self) -> [u32; 2];

    /// The number of stones on the board. An engine that keeps these counts should return them.
    #[inline]
    fn on_board(&self) -> [u8; 2] {
        self.stones().map(|mask| mask.count_ones() as u8)
    }

    /// The stones still to be placed.
    fn in_hand(&self) -> [u8; 2];

    /// 0 for White and 1 for Black. With anything else, such as -1 in a finished game, the state
    /// is no position.
    fn side_to_move(&self) -> i8;

    /// The removals that each side owes. The side to move may owe one.
    fn pending_removals(&self) -> [u8; 2];

    /// The plies since the last placement or removal.
    fn ply_since_capture(&self) -> u16;

    /// For each side, the nodes from and to which its last move went if that closed a mill, or else -1.
    ///
    /// Only the rule against a straight return reads it. A state that cannot tell gets no answer
    /// where it could matter.
    #[inline]
    fn last_mills(&self) -> Option<[[i8; 2]; 2]> {
        None
    }

    /// The game, if the state knows it. A prober for a game that plays otherwise from there then leaves
    /// the state alone.
    #[inline]
    fn variant(&self) -> Option<Variant> {
        None
    }
}

impl MillState for Position {
    #[inline]
    fn stones(&self) -> [u32; 2] {
        Nodes::of_squares(self.setup().stones).0
    }

    #[inline]
    fn on_board(&self) -> [u8; 2] {
        self.side_to_move.first(self.counts.on_board())
    }

    #[inline]
    fn in_hand(&self) -> [u8; 2] {
        self.setup().in_hand
    }

    #[inline]
    fn side_to_move(&self) -> i8 {
        self.side_to_move as i8
    }

    #[inline]
    fn pending_removals(&self) -> [u8; 2] {
        self.side_to_move.first([self.removal_pending.into(), 0])
    }

    #[inline]
    fn ply_since_capture(&self) -> u16 {
        self.clock
    }

    #[inline]
    fn last_mills(&self) -> Option<[[i8; 2]; 2]> {
        Some(self.nodes_of_last_mills())
    }

    #[inline]
    fn variant(&self) -> Option<Variant> {
        Some(self.counts.variant())
    }
}

impl Position {
    /// The position that an engine's state stands for.
    ///
    /// # Errors
    ///
    /// Names the value that no position can have, such as side -1.
    pub fn from_state(variant: Variant, state: &impl MillState) -> Result<Position, Error> {
        let setup =
            setup_of(variant, state).map_err(|(field, cause)| Error::input(field, cause))?;
        Position::new(setup)
    }
}

/// An engine's game, as the ranker takes it. A recorded state that is no position cannot come again.
pub(crate) fn resumed_game(
    position: Position,
    recorded: &[impl MillState],
    limits: Limits,
) -> Game {
    let earlier = recorded.iter().flat_map(|state| Position::from_state(position.variant(), state));
    Game::resumed(position, limits, earlier.filter(|earlier| !earlier.removal_pending).collect())
}

/// The error is a field and a cause, which cost no allocation.
pub(super) fn setup_of(
    variant: Variant,
    state: &impl MillState,
) -> Result<Setup, (&'static str, &'static str)> {
    let side_to_move = match state.side_to_move() {
        0 => Color::White,
        1 => Color::Black,
        _ => return Err(("side_to_move", "it is not 0 or 1, so the game is over or not set up")),
    };
    let removal_pending = match side_to_move.first(state.pending_removals()) {
        [owed @ (0 | 1), 0] => owed == 1,
        _ => return Err(("pending_removals", "only the side to move can owe one, and only one")),
    };
    let nodes = state.stones();
    if (nodes[0] | nodes[1]) >> 24 != 0 {
        return Err(("stones", "they are not two masks of the nodes 0 to 23"));
    }
    if nodes.map(|mask| mask.count_ones() as u8) != state.on_board() {
        return Err(("on_board", "the counts disagree with the masks"));
    }
    let (stones, in_hand) = (Nodes(nodes).squares(), state.in_hand());
    let way_back = |mill: [i8; 2]| {
        let [start, end] = mill.map(|node| nodes::square(node as u8));
        Some(Turn::moving(end?, start?))
    };
    let mills = if variant.switches().no_return { state.last_mills() } else { None };
    Ok(Setup {
        bans: mills.map_or([None; 2], |mills| mills.map(way_back)),
        variant,
        stones,
        in_hand,
        side_to_move,
        removal_pending,
        clock: state.ply_since_capture(),
    })
}
