//! Puts the pieces together, and gives the file its name once it has answered as the folder does.

use std::path::Path;

use malom_db::{
    Database, Options, Position, Sector,
    tables::layout::packed::{Directory, Distances, Entry, Extent, PackedHeader, StoredRows},
};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{
    plan::{LadderId, Planned, Subject, omits_removals, short_and_band, verify_checksums},
    run::{Ladders, ladder_pieces},
    work::Work,
};
use crate::{Error, ErrorKind, folder::rename_unless_taken, game::watch::Watch};

/// The bytes of the whole file.
pub(super) fn assemble(
    plan: &[Planned],
    networks: &[Vec<u8>],
    ladders: &Ladders,
    work: &Work,
) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    let mut append = |front: &[u8], blocks: &[u8]| {
        body.extend(front.iter().chain(blocks));
        let checksum = crc32fast::hash(front);
        Extent { offset: 0, front: front.len() as u32, checksum, blocks: blocks.len() as u32 }
    };
    let networks = networks.iter().map(|network| append(network, &[])).collect();
    let mut entries = Vec::new();
    for &Planned { sector, counts, rows, plies } in plan {
        let mut ladder = |subject| {
            let id = LadderId { sector, subject };
            let Some(summary) = ladders.get(&id) else { return Ok::<_, Error>((None, Vec::new())) };
            let [front, blocks] = ladder_pieces(id).map(|name| work.load(&name));
            Ok((Some(append(&front?, &blocks?)), summary.bands.clone()))
        };
        let ((outcomes, _), (ladder, bands)) =
            (ladder(Subject::Outcomes)?, ladder(Subject::Distances)?);
        let distances = plies.map(|[skipped, longest]| {
            let short = short_and_band(sector)[0].max(skipped) as u8;
            Distances { skipped: skipped as u8, short, longest, bands, ladder }
        });
        entries.push(Entry {
            sector,
            counts,
            rows,
            omits_removals: rows != StoredRows::None && omits_removals(sector),
            ladder: outcomes,
            distances,
        });
    }
    let directory = Directory { variant: plan[0].sector.variant(), networks, entries }.to_bytes();
    let header = PackedHeader {
        file_length: (PackedHeader::BYTES + directory.len() + body.len()) as u64,
        directory_length: directory.len() as u32,
        directory_checksum: crc32fast::hash(&directory),
        fingerprint: Sha256::new().chain_update(&directory).chain_update(&body).finalize().into(),
    };
    Ok([header.to_bytes(), directory, body].concat())
}

/// Each block has been checked against all its keys. This checks the bytes on disk, and by a sample
/// all that a reader adds: the directory, the index and the searches.
fn check(
    packed: &Database,
    tables: &Database,
    plan: &[Planned],
    watch: &Watch,
) -> Result<(), Error> {
    const BOARDS: usize = 8;
    let check_sector = |sector: Sector| {
        watch.check()?;
        verify_checksums(packed, sector)?;
        let check_board = |board: Position| {
            if packed.evaluate_with_distance(&board)?.map(|it| (it.outcome(), it.to_removal()))
                == tables.evaluate_with_distance(&board)?.map(|it| (it.outcome(), it.to_removal()))
            {
                return Ok(());
            }
            let cause = format!("the packed file and the folder differ on \"{board}\"");
            Err(Error::new(ErrorKind::Damaged, sector, cause))
        };
        sector.shuffled_boards(sector.usual_mover(), 0).take(BOARDS).try_for_each(check_board)
    };
    plan.par_iter().try_for_each(|planned| check_sector(planned.sector))
}

/// Writes the bytes beside the pieces, checks them there, and renames them to `file`.
pub(super) fn publish(
    bytes: &[u8],
    file: &Path,
    (tables, plan): (&Database, &[Planned]),
    work: &Work,
    watch: &Watch,
) -> Result<(), Error> {
    let partial = work.lock.write_partial(|out| out.write_all(bytes)).map_err(Error::at(file))?;
    check(&Options::new().embedded_fallback(false).open_all([&partial])?, tables, plan, watch)?;
    rename_unless_taken(partial, file).map_err(Error::at(file))
}
