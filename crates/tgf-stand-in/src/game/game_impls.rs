//! Stands for the file of tgf-mill that a searcher calls.

use malom_db::search::{Draws, ScoreBand};

use super::{Action, GameStateSnapshot, MillGame, MillRules, MillState, MillWorkbench};

impl MillGame {
    pub fn build_workbench(&self, snapshot: &GameStateSnapshot) -> MillWorkbench {
        let state = MillRules::decode_snapshot(*snapshot);
        MillWorkbench {
            prober: self.prober.clone(),
            root: (0, self.prober.root_turns(&state, &[] as &[MillState], Draws::Traps)),
            state,
            undo_stack: Vec::new(),
        }
    }

    /// `out` comes with all legal actions.
    pub fn generate_legal_ctx(wb: &MillWorkbench, out: &mut Vec<Action>) {
        if let (height, Some(root)) = &wb.root
            && *height == wb.undo_stack.len()
        {
            out.retain(|action| root.allows(action.kind_tag, action.from_node, action.to_node));
        }
    }

    pub fn terminal_score(wb: &MillWorkbench, perspective: i8) -> Option<i32> {
        if let (height, None) = wb.root
            && height < wb.undo_stack.len()
            && let Some(score) = wb.prober.score(&wb.state, perspective, ScoreBand::TGF)
        {
            return Some(score);
        }
        None
    }
}
