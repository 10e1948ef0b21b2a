//! Positions as the rows of an array. `_arrays.py` has checked each array's shape and type.

use std::time::{Duration, Instant};

use malom_db::{Color, Position, Setup, Variant};
use malom_study::{actions, text};
use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::errors::{Raise, bad_input, parse};

pub type Row = [u32; 6];
pub type Rows<'py> = PyReadonlyArray2<'py, u32>;
/// Python gives it its shape.
pub type Flat<'py, T> = Bound<'py, PyArray1<T>>;

pub fn row_of(position: &Position) -> Row {
    let Setup { stones, in_hand, side_to_move, removal_pending, .. } = position.setup();
    [
        stones[0],
        stones[1],
        in_hand[0].into(),
        in_hand[1].into(),
        side_to_move as u32,
        removal_pending.into(),
    ]
}

/// That of a position from play. A row has no clock and no ban, and in some games those count.
pub fn whole_row_of(position: &Position) -> Result<Row, String> {
    let (Setup { clock, removal_pending, .. }, row) = (position.setup(), row_of(position));
    let has_a_limit = position.sector().is_some_and(|sector| sector.move_limit().is_some());
    let changes_the_mover = removal_pending && clock > 0 && {
        let stopped = position.without_clock();
        stopped.turns().any(|removal| stopped.keeps_the_turn(removal))
    };
    if position.has_bans() || clock > 0 && has_a_limit || changes_the_mover {
        let game = position.variant();
        return Err(format!("a row has no clock or ban, and in {game} \"{position}\" needs them"));
    }
    Ok(row)
}

#[inline]
pub fn position_of(row: &Row, variant: Variant) -> Result<Position, String> {
    let [white, black, white_hand, black_hand, side @ 0..=1, pending @ 0..=1] = *row else {
        return Err("the side to move and the pending removal must each be 0 or 1".to_owned());
    };
    let (Ok(white_hand), Ok(black_hand)) = (white_hand.try_into(), black_hand.try_into()) else {
        return Err("a hand has too many stones".to_owned());
    };
    let side_to_move = if side == 0 { Color::White } else { Color::Black };
    let (stones, in_hand) = ([white, black], [white_hand, black_hand]);
    Position::new(Setup {
        variant,
        stones,
        in_hand,
        side_to_move,
        removal_pending: pending == 1,
        ..Setup::default()
    })
    .map_err(|error| error.to_string())
}

/// Hands `each` the positions a few at a time, with the interpreter's lock released.
pub fn in_batches(
    rows: &Rows<'_>,
    variant: Variant,
    mut each: impl FnMut(&[Position]) -> PyResult<()> + Send,
) -> PyResult<()> {
    const BATCH: usize = 1024;
    /// After so long, Python gets to see a Ctrl-C.
    const STRETCH: Duration = Duration::from_millis(100);
    let (py, rows) = (rows.py(), rows.as_slice()?.as_chunks().0);
    let (mut positions, mut done) = (Vec::with_capacity(BATCH), 0);
    while done < rows.len() {
        py.detach(|| {
            let start = Instant::now();
            while done < rows.len() && start.elapsed() < STRETCH {
                positions.clear();
                for (row, number) in rows[done..].iter().take(BATCH).zip(done..) {
                    positions.push(
                        position_of(row, variant)
                            .map_err(|cause| bad_input(format!("positions[{number}]: {cause}")))?,
                    );
                }
                each(&positions)?;
                done += positions.len();
            }
            Ok::<(), PyErr>(())
        })?;
        py.check_signals()?;
    }
    Ok(())
}

#[pyfunction]
pub fn canonical_keys<'py>(rows: Rows<'py>, variant: &str) -> PyResult<Flat<'py, u64>> {
    let mut keys = Vec::new();
    in_batches(&rows, parse(variant)?, |positions| {
        keys.extend(positions.iter().map(Position::canonical_key));
        Ok(())
    })?;
    Ok(PyArray1::from_vec(rows.py(), keys))
}

#[pyfunction]
pub fn legal_actions<'py>(rows: Rows<'py>, variant: &str) -> PyResult<Flat<'py, bool>> {
    let mut all = Vec::new();
    in_batches(&rows, parse(variant)?, |positions| {
        for position in positions {
            let mut legal = [false; actions::COUNT];
            position.turns().for_each(|turn| legal[actions::number(turn)] = true);
            all.extend(legal);
        }
        Ok(())
    })?;
    Ok(PyArray1::from_vec(rows.py(), all))
}

#[pyfunction]
pub fn next_positions<'py>(
    rows: Rows<'py>,
    numbers: PyReadonlyArray1<'py, u32>,
    variant: &str,
) -> PyResult<Flat<'py, u32>> {
    let (mut numbers, mut next) = (numbers.as_slice()?.iter().enumerate(), Vec::new());
    in_batches(&rows, parse(variant)?, |positions| {
        for (position, (place, &number)) in positions.iter().zip(&mut numbers) {
            let bad = |cause: &str| bad_input(format!("actions[{place}]: {cause}"));
            let action = actions::action(number as usize).ok_or_else(|| bad(NO_SUCH_ACTION))?;
            let after = actions::play(position, action).map_err(|error| bad(error.reason()))?;
            next.extend(whole_row_of(&after).map_err(|cause| bad(&cause))?);
        }
        Ok(())
    })?;
    Ok(PyArray1::from_vec(rows.py(), next))
}

const NO_SUCH_ACTION: &str = "an action's number is from 0 to 623";

/// The action with that number, such as "d6", "a1-a4" or "xg7".
#[pyfunction]
pub fn action_name(number: i64) -> PyResult<String> {
    let action = usize::try_from(number).ok().and_then(actions::action);
    action.map(|it| it.to_string()).ok_or_else(|| bad_input(NO_SUCH_ACTION))
}

/// The number of an action, or of a turn's first action.
#[pyfunction]
pub fn action_number(name: &str) -> PyResult<usize> {
    text::turn(name).map(actions::number).map_err(Raise::raise)
}

/// The one name of a game that can be spelt in several ways.
#[pyfunction]
pub fn game_name(variant: &str) -> PyResult<String> {
    Ok(parse::<Variant>(variant)?.to_string())
}
