//! The ways to open a database.

use std::{path::Path, sync::Arc};

use crate::{
    Database, Error, Options,
    store::{Catalog, MayMap, Store},
    tables::Source,
};

impl Database {
    /// The sector that is compiled in: [`Sector::STANDARD_3V3`](crate::Sector::STANDARD_3V3).
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Database {
        Database::over(Store::new(vec![Catalog::default()], &Options::new(), None))
    }

    /// Opens a folder with any subset of the tables, and of the `.sec2` files with the `.secval` of
    /// their variants.
    ///
    /// The folder is listed now, so files added later are not seen. Letter case in names does not
    /// matter, and other files are passed over. Small sectors are copied into memory, and large
    /// ones read at each probe, within the bounds of [`Options`]. A file that is truncated or
    /// rewritten meanwhile gives an error, or the answer that it held before.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub fn open(folder: impl AsRef<Path>) -> Result<Database, Error> {
        Options::new().open(folder)
    }

    /// Opens files that the caller holds, such as an app's assets, without copying them.
    ///
    /// Each comes with its name, such as `std_3_4_0_0.sec2` or `assets/std.secval`. They are
    /// treated as the files of a folder are.
    ///
    /// # Errors
    ///
    /// If a name is not that of a sector, a `.secval` or a table.
    pub fn from_bytes<N, B>(files: impl IntoIterator<Item = (N, B)>) -> Result<Database, Error>
    where
        N: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        Options::new().open_bytes(files)
    }
}

impl Options {
    /// [`Database::open`] with these options.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, or the limit on open files is 0.
    pub fn open(&self, folder: impl AsRef<Path>) -> Result<Database, Error> {
        self.open_folders([folder], None)
    }

    /// Opens any number of folders as one database. Of files with one name, the first folder's is
    /// used. A sector file is read with the `.secval` of its own folder.
    ///
    /// # Errors
    ///
    /// As for [`Options::open`].
    pub fn open_all(
        &self,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Database, Error> {
        self.open_folders(folders, None)
    }

    /// [`Database::from_bytes`] with these options.
    ///
    /// # Errors
    ///
    /// If a name is not that of a sector, a `.secval` or a table.
    pub fn open_bytes<N, B>(
        &self,
        files: impl IntoIterator<Item = (N, B)>,
    ) -> Result<Database, Error>
    where
        N: AsRef<str>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        self.open_bytes_and_tables(files, std::iter::empty::<(N, B)>())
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
        self.open_bytes_and_tables(std::iter::empty::<(N, Vec<u8>)>(), tables)
    }

    /// [`Options::open_bytes`] and [`Options::open_tables`] as one database.
    ///
    /// # Errors
    ///
    /// As for those.
    pub fn open_bytes_and_tables(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]> + Send + Sync + 'static)>,
        tables: impl IntoIterator<Item = (impl AsRef<str>, impl Source + 'static)>,
    ) -> Result<Database, Error> {
        let mut catalog = Catalog::default();
        for (name, bytes) in files {
            catalog.add_bytes(name.as_ref(), Arc::new(bytes))?;
        }
        for (name, source) in tables {
            catalog.add_source(name.as_ref(), Arc::new(source))?;
        }
        Ok(Database::over(Store::new(vec![catalog], self, None)))
    }

    fn open_folders(
        &self,
        folders: impl IntoIterator<Item = impl AsRef<Path>>,
        map: Option<MayMap>,
    ) -> Result<Database, Error> {
        if self.open_file_limit == 0 {
            return Err(Error::input("open_file_limit", "it must be at least 1"));
        }
        let mut catalogs = folders
            .into_iter()
            .map(|it| Catalog::of_folder(it.as_ref()))
            .collect::<Result<Vec<_>, _>>()?;
        if catalogs.is_empty() {
            catalogs.push(Catalog::default());
        }
        Ok(Database::over(Store::new(catalogs, self, map)))
    }
}

#[allow(unsafe_code)]
impl Options {
    /// [`Database::open_mapped`] with these options.
    ///
    /// # Safety
    ///
    /// As for [`Database::open_mapped`].
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub unsafe fn open_mapped(&self, folder: impl AsRef<Path>) -> Result<Database, Error> {
        // SAFETY: the caller makes that promise.
        self.open_folders([folder], Some(unsafe { MayMap::promised() }))
    }
}

#[allow(unsafe_code)]
impl Database {
    /// Opens a folder as [`Database::open`] does, but maps each sector into memory on first use.
    ///
    /// A sector of any size is then probed with no lock or system call, no descriptor stays open,
    /// and the operating system decides which pages to keep.
    ///
    /// # Safety
    ///
    /// While this handle or a clone of it lives, no `.sec2` file in the folder may be changed or
    /// truncated. The process may also be killed if the disk fails or is taken away.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    pub unsafe fn open_mapped(folder: impl AsRef<Path>) -> Result<Database, Error> {
        // SAFETY: the caller makes the same promise.
        unsafe { Options::new().open_mapped(folder) }
    }
}
