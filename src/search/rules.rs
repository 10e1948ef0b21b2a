//! An engine's options, and whether the database describes the game that they make.

use std::fmt;

use super::MillState;
use crate::game::{
    Color, Counts, FEWEST_STONES, Limits, OtherPlacing, Position, Sector, Switches, Variant,
};

/// An engine's rules. The fields have the names and codes of TGF's `MillVariantOptions`, from
/// which [`tgf_rules!`](crate::tgf_rules) copies them.
///
/// Start from [`Rules::of`] and set what differs. Each field says what the database needs. Those
/// marked *placing* stop mattering once both hands are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// 3 to 12.
    pub piece_count: u8,
    /// Any.
    pub has_diagonal_lines: bool,
    /// Any.
    pub may_move_in_placing_phase: bool,
    /// Any.
    pub may_fly: bool,
    /// 3.
    pub fly_piece_count: u8,
    /// 3.
    pub pieces_at_least_count: u8,
    /// Any.
    pub may_remove_from_mills_always: bool,
    /// False.
    pub may_remove_multiple: bool,
    /// Any, but false if stones move while placing. If it is true, a state should tell its
    /// [last mills](super::MillState::last_mills).
    pub restrict_repeated_mills_formation: bool,
    /// False.
    pub one_time_use_mill: bool,
    /// 0: a blocked player loses.
    pub stalemate_action: i16,
    /// Off.
    pub custodian_capture: Capture,
    /// Off.
    pub intervention_capture: Capture,
    /// Off.
    pub leap_capture: Capture,
    /// 0 or 3: a mill removes an opponent's stone from the board. *Placing.*
    pub mill_formation_action_in_placing_phase: i16,
    /// Any, but false if stones move while placing. *Placing.*
    pub is_defender_move_first: bool,
    /// False with 12 stones. *Placing.*
    pub stop_placing_when_two_empty_squares: bool,
    /// 0 or 4: a full board is lost for White, or drawn. It matters only while the board can fill.
    pub board_full_action: i16,
    /// Any. It is no option in TGF, and false there.
    pub may_fly_with_stones_in_hand: bool,
    /// Whether the colours say who moves first after placing, whoever placed last. It is no option
    /// in TGF, and true there unless stones move while placing. If it is true, the placing phase is
    /// probed only where Black will place last, as in every game that White began.
    pub white_moves_first_after_placing: bool,
    /// A move that closes no mill draws the game if it brings the plies since the last placement
    /// or removal to this number. 0 is no limit.
    pub n_move_rule: u32,
    /// Takes the place of `n_move_rule` while a side has exactly three stones on the board, if it
    /// is smaller and not 0.
    pub endgame_n_move_rule: u32,
    /// Whether the third occurrence of a position draws. Only the calls that take a history read it.
    pub threefold_repetition_rule: bool,
    /// The occurrence that draws under that rule. It is no option in TGF, and 3 there.
    pub repetitions_to_draw: u32,
    /// The game of [`Rules::of`]. Its own move limits hold beside the others.
    limited_as: Variant,
}

/// When a special way to capture is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capture {
    /// Never.
    Off,
    /// Only while stones are being placed.
    PlacingOnly,
    /// In the moving phase too.
    On,
}

impl Capture {
    /// From the two flags that matter in TGF's `CaptureRuleConfig`.
    pub const fn new(enabled: bool, in_moving_phase: bool) -> Capture {
        match (enabled, in_moving_phase) {
            (false, _) => Capture::Off,
            (true, false) => Capture::PlacingOnly,
            (true, true) => Capture::On,
        }
    }
}

/// An option that keeps the database from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objection {
    /// The name of the field of [`Rules`].
    pub option: &'static str,
    /// Whether positions with both hands empty are probed all the same.
    pub placing_only: bool,
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = if self.placing_only { "the placing phase" } else { "any position" };
        write!(f, "{}: with this setting, the database does not describe {scope}", self.option)
    }
}

/// The codes of `board_full_action`.
const WHITE_LOSES: i16 = 0;
const BOTH_REMOVE: i16 = 1;
const DRAW: i16 = 4;
const WHITE_MOVES_FIRST: Objection =
    Objection { option: "white_moves_first_after_placing", placing_only: true };

impl Default for Rules {
    fn default() -> Rules {
        Rules::of(Variant::Standard)
    }
}

impl Rules {
    /// Exactly the rules of a variant, with no limit on moves or repetitions but its own.
    pub const fn of(variant: Variant) -> Rules {
        let game = variant.switches();
        Rules {
            piece_count: game.stones,
            has_diagonal_lines: game.diagonals,
            may_move_in_placing_phase: game.move_while_placing,
            may_fly: game.flying,
            fly_piece_count: 3,
            pieces_at_least_count: 3,
            may_remove_from_mills_always: game.take_any,
            may_remove_multiple: false,
            restrict_repeated_mills_formation: game.no_return,
            one_time_use_mill: false,
            stalemate_action: 0,
            custodian_capture: Capture::Off,
            intervention_capture: Capture::Off,
            leap_capture: Capture::Off,
            mill_formation_action_in_placing_phase: match game.other_placing {
                None => 0,
                Some(OtherPlacing::FromHand) => 1,
                Some(OtherPlacing::Marks | OtherPlacing::MarksAndFullBoard) => 4,
                Some(OtherPlacing::MillCounts) => 5,
            },
            is_defender_move_first: game.last_placer_moves,
            stop_placing_when_two_empty_squares: false,
            board_full_action: match game.other_placing {
                Some(OtherPlacing::MarksAndFullBoard) => BOTH_REMOVE,
                _ if game.full_board_loses => WHITE_LOSES,
                _ => DRAW,
            },
            may_fly_with_stones_in_hand: game.flying_with_hand,
            white_moves_first_after_placing: false,
            n_move_rule: 0,
            endgame_n_move_rule: 0,
            threefold_repetition_rule: false,
            repetitions_to_draw: 3,
            limited_as: variant,
        }
    }

    /// The game whose turns are those of these rules, wherever there is no objection.
    pub fn variant(&self) -> Variant {
        let is_plain_placing =
            !self.restrict_repeated_mills_formation && !self.is_defender_move_first;
        let switches = Switches {
            stones: self.piece_count.clamp(FEWEST_STONES, 12),
            diagonals: self.has_diagonal_lines,
            flying: self.may_fly,
            flying_with_hand: self.may_fly_with_stones_in_hand,
            take_any: self.may_remove_from_mills_always,
            move_while_placing: self.may_move_in_placing_phase && is_plain_placing,
            full_board_loses: self.board_full_action == WHITE_LOSES,
            no_return: self.restrict_repeated_mills_formation,
            last_placer_moves: self.is_defender_move_first,
            other_placing: match self.mill_formation_action_in_placing_phase {
                0 | 3 => None,
                4 if self.board_full_action == BOTH_REMOVE => Some(OtherPlacing::MarksAndFullBoard),
                4 => Some(OtherPlacing::Marks),
                5 => Some(OtherPlacing::MillCounts),
                _ => Some(OtherPlacing::FromHand),
            },
            ..self.limited_as.switches()
        };
        switches.packed()
    }

    /// The game to solve for these rules. It has their limit for three stones if a named game does.
    pub(crate) fn variant_to_solve(&self) -> Variant {
        let is_it = |named: &Variant| {
            let own = named.switches().endgame_limit;
            own.is_some()
                && own.map(u32::from) == self.limits().tightest()
                && self.variant().with_limits_of(*named) == *named
        };
        Variant::ALL.iter().copied().find(is_it).unwrap_or(self.variant())
    }

    /// The option at fault, if the database does not describe the whole game. One that rules out
    /// every position is named before one that rules out only the placing phase.
    pub fn objection(&self) -> Option<Objection> {
        self.objection_while(self.piece_count == 12)
    }

    /// The same for a part of the game in which the board can fill, or cannot.
    fn objection_while(&self, may_fill: bool) -> Option<Objection> {
        let moves = self.may_move_in_placing_phase;
        let captures = [
            ("custodian_capture", self.custodian_capture),
            ("intervention_capture", self.intervention_capture),
            ("leap_capture", self.leap_capture),
        ];
        let captures_set_to = |wrong| captures.map(|(option, capture)| (option, capture == wrong));
        let moving = [
            ("piece_count", !(FEWEST_STONES..=12).contains(&self.piece_count)),
            ("fly_piece_count", self.may_fly && self.fly_piece_count != 3),
            ("pieces_at_least_count", self.pieces_at_least_count != 3),
            ("may_remove_multiple", self.may_remove_multiple),
            ("one_time_use_mill", self.one_time_use_mill),
            ("stalemate_action", self.stalemate_action != 0),
        ];
        // Where stones move while placing, either colour may be to move on a full board.
        let is_full_board_known =
            self.board_full_action == DRAW || self.board_full_action == WHITE_LOSES && !moves;
        let placing = [
            (
                "mill_formation_action_in_placing_phase",
                self.variant().switches().other_placing.is_some(),
            ),
            ("restrict_repeated_mills_formation", moves && self.restrict_repeated_mills_formation),
            ("is_defender_move_first", moves && self.is_defender_move_first),
            (
                "stop_placing_when_two_empty_squares",
                self.piece_count == 12 && self.stop_placing_when_two_empty_squares,
            ),
            ("board_full_action", may_fill && !is_full_board_known),
            (WHITE_MOVES_FIRST.option, moves && self.white_moves_first_after_placing),
        ];
        let first = |options: &[(&'static str, bool)], placing_only| {
            let &(option, _) = options.iter().find(|(_, wrong)| *wrong)?;
            Some(Objection { option, placing_only })
        };
        first(&moving, false)
            .or(first(&captures_set_to(Capture::On), false))
            .or(first(&placing, true))
            .or(first(&captures_set_to(Capture::PlacingOnly), true))
    }

    /// The option at fault, if the database does not describe the positions with these counts.
    pub(crate) fn objection_to(&self, mover: Color, counts: Counts) -> Option<Objection> {
        let [white, black] = mover.first(counts.in_hand());
        let may_fill = counts.totals() == [12, 12];
        let black_places_last = match white + black {
            0 => !(may_fill && mover == Color::Black && self.board_full_action == WHITE_LOSES),
            _ => black == white + mover as u8,
        };
        let changes_the_order = self.white_moves_first_after_placing && !black_places_last;
        let general = self
            .objection_while(may_fill)
            .filter(|found| !found.placing_only || counts.is_placing());
        general.or(changes_the_order.then_some(WHITE_MOVES_FIRST))
    }

    /// The removal that the last placement earns still belongs to the placing phase. A move would
    /// have started the clock.
    fn objection_to_last_removal(&self, position: &Position) -> Option<Objection> {
        if !position.removal_pending || position.clock > 0 || position.counts.in_hand() != [0; 2] {
            return None;
        }
        let white_would_move_again = self.white_moves_first_after_placing
            && position.side_to_move == Color::White
            && position.counts.totals()[1] > FEWEST_STONES;
        self.objection().or(white_would_move_again.then_some(WHITE_MOVES_FIRST))
    }

    /// The option at fault, if the database does not describe the position of that state.
    pub(crate) fn objection_at(
        &self,
        position: &Position,
        state: &impl MillState,
    ) -> Option<Objection> {
        let (mover, counts) = position.after_any_pending_removal();
        self.objection_to_state(position, state).or_else(|| self.objection_to(mover, counts))
    }

    /// What the counts alone do not show.
    pub(super) fn objection_to_state(
        &self,
        position: &Position,
        state: &impl MillState,
    ) -> Option<Objection> {
        let untold = Objection { option: "restrict_repeated_mills_formation", placing_only: false };
        let is_in_doubt = position.may_hide_a_ban() && state.last_mills().is_none();
        self.objection_to_last_removal(position).or(is_in_doubt.then_some(untold))
    }

    /// Whether a file of that sector holds for these rules. One that was solved under a move limit
    /// holds under any tighter one, in the same way as one with none.
    pub(crate) fn reads(&self, sector: Sector) -> bool {
        let (stored, own, limits) = (sector.variant(), self.variant(), self.limits());
        let is_loose_enough = |stored: Option<u8>, own: Option<u32>| {
            stored.is_none_or(|stored| own.is_some_and(|own| own <= stored.into()))
        };
        let takes_its_limits = !own.has_a_limit()
            && is_loose_enough(stored.switches().limit, limits.plies)
            && is_loose_enough(stored.switches().endgame_limit, limits.tightest());
        let own = if takes_its_limits { own.with_limits_of(stored) } else { own };
        sector.0.in_game(own).essence() == sector.0.essence()
    }

    /// The three rules that draw a game, as a [`Game`](crate::Game) takes them.
    pub fn limits(&self) -> Limits {
        let [plies, endgame_plies] =
            [self.n_move_rule, self.endgame_n_move_rule].map(|plies| (plies > 0).then_some(plies));
        let repetitions = self.threefold_repetition_rule.then_some(self.repetitions_to_draw);
        Limits { plies, endgame_plies, repetitions }
    }

    /// Sets them.
    pub fn set_limits(&mut self, limits: Limits) {
        self.n_move_rule = limits.plies.unwrap_or(0);
        self.endgame_n_move_rule = limits.endgame_plies.unwrap_or(0);
        self.threefold_repetition_rule = limits.repetitions.is_some();
        self.repetitions_to_draw = limits.repetitions.unwrap_or(3);
    }
}

impl Position {
    /// The same in the game of a file that [holds](Rules::reads) for it. A pending removal may be under
    /// rules that the file has no need of, and then keeps them.
    pub(crate) fn for_files_of(&self, stored: Variant) -> Position {
        let [own, theirs] =
            [self.variant().with_limits_of(stored), stored].map(|game| self.counts.in_game(game));
        let is_same = own.essence() == theirs.essence() && !self.removal_keeps_the_turn();
        Position { counts: if is_same { theirs } else { own }, ..*self }
    }
}
