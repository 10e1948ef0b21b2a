//! The fields that `tgf_rules!` reads.

/// Stands for each of TGF's three enums, of which only the codes matter.
#[derive(Clone, Copy, Debug, Default)]
#[repr(i16)]
pub enum Setting {
    #[default]
    Zero = 0,
    Four = 4,
}

#[derive(Clone, Debug, Default)]
pub struct CaptureRuleConfig {
    pub enabled: bool,
    pub in_moving_phase: bool,
}

#[derive(Clone, Debug, Default)]
pub struct MillVariantOptions {
    pub piece_count: u8,
    pub fly_piece_count: u8,
    pub pieces_at_least_count: u8,
    pub n_move_rule: u32,
    pub endgame_n_move_rule: u32,
    pub board_full_action: Setting,
    pub mill_formation_action_in_placing_phase: Setting,
    pub stalemate_action: Setting,
    pub custodian_capture: CaptureRuleConfig,
    pub intervention_capture: CaptureRuleConfig,
    pub leap_capture: CaptureRuleConfig,
    pub has_diagonal_lines: bool,
    pub is_defender_move_first: bool,
    pub may_fly: bool,
    pub may_move_in_placing_phase: bool,
    pub may_remove_from_mills_always: bool,
    pub may_remove_multiple: bool,
    pub one_time_use_mill: bool,
    pub restrict_repeated_mills_formation: bool,
    pub stop_placing_when_two_empty_squares: bool,
    pub threefold_repetition_rule: bool,
}

impl MillVariantOptions {
    /// TGF's defaults.
    pub fn standard() -> MillVariantOptions {
        MillVariantOptions {
            piece_count: 9,
            fly_piece_count: 3,
            pieces_at_least_count: 3,
            n_move_rule: 100,
            endgame_n_move_rule: 100,
            may_fly: true,
            threefold_repetition_rule: true,
            ..MillVariantOptions::default()
        }
    }
}
