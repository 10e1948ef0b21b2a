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
    "hands.js" "limits.js" "line.js" "picker.js" "play.js" "puzzle.js" "review.js"
    "status.js" "tools.js" "transport.js" "tree.js" "turns.js"
};

/// Each file, with the path of its URL. `/` is the page itself.
pub fn files() -> impl Iterator<Item = (String, File)> {
    FILES.iter().flat_map(|&(name, content)| {
        let media_type = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let root = (name == "index.html").then(|| "/".to_owned());
        let paths = root.into_iter().chain([format!("/{name}")]);
        paths.map(move |path| (path, File { media_type, content }))
    })
}
