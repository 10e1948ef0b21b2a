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
    "index.html" "icon.svg" "page.css" "app.js" "dom.js"
    "api/calls.js" "api/errors.js" "api/transport.js"
    "board/board.css" "board/board.js" "board/hands.js" "board/picker.js" "board/reason.js"
    "game/address.js" "game/game.js" "game/study.js" "game/tree.js"
    "modes/edit.js" "modes/explore.js" "modes/play.js" "modes/puzzle.js" "modes/review.js"
    "panels/chart.js" "panels/games.js" "panels/limits.js" "panels/line.js" "panels/panels.css"
    "panels/rules.js" "panels/status.js" "panels/table.js" "panels/tools.js" "panels/turns.js"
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
