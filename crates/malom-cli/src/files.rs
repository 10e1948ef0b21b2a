//! The files that the user names.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::Builder;

use crate::status::Failure;

/// What messages call it, and its text as UTF-8. With no path, or with `-`, it is standard input.
pub fn open_text(path: Option<&Path>) -> Result<(String, impl Read + use<>), Failure> {
    let (name, source): (_, Box<dyn Read>) = match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => (
            path.display().to_string(),
            Box::new(File::open(path).map_err(|error| at(path, error))?),
        ),
        None => ("standard input".to_owned(), Box::new(io::stdin().lock())),
    };
    Ok((name, decoded(source)))
}

/// Turns UTF-16 with a byte order mark into UTF-8. Other bytes pass unchanged, so that the reader can
/// refuse those that are no UTF-8 and name their line.
pub fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

pub fn at(path: &Path, error: io::Error) -> Failure {
    format!("{}: {error}", path.display()).into()
}

/// Refuses a name that promises another format than the file will have.
pub fn check_ending(flag: &str, path: &Path, format: &str) -> Result<(), Failure> {
    const FORMATS: [&str; 12] =
        ["svg", "html", "png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps"];
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if ending != format && FORMATS.contains(&ending.as_str()) {
        let (ours, theirs) = (format.to_uppercase(), ending.to_uppercase());
        return Err(
            format!("{flag}: it writes {ours}, not {theirs}; end the name in .{format}").into()
        );
    }
    Ok(())
}

/// Refuses to write over the file that is read.
pub fn check_apart(flag: &str, output: &Path, input: Option<&Path>) -> Result<(), Failure> {
    let real = |path: &Path| fs::canonicalize(path).ok();
    match real(output) {
        Some(same) if Some(&same) == input.and_then(real).as_ref() => {
            Err(format!("{flag}: {} is the file of games; name another", output.display()).into())
        }
        _ => Ok(()),
    }
}

/// Writes beside the file and then renames, so that a failure leaves what was there.
pub fn replace(path: &Path, content: &str) -> Result<(), Failure> {
    let write = || {
        let old = fs::metadata(path).ok();
        // A device or a pipe has nothing to lose, and must not be renamed over.
        if old.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, content);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let mut file = Builder::new()
            .prefix(".malom-")
            .make_in(target.parent().unwrap_or(&target), |it| File::create_new(it))?;
        old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
        file.as_file_mut().write_all(content.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| at(path, error))
}
