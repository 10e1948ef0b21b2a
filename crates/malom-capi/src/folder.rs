//! The process's one open folder.

use std::{
    mem,
    path::Path,
    sync::{PoisonError, RwLock},
};

use malom_db::{Database, Detail, Game, Limits, Options, Position, Turn, Variant, raw};

use crate::{
    failure::{Failure, Status},
    walk::Cursors,
};

/// A call holds it for reading throughout, so its answer comes from one folder and one variant.
static CURRENT: RwLock<Option<Folder>> = RwLock::new(None);

pub(crate) struct Folder {
    pub(crate) database: Database,
    pub(crate) variant: Variant,
    pub(crate) walks: Cursors,
}

impl Folder {
    /// Callers take a failure here to mean a wrong path, so the embedded sector must not hide one.
    pub(crate) fn open(path: &Path, variant: Variant) -> Result<Folder, Failure> {
        let opened = Options::new().embedded_fallback(false).open_all([path]);
        let database = opened.map_err(Failure::of_files)?;
        let sectors = raw::files(&database)
            .map(|(sector, _)| sector)
            .filter(|sector| sector.variant() == variant);
        // One row is enough to show that the .secval is there and well formed.
        let row = sectors.map(|sector| raw::sector_value(&database, sector)).reduce(Result::or);
        if row.transpose().map_err(Failure::of_files)?.is_none()
            && !database.tables().any(|sector| sector.variant() == variant)
        {
            let cause = match database.packed_files() {
                [file] => format!("it holds the game {}, not {variant}", file.variant()),
                _ => format!("the folder has no {variant}_*.sec2 file or {variant}_*.wdl table"),
            };
            return Err(Failure::new(Status::BadFile, path.display(), cause));
        }
        Ok(Folder { database, variant, walks: Cursors::default() })
    }

    /// The placement or move of a best turn, or its removal if nothing else is left.
    pub(crate) fn best_action(&self, position: &Position) -> Result<Turn, Failure> {
        let mut detail = Detail::BEST;
        detail.grades = true;
        let game = Game::new(*position, Limits::NONE);
        let ranking = self.database.rank(&game, detail).map_err(Failure::of_files)?;
        let Some(turn) = ranking.best().next() else {
            return Err(match ranking.missing() {
                Some(missing) => Failure::missing(missing),
                None => Failure::new(Status::GameOver, "position", "the game is over"),
            });
        };
        Ok(match (turn.from(), turn.to()) {
            (Some(from), Some(to)) => Turn::moving(from, to),
            (None, Some(to)) => Turn::placing(to),
            (_, None) => turn,
        })
    }
}

pub(crate) fn with_current<T>(
    job: impl FnOnce(&Folder) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let none = || Failure::new(Status::NoDatabase, "database", "none is open; call pd_init_std");
    job(CURRENT.read().unwrap_or_else(PoisonError::into_inner).as_ref().ok_or_else(none)?)
}

pub(crate) fn set_current(folder: Option<Folder>) {
    // Bound to a name, so that it is freed after the lock is released.
    let _previous =
        mem::replace(&mut *CURRENT.write().unwrap_or_else(PoisonError::into_inner), folder);
}
