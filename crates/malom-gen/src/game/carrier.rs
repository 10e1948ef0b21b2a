//! Carries the bits of one row into the order of another: one turn, for all colourings at once.
//!
//! The two rows have the same stones but for one, and give them different slots. The lowest eight
//! slots pick a bit of a vector, and the others pick the vector. High slots are rearranged by
//! addressing alone. A low slot is first exchanged with a high one, in one pass over pairs of
//! vectors.

use std::hint::select_unpredictable;

use malom_db::tables::layout::{Rows, Symmetry, by_slot, slot, squares};

use super::{
    cpu::{Cpu, LANE_SLOTS, Vector},
    geometry::Geometry,
    plane::{FEWEST_SLOTS, Plane, vectors_in_row},
};

/// A turn's change to the occupied squares. Either square may be absent, as 0.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The square that is emptied.
    pub(super) from: u32,
    /// The square that is filled.
    pub(super) to: u32,
    /// The row after the step, and the symmetry that leads into it.
    row: u32,
    symmetry: Symmetry,
}

impl Step {
    /// Also starts fetching the row that the step leads to.
    #[inline(always)]
    pub(super) fn new(cpu: impl Cpu, occupied: u32, [from, to]: [u32; 2], next: &Plane) -> Step {
        let (row, symmetry) = Rows::get().locate(occupied ^ from ^ to);
        let start = next.row(row).as_ptr();
        for vector in [0, 2, 4 & (next.width - 1), 6 & (next.width - 1)] {
            cpu.prefetch(start.wrapping_add(vector));
        }
        Step { from, to, row, symmetry }
    }
}

/// Calls `$body` with `$exchange` bound to a function that exchanges a low slot with the high slot
/// in which two vectors differ. Each kind of slot gets a loop of its own.
macro_rules! with_exchange {
    ($cpu:expr, $slot:expr, |$exchange:ident| $body:expr) => {
        match $slot {
            6 => {
                let $exchange = |a, b| $cpu.deal_words(a, b);
                $body
            }
            7 => {
                let $exchange = |a, b| $cpu.deal_halves(a, b);
                $body
            }
            slot => {
                let (clear, distance) = (Vector::CLEAR_AT[slot], 1 << slot);
                let $exchange = |a, b| {
                    let differing = $cpu.and($cpu.xor($cpu.down(a, distance), b), clear);
                    [$cpu.xor(a, $cpu.up(differing, distance)), $cpu.xor(b, differing)]
                };
                $body
            }
        }
    };
}

/// The `number`th vector of those in which the bit `stride` of the address is clear.
#[inline(always)]
fn spread(number: usize, stride: usize) -> usize {
    number + (number & stride.wrapping_neg())
}

/// One thread's working space.
pub(super) struct Carrier<'a, C> {
    pub(super) cpu: C,
    geometry: &'a Geometry,
    /// The load: a bit for each colouring of the stones that stay where they are.
    load: Vec<Vector>,
    slots: usize,
    /// For each slot of the load, that stone's slot in the row being worked out.
    homes: [u8; 32],
    /// That row's occupied squares, and the square that the step empties.
    occupied: u32,
    from: u32,
    /// The numbers of its occupied squares, by slot.
    squares: Vec<u8>,
    addresses: Vec<u32>,
}

impl<'a, C: Cpu> Carrier<'a, C> {
    pub(super) fn new(cpu: C, geometry: &'a Geometry, stones: u32) -> Self {
        let vectors = vectors_in_row(stones);
        let (load, addresses) = (vec![Vector::NONE; vectors], vec![0; vectors]);
        let squares = vec![0; stones as usize];
        Carrier {
            cpu,
            geometry,
            load,
            slots: 0,
            homes: [0; 32],
            occupied: 0,
            from: 0,
            squares,
            addresses,
        }
    }

    /// Names the row that is to be worked out.
    #[inline(always)]
    pub(super) fn start_row(&mut self, occupied: u32) {
        self.occupied = occupied;
        for (number, square) in self.squares.iter_mut().zip(by_slot(occupied)) {
            *number = square.trailing_zeros() as u8;
        }
    }

    #[inline(always)]
    fn length(&self) -> usize {
        1 << (self.slots - LANE_SLOTS)
    }

    /// Loads what `next` says after the step, for a stone of that colour. `flip` is added to it
    /// with exclusive or. The row of the following step is fetched meanwhile.
    #[inline(always)]
    pub(super) fn pick_up(
        &mut self,
        [step, following]: [Step; 2],
        colour: bool,
        next: &Plane,
        flip: Vector,
    ) {
        self.from = step.from;
        let after = step.symmetry.apply(self.occupied ^ step.from ^ step.to);
        let staying = (self.occupied ^ step.from).count_ones() as usize;
        self.slots = staying.max(FEWEST_SLOTS - 1);
        // Padding keeps its order. The stone that leaves is written past the end.
        let padding_shift = u8::from(step.from != 0).wrapping_sub(u8::from(step.to != 0));
        self.homes = std::array::from_fn(|slot| (slot as u8).wrapping_add(padding_shift));
        let lower_squares = &self.geometry.lower_squares[step.symmetry.number()];
        let slot_after = |square: u32| (after & lower_squares[square as usize % 32]).count_ones();
        for (home, &square) in self.squares.iter().enumerate() {
            let stays = u32::from(square) != step.from.trailing_zeros();
            let slot = select_unpredictable(stays, slot_after(square.into()), 31);
            self.homes[slot as usize % 32] = home as u8;
        }

        let (cpu, row, length) = (self.cpu, next.row(step.row), self.length());
        let load = &mut self.load[..length];
        if step.to == 0 {
            for (loaded, &vector) in load.iter_mut().zip(row) {
                *loaded = cpu.xor(vector, flip);
            }
            return self.arrange(next.row(following.row));
        }
        let arrival = slot_after(step.to.trailing_zeros()) as usize;
        let mut dropped = arrival;
        if arrival >= LANE_SLOTS {
            let stride = 1 << (arrival - LANE_SLOTS);
            let row = &row[usize::from(colour) * stride..];
            for (number, loaded) in load.iter_mut().enumerate() {
                *loaded = cpu.xor(row[spread(number, stride)], flip);
            }
        } else {
            // A high slot takes the arrival's place: if possible, the one that belongs there.
            let belongs = |high: &usize| usize::from(self.homes[*high]) == arrival;
            dropped = (LANE_SLOTS..self.slots).find(belongs).unwrap_or(self.slots);
            self.homes[arrival] = self.homes[dropped];
            let stride = 1 << (dropped - LANE_SLOTS);
            with_exchange!(cpu, arrival, |exchange| {
                for (number, loaded) in load.iter_mut().enumerate() {
                    let first = spread(number, stride);
                    let [clear, set] = exchange(row[first], row[first + stride]);
                    *loaded = cpu.xor(if colour { set } else { clear }, flip);
                }
            });
        }
        for slot in dropped..self.slots {
            self.homes[slot] = self.homes[slot + 1];
        }
        self.arrange(next.row(following.row));
    }

    /// Brings every stone whose home is a low slot there.
    #[inline(always)]
    fn arrange(&mut self, mut to_fetch: &[Vector]) {
        let astray_at = |slot: usize, homes: &[u8; 32]| {
            let home = usize::from(homes[slot % 32]);
            u32::from((home < LANE_SLOTS) & (home != slot)) << slot
        };
        let mut astray = (0..self.slots).fold(0, |all, slot| all | astray_at(slot, &self.homes));
        while astray != 0 {
            // A stone goes home from a high slot. One in a wrong low slot must go up first.
            let slot = astray.ilog2() as usize;
            let [low, high] = select_unpredictable(
                slot >= LANE_SLOTS,
                [self.homes[slot].into(), slot],
                [slot, self.slots - 1],
            );
            self.homes.swap(low, high);
            astray = astray & !(1 << low | 1 << high) | astray_at(high, &self.homes);

            let (cpu, stride, length) = (self.cpu, 1 << (high - LANE_SLOTS), self.length());
            let load = &mut self.load[..length];
            with_exchange!(cpu, low, |exchange| {
                for number in 0..length / 2 {
                    cpu.prefetch(to_fetch.as_ptr().wrapping_add(2 * number));
                    let first = spread(number, stride);
                    [load[first], load[first + stride]] =
                        exchange(load[first], load[first + stride]);
                }
            });
            to_fetch = to_fetch.get(length..).filter(|rest| !rest.is_empty()).unwrap_or(to_fetch);
        }
    }

    /// Splits the colourings by whether both squares of any of the `pairs` have that colour, and
    /// keeps those that do or those that do not.
    #[inline(always)]
    pub(super) fn keep(&mut self, pairs: &[u32], colour: bool, keep_matching: bool) {
        let (cpu, length) = (self.cpu, self.length());
        let mut tests = [(Vector::NONE, 0, 0); 3];
        for (test, &pair) in tests.iter_mut().zip(pairs) {
            let (mut lanes, mut address) = (Vector::ALL, 0);
            for square in squares(pair) {
                let home = slot(self.occupied, square) as u8;
                let slot = self.homes.iter().position(|&other| other == home).unwrap_or(0);
                match Vector::CLEAR_AT.get(slot) {
                    Some(&clear) if colour => lanes = cpu.without(lanes, clear),
                    Some(&clear) => lanes = cpu.and(lanes, clear),
                    None => address |= 1 << (slot - LANE_SLOTS),
                }
            }
            *test = (lanes, address, if colour { address } else { 0 });
        }
        let flip = if keep_matching { Vector::NONE } else { Vector::ALL };
        for (number, loaded) in self.load[..length].iter_mut().enumerate() {
            let mut matching = Vector::NONE;
            for &(lanes, address, wanted) in &tests[..pairs.len()] {
                let whole = Vector([u64::from(number & address == wanted).wrapping_neg(); 4]);
                matching = cpu.or(matching, cpu.and(lanes, whole));
            }
            *loaded = cpu.and(*loaded, cpu.xor(matching, flip));
        }
    }

    /// Adds the load to the row, in the colourings where the stone that leaves has that colour.
    #[inline(always)]
    pub(super) fn put_down(&mut self, colour: bool, row: &mut [Vector]) {
        let (cpu, length) = (self.cpu, self.length());
        let stride_of = |home: usize| 1 << (home - LANE_SLOTS);
        let departure = (self.from != 0).then(|| slot(self.occupied, self.from));
        self.addresses[0] = match departure {
            Some(slot) if slot >= LANE_SLOTS && colour => stride_of(slot),
            _ => 0,
        };
        for (bit, &home) in self.homes[LANE_SLOTS..self.slots].iter().enumerate() {
            let (known, next) = self.addresses.split_at_mut(1 << bit);
            for (next, known) in next.iter_mut().zip(known) {
                *next = *known + stride_of(home.into());
            }
        }
        let load = self.load[..length].iter().zip(&self.addresses);
        match departure {
            Some(low) if low < LANE_SLOTS => {
                let stride = stride_of(self.homes[low].into()) as usize;
                with_exchange!(cpu, low, |exchange| {
                    for (&loaded, &address) in load {
                        let [clear, set] = match colour {
                            true => exchange(Vector::NONE, loaded),
                            false => exchange(loaded, Vector::NONE),
                        };
                        let address = address as usize;
                        row[address] = cpu.or(row[address], clear);
                        row[address + stride] = cpu.or(row[address + stride], set);
                    }
                });
            }
            _ => {
                for (&loaded, &address) in load {
                    row[address as usize] = cpu.or(row[address as usize], loaded);
                }
            }
        }
    }
}
