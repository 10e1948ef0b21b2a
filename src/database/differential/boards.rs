//! The positions that a comparison asks about.

use crate::{
    database::raw,
    game::{Color, Position, Sector, random::mixed},
    sectors::transform,
};

/// Which boards of a sector to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boards {
    /// Every entry twice, redirects included: as it is stored with White to move, and under
    /// another symmetry with Black to move.
    Entries,
    /// Every entry under all 16 symmetries, with both colours to move. That is every position.
    All,
    /// Random positions. A third are uniform, in a third the mover's stones are symmetric, which
    /// is where redirects are, and in a third the whole board is.
    Sample {
        /// How many.
        count: u64,
        /// The same seed gives the same positions.
        seed: u64,
    },
}

impl Boards {
    pub(super) fn of(
        self,
        sector: Sector,
        index: raw::Index,
    ) -> Box<dyn Iterator<Item = Position>> {
        let stored = (0..).map_while(move |entry| index.position(entry));
        let as_black = |position| Position { side_to_move: Color::Black, ..position };
        match self {
            Boards::Entries => {
                Box::new(stored.zip((0..15).cycle()).flat_map(move |(position, operation)| {
                    let [mover, opponent] =
                        [position.mover, position.opponent].map(|mask| transform(operation, mask));
                    [position, as_black(Position { mover, opponent, ..position })]
                }))
            }
            Boards::All => Box::new(
                stored
                    .flat_map(|position| raw::images(&position))
                    .flat_map(move |image| [image, as_black(image)]),
            ),
            Boards::Sample { count, seed } => {
                let mut random = Random(seed);
                Box::new((0..count).map(move |number| {
                    let position = random.position(sector, number % 3);
                    if random.below(2) == 0 { position } else { as_black(position) }
                }))
            }
        }
    }
}

const IDENTITY: u8 = 15;

struct Random(u64);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mixed(self.0) % u64::from(limit)) as u32
    }

    /// The stones of the first `symmetric_sides` sides share a symmetry.
    fn position(&mut self, sector: Sector, symmetric_sides: u64) -> Position {
        // Some symmetries cannot fix an odd number of stones, but a mirror always can.
        loop {
            let operation = self.below(IDENTITY.into()) as u8;
            let under = |side| if side < symmetric_sides { operation } else { IDENTITY };
            if let Some(mover) = self.mask(sector.on_board()[0], 0, under(0))
                && let Some(opponent) = self.mask(sector.on_board()[1], mover, under(1))
            {
                return Position::settled(sector.0, mover, opponent);
            }
        }
    }

    /// That many stones off `taken`, placed so that `operation` fixes them.
    fn mask(&mut self, stones: u8, taken: u32, operation: u8) -> Option<u32> {
        const TRIES: usize = 256;
        let mut mask = 0_u32;
        for _ in 0..TRIES {
            if mask.count_ones() == u32::from(stones) {
                return Some(mask);
            }
            let orbit =
                (0..3).fold(1 << self.below(24), |orbit, _| orbit | transform(operation, orbit));
            if orbit & taken == 0 && (mask | orbit).count_ones() <= stones.into() {
                mask |= orbit;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    #[test]
    fn samples_are_repeatable_and_rich_in_symmetry_in_any_sector() {
        let named =
            ["mora_12_12_0_0", "mora_11_11_0_0", "std_0_0_9_9"].map(|it| it.parse().unwrap());
        for sector in Sector::all(Variant::Morabaraba).into_iter().step_by(50).chain(named) {
            let [sample, again] = [(); 2].map(|()| {
                Vec::from_iter(
                    Boards::Sample { count: 90, seed: 7 }.of(sector, raw::Index::new(sector)),
                )
            });
            assert!(sample == again && sample.iter().all(|at| at.sector() == Some(sector)));
            let symmetric_in = |sides: usize| {
                let stones = |at: &Position| {
                    [at.side_to_move(), !at.side_to_move()]
                        .map(|side| at.setup().stones[side as usize])
                };
                let is_fixed = |at: &&Position| {
                    raw::images(at)[..15]
                        .iter()
                        .any(|image| stones(image)[..sides] == stones(at)[..sides])
                };
                sample.iter().filter(is_fixed).count()
            };
            assert!(symmetric_in(1) >= 60 && symmetric_in(2) >= 30, "{sector}");
        }
    }
}
