//! Which files a database has, and where each one is. Only a packed file is opened here.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use super::{FileRange, Options, files, misplaced, table_file::InMemory};
use crate::{
    error::{Error, Printable, quoted},
    game::{Sector, Variant},
    tables::{ByKind, NamedSource, PackedFile, Source},
};

/// A whole file that is already in memory.
pub(super) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone)]
pub(super) enum Origin {
    /// The library's own 3v3 sector, which needs no `.secval`.
    #[cfg_attr(not(feature = "embedded"), allow(dead_code))]
    Embedded(SharedBytes),
    Supplied(String, SharedBytes),
    File(PathBuf),
    /// Two files claim the same place, and choosing one would be a guess.
    Ambiguous(Error),
}

impl Origin {
    pub(super) fn name(&self) -> String {
        match self {
            Origin::Embedded(_) => "the embedded std_3_3_0_0.sec2".to_owned(),
            Origin::Supplied(name, _) => name.clone(),
            Origin::File(path) => path.display().to_string(),
            Origin::Ambiguous(error) => error.subject().to_owned(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Catalog {
    /// Empty when the files come from no folder.
    pub(super) folder: PathBuf,
    pub(super) remark: Option<String>,
    pub(super) sectors: BTreeMap<Sector, Origin>,
    pub(super) secvals: BTreeMap<Variant, Origin>,
    pub(super) tables: ByKind<Origin>,
    /// The tables that the caller reads.
    pub(super) sources: ByKind<NamedSource>,
    pub(super) packed: Vec<PackedFile>,
}

/// Whether a name that comes with bytes or a source is that of a packed file.
fn is_packed(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".malom")
}

impl Catalog {
    /// That of a folder, or of a packed file with any name.
    pub(crate) fn of_path(path: &Path, options: &Options) -> Result<Catalog, Error> {
        if !path.is_file() {
            return Catalog::of_folder(path);
        }
        let (mut catalog, name) = (Catalog::default(), path.display().to_string());
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if Catalog::default().add(&file_name, Origin::File(path.into())) {
            let cause = "it is one file of a folder; name the folder, or a packed file";
            return Err(Error::io(path, &io::Error::new(io::ErrorKind::NotADirectory, cause)));
        }
        let file = files::open(path)?;
        let length = file.metadata().map_err(|error| Error::io(path, &error))?.len();
        catalog.add_packed(&name, Arc::new(FileRange::new(file, 0, length)), options)?;
        Ok(catalog)
    }

    fn add_packed(
        &mut self,
        name: &str,
        source: Arc<dyn Source>,
        options: &Options,
    ) -> Result<(), Error> {
        let source = NamedSource { name: name.to_owned(), source: Ok(source) };
        self.packed.push(PackedFile::open(source, options.table_cache_limit, options.portable)?);
        Ok(())
    }

    fn of_folder(folder: &Path) -> Result<Catalog, Error> {
        let unreadable = |error| Error::io(folder, &error);
        // Files open on first use, and the working directory may have changed by then.
        let folder = path::absolute(folder).map_err(unreadable)?;
        let listing = fs::read_dir(&folder).map_err(unreadable)?;
        let mut catalog = Catalog { folder, ..Catalog::default() };
        for entry in listing {
            let entry = entry.map_err(unreadable)?;
            if let Some(name) = entry.file_name().to_str() {
                catalog.add(name, Origin::File(entry.path()));
            }
        }
        if catalog.sectors.is_empty() && catalog.tables.outcomes.is_empty() {
            catalog.remark = misplaced::remark(&catalog.folder);
        } else if cfg!(not(feature = "sectors")) && !catalog.sectors.is_empty() {
            let folder = Printable(&catalog.folder.display().to_string()).to_string();
            let cause = "this build lacks the feature `sectors`, so it reads no .sec2 file";
            catalog.remark = Some(format!("{folder}: {cause}"));
        }
        Ok(catalog)
    }

    pub(crate) fn add_bytes(
        &mut self,
        name: &str,
        bytes: SharedBytes,
        options: &Options,
    ) -> Result<(), Error> {
        if is_packed(name) {
            return self.add_packed(name, Arc::new(InMemory(bytes)), options);
        }
        let file_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        if self.add(file_name, Origin::Supplied(name.to_owned(), bytes)) {
            return Ok(());
        }
        let cause = format!(
            "{} is not like std_3_4_0_0.sec2, std.secval, std_3_4_0_0.wdl or mill.malom",
            quoted(file_name)
        );
        Err(Error::input("file name", cause))
    }

    pub(crate) fn add_source(
        &mut self,
        name: &str,
        source: Arc<dyn Source>,
        options: &Options,
    ) -> Result<(), Error> {
        if is_packed(name) {
            return self.add_packed(name, source, options);
        }
        let Some((sources, sector)) = place_in(&mut self.sources, &name.to_ascii_lowercase())
        else {
            let cause = format!(
                "{} is not like std_3_4_0_0.wdl, std_3_4_0_0.dtr or mill.malom",
                quoted(name)
            );
            return Err(Error::input("file name", cause));
        };
        let named = NamedSource { name: name.to_owned(), source: Ok(source) };
        match sources.insert(sector, named) {
            None => Ok(()),
            Some(_) => Err(Error::input(name, "it is given twice")),
        }
    }

    /// Adds the embedded sector, if this build has it and no file takes its place.
    pub(super) fn fall_back_on_embedded(&mut self) {
        #[cfg(feature = "embedded")]
        {
            static BYTES: &[u8] = include_bytes!("../../assets/std_3_3_0_0.sec2");
            let origin = Origin::Embedded(Arc::new(BYTES));
            self.sectors.entry(Sector::STANDARD_3V3).or_insert(origin);
        }
    }

    /// Returns whether `name` is that of a database file.
    fn add(&mut self, name: &str, origin: Origin) -> bool {
        let name = name.to_ascii_lowercase();
        if let Some(Ok(sector)) = name.strip_suffix(".sec2").map(str::parse::<Sector>)
            && Variant::MALOM.contains(&sector.variant())
        {
            insert(&mut self.sectors, sector, origin);
        } else if let Some(Ok(variant)) = name.strip_suffix(".secval").map(str::parse)
            && Variant::MALOM.contains(&variant)
        {
            insert(&mut self.secvals, variant, origin);
        } else if let Some((tables, sector)) = place_in(&mut self.tables, &name) {
            insert(tables, sector, origin);
        } else {
            return false;
        }
        true
    }
}

/// Where a table of that name belongs.
fn place_in<'a, T>(
    tables: &'a mut ByKind<T>,
    name: &str,
) -> Option<(&'a mut BTreeMap<Sector, T>, Sector)> {
    match name.rsplit_once('.')? {
        (stem, "wdl") => Some((&mut tables.outcomes, stem.parse().ok()?)),
        (stem, "dtr") => Some((&mut tables.distances, stem.parse().ok()?)),
        _ => None,
    }
}

fn insert<K: Ord>(files: &mut BTreeMap<K, Origin>, key: K, mut origin: Origin) {
    if let Some(rival) = files.get(&key) {
        let cause = format!("{} has the same name; keep one of them", rival.name());
        origin = Origin::Ambiguous(Error::input(origin.name(), cause));
    }
    files.insert(key, origin);
}
