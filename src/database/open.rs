//! Opening a database with settings of one's own.

use std::{path::Path, sync::Arc};

use super::Database;
use crate::{
    error::Error,
    store::{Catalog, Options, Store},
    tables::Source,
};

impl Options {
    /// Opens any number of folders and packed files as one database, each as [`Database::open`]
    /// does. Where several have a sector, the first one's is used. A sector file is read with the
    /// `.secval` of its own folder.
    ///
    /// # Errors
    ///
    /// As for [`Database::open`].
    pub fn open_all(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Database, Error> {
        let catalogs = paths.into_iter().map(|path| Catalog::of_path(path.as_ref(), self));
        Ok(self.open_catalogs(catalogs.collect::<Result<_, _>>()?))
    }

    /// [`Database::from_bytes`] with these options.
    ///
    /// # Errors
    ///
    /// As for [`Database::from_bytes`].
    pub fn open_bytes<N, B>(
        &self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Database, Error>
    where
        N: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        let mut catalog = Catalog::default();
        for (name, bytes) in files {
            catalog.add_bytes(name.as_ref(), Arc::new(bytes), self)?;
        }
        Ok(self.open_catalogs(vec![catalog]))
    }

    /// Opens tables that the caller reads. Each comes with its file's name, such as
    /// `std_3_4_0_0.wdl` or `std_3_4_0_0.dtr`. That of a packed file ends in `.malom`.
    ///
    /// # Errors
    ///
    /// If a name is not like those, or the start of a packed file is damaged or cannot be read.
    pub fn open_tables<N: AsRef<str>, S: Source + 'static>(
        &self,
        tables: impl IntoIterator<Item = (N, S)>,
    ) -> Result<Database, Error> {
        let mut catalog = Catalog::default();
        for (name, source) in tables {
            catalog.add_source(name.as_ref(), Arc::new(source), self)?;
        }
        Ok(self.open_catalogs(vec![catalog]))
    }

    /// [`Database::open_mapped`] with these options.
    ///
    /// # Safety
    ///
    /// As for [`Database::open_mapped`].
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    #[cfg(feature = "sectors")]
    #[allow(unsafe_code)]
    pub unsafe fn open_mapped(&self, folder: impl AsRef<Path>) -> Result<Database, Error> {
        let mut store = Store::new(vec![Catalog::of_path(folder.as_ref(), self)?], self);
        // SAFETY: the caller makes that promise.
        store.sector_files.mapping =
            Some(unsafe { crate::store::sector_files::MayMap::promised() });
        Ok(Database { store: Arc::new(store) })
    }

    fn open_catalogs(&self, catalogs: Vec<Catalog>) -> Database {
        Database { store: Arc::new(Store::new(catalogs, self)) }
    }
}
