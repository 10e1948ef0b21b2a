//! Lists of SHA-256 sums, and checking a folder against one.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressIterator};
use malom_gen::sha256_of;

use crate::lines::Lines;

/// Some thirty times what all three games need.
const MOST_LINES: u64 = 150_000;

pub struct Digests {
    /// The folder's files that the list names, with their sums.
    expected: BTreeMap<PathBuf, String>,
    /// The sector files, tables and packed files that it does not name.
    pub unlisted: Vec<String>,
}

impl Digests {
    /// The list may name files that the folder lacks, since any subset is a database.
    pub fn read(list: &Path, paths: &[PathBuf]) -> Result<Digests, String> {
        let sums = sums_by_name(list).map_err(|cause| format!("{}: {cause}", list.display()))?;
        let mut files = Vec::new();
        for path in paths {
            if path.is_file() {
                files.push(path.clone());
                continue;
            }
            let listing = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
            let listing = listing.map_err(|error| format!("{}: {error}", path.display()))?;
            files.extend(listing.iter().map(fs::DirEntry::path));
        }
        let mut digests = Digests { expected: BTreeMap::new(), unlisted: Vec::new() };
        for file in files {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_data = paths.contains(&file)
                || [".sec2", ".wdl", ".dtr"].iter().any(|it| name.ends_with(it));
            match sums.get(&name) {
                Some(sum) => _ = digests.expected.insert(file, sum.clone()),
                None if is_data => digests.unlisted.push(name),
                None => {}
            }
        }
        digests.unlisted.sort();
        if digests.expected.is_empty() {
            return Err(format!("{}: it names no file that is there", list.display()));
        }
        Ok(digests)
    }

    /// The number of files that match, and what is wrong with the others.
    pub fn check(&self) -> (usize, Vec<String>) {
        let bar = ProgressBar::new(self.expected.len() as u64);
        let fault = |(path, expected): (&PathBuf, &String)| match sha256_of(path) {
            Ok(found) if found == *expected => None,
            Ok(found) => {
                Some(format!("{}: its SHA-256 is {found}, not {expected}", path.display()))
            }
            Err(error) => Some(format!("{}: {error}", path.display())),
        };
        let faults: Vec<String> =
            self.expected.iter().progress_with(bar).filter_map(fault).collect();
        (self.expected.len() - faults.len(), faults)
    }
}

fn sums_by_name(list: &Path) -> Result<BTreeMap<String, String>, crate::status::Failure> {
    let mut lines = Lines::new(BufReader::new(File::open(list)?))?;
    let mut sums = BTreeMap::new();
    while let Some((number, line)) = lines.next(|| Ok(()))? {
        if number > MOST_LINES {
            return Err(format!("it has more than {MOST_LINES} lines").into());
        }
        let line = String::from_utf8_lossy(line).to_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_sum =
            |word: &str| word.len() == 64 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (path, sum) = match words[..] {
            [] | ["file", "bytes", "sha256"] => continue,
            [first, ..] if first.starts_with('#') => continue,
            // Only the file's own name counts, and no database file has a space in that.
            [sum, .., path] if is_sum(sum.trim_start_matches('\\')) => (path, sum.trim_start_matches('\\')),
            [.., path, size, sum] if is_sum(sum) && size.parse::<u64>().is_ok() => (path, sum),
            _ => return Err(format!("line {number}: expected \"SUM  NAME\" or \"NAME SIZE SUM\", with a SUM of 64 hexadecimal digits").into()),
        };
        let name = path.rsplit(['/', '\\', '*']).next().unwrap_or(path);
        if sums.insert(name.to_owned(), sum.to_owned()).is_some_and(|earlier| earlier != sum) {
            return Err(format!("line {number}: {name} already has another sum").into());
        }
    }
    Ok(sums)
}
