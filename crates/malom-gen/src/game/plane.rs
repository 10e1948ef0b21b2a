//! One bit for every colouring of every row with some number of stones.

use std::sync::{Mutex, PoisonError};

use malom_db::tables::layout::Rows;
use memmap2::MmapMut;

use super::{
    board::Board,
    cpu::{LANE_SLOTS, Vector},
};
use crate::{Error, ErrorKind};

/// Rows with fewer stones are padded, so that half a row still fills two vectors.
pub(super) const FEWEST_SLOTS: usize = LANE_SLOTS + 2;

pub(super) fn vectors_in_row(stones: u32) -> usize {
    1 << ((stones as usize).max(FEWEST_SLOTS) - LANE_SLOTS)
}

pub(super) fn bytes_in_plane(stones: u32) -> u64 {
    u64::from(Rows::get().count(stones)) * (vectors_in_row(stones) * size_of::<Vector>()) as u64
}

/// Planes are largest at 16 stones, so one with fewer stones may be the larger.
pub(super) fn largest_plane_up_to(stones: u32) -> u64 {
    (0..=stones).map(bytes_in_plane).max().unwrap_or(0)
}

/// About how long a pass over a plane takes. Short rows cost more than their size says.
pub(super) fn pass_cost(stones: u32) -> u64 {
    u64::from(Rows::get().count(stones)) * (vectors_in_row(stones) as u64 + 32)
}

#[inline(always)]
pub(super) fn word_of(row: &[Vector], colouring: usize) -> &u64 {
    &bytemuck::cast_slice(row)[colouring / 64]
}

#[inline(always)]
pub(super) fn bit(row: &[Vector], colouring: usize) -> bool {
    word_of(row, colouring) >> (colouring % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn set_bit(row: &mut [Vector], colouring: usize, value: bool) {
    let word: &mut u64 = &mut bytemuck::cast_slice_mut(row)[colouring / 64];
    *word = *word & !(1 << (colouring % 64)) | u64::from(value) << (colouring % 64);
}

/// A row with the bits of the colourings in which `wanted` accepts the attacker's number of stones.
pub(super) fn row_of_counts(stones: u32, wanted: impl Fn(u32) -> bool) -> Vec<Vector> {
    let mut row = vec![Vector::NONE; vectors_in_row(stones)];
    for colouring in 0..1_usize << stones {
        set_bit(&mut row, colouring, wanted(colouring.count_ones()));
    }
    row
}

/// Memory for planes, each piece large enough for any. Using it again saves the page faults.
pub(super) struct Pool {
    spare: Mutex<Vec<MmapMut>>,
    bytes_each: u64,
}

impl Pool {
    pub(super) fn new(bytes_each: u64) -> Pool {
        Pool { spare: Mutex::default(), bytes_each }
    }

    /// A plane with any content.
    pub(super) fn plane(&self, stones: u32) -> Result<Plane<'_>, Error> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let memory = match spare {
            Some(memory) => memory,
            None => self.allocate()?,
        };
        let (width, bytes) = (vectors_in_row(stones), bytes_in_plane(stones) as usize);
        Ok(Plane { stones, width, bytes, memory: Some(memory), pool: self })
    }

    /// Gives the memory that is not in use back to the system.
    pub(super) fn shrink(&self) {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// One for a single plane, which is then all clear. Its memory is not used until it is written.
    pub(super) fn blank(stones: u32) -> Pool {
        Pool::new(bytes_in_plane(stones))
    }

    fn allocate(&self) -> Result<MmapMut, Error> {
        let memory = MmapMut::map_anon(usize::try_from(self.bytes_each).unwrap_or(usize::MAX))
            .map_err(|error| Error::new(ErrorKind::NoRoom, "memory", error))?;
        // Rows are read at random. A refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(memory)
    }
}

pub(super) struct Plane<'a> {
    pub(super) stones: u32,
    /// The vectors in a row.
    pub(super) width: usize,
    bytes: usize,
    /// It is taken only to go back to the pool.
    memory: Option<MmapMut>,
    pool: &'a Pool,
}

impl Plane<'_> {
    #[inline(always)]
    pub(super) fn vectors(&self) -> &[Vector] {
        self.memory.as_ref().map_or(&[], |memory| bytemuck::cast_slice(&memory[..self.bytes]))
    }

    #[inline(always)]
    pub(super) fn vectors_mut(&mut self) -> &mut [Vector] {
        let bytes = self.bytes;
        self.memory
            .as_mut()
            .map_or(&mut [], |memory| bytemuck::cast_slice_mut(&mut memory[..bytes]))
    }

    #[inline(always)]
    pub(super) fn row(&self, row: u32) -> &[Vector] {
        &self.vectors()[row as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn get(&self, board: Board) -> bool {
        let (row, colouring) = board.place();
        bit(self.row(row), colouring)
    }

    /// Returns whether that changed anything.
    #[inline(always)]
    pub(super) fn set(&mut self, board: Board, value: bool) -> bool {
        let (width, (row, colourings)) = (self.width, board.places());
        let row = &mut self.vectors_mut()[row as usize * width..][..width];
        let mut changed = false;
        for colouring in colourings {
            changed |= bit(row, colouring) != value;
            set_bit(row, colouring, value);
        }
        changed
    }
}

impl Drop for Plane<'_> {
    fn drop(&mut self) {
        self.pool.spare.lock().unwrap_or_else(PoisonError::into_inner).extend(self.memory.take());
    }
}
