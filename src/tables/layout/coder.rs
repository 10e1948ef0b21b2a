//! A range coder for outcomes: the likelier one is, the fewer bits it takes.

use std::hint::select_unpredictable;

use crate::game::Outcome;

/// Where the shares of a loss and of a win end, in 65,536ths. A draw has the rest.
#[derive(Clone, Copy, Debug)]
pub struct Odds {
    loss_end: u64,
    win_end: u64,
}

impl Odds {
    /// `win` is the chance if it is no loss. Each outcome gets a share, whatever the chances.
    #[inline(always)]
    pub fn new(loss: u16, win: u16) -> Odds {
        let loss_end = u64::from(loss).min(65_533) + 1;
        Odds { loss_end, win_end: loss_end + 1 + (((65_534 - loss_end) * u64::from(win)) >> 16) }
    }

    /// That of one outcome.
    #[inline]
    pub fn share_of(self, outcome: Outcome) -> Share {
        let (start, end, rest) = match outcome {
            Outcome::Loss => (0, self.loss_end, 0),
            Outcome::Win => (self.loss_end, self.win_end, 0),
            Outcome::Draw => (self.win_end, 1 << 16, u16::MAX),
        };
        Share { start: start as u16, size: (end - start) as u16, rest }
    }
}

/// An outcome's part of the coder's range, in 65,536ths.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Share {
    start: u16,
    size: u16,
    /// A draw also has what the range has beyond its 65,536 equal parts. This is the mask of that.
    rest: u16,
}

/// Writes one unit's outcomes.
#[derive(Debug)]
pub struct Encoder<'a> {
    low: u64,
    range: u64,
    bytes: &'a mut Vec<u8>,
}

impl<'a> Encoder<'a> {
    /// It replaces the content of `bytes`.
    #[inline]
    pub fn new(bytes: &'a mut Vec<u8>) -> Encoder<'a> {
        bytes.clear();
        Encoder { low: 0, range: u64::MAX, bytes }
    }

    /// Adds an outcome.
    #[inline(always)]
    pub fn encode(&mut self, share: Share) {
        let part = self.range >> 16;
        self.raise(part * u64::from(share.start));
        self.range = part * u64::from(share.size) + (self.range & u64::from(share.rest));
        if self.range >> 32 == 0 {
            self.bytes.extend_from_slice(&((self.low >> 32) as u32).to_be_bytes());
            (self.low, self.range) = (self.low << 32, self.range << 32);
        }
    }

    #[inline(always)]
    fn raise(&mut self, amount: u64) {
        let carry;
        (self.low, carry) = self.low.overflowing_add(amount);
        if carry {
            for byte in self.bytes.iter_mut().rev() {
                *byte = byte.wrapping_add(1);
                if *byte != 0 {
                    break;
                }
            }
        }
    }

    /// Ends with the fewest bits that will do, the last of them a 1. The decoder supplies zeros
    /// after them.
    #[inline]
    pub fn finish(mut self) {
        // Stepping off the low end makes sure that there is a 1.
        self.raise(1);
        let to_round = |zeros: u32| self.low.wrapping_neg() & u64::MAX >> (64 - zeros);
        let mut zeros = (self.range - 1).ilog2();
        while zeros < 64 && to_round(zeros + 1) < self.range - 1 {
            zeros += 1;
        }
        self.raise(to_round(zeros));
        self.bytes.extend_from_slice(&self.low.to_be_bytes());
        while self.bytes.pop_if(|last| *last == 0).is_some() {}
    }
}

/// Reads one unit's outcomes. Any bytes give some outcomes.
#[derive(Debug)]
pub struct Decoder<'a> {
    code: u64,
    range: u64,
    bytes: &'a [u8],
}

impl<'a> Decoder<'a> {
    /// One at the start of `bytes`.
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Decoder<'a> {
        let mut decoder = Decoder { code: 0, range: u64::MAX, bytes };
        decoder.refill();
        decoder.refill();
        decoder
    }

    #[inline(always)]
    fn refill(&mut self) {
        for _ in 0..4 {
            self.code = self.code << 8 | u64::from(*self.bytes.split_off_first().unwrap_or(&0));
        }
    }

    /// The next outcome.
    #[inline(always)]
    pub fn decode(&mut self, odds: Odds) -> Outcome {
        let part = self.range >> 16;
        let [loss_end, win_end] = [part * odds.loss_end, part * odds.win_end];
        let [loss, decided] = [self.code < loss_end, self.code < win_end];
        let start = select_unpredictable(loss, 0, select_unpredictable(decided, loss_end, win_end));
        let end = select_unpredictable(
            loss,
            loss_end,
            select_unpredictable(decided, win_end, self.range),
        );
        (self.code, self.range) = (self.code - start, end - start);
        if self.range >> 32 == 0 {
            self.refill();
            self.range <<= 32;
        }
        Outcome::from_sign(i8::from(decided) - 2 * i8::from(loss))
    }
}

#[cfg(test)]
#[test]
fn any_outcomes_come_back_under_any_odds() {
    let (mut rng, mut bytes) = (fastrand::Rng::with_seed(1), Vec::new());
    for round in 0..3000 {
        let mut chance = || [0, u16::MAX, rng.u16(..)][rng.usize(..3)];
        let odds = Vec::from_iter((0..round % 300).map(|_| Odds::new(chance(), chance())));
        let outcomes = Vec::from_iter(odds.iter().map(|_| Outcome::from_sign(rng.i8(-1..=1))));
        let mut encoder = Encoder::new(&mut bytes);
        for (&odds, &outcome) in odds.iter().zip(&outcomes) {
            encoder.encode(odds.share_of(outcome));
        }
        encoder.finish();
        let mut decoder = Decoder::new(&bytes);
        assert_eq!(Vec::from_iter(odds.iter().map(|&odds| decoder.decode(odds))), outcomes);
    }
}
