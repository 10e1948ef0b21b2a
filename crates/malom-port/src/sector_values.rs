use alloc::{collections::BTreeMap, format, string::String};

use crate::text::{self, Line};
use crate::{Error, SectorId, Variant};

const MAX_FILE_BYTES: usize = 1 << 20;

/// A game's `.secval` file: the value that each sector adds to `key1` to make a grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectorValues {
    variant: Variant,
    rows: BTreeMap<SectorId, i32>,
}

impl SectorValues {
    /// Reads up to 1 MiB of UTF-8, or of UTF-16 with a byte order mark, with any line ends.
    ///
    /// The file may leave sectors out. This one is enough for three stones against three:
    ///
    /// ```
    /// use malom_port::{SectorValues, Variant};
    ///
    /// let file = b"virt_loss_val: -299\nvirt_win_val: 299\n1\n3 3 0 0 0\n";
    /// assert!(SectorValues::parse(Variant::Standard, file).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the file is malformed or is another game's, if it lists a sector twice or one that
    /// does not exist, or if a value is not the grade of a draw. Where both sides can move, a sector and the
    /// one with the sides exchanged must have opposite values.
    pub fn parse(variant: Variant, bytes: &[u8]) -> Result<Self, Error> {
        let mut values = Self { variant, rows: BTreeMap::new() };
        values.add_file(bytes).map_err(|cause| Error::in_values(variant, cause))?;
        Ok(values)
    }

    /// The value of a sector, or `None` if it is unlisted or belongs to another game.
    pub fn get(&self, id: SectorId) -> Option<i32> {
        self.rows.get(&id).copied()
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    fn add_file(&mut self, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("{} bytes are more than the limit of 1 MiB", bytes.len()));
        }
        let text = text::decode(bytes)?;
        let mut lines = text::lines(&text);

        let win = self.variant.win_grade();
        for (label, grade) in [("virt_loss_val", -win), ("virt_win_val", win)] {
            let line = lines.next().ok_or_else(|| text::ends_before(&text, label))?;
            if line.labelled_number(label) != Some(grade) {
                return Err(line.error(&format!("expected `{label}: {grade}`")));
            }
        }
        let count_line = lines.next().ok_or_else(|| text::ends_before(&text, "the row count"))?;
        let [count] =
            count_line.numbers().ok_or_else(|| count_line.error("expected the row count"))?;

        for line in lines {
            self.add_row(&line).map_err(|cause| line.error(&cause))?;
        }
        let rows = self.rows.len();
        if usize::try_from(count) != Ok(rows) {
            return Err(count_line.error(&format!("the row count is {count}, not {rows}")));
        }
        Ok(())
    }

    fn add_row(&mut self, line: &Line) -> Result<(), String> {
        let [counts @ .., value] = line.numbers::<5>().ok_or("expected five numbers")?;
        let [Ok(w), Ok(b), Ok(wf), Ok(bf)] = counts.map(u8::try_from) else {
            return Err(format!("the stone counts {counts:?} name no sector"));
        };
        let id = SectorId { variant: self.variant, on_board: [w, b], in_hand: [wf, bf] };
        id.check_exists()?;

        let win = self.variant.win_grade();
        if value.abs() >= win {
            return Err(format!("value {value} is not strictly between -{win} and {win}"));
        }
        if self.rows.insert(id, value).is_some() {
            return Err(format!("{id} is listed twice"));
        }
        // The row is already in, so a sector with equal counts is compared with itself.
        let partner = SectorId { on_board: [b, w], in_hand: [bf, wf], ..id };
        let both_move = id.in_hand == [0, 0] || self.variant == Variant::Lasker && w > 0 && b > 0;
        if both_move && self.get(partner).is_some_and(|other| other != -value) {
            return Err(format!("{id} has value {value}, not the opposite of {partner}'s"));
        }
        Ok(())
    }
}
