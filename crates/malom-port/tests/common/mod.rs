//! Made-up files, and other things that the tests share.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::fmt::Debug;

use malom_port::{Error, Sector, SectorId, SectorValues, Variant};

#[derive(Clone, Copy)]
pub struct Game {
    pub variant: Variant,
    pub prefix: &'static str,
    pub stones: u8,
    pub key1_bits: u32,
    pub win: i32,
}

pub const STD: Game =
    Game { variant: Variant::Standard, prefix: "std", stones: 9, key1_bits: 12, win: 299 };
pub const LASK: Game =
    Game { variant: Variant::Lasker, prefix: "lask", stones: 10, key1_bits: 14, win: 1715 };
pub const MORA: Game =
    Game { variant: Variant::Morabaraba, prefix: "mora", stones: 12, key1_bits: 14, win: 704 };
pub const GAMES: [Game; 3] = [STD, LASK, MORA];

impl Game {
    pub fn id(self, on_board: [u8; 2], in_hand: [u8; 2]) -> SectorId {
        SectorId { variant: self.variant, on_board, in_hand }
    }

    /// The key2 field of an escaped entry.
    pub fn escape(self) -> i32 {
        -(1 << (23 - self.key1_bits))
    }

    pub fn secval(self, rows: &[&str]) -> String {
        let win = self.win;
        format!("virt_loss_val: -{win}\nvirt_win_val: {win}\n{}\n{}\n", rows.len(), rows.join("\n"))
    }

    pub fn sec2(self, entries: &[(i32, i32)], escapes: &[(i32, i32)]) -> Vec<u8> {
        let mut file = [2, 3, self.key1_bits].map(u32::to_le_bytes).concat();
        file.resize(64, 0);
        for (key1, key2) in entries {
            let packed = key1.rem_euclid(1 << self.key1_bits) + key2 * (1 << self.key1_bits);
            file.extend(&packed.to_le_bytes()[..3]);
        }
        file.extend((escapes.len() as u32).to_le_bytes());
        file.extend(
            escapes.iter().flat_map(|&(number, key2)| [number, key2]).flat_map(i32::to_le_bytes),
        );
        file
    }

    /// Opens a file with a `.secval` that lists only its sector.
    pub fn open<B: AsRef<[u8]>>(
        self,
        id: SectorId,
        value: i32,
        file: B,
    ) -> Result<Sector<B>, Error> {
        let SectorId { on_board: [w, b], in_hand: [wf, bf], .. } = id;
        let secval = self.secval(&[&format!("{w} {b} {wf} {bf} {value}")]);
        Sector::open(id, &SectorValues::parse(self.variant, secval.as_bytes()).unwrap(), file)
    }
}

/// The mask of a list such as `a7,d7`, or of `-` for no squares.
pub fn mask(squares: &str) -> u32 {
    let names = "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3";
    let bit = |square| 1 << names.split(' ').position(|name| name == square).unwrap();
    squares.split(',').filter(|&square| square != "-").map(bit).sum()
}

#[track_caller]
pub fn assert_refused<T: Debug>(result: Result<T, Error>, subject: &str, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.starts_with(subject) && message.contains(cause), "{message}");
}
