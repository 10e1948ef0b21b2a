//! The properties of the fuzz targets, on seeded inputs.

use fastrand::Rng;
use malom_testkit::properties::*;

/// The property must accept some inputs and refuse some, or the inputs prove little.
#[track_caller]
fn check(rounds: usize, property: fn(&[u8]) -> bool, mut input: impl FnMut(&mut Rng) -> Vec<u8>) {
    let mut rng = Rng::with_seed(1);
    let accepted = (0..rounds).filter(|_| property(&input(&mut rng))).count();
    assert!((rounds / 50..rounds - rounds / 50).contains(&accepted), "{accepted} of {rounds}");
}

fn random_bytes(rng: &mut Rng, length: usize) -> Vec<u8> {
    (0..length).map(|_| rng.u8(..)).collect()
}

/// One of the seeds, with a few bytes inserted, dropped or replaced, mostly by others of its own.
fn mangled<'a>(seeds: &'a [&'a [u8]]) -> impl FnMut(&mut Rng) -> Vec<u8> + 'a {
    |rng| {
        let seed = seeds[rng.usize(..seeds.len())];
        let mut text = seed.to_vec();
        for _ in 0..rng.usize(1..3) {
            let (place, byte) = (
                rng.usize(..text.len()),
                [seed[rng.usize(..seed.len())], b' ', b'\r', rng.u8(..)][rng.usize(..4)],
            );
            text.splice(place..place + rng.usize(..2), rng.bool().then_some(byte));
        }
        text
    }
}

#[test]
fn positions() {
    check(20_000, readers_agree_on_a_position, |rng| random_bytes(rng, 40));
}

#[test]
fn sector_files() {
    check(1000, readers_agree_on_a_file, |rng| {
        let length = rng.usize(..20);
        random_bytes(rng, length)
    });
}

#[test]
fn table_files() {
    check(600, malom_testkit::tables::damaged_table_gives_no_wrong_answer, |rng| {
        let length = rng.usize(..14);
        random_bytes(rng, length)
    });
}

#[test]
fn secvals() {
    check(
        3000,
        readers_agree_on_a_secval,
        mangled(&[include_bytes!("../../fuzz/seeds/secval/three-rows")]),
    );
}

#[test]
fn position_texts() {
    let seeds: [&[u8]; 4] = [
        include_bytes!("../../fuzz/seeds/position/flying"),
        include_bytes!("../../fuzz/seeds/position/pending"),
        include_bytes!("../../fuzz/seeds/fen/legacy"),
        include_bytes!("../../fuzz/seeds/fen/pending"),
    ];
    check(20_000, a_position_parses_or_is_refused, mangled(&seeds));
}

#[test]
fn turn_texts() {
    check(
        20_000,
        a_turn_parses_or_is_refused,
        mangled(&[include_bytes!("../../fuzz/seeds/turn/mill")]),
    );
}
