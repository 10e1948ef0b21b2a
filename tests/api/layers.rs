//! The folders of `src/` import one way.

use std::{fs, path::Path};

/// From the bottom up.
const LAYERS: [&str; 8] =
    ["error", "game", "sectors", "tables", "store", "database", "search", "tgf"];

/// The first name of each path that a file's code reaches through `crate::`.
fn reached_by(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let (code, mut names) = (Vec::from_iter(code).join(" "), Vec::new());
    let name_at = |text: &str| {
        String::from_iter(
            text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_'),
        )
    };
    // A macro's `$crate` is its user's way in.
    for path in code.replace("$crate::", "").split("crate::").skip(1) {
        let mut depth = 0;
        for (place, symbol) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            match (depth, symbol) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name_at(&path[place + 1..])),
                _ => {}
            }
        }
        names.push(name_at(path));
    }
    names.retain(|name| !name.is_empty() && name != "impl_mill_state");
    names
}

/// Returns the number of paths that it has checked.
fn check(path: &Path, allowed: &[&str]) -> usize {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .map(|entry| check(&entry.unwrap().path(), allowed))
            .sum();
    }
    let names = reached_by(&fs::read_to_string(path).unwrap());
    for name in &names {
        assert!(allowed.contains(&name.as_str()), "{} reaches crate::{name}", path.display());
    }
    names.len()
}

#[test]
fn a_folder_imports_only_those_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(fs::read_dir(&source).unwrap().count(), LAYERS.len() + 1, "lib.rs and the layers");
    let paths = (0..LAYERS.len()).map(|top| check(&source.join(LAYERS[top]), &LAYERS[..=top]));
    assert!(paths.sum::<usize>() > 100);
}
