//! What shows on the board at a glance, and so which turns a search tries first. That changes its time,
//! and never its answer.

use super::{Color, Position, Turn, board};

impl Position {
    /// The squares on which the side to move, or else the other, could close a mill at its next turn.
    #[inline]
    fn threats(&self, side: usize) -> u32 {
        let (variant, stones) = (self.variant(), [self.mover, self.opponent][side]);
        let empty = self.empty();
        match self.counts.in_hand()[side] > 0 || self.counts.flies(side) {
            true => empty & board::mill_points(variant, stones),
            false => empty & board::closed_by_slides(variant, stones),
        }
    }

    /// The mask of the squares on which that side could close a mill if it were to move. A
    /// [ban](Position::has_bans) is not looked at.
    #[inline]
    pub fn open_mills(&self, side: Color) -> u32 {
        self.threats(usize::from(side != self.side_to_move))
    }

    /// How many ways that side has to slide a stone to an empty neighbour, whether or not it may yet.
    #[inline]
    pub fn slides(&self, side: Color) -> u32 {
        let stones = if side == self.side_to_move { self.mover } else { self.opponent };
        board::slides(self.variant(), stones, self.empty())
    }

    /// False if no turn closes a mill.
    pub(crate) fn may_close_a_mill(&self) -> bool {
        self.threats(0) != 0
    }

    /// How good it looks for the side that has just moved, by a rule of thumb that may change. It
    /// serves to order turns.
    #[inline]
    pub fn promise(&self) -> i32 {
        // The factors were tuned on the lookups that seeded games take.
        let empty = self.empty();
        let slides = |stones| board::slides(self.variant(), stones, empty) as i32;
        let threats = |side| self.threats(side).count_ones().min(2) as i32;
        let own = 3 * slides(self.opponent) + 16 * threats(1);
        let others = 9 * slides(self.mover) + 58 * threats(0) + 40 * self.mover.count_ones() as i32;
        own - others
    }

    /// Some of its turns, with those first that lead to the most `promise`.
    pub(crate) fn by_promise<T, P>(&self, turns: T, promise: P) -> ByPromise
    where
        T: Iterator<Item = Turn>,
        P: Fn(&Position) -> i32,
    {
        let mut rated = Vec::with_capacity(32);
        turns.for_each(|turn| rated.push((promise(&self.after(turn)), turn)));
        ByPromise(rated)
    }
}

/// Mostly the first turn settles a search, so they are not sorted.
pub(crate) struct ByPromise(Vec<(i32, Turn)>);

impl Iterator for ByPromise {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        let best = (0..self.0.len()).max_by_key(|&place| self.0[place].0)?;
        Some(self.0.swap_remove(best).1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

#[cfg(test)]
#[test]
fn slides_and_their_mills_are_those_of_the_move_generator() {
    use super::{Sector, Variant};

    let mut rng = fastrand::Rng::with_seed(1);
    for variant in Variant::ALL.iter().copied().cycle().take(6000) {
        let sector = Sector::new(variant, [rng.u8(3..=9), rng.u8(3..=9)], [0; 2]).unwrap();
        let position = sector.random_board(Color::White, |end| rng.usize(..end));
        let closing = position.turns().filter(|turn| turn.removal().is_some());
        let closed = closing.fold(0, |squares, turn| squares | turn.masks()[1]);
        assert_eq!(closed & !position.threats(0), 0, "{position}");
        if !sector.flying()[0] {
            let mut moves = Vec::from_iter(position.turns().map(|turn| (turn.from(), turn.to())));
            moves.dedup();
            assert_eq!(position.slides(Color::White) as usize, moves.len(), "{position}");
            assert_eq!(position.open_mills(Color::White), closed, "{position}");
        }
    }
}
