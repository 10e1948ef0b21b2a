//! TGF will depend on this crate, so its types cannot be named here. These macros read its fields
//! by name instead, from inside TGF, where the compiler checks them.

/// Implements [`MillState`](crate::search::MillState) for a struct with the fields of TGF's
/// `MillState`: `by_color_bb`, `pieces_on_board`, `pieces_in_hand`, `side_to_move`,
/// `pending_removals` and `ply_since_capture`.
///
/// With `last_mills` after the type, it reads `last_mill_from` and `last_mill_to` too.
#[macro_export]
macro_rules! impl_mill_state {
    (@fields $state:ty, $mills:expr, $($method:ident = $field:ident -> $result:ty),*) => {
        $crate::impl_mill_state!(@methods $state, $mills,
            $($method = $field -> $result,)*
            side_to_move = side_to_move -> i8,
            pending_removals = pending_removals -> [u8; 2],
            ply_since_capture = ply_since_capture -> u16
        );
    };
    (@methods $state:ty, $mills:expr, $($method:ident = $field:ident -> $result:ty),*) => {
        impl $crate::search::MillState for $state {
            $(
                #[inline]
                fn $method(&self) -> $result {
                    self.$field
                }
            )*

            #[inline]
            fn last_mills(&self) -> Option<[[i8; 2]; 2]> {
                let read: fn(&Self) -> _ = $mills;
                read(self)
            }
        }
    };
    (@tgf $state:ty, $mills:expr) => {
        $crate::impl_mill_state!(@fields $state, $mills,
            stones = by_color_bb -> [u32; 2],
            on_board = pieces_on_board -> [u8; 2],
            in_hand = pieces_in_hand -> [u8; 2]
        );
    };
    ($state:ty) => {
        $crate::impl_mill_state!(@tgf $state, |_| None);
    };
    ($state:ty, last_mills) => {
        $crate::impl_mill_state!(@tgf $state, |state| {
            Some([0, 1].map(|side| [state.last_mill_from[side], state.last_mill_to[side]]))
        });
    };
}

/// Makes a [`State`](crate::tgf::State) from the public getters of TGF's `MillState`.
///
/// No getter has the last mills. With TGF's `MillRules` as a second argument, it takes them from the
/// FEN that those write.
#[macro_export]
macro_rules! tgf_state {
    ($state:expr) => {{
        let state = &$state;
        $crate::tgf::State {
            // No position has these masks, so a board with any other cell is refused.
            stones: $crate::tgf::stones_of_board(state.board()).unwrap_or([u32::MAX; 2]),
            in_hand: state.pieces_in_hand(),
            side_to_move: state.side_to_move(),
            pending_removals: state.pending_removals(),
            ply_since_capture: state.ply_since_capture(),
        }
    }};
    ($state:expr, $rules:expr) => {{
        let state = &$state;
        $crate::tgf::WithLastMills::of_fen($crate::tgf_state!(*state), &$rules.export_fen(state))
    }};
}

/// Makes [`Rules`](crate::search::Rules) from TGF's `MillVariantOptions`, including the two rules
/// that TGF has no option for.
#[macro_export]
macro_rules! tgf_rules {
    (@copy $from:ident $to:ident: $($plain:ident)*; $($code:ident)*; $($capture:ident)*) => {
        $($to.$plain = $from.$plain;)*
        $($to.$code = $from.$code as i16;)*
        $($to.$capture =
            $crate::search::Capture::new($from.$capture.enabled, $from.$capture.in_moving_phase);)*
    };
    ($options:expr) => {{
        let (options, mut rules) = (&$options, $crate::search::Rules::default());
        $crate::tgf_rules!(@copy options rules:
            piece_count has_diagonal_lines may_move_in_placing_phase may_fly fly_piece_count
            pieces_at_least_count may_remove_from_mills_always may_remove_multiple
            restrict_repeated_mills_formation one_time_use_mill is_defender_move_first
            stop_placing_when_two_empty_squares n_move_rule endgame_n_move_rule
            threefold_repetition_rule;
            stalemate_action mill_formation_action_in_placing_phase board_full_action;
            custodian_capture intervention_capture leap_capture
        );
        rules.may_fly_with_stones_in_hand = false;
        rules.white_moves_first_after_placing = !options.may_move_in_placing_phase;
        rules
    }};
}
