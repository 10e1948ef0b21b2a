//! The real sector of three stones against three.

mod common;

use common::{STD, assert_refused, mask};
use malom_port::{Outcome, Sector};

fn sector() -> Sector<&'static [u8]> {
    let file = include_bytes!("../../../assets/std_3_3_0_0.sec2");
    STD.open(STD.id([3, 3], [0, 0]), 0, file.as_slice()).unwrap()
}

#[test]
fn all_boards_add_up_to_the_published_figures() {
    let sector = sector();
    assert_eq!(sector.entries(), 210_140);
    let triples: Vec<u32> = (0..1u32 << 24).filter(|mask| mask.count_ones() == 3).collect();
    let (mut boards, mut longest) = ([0; 3], [None; 3]);
    for &mover in &triples {
        for &opponent in triples.iter().filter(|&opponent| opponent & mover == 0) {
            let entry = sector.probe(mover, opponent).unwrap();
            let outcome = entry.outcome as usize;
            boards[outcome] += 1;
            longest[outcome] = longest[outcome].max(entry.plies);
        }
    }
    assert_eq!(boards, [455_648, 4_112, 2_232_160]);
    assert_eq!(longest, [Some(26), None, Some(25)]);
}

#[test]
fn the_answer_is_for_whichever_side_moves() {
    let (white, black) = (mask("a7,d7,g4"), mask("a4,b6,d6"));
    for (mover, opponent) in [(white, black), (black, white)] {
        let entry = sector().probe(mover, opponent).unwrap();
        assert_eq!((entry.outcome, entry.grade, entry.plies), (Outcome::Win, 299, Some(1)));
    }
}

#[test]
fn bad_masks_are_refused() {
    let sector = sector();
    assert_refused(sector.probe(0x07, 0x1c), "mover and opponent:", "overlap in 0x4");
    assert_refused(sector.probe(0x100_0003, 0x70), "mover:", "leaves the board");
    assert_refused(sector.probe(0x07, 0x8000_0030), "opponent:", "leaves the board");
    assert_refused(sector.probe(0x03, 0x70), "mover:", "2 stones");
    assert_refused(sector.probe(0x07, 0xf0), "opponent:", "4 stones");
}

#[test]
fn debug_output_leaves_out_the_file() {
    assert!(format!("{:?}", sector()).len() < 200);
}
