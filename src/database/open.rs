//! Opening a database with settings of one's own.

use std::{path::Path, sync::Arc};

use super::Database;
use crate::{
    error::Error,
    store::{Catalog, Options, Store},
    tables::Source,
};

impl Options {
    /// Opens any number of folders as one database, each as [`Database::open`] does. Of files with
    /// one name, the first folder's is used. A sector file is read with the `.secval` of its own
    /// folder.
    ///
    /// # Errors
    ///
    /// If a folder cannot be listed.
    pub fn open_all(
        &self,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Database, Error> {
        let catalogs = folders.into_iter().map(|folder| Catalog::of_folder(folder.as_ref()));
        Ok(self.open_catalogs(catalogs.collect::<Result<_, _>>()?))
    }

    /// [`Database::from_bytes`] with these options.
    ///
    /// # Errors
    ///
    /// If a name is not that of a table, a sector file or a `.secval`.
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
            catalog.add_bytes(name.as_ref(), Arc::new(bytes))?;
        }
        Ok(self.open_catalogs(vec![catalog]))
    }

    /// Opens tables that the caller reads. Each comes with its file's name, such as
    /// `std_3_4_0_0.wdl` or `std_3_4_0_0.dtr`.
    ///
    /// # Errors
    ///
    /// If a name is not like those.
    pub fn open_tables<N: AsRef<str>, S: Source + 'static>(
        &self,
        tables: impl IntoIterator<Item = (N, S)>,
    ) -> Result<Database, Error> {
        let mut catalog = Catalog::default();
        for (name, source) in tables {
            catalog.add_source(name.as_ref(), Arc::new(source))?;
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
        let mut store = Store::new(vec![Catalog::of_folder(folder.as_ref())?], self);
        // SAFETY: the caller makes that promise.
        store.sector_files.mapping =
            Some(unsafe { crate::store::sector_files::MayMap::promised() });
        Ok(Database { store: Arc::new(store) })
    }

    fn open_catalogs(&self, catalogs: Vec<Catalog>) -> Database {
        Database { store: Arc::new(Store::new(catalogs, self)) }
    }
}
