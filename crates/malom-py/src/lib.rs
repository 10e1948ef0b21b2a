//! The native part of the Python package. `python/malom` has the rest.

mod arrays;
mod errors;
mod evaluation;
mod game;
mod handle;
mod position;
mod results;
mod review;
mod solver;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{
            action_name, action_number, action_numbers, canonical_keys, game_name, legal_actions,
            mistake_svg, next_positions, phases, symmetries,
        },
        game::Game,
        handle::{Handle, after_fork, before_fork, data_folder},
        position::Position,
        results::{
            Evaluation, GameReview, Line, MatchScore, Move, PhaseScore, PlayerReport, Puzzle,
            Reason, Report, ReviewedTurn, Score,
        },
        solver::Solver,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
