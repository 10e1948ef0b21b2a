//! An engine's options, and whether the database describes the game that they make.

use std::fmt;

use crate::game::{Color, Counts, FEWEST_STONES, Limits, Position, Sector, Variant};

/// An engine's rules. The fields have the names and codes of TGF's `MillVariantOptions`, from
/// which [`tgf_rules!`](crate::tgf_rules) copies them.
///
/// Start from [`Rules::of`] and set what differs. Each field says what the database needs. Those
/// marked *placing* stop mattering once both hands are empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// 9, or 10 for Lasker Morris, or 12 for Morabaraba. *Placing.*
    pub piece_count: u8,
    /// True for Morabaraba only.
    pub has_diagonal_lines: bool,
    /// True for Lasker Morris only. *Placing.*
    pub may_move_in_placing_phase: bool,
    /// True.
    pub may_fly: bool,
    /// 3.
    pub fly_piece_count: u8,
    /// 3.
    pub pieces_at_least_count: u8,
    /// False.
    pub may_remove_from_mills_always: bool,
    /// False.
    pub may_remove_multiple: bool,
    /// False.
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
    /// 0: a mill removes an opponent's stone from the board. *Placing.*
    pub mill_formation_action_in_placing_phase: i16,
    /// False. *Placing.*
    pub is_defender_move_first: bool,
    /// False for Morabaraba. *Placing.*
    pub stop_placing_when_two_empty_squares: bool,
    /// 4 for Morabaraba: a full board is a draw. *Placing.*
    pub board_full_action: i16,
    /// True for Lasker Morris: three stones fly even if some are in hand. It is no option in TGF,
    /// and false there. *Placing.*
    pub may_fly_with_stones_in_hand: bool,
    /// Whether White makes the first move after placing, even if White placed last. It is no option
    /// in TGF, and true there except in Lasker Morris. If it is true, the placing phase is probed
    /// only where Black will place last, as in every game that White began.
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

const BOARD_FULL_IS_A_DRAW: i16 = 4;
const WHITE_MOVES_FIRST: Objection =
    Objection { option: "white_moves_first_after_placing", placing_only: true };

/// What a full board is worth is a rule of the placing phase too.
fn is_placing(counts: Counts) -> bool {
    counts.in_hand() != [0; 2] || counts.on_board() == [12, 12]
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::of(Variant::Standard)
    }
}

impl Rules {
    /// Exactly the rules that a variant's database assumes, with no limit on moves or repetitions.
    pub const fn of(variant: Variant) -> Rules {
        Rules {
            piece_count: variant.stones(),
            has_diagonal_lines: variant.has_diagonals(),
            may_move_in_placing_phase: variant.moves_while_placing(),
            may_fly: true,
            fly_piece_count: 3,
            pieces_at_least_count: 3,
            may_remove_from_mills_always: false,
            may_remove_multiple: false,
            restrict_repeated_mills_formation: false,
            one_time_use_mill: false,
            stalemate_action: 0,
            custodian_capture: Capture::Off,
            intervention_capture: Capture::Off,
            leap_capture: Capture::Off,
            mill_formation_action_in_placing_phase: 0,
            is_defender_move_first: false,
            stop_placing_when_two_empty_squares: false,
            board_full_action: BOARD_FULL_IS_A_DRAW,
            may_fly_with_stones_in_hand: true,
            white_moves_first_after_placing: false,
            n_move_rule: 0,
            endgame_n_move_rule: 0,
            threefold_repetition_rule: false,
            repetitions_to_draw: 3,
        }
    }

    /// The option at fault, if the database does not describe the whole game. One that rules out
    /// every position is named before one that rules out only the placing phase.
    pub fn objection(&self) -> Option<Objection> {
        let (lasker, morabaraba) = (self.may_move_in_placing_phase, self.has_diagonal_lines);
        let captures = [
            ("custodian_capture", self.custodian_capture),
            ("intervention_capture", self.intervention_capture),
            ("leap_capture", self.leap_capture),
        ];
        let captures_set_to = |wrong| captures.map(|(option, capture)| (option, capture == wrong));
        let moving = [
            ("has_diagonal_lines", morabaraba && self.piece_count != 12),
            ("may_fly", !self.may_fly),
            ("fly_piece_count", self.fly_piece_count != 3),
            ("pieces_at_least_count", self.pieces_at_least_count != 3),
            ("may_remove_from_mills_always", self.may_remove_from_mills_always),
            ("may_remove_multiple", self.may_remove_multiple),
            ("restrict_repeated_mills_formation", self.restrict_repeated_mills_formation),
            ("one_time_use_mill", self.one_time_use_mill),
            ("stalemate_action", self.stalemate_action != 0),
        ];
        let placing = [
            ("may_move_in_placing_phase", lasker && self.piece_count != 10),
            ("piece_count", !lasker && !morabaraba && self.piece_count != 9),
            (
                "mill_formation_action_in_placing_phase",
                self.mill_formation_action_in_placing_phase != 0,
            ),
            ("is_defender_move_first", self.is_defender_move_first),
            (
                "stop_placing_when_two_empty_squares",
                morabaraba && self.stop_placing_when_two_empty_squares,
            ),
            ("board_full_action", morabaraba && self.board_full_action != BOARD_FULL_IS_A_DRAW),
            ("may_fly_with_stones_in_hand", lasker && !self.may_fly_with_stones_in_hand),
            (WHITE_MOVES_FIRST.option, lasker && self.white_moves_first_after_placing),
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
        let black_places_last = white + black == 0 || black == white + mover as u8;
        let changes_the_order = self.white_moves_first_after_placing && !black_places_last;
        let general = self.objection().filter(|found| !found.placing_only || is_placing(counts));
        general.or(changes_the_order.then_some(WHITE_MOVES_FIRST))
    }

    /// The removal that the last placement earns still belongs to the placing phase. A move would
    /// have started the clock.
    pub(super) fn objection_to_last_removal(&self, position: &Position) -> Option<Objection> {
        if !position.removal_pending || position.clock > 0 || position.counts.in_hand() != [0; 2] {
            return None;
        }
        let white_would_move_again = self.white_moves_first_after_placing
            && position.side_to_move == Color::White
            && position.counts.totals()[1] > FEWEST_STONES;
        self.objection().or(white_would_move_again.then_some(WHITE_MOVES_FIRST))
    }

    /// The option at fault, if the database does not describe this position.
    pub(crate) fn objection_at(&self, position: &Position) -> Option<Objection> {
        let (mover, counts) = position.after_any_pending_removal();
        self.objection_to_last_removal(position).or_else(|| self.objection_to(mover, counts))
    }

    /// Whether a sector is one of this game's. With empty hands, the standard game and Lasker Morris
    /// are one game.
    pub(crate) fn reads(&self, sector: Sector) -> bool {
        match is_placing(sector.0) {
            true => sector.variant() == self.variant(),
            false => sector.variant().has_diagonals() == self.has_diagonal_lines,
        }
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

    /// The game whose turns are those of these rules, wherever there is no objection.
    pub(crate) fn variant(&self) -> Variant {
        match self.piece_count {
            _ if self.has_diagonal_lines => Variant::Morabaraba,
            ..=9 => Variant::Standard,
            10.. => Variant::Lasker,
        }
    }
}
