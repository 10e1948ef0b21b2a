//! What the memory alone costs, and what the instructions alone cost.

use std::hint::black_box;

use malom_db::search::{MillState, Prober};

use crate::{
    batches, distances,
    inputs::{COUNT, EngineState},
    meter::{Meter, RandomReads},
};

/// So few that their entries stay in the processor's caches.
const CACHED: usize = 1 << 9;

/// The probes of `states`, with no wait for their files.
pub fn instructions(
    meter: &mut Meter,
    baseline: &RandomReads<'_>,
    name: &str,
    prober: &Prober,
    states: &[EngineState],
) {
    let (few, mut verdicts) = (&states[..CACHED], Vec::new());
    meter.case(&format!("bound: {name}, cached"), baseline, COUNT, || {
        (0..COUNT / CACHED).map(|_| distances(prober, black_box(few))).sum::<i32>()
    });
    meter.case(&format!("bound: {name}, cached, batch"), baseline, COUNT, || {
        (0..COUNT / CACHED).for_each(|_| batches(prober, few, &mut verdicts));
    });
}

/// Reads of as many bytes as the files have, with no probe around them.
pub fn memory(meter: &mut Meter, baseline: &RandomReads<'_>, name: &str, files: &[u8]) {
    let reads = RandomReads::new(files, COUNT);
    meter.case(&format!("bound: {name}, reads"), baseline, COUNT, || reads.overlapped());
    meter.case(&format!("bound: {name}, reads in turn"), baseline, COUNT, || reads.in_turn());
}

/// Fetching the fields that a hit must look at.
pub fn states(meter: &mut Meter, baseline: &RandomReads<'_>, states: &[EngineState]) {
    meter.case("bound: reading the state", baseline, states.len(), || {
        for state in states {
            let counts = [state.on_board(), state.in_hand(), state.pending_removals()];
            let [white, black] = state.stones();
            let small = counts
                .map(u16::from_le_bytes)
                .iter()
                .fold(state.ply_since_capture(), |all, next| all ^ next);
            black_box(white ^ black ^ u32::from(small) ^ state.side_to_move() as u32);
        }
    });
}
