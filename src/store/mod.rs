//! Finding, checking and holding the files of one database.

mod catalog;
mod file_range;
mod files;
mod misplaced;
mod options;
mod read_ahead;
#[cfg(feature = "sectors")]
pub(crate) mod sector_files;
mod table_file;

use std::{path::PathBuf, sync::Arc};

pub(crate) use self::catalog::Catalog;
pub use self::{file_range::FileRange, options::Options};
use self::{
    files::{FilePool, Holder},
    table_file::source_of,
};
use crate::tables::{ByKind, TableSet};

/// The most files that one database has open, across all threads.
const OPEN_FILES: usize = 16;

pub(crate) struct Store {
    #[cfg(feature = "sectors")]
    pub(crate) sector_files: sector_files::SectorFiles,
    pub(crate) tables: TableSet,
    pub(crate) batch_memory: u64,
    pub(crate) remarks: Vec<String>,
    pub(crate) folders: Vec<PathBuf>,
}

impl Store {
    /// Of files with one name, that of the first catalog counts.
    pub(crate) fn new(mut catalogs: Vec<Catalog>, options: &Options) -> Store {
        let mut built_in = Catalog::default();
        if options.embedded_fallback {
            built_in.fall_back_on_embedded();
        }
        catalogs.push(built_in);

        let files = Arc::new(FilePool::new(OPEN_FILES));
        let (mut sources, mut packed) = (ByKind::default(), Vec::new());
        for catalog in catalogs.iter_mut().rev() {
            // The set prefers a table to a packed file, so those of later catalogs must go.
            for file in &catalog.packed {
                sources.outcomes.retain(|&sector, _| !file.has_outcomes(sector));
                sources.distances.retain(|&sector, _| !file.has_distances(sector));
            }
            packed.splice(..0, catalog.packed.drain(..));
            let ByKind { outcomes, distances } = std::mem::take(&mut catalog.tables);
            for (sector, origin) in outcomes {
                sources.outcomes.insert(sector, source_of(Holder::Table(sector), origin, &files));
            }
            for (sector, origin) in distances {
                let source = source_of(Holder::Distances(sector), origin, &files);
                sources.distances.insert(sector, source);
            }
            let ByKind { outcomes, distances } = std::mem::take(&mut catalog.sources);
            sources.outcomes.extend(outcomes);
            sources.distances.extend(distances);
        }
        let folders = catalogs.iter().map(|catalog| catalog.folder.clone());
        Store {
            batch_memory: options.batch_memory,
            folders: folders.filter(|folder| folder.is_absolute()).collect(),
            tables: TableSet::new(sources, packed, options.table_cache_limit),
            remarks: catalogs.iter_mut().filter_map(|catalog| catalog.remark.take()).collect(),
            #[cfg(feature = "sectors")]
            sector_files: sector_files::SectorFiles::new(catalogs, options, files),
        }
    }
}
