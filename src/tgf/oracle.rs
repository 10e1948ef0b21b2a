//! The database behind the seam of Sanmill's app: one state in, tokens or a value out.

use std::{fmt, path::Path, sync::Arc};

use super::{Status, actions};
use crate::{
    database::{Database, Missing},
    error::{Error, ErrorKind},
    game::{Answer, Counts, Game, Position, Sector, Variant},
    search::{Draws, MillState, Objection, Rules, resumed_game},
    store::Options,
};

/// A game needs few outcomes again, and a phone has little memory.
const TABLE_CACHE_BYTES: u64 = 2 << 20;
/// A packed file is searched more deeply, and one turn's search spares much of the next one's.
const PACKED_CACHE_BYTES: u64 = 6 << 20;
const SECTOR_FILE_BYTES: u64 = 8 << 20;

/// Perfect play for an app that asks once for each action.
///
/// ```
/// # #[cfg(feature = "embedded")] {
/// use malom_db::search::{Draws, Rules};
/// use malom_db::{Database, Position, tgf::Oracle};
///
/// let oracle = Oracle::from(Database::embedded());
/// // An app makes these two with `tgf_state!` and `tgf_rules!`.
/// let (state, rules): (Position, _) = ("f6,g7,b2/b4,f2,d2 w".parse()?, Rules::default());
/// assert_eq!(oracle.best_tokens(&state, &rules, Draws::Traps)?, ["f6-a7"]);
/// assert_eq!(oracle.evaluate(&state, &rules)?, (1, 7));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It keeps nothing of a game, so any thread may ask about any state under any rules. A clone is
/// cheap, and shares what has been loaded.
#[derive(Clone, Debug)]
pub struct Oracle {
    database: Database,
    /// Those of its files. Games with limits come first, because their tables say more.
    games: Arc<[Variant]>,
}

/// Why an [`Oracle`] has no answer. It prints as a sentence that an app can show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum NoAnswer {
    /// The database does not describe the position under these rules.
    OtherRules(Objection),
    /// It takes a file that the database lacks.
    Missing(Missing),
    /// A file is damaged or cannot be read.
    BadFile(Error),
    /// The state is no position of the game.
    BadState(Error),
    /// There is no action to make, or no side to move.
    GameOver,
}

impl Oracle {
    /// Opens a packed file, or a folder of tables or sector files, with the small caches that suit a phone. For other
    /// settings, or for files in memory, make it from a [`Database`].
    ///
    /// # Errors
    ///
    /// As for [`Database::open`], or if the folder has no file that this build reads.
    pub fn open(path: impl AsRef<Path>) -> Result<Oracle, Error> {
        let cache = if path.as_ref().is_file() { PACKED_CACHE_BYTES } else { TABLE_CACHE_BYTES };
        // An app takes a failure for a wrong path, so the embedded sector must not hide one.
        let options = Options::new()
            .embedded_fallback(false)
            .table_cache_limit(cache)
            .memory_limit(SECTOR_FILE_BYTES);
        let database = options.open_all([&path])?;
        if database.sectors().is_empty() {
            let subject = database.folders()[0].display().to_string();
            let remark =
                database.remarks().first().and_then(|remark| remark.strip_prefix(&subject));
            let cause = remark.map_or("it has no table; `malom solve` makes them", |remark| {
                remark.trim_start_matches(": ")
            });
            return Err(Error::new(ErrorKind::Io, &subject, cause));
        }
        Ok(database.into())
    }

    /// What it can answer under these rules, and what it lacks. No file is read.
    pub fn status(&self, rules: &Rules) -> Status {
        let game = rules.variant_to_solve();
        let described = Sector::all(game)
            .into_iter()
            .filter(|sector| rules.objection_to(sector.usual_mover(), sector.0).is_none());
        let sectors = described.map(|sector| self.as_stored(sector.0, rules));
        Status::of(&self.database, game, sectors, rules.objection())
    }

    /// The actions that are tied for best, each as `d6`, `a1-a4` or `xg7`. There is at least one, and
    /// they come once each, in the order of their text.
    ///
    /// After one that closes a mill, ask again with the removal pending. In a won position each of
    /// them makes progress, so taking any one every time never repeats a position.
    pub fn best_tokens(
        &self,
        state: &impl MillState,
        rules: &Rules,
        draws: Draws,
    ) -> Result<Vec<String>, NoAnswer> {
        self.best_tokens_after(state, &[] as &[Position], rules, draws)
    }

    /// The same with the game's history, as [`Prober::root_turns`](crate::search::Prober::root_turns)
    /// takes it. That matters only where earlier turns were not the oracle's: it then goes round a
    /// position that would draw a won game, and makes for one that would save a lost game.
    pub fn best_tokens_after(
        &self,
        state: &impl MillState,
        recorded: &[impl MillState],
        rules: &Rules,
        draws: Draws,
    ) -> Result<Vec<String>, NoAnswer> {
        let game = resumed_game(self.position_of(state, rules)?, recorded, rules.limits());
        self.tokens(&game, draws)
    }

    /// Not generic, so that an app has its code once.
    fn tokens(&self, game: &Game, draws: Draws) -> Result<Vec<String>, NoAnswer> {
        let ranking = self.database.rank(game, draws.detail()).map_err(NoAnswer::BadFile)?;
        if let Some(missing) = ranking.missing() {
            return Err(NoAnswer::Missing(missing));
        }
        let firsts = ranking.strongest().filter_map(|turn| actions(turn).next());
        let mut tokens = Vec::from_iter(firsts.map(|action| action.to_string()));
        tokens.sort_unstable();
        tokens.dedup();
        if tokens.is_empty() { Err(NoAnswer::GameOver) } else { Ok(tokens) }
    }

    /// The outcome for the side to move under the move limit, and its steps.
    ///
    /// The outcome is 1 for a win, 0 for a draw and -1 for a loss. The steps are the plies until a
    /// stone is placed or removed or the game ends. They are -1 in a draw, and where they take a
    /// file of distances that is missing.
    pub fn evaluate(&self, state: &impl MillState, rules: &Rules) -> Result<(i32, i32), NoAnswer> {
        let game = Game::new(self.position_of(state, rules)?, rules.limits());
        match self.database.evaluate_game(&game).map_err(NoAnswer::BadFile)? {
            Answer::Known(value) => {
                Ok((value.outcome() as i32, value.to_removal().map_or(-1, u32::cast_signed)))
            }
            Answer::NotCovered(sector) => Err(NoAnswer::Missing(Missing::Outcomes(sector))),
        }
    }

    /// The state as a position of the game whose files answer for it.
    fn position_of(&self, state: &impl MillState, rules: &Rules) -> Result<Position, NoAnswer> {
        if state.side_to_move() == -1 {
            return Err(NoAnswer::GameOver);
        }
        // Other rules have states that are no positions, such as one that owes two removals.
        let position = Position::from_state(rules.variant(), state).map_err(|error| {
            rules.objection().map_or(NoAnswer::BadState(error), NoAnswer::OtherRules)
        })?;
        if let Some(objection) = rules.objection_at(&position, state) {
            return Err(NoAnswer::OtherRules(objection));
        }
        let (_, counts) = position.after_any_pending_removal();
        Ok(position.for_files_of(self.as_stored(counts, rules).variant()))
    }

    /// The sector whose file answers for these counts, or else the one whose file the solver would write.
    fn as_stored(&self, counts: Counts, rules: &Rules) -> Sector {
        let mut twins = self.games.iter().map(|&game| Sector(counts.in_game(game)));
        let is_exact = |twin: &Sector| self.database.has_sector_file(*twin) && rules.reads(*twin);
        let exact = twins.clone().rev().find(is_exact);
        let table = || twins.find(|twin| rules.reads(*twin) && self.database.covers(*twin));
        let wanted = || Sector(counts.in_game(rules.variant_to_solve())).filed_as();
        exact.or_else(table).unwrap_or_else(wanted)
    }
}

impl From<Database> for Oracle {
    fn from(database: Database) -> Oracle {
        let mut games = Vec::from_iter(database.sectors().into_iter().rev().map(Sector::variant));
        games.dedup();
        Oracle { database, games: games.into() }
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoAnswer::OtherRules(objection) => objection.fmt(f),
            NoAnswer::Missing(Missing::Outcomes(sector)) => {
                write!(f, "{}: the table is missing", sector.table_name())
            }
            NoAnswer::Missing(Missing::Distances(sector)) => write!(
                f,
                "{}: the file is missing, and the quickest win takes its distances",
                sector.distances_name()
            ),
            NoAnswer::BadFile(error) | NoAnswer::BadState(error) => error.fmt(f),
            NoAnswer::GameOver => f.write_str("the game is over"),
        }
    }
}

impl std::error::Error for NoAnswer {}
