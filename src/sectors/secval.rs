//! The values of a variant's sectors.

use super::{Fault, game::counts, game::game, sys};
use crate::game::{Sector, Variant};

pub(crate) struct SectorValues(Vec<i16>);

impl SectorValues {
    pub(crate) fn parse(variant: Variant, text: &[u8]) -> Result<SectorValues, Fault> {
        let mut cells = vec![0; sys::MALOM_SECVAL_CELLS as usize];
        // SAFETY: the pointer and the length are those of `text`, and `cells` has the agreed size.
        Fault::check(unsafe {
            sys::malom_secval_parse(&game(variant), text.as_ptr(), text.len(), cells.as_mut_ptr())
        })?;
        Ok(SectorValues(cells))
    }

    pub(crate) fn get(&self, sector: Sector) -> Option<i16> {
        let mut value = 0;
        // SAFETY: the cells have the agreed size, and the function checks the counts.
        unsafe { sys::malom_secval_find(self.0.as_ptr(), counts(sector), &mut value) }
            .then_some(value)
    }
}
