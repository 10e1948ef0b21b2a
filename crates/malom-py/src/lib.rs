//! The native part of the Python package. `python/malom` has the rest.

mod arrays;
mod errors;
mod evaluation;
mod handle;
mod position;
mod review;
mod solver;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::{
            action_name, action_number, canonical_keys, game_name, legal_actions, next_positions,
        },
        evaluation::Evaluation,
        handle::{Handle, after_fork, before_fork, data_folder},
        position::Position,
        solver::Solver,
    };
}
