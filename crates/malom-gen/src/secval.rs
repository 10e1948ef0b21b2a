//! The values of the 49 sectors. They are Gévay and Danner's choice, and cannot be derived.

/// For a mover with 4 to 9 stones, against 3 stones and more.
const LARGER_SIDE_TO_MOVE: [&[i32]; 6] = [
    &[-40],
    &[60, 29],
    &[112, 67, 68],
    &[129, 150, 135, 117],
    &[176, 183, 171, 144, 113],
    &[236, 226, 204, 180, 146, 59],
];

pub(crate) fn official_value(mover: u8, opponent: u8) -> i32 {
    match mover.cmp(&opponent) {
        std::cmp::Ordering::Less => -official_value(opponent, mover),
        std::cmp::Ordering::Equal => 0,
        std::cmp::Ordering::Greater => {
            LARGER_SIDE_TO_MOVE[usize::from(mover - 4)][usize::from(opponent - 3)]
        }
    }
}

/// A `std.secval` with all 49 rows, so that later runs can use it too.
pub(crate) fn text() -> String {
    let win = malom_db::Variant::Standard.win_grade();
    let counts = (3..=9).flat_map(|mover| (3..=9).map(move |opponent| (mover, opponent)));
    let rows: Vec<_> =
        counts.map(|(w, b)| format!("{w} {b} 0 0  {}\n", official_value(w, b))).collect();
    format!("virt_loss_val: -{win}\nvirt_win_val: {win}\n{}\n{}", rows.len(), rows.concat())
}
