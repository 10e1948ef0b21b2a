//! Positions as the rows of an array. `_arrays.py` has checked each array's shape and type.

use malom_db::{Color, Position, Setup, Turn, Variant, tables::layout::Symmetry};
use malom_study::{actions, picture, sample::Phase, text};
use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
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
    if !actions::needs_no_history(position) {
        let game = position.variant();
        return Err(format!("a row has no clock or ban, and in {game} \"{position}\" needs them"));
    }
    Ok(row_of(position))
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

/// `first` is the place of the first row in the caller's array.
pub fn positions_of(rows: &Rows<'_>, variant: Variant, first: usize) -> PyResult<Vec<Position>> {
    let (py, rows) = (rows.py(), rows.as_slice()?.as_chunks::<6>().0);
    py.detach(|| {
        let mut positions = Vec::with_capacity(rows.len());
        for (row, place) in rows.iter().zip(first..) {
            let refuse = |cause| bad_input(format!("positions[{place}]: {cause}"));
            positions.push(position_of(row, variant).map_err(refuse)?);
        }
        Ok(positions)
    })
}

/// Gathers what `each` says of every row, with the interpreter's lock released.
fn mapped<'py, T: Element + Send>(
    (rows, variant, first): (Rows<'py>, &str, usize),
    mut each: impl FnMut(&Position, &mut Vec<T>) -> PyResult<()> + Send,
) -> PyResult<Flat<'py, T>> {
    let (positions, mut all) = (positions_of(&rows, parse(variant)?, first)?, Vec::new());
    rows.py().detach(|| positions.iter().try_for_each(|position| each(position, &mut all)))?;
    Ok(PyArray1::from_vec(rows.py(), all))
}

#[pyfunction]
pub fn canonical_keys<'py>(
    rows: Rows<'py>,
    first: usize,
    variant: &str,
) -> PyResult<Flat<'py, u64>> {
    mapped((rows, variant, first), |position, keys| {
        keys.push(position.canonical_key());
        Ok(())
    })
}

#[pyfunction]
pub fn phases<'py>(rows: Rows<'py>, first: usize, variant: &str) -> PyResult<Flat<'py, i8>> {
    mapped((rows, variant, first), |position, phases| {
        phases.push(Phase::of_position(position) as i8);
        Ok(())
    })
}

#[pyfunction]
pub fn legal_actions<'py>(
    rows: Rows<'py>,
    first: usize,
    variant: &str,
) -> PyResult<Flat<'py, bool>> {
    mapped((rows, variant, first), |position, all| {
        let mut legal = [false; actions::COUNT];
        position.turns().for_each(|turn| legal[actions::number(turn)] = true);
        all.extend(legal);
        Ok(())
    })
}

#[pyfunction]
pub fn next_positions<'py>(
    rows: Rows<'py>,
    first: usize,
    variant: &str,
    numbers: PyReadonlyArray1<'py, u32>,
) -> PyResult<Flat<'py, u32>> {
    let mut numbers = numbers.as_slice()?.iter().zip(first..);
    mapped((rows, variant, first), |position, next| {
        let Some((&number, place)) = numbers.next() else { return Ok(()) };
        let bad = |cause: &str| bad_input(format!("actions[{place}]: {cause}"));
        let action = actions::action(number as usize).ok_or_else(|| bad(NO_SUCH_ACTION))?;
        let after = actions::play(position, action).map_err(|error| bad(error.reason()))?;
        next.extend(whole_row_of(&after).map_err(|cause| bad(&cause))?);
        Ok(())
    })
}

const NO_SUCH_ACTION: &str = "an action's number is from 0 to 623";

pub fn action_of(number: i64) -> PyResult<Turn> {
    usize::try_from(number).ok().and_then(actions::action).ok_or_else(|| bad_input(NO_SUCH_ACTION))
}

/// The action with that number, such as "d6", "a1-a4" or "xg7".
#[pyfunction]
pub fn action_name(number: i64) -> PyResult<String> {
    Ok(action_of(number)?.to_string())
}

/// The numbers of a turn's actions. A mill with its removal has two.
#[pyfunction]
pub fn action_numbers(turn: &str) -> PyResult<Vec<usize>> {
    Ok(actions::steps(text::turn(turn).map_err(Raise::raise)?).map(actions::number).collect())
}

/// The number of one action.
#[pyfunction]
pub fn action_number(name: &str) -> PyResult<usize> {
    match action_numbers(name)?[..] {
        [number] => Ok(number),
        _ => Err(bad_input(format!(
            "{} is two actions; action_numbers gives both",
            text::excerpt(name)
        ))),
    }
}

/// For each symmetry, where it takes each square.
#[pyfunction]
pub fn symmetries() -> Vec<[u32; 24]> {
    let images =
        |symmetry: Symmetry| std::array::from_fn(|bit| symmetry.apply(1 << bit).trailing_zeros());
    Symmetry::all().map(images).collect()
}

/// The one name of a game that can be spelt in several ways.
#[pyfunction]
pub fn game_name(variant: &str) -> PyResult<String> {
    Ok(parse::<Variant>(variant)?.to_string())
}

/// The picture of a mistake, for a notebook.
#[pyfunction]
pub fn mistake_svg(
    position: &crate::position::Position,
    wrong: &str,
    better: Vec<String>,
) -> PyResult<String> {
    let turn = |name: &str| text::turn(name).map_err(Raise::raise);
    let better: Vec<Turn> = better.iter().map(|name| turn(name)).collect::<PyResult<_>>()?;
    Ok(picture::svg_of_a_mistake(&position.0, turn(wrong)?, &better))
}
