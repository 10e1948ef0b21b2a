//! The least of an engine that keeps the lines of docs/tgf.md compiling. It has TGF's names and
//! types for the fields that those lines read, and plays no game.

#![allow(missing_docs)]

mod options;

#[cfg(feature = "malom-db")]
use malom_db::search::{Draws, RootTurns, ScoreBand};
pub use options::{CaptureRuleConfig, MillVariantOptions, Setting};

#[derive(Clone, Debug, Default)]
pub struct MillState {
    pub by_color_bb: [u32; 2],
    pub pieces_on_board: [u8; 2],
    pub pieces_in_hand: [u8; 2],
    pub side_to_move: i8,
    pub pending_removals: [u8; 2],
    pub ply_since_capture: u16,
}

#[cfg(feature = "malom-db")]
malom_db::impl_mill_state!(MillState);

#[derive(Clone, Debug)]
pub struct MillGame {
    pub options: MillVariantOptions,
    #[cfg(feature = "malom-db")]
    prober: malom_db::search::Prober,
}

#[derive(Clone, Debug)]
pub struct MillWorkbench {
    pub state: MillState,
    /// Its length is the distance from the root.
    pub undo_stack: Vec<()>,
    #[cfg(feature = "malom-db")]
    root: Option<(usize, Option<RootTurns>)>,
    #[cfg(feature = "malom-db")]
    prober: malom_db::search::Prober,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    pub kind_tag: i16,
    pub from_node: i16,
    pub to_node: i16,
}

impl MillWorkbench {
    #[cfg(feature = "malom-db")]
    pub fn begin_search(&mut self, recorded: &[MillState]) {
        let turns = self.prober.root_turns(&self.state, recorded, Draws::Traps);
        self.root = Some((self.undo_stack.len(), turns));
    }
}

impl MillGame {
    pub fn new(options: MillVariantOptions) -> MillGame {
        MillGame {
            options,
            #[cfg(feature = "malom-db")]
            prober: Default::default(),
        }
    }

    #[cfg(feature = "malom-db")]
    pub fn set_database(&mut self, database: &malom_db::Database) {
        self.prober = malom_db::search::Prober::new(database, &malom_db::tgf_rules!(self.options));
    }

    pub fn build_workbench(&self, state: MillState) -> MillWorkbench {
        MillWorkbench {
            state,
            undo_stack: Vec::new(),
            #[cfg(feature = "malom-db")]
            root: None,
            #[cfg(feature = "malom-db")]
            prober: self.prober.clone(),
        }
    }

    /// `out` comes with all legal actions.
    #[cfg_attr(not(feature = "malom-db"), allow(unused_variables, clippy::ptr_arg))]
    pub fn generate_legal_ctx(wb: &MillWorkbench, out: &mut Vec<Action>) {
        #[cfg(feature = "malom-db")]
        if let Some((height, Some(root))) = &wb.root
            && *height == wb.undo_stack.len()
        {
            out.retain(|action| root.allows(action.kind_tag, action.from_node, action.to_node));
        }
    }

    #[cfg_attr(not(feature = "malom-db"), allow(unused_variables))]
    pub fn terminal_score(wb: &MillWorkbench, perspective: i8) -> Option<i32> {
        #[cfg(feature = "malom-db")]
        if let Some((height, None)) = wb.root
            && height < wb.undo_stack.len()
            && let Some(score) = wb.prober.score(&wb.state, perspective, ScoreBand::TGF)
        {
            return Some(score);
        }
        None
    }
}
