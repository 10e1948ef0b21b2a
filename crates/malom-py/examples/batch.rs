//! The baseline of `benchmark.py`: prints the seconds that Rust takes for the outcomes of the rows
//! on standard input, at best.

use std::{hint::black_box, io, io::Read, time::Instant};

use malom_db::{Color, Database, Position, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut bytes, database) = (Vec::new(), Database::embedded());
    io::stdin().read_to_end(&mut bytes)?;
    let numbers = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes));
    let mut best = f64::MAX;
    for _ in 0..15 {
        let (start, mut outcomes, mut positions) = (Instant::now(), Vec::new(), Vec::new());
        for rows in numbers.as_chunks::<6>().0.chunks(1024) {
            positions.clear();
            for &[white, black, white_hand, black_hand, side, pending] in rows {
                positions.push(Position::new(Setup {
                    stones: [white, black],
                    in_hand: [white_hand.try_into()?, black_hand.try_into()?],
                    side_to_move: if side == 0 { Color::White } else { Color::Black },
                    removal_pending: pending == 1,
                    ..Setup::default()
                })?);
            }
            outcomes.extend(malom_study::labels::outcomes(&database, &positions)?);
        }
        black_box(outcomes);
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{best}");
    Ok(())
}
