//! What the calls return: classes of named fields that never change. `_native.pyi` has their types.

use pyo3::{
    prelude::*,
    types::{PyTuple, PyType},
};

/// A class that is compared, hashed, printed and pickled by its fields.
macro_rules! result_class {
    ($(#[$about:meta])* $name:ident { $($(#[$said:meta])* $field:ident),* $(,)? } $($more:tt)*) => {
        $(#[$about])*
        #[pyclass(frozen, module = "malom")]
        pub struct $name {
            $($(#[$said])* #[pyo3(get)] pub $field: Py<PyAny>,)*
        }

        impl $name {
            fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
                PyTuple::new(py, [$(&self.$field),*])
            }
        }

        #[pymethods]
        impl $name {
            #[classmethod]
            fn _from_fields(_class: &Bound<'_, PyType>, fields: &Bound<'_, PyTuple>) -> PyResult<$name> {
                let mut places = 0..;
                Ok($name { $($field: fields.get_item(places.next().unwrap_or_default())?.unbind(),)* })
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyTuple>,))> {
                Ok((py.get_type::<$name>().getattr("_from_fields")?, (self.fields(py)?,)))
            }

            fn __eq__(&self, py: Python<'_>, other: &$name) -> PyResult<bool> {
                self.fields(py)?.eq(other.fields(py)?)
            }

            fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
                self.fields(py)?.hash()
            }

            fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
                let fields = [$(format!("{}={}", stringify!($field), self.$field.bind(py).repr()?)),*];
                Ok(format!("{}({})", stringify!($name), fields.join(", ")))
            }

            $($more)*
        }
    };
}

/// Makes one from Rust's values.
macro_rules! result {
    ($py:expr, $name:ident { $($field:ident: $value:expr),* $(,)? }) => {
        $crate::results::$name { $($field: pyo3::IntoPyObjectExt::into_py_any($value, $py)?,)* }
    };
}
pub(crate) use result;

pub fn tuple<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = T>,
) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, Vec::from_iter(items))
}

pub fn names<'py>(
    py: Python<'py>,
    items: impl IntoIterator<Item: ToString>,
) -> PyResult<Bound<'py, PyTuple>> {
    tuple(py, items.into_iter().map(|item| item.to_string()))
}

result_class! {
    /// The value of a position, for the side to move.
    Evaluation {
        /// "win", "draw" or "loss".
        outcome,
        /// In a win or a loss, the plies to the end of the game. Only sector files know it.
        plies,
        /// The higher it is, the better a draw. Only sector files know it.
        grade,
        /// In a win or a loss, the plies to the next placement or removal, if that was asked for.
        to_removal,
    }
}

result_class! {
    /// A legal turn, valued for the player who makes it. What is not known is None.
    Move {
        turn,
        outcome,
        best,
        /// To the end of the game, with this turn.
        plies,
        grade,
        /// To the next placement or removal, with this turn.
        to_removal,
        replies,
        losing_replies,
    }
}

result_class! {
    /// Best play from a position.
    Line {
        outcome,
        turns,
        /// The one after each turn.
        positions,
        /// It is "game_over", "repetition", "move_limit" or "not_covered".
        end,
    }
}

result_class! {
    /// Why a turn is a blunder, or the answer to a puzzle.
    Reason {
        /// Such as "two_threats".
        kind,
        text,
        /// As much of the text as does not give the better turn away.
        hint,
        /// Turns that show it, from the position before the turn.
        line,
        /// The plies that a search with no database must look ahead, or None if it is too deep.
        difficulty,
        /// After so many turns of the line, `stones` and `points` are what it is about.
        shown_after,
        stones,
        points,
    }
}

result_class! {
    /// One turn of a game, valued for the player who made it.
    ReviewedTurn {
        ply,
        /// The one before the turn.
        position,
        turn,
        /// None if it is not covered.
        outcome,
        /// It is "blunder" if it changed the outcome, and "slower" if it slowed a win.
        mistake,
        better,
        /// Only a blunder has one.
        reason,
        /// The record's own, such as "!?" and "$1".
        marks,
        comments,
        /// The turns of each line that the record gives in place of this one.
        variations,
    }
}

result_class! {
    /// One game, judged. One that could not be read has only its error.
    GameReview {
        white,
        black,
        tags,
        /// Those before the first turn.
        comments,
        /// Those of the main line, up to any illegal one.
        turns,
        /// The record's: "1-0", "0-1" or "1/2-1/2".
        result,
        /// That of the last blunder, if the whole game is judged and ended as that blunder left it.
        deciding_ply,
        summary,
        /// The whole record, with its mistakes marked and explained.
        pgn,
        /// Its first illegal turn, or why it could not be read.
        error,
    }

    /// A notebook shows the summary, and a picture of each blunder.
    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("malom._drawing")?.call_method1("review_html", (this,))
    }
}

result_class! {
    /// A position from play with one solution.
    Puzzle {
        position,
        goal,
        answer,
        /// The plies to the removal that wins, or that punishes the slowest wrong turn.
        length,
        theme,
        difficulty,
        /// The solver's turns, with the replies between them.
        line,
        reason,
        pgn,
    }
}

result_class! {
    /// What some games show of one player.
    PlayerReport {
        name,
        games,
        wins,
        draws,
        losses,
        judged,
        blunders,
        /// The share of the judged turns that kept the outcome.
        kept,
        oversights,
        /// Each phase, with its judged turns and its blunders.
        phases,
        /// Each kind of reason with its blunders, the commonest first.
        reasons,
        /// The numbers of the games in which a win got away.
        not_converted,
        /// The first turns, the player's side, the games, and those that went wrong while placing.
        openings,
    }
}

result_class! {
    /// What some games show of their players.
    Report {
        players,
        /// A whole page, with diagrams.
        html,
    }
}

result_class! {
    /// A policy's actions in the positions of one phase.
    PhaseScore {
        phase,
        /// Those in which some action is a mistake.
        positions,
        /// The share of them in which it kept the outcome.
        optimal,
        /// The share in which its action was also among the best, and so made progress.
        best,
    }
}

result_class! {
    /// A policy's games against one opponent.
    MatchScore { opponent, wins, draws, losses }
}

result_class! {
    /// How well a policy plays.
    Score {
        /// The share of all those positions in which it changed the outcome.
        error_rate,
        phases,
        matches,
    }
}
