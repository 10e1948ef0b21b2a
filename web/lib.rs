//! The files of the explorer's page, built into the program that serves them.

/// One of them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct File {
    /// For the `Content-Type` header.
    pub media_type: &'static str,
    /// Its bytes.
    pub content: &'static [u8],
}

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("page/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files! {
    "index.html" "icon.svg" "page.css" "board.css" "address.js" "api.js" "app.js"
    "board.js" "chart.js" "dom.js" "edit.js" "errors.js" "explore.js" "games.js"
    "hands.js" "line.js" "picker.js" "play.js" "puzzle.js" "review.js" "status.js"
    "tools.js" "transport.js" "tree.js" "turns.js"
};

/// The file at that path of a URL. `/` is the page itself.
pub fn file(path: &str) -> Option<File> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(_, content) = FILES.iter().find(|file| file.0 == name)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(File { media_type, content })
}
