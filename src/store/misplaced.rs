//! Explains a folder that looks empty, though a download has gone into it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::error::Printable;

/// So many entries of a folder are looked at, and so many folders in all.
const MOST_ENTRIES: usize = 1000;
const MOST_FOLDERS: usize = 50;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(listing.take(MOST_ENTRIES).map(|entry| entry.path()));
    paths.sort();
    paths
}

fn with_ending<'a>(paths: &'a [PathBuf], endings: &[&str]) -> Option<&'a PathBuf> {
    paths.iter().find(|path| {
        path.extension().is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
    })
}

pub(super) fn remark(folder: &Path) -> Option<String> {
    let shown = |path: &Path| Printable(&path.display().to_string()).to_string();
    let say = |found: String| {
        Some(format!("{}: it has no sector file or table, but {found}", shown(folder)))
    };
    let own = entries(folder);
    let children = Vec::from_iter(
        own.iter().filter(|it| it.is_dir()).take(MOST_FOLDERS).map(|it| (it.clone(), entries(it))),
    );
    let deeper =
        children.iter().flat_map(|child| &child.1).filter(|it| it.is_dir()).take(MOST_FOLDERS);
    let grandchildren = Vec::from_iter(deeper.map(|it| (it.clone(), entries(it))));

    if let Some(packed) = with_ending(&own, &["malom"]).filter(|it| it.is_file()) {
        say(format!("it has {}; name that file", shown(packed)))
    } else if let Some((inner, _)) = children
        .iter()
        .chain(&grandchildren)
        .find(|it| with_ending(&it.1, &["sec2", "wdl"]).is_some())
    {
        say(format!("{} has; name that folder", shown(inner)))
    } else if let Some(old) = with_ending(&own, &["sec"]) {
        say(format!(
            "{} is of Malom's older .sec format; get the .sec2 files, or run `malom solve`",
            shown(old)
        ))
    } else {
        say(format!(
            "it has {}; unpack that first",
            shown(with_ending(&own, &["zip", "7z", "rar", "gz", "xz", "tar"])?)
        ))
    }
}
