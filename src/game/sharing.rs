//! Which games have the same table for some counts of stones.

use super::{Counts, FEWEST_STONES, Sector, Switches, Variant, bans::FEWEST_FOR_A_BAN};

impl Counts {
    /// The same under just the rules that can still matter. Two games play alike from these counts on
    /// if that is equal for both.
    #[inline]
    pub(crate) fn essence(self) -> Counts {
        let (mut rules, [own, others]) = (self.variant().switches(), self.totals());
        rules.stones = 12;
        rules.full_board_loses &= own + others == 24;
        rules.no_return &= own.max(others) >= FEWEST_FOR_A_BAN;
        rules.take_any &= own.max(others) > FEWEST_STONES;
        if self.in_hand() == [0, 0] {
            (rules.move_while_placing, rules.last_placer_moves) = (false, false);
            rules.other_placing = None;
            if own.min(others) == FEWEST_STONES {
                (rules.limit, rules.endgame_limit) = (None, rules.endgame_limit.or(rules.limit));
            }
        }
        self.in_game(rules.packed())
    }
}

impl Sector {
    /// The sector of another game that has these positions, with the same turns and values.
    ///
    /// ```
    /// use malom_db::{Sector, Variant};
    ///
    /// let in_mora = |name: &str| name.parse::<Sector>().unwrap().in_game(Variant::Morabaraba);
    /// // After a removal the board cannot fill, and only that tells the two games apart.
    /// assert!(in_mora("twelve_5_4_7_7").is_some());
    /// assert!(in_mora("twelve_5_5_7_7").is_none());
    /// ```
    #[inline]
    pub fn in_game(self, variant: Variant) -> Option<Sector> {
        if variant == self.variant() {
            return Some(self);
        }
        let twin = Sector(self.0.in_game(variant));
        (twin.0.essence() == self.0.essence() && twin.0.fit_the_game()).then_some(twin)
    }

    /// The sector that the solver names this one's files after: that of the first game which has it.
    /// Malom's three games keep their own names.
    pub fn filed_as(self) -> Sector {
        if self.variant().malom_number().is_some() {
            return self;
        }
        Variant::ALL.iter().find_map(|&named| self.in_game(named)).unwrap_or_else(|| {
            let stones = if self.0.totals().iter().all(|&total| total <= 9) { 9 } else { 12 };
            let rules = Switches { stones, ..self.0.essence().variant().switches() };
            Sector(self.0.in_game(rules.packed()))
        })
    }
}
