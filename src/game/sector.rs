//! The name of a sector.

use std::{collections::BTreeSet, fmt, str::FromStr};

use crate::{
    error::{Error, quoted},
    game::{Color, Variant},
};

/// A player with fewer stones than this, on the board and in hand, has lost. With exactly this
/// many, the player flies, in most games.
pub(crate) const FEWEST_STONES: u8 = 3;

/// The positions with the same four counts of stones, which one file holds.
///
/// It is written and parsed as that file's stem: in `std_3_4_6_5` the side to move has 3 stones on
/// the board and 6 in hand, and the other side has 4 and 5.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sector(pub(crate) Counts);

/// A variant and four counts, a hexadecimal digit each, in the order of a file's name. Unlike a
/// [`Sector`], it may describe a finished game.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Counts(u64);

impl Counts {
    /// One more than the largest [`Counts::key`] of Malom's games.
    #[cfg(feature = "sectors")]
    pub(crate) const KEYS: usize = Variant::MALOM.len() << 16;

    /// Each count must be below 16.
    #[inline]
    pub(crate) const fn new(variant: Variant, on_board: [u8; 2], in_hand: [u8; 2]) -> Counts {
        let on_board = (on_board[0] as u64) << 4 | on_board[1] as u64;
        let in_hand = (in_hand[0] as u64) << 4 | in_hand[1] as u64;
        Counts(on_board << 8 | in_hand).in_game(variant)
    }

    #[inline]
    #[cfg(feature = "sectors")]
    pub(crate) fn key(self) -> usize {
        self.0.try_into().unwrap_or(usize::MAX)
    }

    #[inline]
    pub(crate) const fn variant(self) -> Variant {
        Variant((self.0 >> 16) as u32)
    }

    #[inline]
    pub(crate) const fn in_game(self, variant: Variant) -> Counts {
        Counts((variant.0 as u64) << 16 | self.0 & 0xffff)
    }

    #[inline]
    pub(crate) const fn on_board(self) -> [u8; 2] {
        [(self.0 >> 12) as u8 & 15, (self.0 >> 8) as u8 & 15]
    }

    #[inline]
    pub(crate) const fn in_hand(self) -> [u8; 2] {
        [(self.0 >> 4) as u8 & 15, self.0 as u8 & 15]
    }

    #[inline]
    pub(crate) const fn totals(self) -> [u8; 2] {
        [self.on_board()[0] + self.in_hand()[0], self.on_board()[1] + self.in_hand()[1]]
    }

    /// Whether it is 3v3 with empty hands. Only there is the next removal always the end.
    #[inline]
    pub(crate) const fn is_last_stage(self) -> bool {
        self.0 as u16 == 0x3300
    }

    /// Whether the game has as many stones, and is played with such hands.
    pub(super) fn fit_the_game(self) -> bool {
        self.totals().iter().all(|&total| total <= self.variant().stones())
            && !(self.variant().switches().other_placing.is_some() && self.is_placing())
    }

    /// What a full board is worth is a rule of the placing phase too.
    #[inline]
    pub(crate) fn is_placing(self) -> bool {
        self.in_hand() != [0; 2] || self.on_board() == [12, 12]
    }

    /// Whether the side to move (0), or the other side (1), may move to any empty point.
    #[inline]
    pub(crate) const fn flies(self, side: usize) -> bool {
        let rules = self.variant().switches();
        self.totals()[side] == FEWEST_STONES
            && rules.flying
            && (rules.flying_with_hand || self.in_hand()[side] == 0)
    }

    /// Three stones that fly are never blocked, and cannot block more.
    #[inline]
    pub(crate) fn may_end_in_a_block(self) -> bool {
        !(self.variant().switches().flying && self.totals().contains(&FEWEST_STONES))
    }

    /// The move limit that the game's own rules set here.
    #[inline]
    pub(crate) fn limit(self) -> Option<u8> {
        let rules = self.variant().switches();
        rules.endgame_limit.filter(|_| self.on_board().contains(&FEWEST_STONES)).or(rules.limit)
    }

    /// The counts for the other player, after a turn by the first.
    #[inline]
    pub(crate) const fn after(self, placed: bool, removed: bool) -> Counts {
        let counts = self.0 + placed as u64 * (0x1000 - 0x10) - removed as u64 * 0x100;
        Counts(counts & !0xffff | (counts & 0xf0f0) >> 4 | (counts & 0x0f0f) << 4)
    }

    /// Whether the player who has just placed a stone, and left these counts for the other, moves
    /// again. Nobody does once the game is over.
    pub(super) fn go_back_to_the_placer(self) -> bool {
        self.variant().switches().last_placer_moves
            && !self.is_placing()
            && self.totals()[0] >= FEWEST_STONES
    }

    /// The counts for whoever moves next.
    fn next(self, placed: bool, removed: bool) -> Counts {
        let after = self.after(placed, removed);
        if placed && after.go_back_to_the_placer() { after.after(false, false) } else { after }
    }
}

impl Sector {
    /// Three stones against three in the standard game, with none in hand: the embedded sector.
    pub const STANDARD_3V3: Sector = Sector(Counts::new(Variant::Standard, [3, 3], [0, 0]));

    /// The sector with these counts. In each pair, the side to move comes first.
    ///
    /// # Errors
    ///
    /// If a side has fewer than three stones in all, or more than the variant gives it, or if the
    /// variant is played only with empty hands and these are not.
    pub fn new(variant: Variant, on_board: [u8; 2], in_hand: [u8; 2]) -> Result<Sector, Error> {
        let most = variant.stones();
        for side in 0..2 {
            let stones = u32::from(on_board[side]) + u32::from(in_hand[side]);
            if !(u32::from(FEWEST_STONES)..=u32::from(most)).contains(&stones) {
                let cause = format!("a side has {stones} stones, but in {variant} has 3 to {most}");
                return Err(Error::input("sector", cause));
            }
        }
        let counts = Counts::new(variant, on_board, in_hand);
        if !counts.fit_the_game() {
            return Err(Error::input("sector", only_after_placing(variant)));
        }
        Ok(Sector(counts))
    }

    /// Its game.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.0.variant()
    }

    /// The stones on the board of the side to move, and of the other side.
    #[inline]
    pub const fn on_board(self) -> [u8; 2] {
        self.0.on_board()
    }

    /// The stones in hand of the side to move, and of the other side.
    #[inline]
    pub const fn in_hand(self) -> [u8; 2] {
        self.0.in_hand()
    }

    /// The name of its file, such as `std_3_4_0_0.sec2`.
    pub fn file_name(self) -> String {
        format!("{self}.sec2")
    }

    /// The name of its table's file, such as `std_3_4_0_0.wdl`. See [`Sector::filed_as`].
    pub fn table_name(self) -> String {
        format!("{}.wdl", self.filed_as())
    }

    /// The name of its file of distances, such as `std_3_4_0_0.dtr`. Only a sector that
    /// [has moves](Sector::has_moves) needs one.
    pub fn distances_name(self) -> String {
        format!("{}.dtr", self.filed_as())
    }

    /// Whether the side to move may move a stone on the board, and not only place one.
    pub const fn has_moves(self) -> bool {
        let ([own, others], [in_hand, _]) = (self.on_board(), self.in_hand());
        own > 0
            && own + others < 24
            && (in_hand == 0 || self.variant().switches().move_while_placing)
    }

    /// Whether the side to move, and the other side, may move to any empty point.
    pub const fn flying(self) -> [bool; 2] {
        [self.0.flies(0), self.0.flies(1)]
    }

    /// The move limit that its game's own rules set for it. Its table then holds for a clock of 0.
    pub fn move_limit(self) -> Option<u8> {
        self.0.limit()
    }

    /// The sectors that one turn can lead to. With all of them, every turn has a value.
    pub fn successors(self) -> impl Iterator<Item = Sector> {
        let ([own, others], [in_hand, _]) = (self.on_board(), self.in_hand());
        let has_room = own + others < 24;
        let may_move = self.has_moves();
        [(true, false), (true, true), (false, false), (false, true)].into_iter().filter_map(
            move |(placed, removed)| {
                let may_step = has_room && if placed { in_hand > 0 } else { may_move };
                let may_remove =
                    own + u8::from(placed) >= 3 && others > 0 && self.0.totals()[1] > FEWEST_STONES;
                (may_step && (may_remove || !removed)).then(|| Sector(self.0.next(placed, removed)))
            },
        )
    }

    /// These sectors and all that play can lead to from them, in ascending order.
    pub fn reachable_from(sectors: impl IntoIterator<Item = Sector>) -> Vec<Sector> {
        let (mut found, mut unvisited) = (BTreeSet::new(), Vec::from_iter(sectors));
        while let Some(sector) = unvisited.pop() {
            if found.insert(sector) {
                unvisited.extend(sector.successors());
            }
        }
        found.into_iter().collect()
    }

    /// The side that is to move here in a game that White began. With empty hands it may be either,
    /// and this is White.
    pub const fn usual_mover(self) -> Color {
        if self.in_hand()[0] > self.in_hand()[1] { Color::Black } else { Color::White }
    }

    /// The sectors of a whole game, in ascending order. For Malom's games they are those of its
    /// official database.
    ///
    /// They hold every position that can arise from the empty board, whichever colour begins.
    pub fn all(variant: Variant) -> Vec<Sector> {
        let mut found = BTreeSet::new();
        let mut unvisited = vec![Counts::new(variant, [0; 2], [variant.stones(); 2])];
        while let Some(counts) = unvisited.pop() {
            if counts.totals()[0] < FEWEST_STONES || !found.insert(Sector(counts)) {
                continue;
            }
            let ([_, others], [in_hand, _]) = (counts.on_board(), counts.in_hand());
            for (placed, possible) in [(true, in_hand > 0), (false, Sector(counts).has_moves())] {
                // Malom allows for a removal even where the mover has too few stones for a mill.
                for removed in [false, true] {
                    if possible && (others > 0 || !removed) {
                        unvisited.push(counts.next(placed, removed));
                    }
                }
            }
        }
        found.into_iter().filter(|sector| sector.0.fit_the_game()).collect()
    }
}

pub(super) fn only_after_placing(variant: Variant) -> String {
    format!(
        "{variant} has rules of its own for placing, so it is played from positions with empty hands"
    )
}

impl fmt::Display for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([w, b], [wf, bf]) = (self.on_board(), self.in_hand());
        f.pad(&format!("{}_{w}_{b}_{wf}_{bf}", self.variant()))
    }
}

impl fmt::Debug for Sector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Sector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Sector, Error> {
        let malformed =
            || Error::input("sector", format!("{} is not a name like std_3_4_0_0", quoted(text)));
        let parts: Vec<&str> = text.splitn(5, '_').collect();
        let &[variant, w, b, wf, bf] = &parts[..] else { return Err(malformed()) };
        let [Ok(w), Ok(b), Ok(wf), Ok(bf)] = [w, b, wf, bf].map(str::parse) else {
            return Err(malformed());
        };
        let counts = &text[variant.len()..];
        let sector = Sector::new(variant.parse()?, [w, b], [wf, bf])?;
        // Numbers such as 03 or +3 would give one sector several names.
        if counts == format!("_{w}_{b}_{wf}_{bf}") { Ok(sector) } else { Err(malformed()) }
    }
}
