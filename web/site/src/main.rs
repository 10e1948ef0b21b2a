//! Writes the static site. `web/build` runs it, once it has compiled the WebAssembly.

use std::{
    collections::BTreeMap,
    env,
    fmt::Display,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use malom_db::Sector;
use malom_gen::{Solver, SolverOptions};
use malom_site::listing::{self, Listing};
use serde_json::json;
use sha2::{Digest, Sha256};

/// Writes the explorer as a site that any file host can serve.
#[derive(Parser)]
#[command(name = "web/build", bin_name = "web/build")]
struct Arguments {
    /// The folder to write. The tables go into its folder `tables`
    #[arg(value_name = "DIR")]
    site: PathBuf,

    /// The solved folder [default: the one that `malom solve` writes to]
    #[arg(long, env = "MALOM_DB", value_name = "DIR")]
    db: Option<PathBuf>,

    /// Where the folder `tables` will lie, if not beside the page
    #[arg(long, value_name = "URL", value_parser = folder_url)]
    tables_url: Option<String>,

    /// Longer tables are written in parts
    #[arg(long, value_name = "MB", default_value_t = 95, value_parser = clap::value_parser!(u32).range(1..=4000))]
    largest_file: u32,

    #[arg(long, hide = true)]
    wasm: PathBuf,
}

fn folder_url(text: &str) -> Result<String, &'static str> {
    let has_a_start =
        ["https://", "http://", "/", "./", "../"].iter().any(|it| text.starts_with(it));
    if !has_a_start || text.contains(['?', '#', ' ']) {
        return Err("it must be a folder's address, such as https://example.org/tables/");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{path:?}: {error}")
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).map_err(at(path))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).map_err(at(folder))?;
    entries.map(|entry| Ok(entry.map_err(at(folder))?.path())).collect()
}

/// By a rename, because the file that it replaces may be the one that was read.
fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(at(folder))?;
    let file = tempfile::Builder::new().make_in(folder, |it| fs::File::create_new(it));
    let mut file = file.map_err(at(path))?;
    file.write_all(bytes).map_err(at(path))?;
    file.persist(path).map(drop).map_err(at(path))
}

/// Returns the bytes of all the tables.
fn write_tables(solved: &Path, into: &Path, part_bytes: u32) -> Result<usize, String> {
    let mut tables = BTreeMap::new();
    for path in files_in(solved)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let Some((stem, "wdl" | "dtr")) = name.rsplit_once('.') else { continue };
        if stem.parse::<Sector>().is_ok()
            && let Some(rival) = tables.insert(name, path.clone())
        {
            return Err(at(&path)(format!("{rival:?} has the same name; keep one of them")));
        }
    }
    if tables.is_empty() {
        eprintln!("web/build: {solved:?} has no tables, so the site has values for 3v3 alone");
    }
    let (mut listing, mut total) = (Listing { part_bytes, heads: Vec::new() }, 0);
    for (name, path) in tables {
        let bytes = Arc::<[u8]>::from(read(&path)?);
        malom_site::verify(&name, bytes.clone()).map_err(|it| at(&path)(it.reason()))?;
        let parts = bytes.chunks(part_bytes as usize);
        let is_whole = parts.len() == 1;
        for (part, number) in parts.zip(1..) {
            let name = if is_whole { name.clone() } else { format!("{name}.part{number}") };
            write(&into.join(name), part)?;
        }
        listing.heads.extend(bytes.first_chunk());
        total += bytes.len();
    }
    write(&into.join(listing::NAME), &listing.to_bytes()).map(|()| total)
}

/// They are solved here, since the folder may lack them or their distances.
fn ending_tables() -> Result<Vec<(String, Vec<u8>)>, String> {
    let scratch = tempfile::tempdir().map_err(at(&env::temp_dir()))?;
    Solver::new(scratch.path(), &[Sector::STANDARD_3V3], SolverOptions::default())
        .and_then(|solver| solver.run(&false.into(), |_| {}))
        .map_err(|error| error.to_string())?;
    let with_bytes = |name: String| read(&scratch.path().join(&name)).map(|bytes| (name, bytes));
    malom_site::ending_names().into_iter().map(with_bytes).collect()
}

/// By their paths in the site.
fn page_files(wasm: &Path) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut files = BTreeMap::new();
    for folder in ["", "static/", "worker/"] {
        for path in files_in(&web.join("page").join(folder))? {
            if path
                .extension()
                .is_some_and(|it| ["html", "css", "js", "svg"].iter().any(|kind| it == *kind))
            {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                files.insert(format!("{folder}{name}"), read(&path)?);
            }
        }
    }
    files.insert("transport.js".into(), br#"export * from "./static/transport.js";"#.into());
    files.insert("malom.wasm".into(), read(wasm)?);
    files.extend(ending_tables()?);
    Ok(files)
}

fn run(arguments: Arguments) -> Result<(), String> {
    let site = &arguments.site;
    if site.join("index.html").exists() && !site.join("site.js").exists() {
        return Err(at(site)("it holds another site's index.html; name a folder of its own"));
    }
    let solved = arguments.db.or_else(|| malom_gen::data_folder().filter(|it| it.exists()));
    let solved = solved.ok_or("there are no tables; run `malom solve`, or name them with --db")?;
    let table_bytes =
        write_tables(&solved, &site.join("tables"), arguments.largest_file * 1_000_000)?;

    let files = page_files(&arguments.wasm)?;
    let digest = |bytes: &[u8]| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let digests = BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name, digest(bytes))));
    let tables = arguments.tables_url.unwrap_or("tables/".to_owned());
    let mut settings = json!({"tables": tables, "files": digests});
    settings["version"] = digest(settings.to_string().as_bytes()).into();
    write(&site.join("site.js"), format!("self.SITE = {settings};\n").as_bytes())?;
    // A service worker sees only the requests for its own folder and below.
    write(&site.join("offline.js"), br#"importScripts("site.js", "worker/offline.js");"#)?;
    for (name, bytes) in &files {
        write(&site.join(name), bytes)?;
    }
    let megabytes = |bytes: usize| bytes as f64 / 1e6;
    let (page, tables) = (megabytes(files.values().map(Vec::len).sum()), megabytes(table_bytes));
    eprintln!("wrote {site:?}: {page:.1} MB for the page, and {tables:.1} MB of tables");
    Ok(())
}

fn main() -> ExitCode {
    let result = run(Arguments::parse()).map_err(|error| eprintln!("web/build: {error}"));
    result.map_or(ExitCode::from(2), |()| ExitCode::SUCCESS)
}
