//! Stands for the crate tgf-mill, with the probe inside its search. A state's fields are private.

mod game_impls;

use malom_db::search::{Draws, Prober, RootTurns};
use malom_db::{Game, Position, Turn, Variant, search::MillState as _, tgf, tgf_rules};

use crate::MillVariantOptions;

#[derive(Clone, Copy, Debug, Default)]
pub struct MillState {
    board: [i8; 24],
    by_color_bb: [u32; 2],
    pieces_on_board: [u8; 2],
    pieces_in_hand: [u8; 2],
    side_to_move: i8,
    pending_removals: [u8; 2],
    ply_since_capture: u16,
    last_mill_from: [i8; 2],
    last_mill_to: [i8; 2],
}

malom_db::impl_mill_state!(MillState, last_mills);

impl MillState {
    pub fn board(&self) -> &[i8; 24] {
        &self.board
    }

    pub fn pieces_in_hand(&self) -> [u8; 2] {
        self.pieces_in_hand
    }

    pub fn side_to_move(&self) -> i8 {
        self.side_to_move
    }

    pub fn pending_removals(&self) -> [u8; 2] {
        self.pending_removals
    }

    pub fn ply_since_capture(&self) -> u16 {
        self.ply_since_capture
    }
}

#[derive(Clone, Copy, Debug)]
pub struct GameStateSnapshot {
    state: MillState,
    pub side_to_move: i8,
}

impl GameStateSnapshot {
    pub fn of(position: &Position) -> GameStateSnapshot {
        let ([white, black], mills) =
            (position.stones(), position.last_mills().unwrap_or_default());
        let state = MillState {
            board: std::array::from_fn(|node| (white >> node & 1 | (black >> node & 1) << 1) as i8),
            by_color_bb: [white, black],
            pieces_on_board: position.on_board(),
            pieces_in_hand: position.in_hand(),
            side_to_move: position.side_to_move() as i8,
            pending_removals: position.pending_removals(),
            ply_since_capture: position.ply_since_capture(),
            last_mill_from: mills.map(|[from, _]| from),
            last_mill_to: mills.map(|[_, to]| to),
        };
        GameStateSnapshot { state, side_to_move: state.side_to_move }
    }

    pub fn position(&self) -> Position {
        Position::from_state(Variant::Standard, &self.state).expect("the game is not over")
    }
}

/// A placement, a move or a removal. A turn that closes a mill is two of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind_tag: i16,
    pub from_node: i16,
    pub to_node: i16,
    /// The turn that it begins, with any removal.
    turn: Turn,
}

impl Action {
    fn first_of(turn: Turn) -> Action {
        let first = tgf::actions(turn).next().expect("a turn has an action");
        Action {
            kind_tag: first.kind_tag,
            from_node: first.from_node,
            to_node: first.to_node,
            turn,
        }
    }

    pub fn token(self) -> String {
        tgf::actions(self.turn).next().expect("a turn has an action").to_string()
    }

    pub fn turn(self) -> Turn {
        self.turn
    }

    pub fn closes_a_mill(self) -> bool {
        tgf::actions(self.turn).count() == 2
    }
}

#[derive(Clone, Debug)]
pub struct MillRules(pub MillVariantOptions);

impl MillRules {
    pub fn new(options: MillVariantOptions) -> MillRules {
        MillRules(options)
    }

    /// That of a finished game is empty.
    pub fn export_fen(&self, state: &MillState) -> String {
        let position = Position::from_state(tgf_rules!(self.0).variant(), state);
        position.map_or(String::new(), |position| position.to_fen())
    }

    pub fn decode_snapshot(snapshot: GameStateSnapshot) -> MillState {
        snapshot.state
    }

    /// In the order of their tokens.
    pub fn legal_actions(snapshot: &GameStateSnapshot) -> Vec<Action> {
        let mut actions = Vec::from_iter(snapshot.position().turns().map(Action::first_of));
        actions.sort_by_cached_key(|action| action.token());
        actions.dedup_by_key(|action| action.token());
        actions
    }

    /// A finished game has the side -1.
    pub fn apply(&self, snapshot: &GameStateSnapshot, action: Action) -> GameStateSnapshot {
        let before = snapshot.position();
        let mut game = Game::new(before, tgf_rules!(self.0).limits());
        game.play(action.turn).expect("the action is legal");
        if action.closes_a_mill() {
            let (mover, mut setup) = (before.side_to_move(), game.position().setup());
            setup.stones[!mover as usize] = before.setup().stones[!mover as usize];
            (setup.side_to_move, setup.removal_pending) = (mover, true);
            setup.clock = if action.turn.from().is_some() { before.setup().clock + 1 } else { 0 };
            return GameStateSnapshot::of(&Position::new(setup).expect("the mill is closed"));
        }
        let mut next = GameStateSnapshot::of(&game.position());
        if game.ending().is_some() {
            (next.side_to_move, next.state.side_to_move) = (-1, -1);
        }
        next
    }
}

#[derive(Clone, Debug)]
pub struct MillGame {
    pub options: MillVariantOptions,
    prober: Prober,
}

#[derive(Clone, Debug)]
pub struct MillWorkbench {
    pub state: MillState,
    /// Its length is the distance from where it was built.
    pub undo_stack: Vec<()>,
    prober: Prober,
    root: (usize, Option<RootTurns>),
}

impl MillWorkbench {
    pub fn begin_search(&mut self, recorded: &[MillState]) {
        let turns = self.prober.root_turns(&self.state, recorded, Draws::Traps);
        self.root = (self.undo_stack.len(), turns);
    }
}

impl MillGame {
    pub fn new(options: MillVariantOptions) -> MillGame {
        MillGame { prober: Prober::default(), options }
    }

    pub fn set_database(&mut self, database: &malom_db::Database) {
        self.prober = Prober::new(database, &malom_db::tgf_rules!(self.options));
    }
}
