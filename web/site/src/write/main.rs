//! Writes the static site. `web/build` runs it, once it has compiled the WebAssembly.

mod files;
mod packed;
mod tables;

use std::{
    collections::BTreeMap,
    env,
    path::{Path, PathBuf},
    process::ExitCode,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use clap::Parser;
use malom_db::Sector;
use malom_gen::{Solver, SolverOptions};
use serde_json::json;
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::files::{at, files_in, read, write};

/// Writes the explorer as a site that any file host can serve.
#[derive(Parser)]
#[command(name = "web/build", bin_name = "web/build")]
struct Arguments {
    /// The folder to write. The tables go into its folder `tables`
    #[arg(value_name = "DIR")]
    site: PathBuf,

    /// A packed file, or a solved folder. Give it once for each game's packed file
    /// [default: the folder that `malom solve` writes to]
    #[arg(long, env = "MALOM_DB", value_name = "PATH")]
    db: Vec<PathBuf>,

    /// Where the folder `tables` will lie, if not beside the page
    #[arg(long, value_name = "URL", value_parser = folder_url)]
    tables_url: Option<String>,

    /// Longer tables are written in parts
    #[arg(long, value_name = "MB", default_value_t = 95, value_parser = clap::value_parser!(u32).range(1..=4000))]
    largest_file: u32,

    #[arg(long, hide = true)]
    wasm: PathBuf,

    /// Where to leave the types of the WebAssembly's functions, for the page's type checker.
    #[arg(long, hide = true)]
    types: Option<PathBuf>,
}

fn folder_url(text: &str) -> Result<String, &'static str> {
    let has_a_start =
        ["https://", "http://", "/", "./", "../"].iter().any(|it| text.starts_with(it));
    if !has_a_start || text.contains(['?', '#', ' ']) {
        return Err("it must be a folder's address, such as https://example.org/tables/");
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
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

/// Adds a folder of the page's source, whose files lie at `place` in the site.
fn add_folder(
    folder: &Path,
    place: &str,
    files: &mut BTreeMap<String, Vec<u8>>,
) -> Result<(), String> {
    for path in files_in(folder)? {
        let name = format!("{place}{}", path.file_name().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            add_folder(&path, &format!("{name}/"), files)?;
        } else if [".html", ".css", ".js", ".svg"].iter().any(|kind| name.ends_with(kind)) {
            files.insert(name, read(&path)?);
        }
    }
    Ok(())
}

/// By their paths in the site.
fn page_files(wasm: &Path, types: Option<&Path>) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let mut files = BTreeMap::new();
    add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../page"), "", &mut files)?;
    files.insert("api/transport.js".into(), br#"export * from "../static/transport.js";"#.into());

    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("malom").typescript(true).remove_name_section(true);
    let mut output = bindgen.web(true).and_then(Bindgen::generate_output).map_err(at(wasm))?;
    files.insert("worker/malom.js".into(), output.js().into());
    files.insert("malom.wasm".into(), output.wasm_mut().emit_wasm());
    types.map_or(Ok(()), |path| write(path, output.ts().unwrap_or_default().as_bytes()))?;
    files.extend(ending_tables()?);
    Ok(files)
}

fn run(arguments: Arguments) -> Result<(), String> {
    let site = &arguments.site;
    if site.join("index.html").exists() && !site.join("site.js").exists() {
        return Err(at(site)("it holds another site's index.html; name a folder of its own"));
    }
    let mut data = arguments.db;
    if data.is_empty() {
        let usual = malom_gen::data_folder().filter(|folder| folder.exists());
        data.push(usual.ok_or("there are no tables; run `malom solve`, or name them with --db")?);
    }
    let (into, part_bytes) = (site.join("tables"), arguments.largest_file * 1_000_000);
    let (mut packed, mut table_bytes) = (Vec::new(), 0);
    for path in &data {
        if !path.is_dir() {
            let (file, bytes) = packed::write_parts(path, &into, part_bytes as usize)?;
            packed.push(file);
            table_bytes += bytes;
        } else if data.len() == 1 {
            table_bytes = tables::write_tables(path, &into, part_bytes)?;
        } else {
            return Err("--db: it takes one folder, or else only packed files".to_owned());
        }
    }

    let files = page_files(&arguments.wasm, arguments.types.as_deref())?;
    let digest = |bytes: &[u8]| format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(bytes)));
    let digests = BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name, digest(bytes))));
    let tables = arguments.tables_url.unwrap_or("tables/".to_owned());
    let mut settings = json!({"tables": tables, "packed": packed, "files": digests});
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
