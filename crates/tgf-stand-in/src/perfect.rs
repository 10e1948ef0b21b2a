//! Stands for the app's seam, `games/mill/perfect.rs` of the crate tgf-frb.

use malom_db::{search::Draws, tgf::Oracle, tgf_rules, tgf_state};

use crate::{Action, GameStateSnapshot, MillRules, MillVariantOptions};

static ORACLE: std::sync::RwLock<Option<Oracle>> = std::sync::RwLock::new(None);

fn oracle() -> Option<Oracle> {
    ORACLE.read().unwrap().clone()
}

pub(crate) fn init_database_path(path: String) -> bool {
    *ORACLE.write().unwrap() = Oracle::open(path).ok();
    oracle().is_some()
}

pub(crate) fn deinit_database() {
    *ORACLE.write().unwrap() = None;
}

fn ensure_database_for_options(_: &MillVariantOptions) -> bool {
    oracle().is_some()
}

/// The app's own entry points.
pub fn mill_perfect_db_init(path: String) -> bool {
    init_database_path(path)
}

pub fn mill_perfect_db_deinit() {
    deinit_database();
}

#[derive(Debug)]
pub struct MillPerfectDatabaseStatus {
    pub readable: bool,
    pub has_metadata: bool,
    pub has_available_sectors: bool,
    pub error: String,
    pub variants: Vec<()>,
}

pub fn mill_perfect_db_status(path: String) -> MillPerfectDatabaseStatus {
    let error = malom_db::tgf::Oracle::open(path).err().map(|error| error.to_string());
    MillPerfectDatabaseStatus {
        readable: error.is_none(),
        has_metadata: error.is_none(),
        has_available_sectors: error.is_none(),
        error: error.unwrap_or_default(),
        variants: Vec::new(),
    }
}

/// For a build that has its files in memory.
pub fn init_database_bytes(files: Vec<(String, Vec<u8>)>) -> bool {
    *ORACLE.write().unwrap() = malom_db::Database::from_bytes(files).ok().map(Oracle::from);
    oracle().is_some()
}

pub fn first_best_action(
    snapshot: &GameStateSnapshot,
    options: &MillVariantOptions,
) -> Option<Action> {
    let state = MillRules::decode_snapshot(*snapshot);
    let told = tgf_state!(state, MillRules::new(options.clone()));
    let tokens = oracle()?.best_tokens(&told, &tgf_rules!(options), Draws::Traps).ok()?;
    let token = tokens.into_iter().next()?;
    MillRules::legal_actions(snapshot).into_iter().find(|action| action.token() == token)
}

/// The search's pick if it is tied for best, and else the first that is.
pub fn best_action(
    snapshot: &GameStateSnapshot,
    options: &MillVariantOptions,
    search_action: Action,
) -> Option<Action> {
    let state = MillRules::decode_snapshot(*snapshot);
    let told = tgf_state!(state, MillRules::new(options.clone()));
    let tokens = oracle()?.best_tokens(&told, &tgf_rules!(options), Draws::Traps).ok()?;
    let mut legal = [search_action].into_iter().chain(MillRules::legal_actions(snapshot));
    legal.find(|action| tokens.contains(&action.token()))
}

/// Each action that has a value, with its outcome for the player who makes it, and the steps after it.
pub fn overlay(
    snapshot: &GameStateSnapshot,
    options: &MillVariantOptions,
) -> Vec<(String, i32, i32)> {
    let (database_available, mut rows) = (ensure_database_for_options(options), Vec::new());
    for action in MillRules::legal_actions(snapshot) {
        let next = MillRules(options.clone()).apply(snapshot, action);
        let next_state = MillRules::decode_snapshot(next);
        if database_available
            && let Some(oracle) = oracle()
            && let told = tgf_state!(next_state, MillRules::new(options.clone()))
            && let Ok((wdl, steps)) = oracle.evaluate(&told, &tgf_rules!(options))
        {
            let sign = if next.side_to_move == snapshot.side_to_move { 1 } else { -1 };
            rows.push((action.token(), sign * wdl, steps));
        }
    }
    rows
}
