//! The flags and arguments that several commands share.

use std::{
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{Args, ValueHint};
use malom_db::{Database, Error, Limits, Options, Sector, Variant};
use malom_gen::data_folder;
use malom_study::{
    limits, list,
    review::Settings,
    sample::{Filter, Phase},
    text,
};

use crate::status::{Failure, complain};

#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    pub source: DbFlag,

    /// The game, such as std or twelve. `malom info` lists them
    #[arg(long, default_value_t)]
    pub variant: Variant,
}

#[derive(Args)]
pub struct MovesFlag {
    /// Turns to play first, such as "d2 d6 f4", from POSITION or else from the empty board
    #[arg(long, value_name = "TURNS")]
    pub moves: Option<String>,
}

impl MovesFlag {
    /// The text of the position that the turns lead to. There is none without a start or turns.
    pub fn text_after(&self, start: Option<&OsStr>) -> Option<String> {
        let start = start.map(OsStr::to_string_lossy);
        match &self.moves {
            Some(moves) => Some(list::with_moves(start.as_deref(), moves)),
            None => start.map(Into::into),
        }
    }
}

#[derive(Args)]
pub struct DbFlag {
    /// A packed file, or a folder of tables or sector files. It may be given more than once
    /// [default: the folder that `malom solve` writes to]
    #[arg(long, env = "MALOM_DB", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    db: Vec<OsString>,

    /// Believe sector files without checking their SHA-256. A damaged one may then answer wrongly
    #[arg(long)]
    trust_sector_files: bool,
}

impl DbFlag {
    /// Those that were named, or else the per-user folder if it is there.
    pub fn paths(&self) -> Vec<PathBuf> {
        // Shells clear a variable by making it empty.
        let mut paths =
            Vec::from_iter(self.db.iter().filter(|it| !it.is_empty()).map(PathBuf::from));
        if paths.is_empty() {
            paths.extend(data_folder().filter(|folder| folder.exists()));
        }
        paths
    }

    pub fn open(&self) -> Result<Database, Error> {
        self.open_with(&Options::new())
    }

    pub fn open_with(&self, options: &Options) -> Result<Database, Error> {
        let options = options.clone().trust_sector_files(self.trust_sector_files);
        let database = options.open_all(self.paths())?;
        database.remarks().iter().for_each(complain);
        Ok(database)
    }
}

#[derive(Args)]
pub struct PlaceFlags {
    /// Only this sector, such as 5v5 or std_4_5_5_4. It may be given more than once
    #[arg(long = "sector", value_name = "SECTOR")]
    sectors: Vec<String>,

    /// Only this part of the game: placing, moving or flying
    #[arg(long)]
    phase: Option<Phase>,

    /// The game, if SECTOR does not name it. `malom info` lists them [default: std]
    #[arg(long)]
    pub variant: Option<Variant>,
}

impl PlaceFlags {
    pub fn filter(&self) -> Result<Filter, Failure> {
        let mut filter = Filter::default();
        filter.sectors =
            self.sectors.iter().map(|name| sector(name, self.variant)).collect::<Result<_, _>>()?;
        (filter.variant, filter.phase) = (self.variant.unwrap_or_default(), self.phase);
        Ok(filter)
    }
}

#[derive(Args)]
pub struct LimitFlag {
    /// The plies without a placement or removal that draw a game, counting from the position's CLOCK
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u16).range(1..))]
    pub move_limit: Option<u16>,
}

/// For the commands that play or judge whole games.
#[derive(Args)]
pub struct GameLimits {
    /// The plies without a placement or removal that draw a game, or 0 for no limit [default: 100]
    #[arg(long, value_name = "PLIES")]
    move_limit: Option<u16>,

    /// How often a position must come to draw a game, or 0 for no such rule [default: 3]
    #[arg(long, value_name = "TIMES")]
    repetitions: Option<u16>,
}

impl GameLimits {
    pub fn limits(&self) -> Result<Limits, Failure> {
        limits::chosen(self.move_limit, self.repetitions)
            .map_err(|error| format!("--{error}").into())
    }
}

/// For the commands that judge the games of a file.
#[derive(Args)]
pub struct JudgingFlags {
    #[command(flatten)]
    source: DbFlag,

    /// The game, if its record does not name it, or names rules that the database does not hold:
    /// one that `malom info` lists [default: std]
    #[arg(long)]
    variant: Option<Variant>,

    #[command(flatten)]
    limits: GameLimits,
}

impl JudgingFlags {
    pub fn open(&self) -> Result<(Database, Settings<'static>), Failure> {
        let (database, mut settings) = (self.source.open()?, Settings::default());
        (settings.variant, settings.limits) = (self.variant, self.limits.limits()?);
        Ok((database, settings))
    }
}

/// For the commands that go through whole sectors.
#[derive(Args)]
pub struct Memory {
    /// The memory for the sectors in hand. What does not fit is read from disk, far more slowly
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory: u32,
}

impl Memory {
    pub fn options(&self) -> Options {
        Options::new().memory_limit(u64::from(self.memory) << 20)
    }
}

pub fn sector(text: &str, variant: Option<Variant>) -> Result<Sector, Failure> {
    text::sector(text, variant).map_err(|error| match error {
        malom_study::Error::Input { setting: Some(flag), .. } => {
            format!("--{flag}: {error}").into()
        }
        other => other.into(),
    })
}
