//! The page's files, which are part of the program.

/// Each path with the text of its file under `page/`.
macro_rules! embedded {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("/", $path), include_str!(concat!("../page/", $path)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "connect4/connect4.css",
    "connect4/rack.js",
    "connect4/review.js",
    "connect4/rules.js",
    "connect4/view.js",
    "icon.svg",
    "index.html",
    "laboratory/families.js",
    "laboratory/laboratory.css",
    "laboratory/lane.js",
    "laboratory/race.js",
    "laboratory/results.js",
    "laboratory/view.js",
    "main.js",
    "nonogram/brush.js",
    "nonogram/designer.js",
    "nonogram/nonogram.css",
    "nonogram/palette.js",
    "nonogram/player.js",
    "nonogram/publishing.js",
    "nonogram/puzzle.js",
    "nonogram/sheet.js",
    "nonogram/trail.js",
    "nonogram/verdict.js",
    "nonogram/view.js",
    "peg/adviser.js",
    "peg/board.js",
    "peg/editor.js",
    "peg/evolution.js",
    "peg/peg.css",
    "peg/presets.js",
    "peg/proof.js",
    "peg/rules.js",
    "peg/view.js",
    "peg/wood.js",
    "shell/address.js",
    "shell/chart.js",
    "shell/controls.js",
    "shell/dom.js",
    "shell/engine.js",
    "shell/files.js",
    "shell/stepper.js",
    "shell/storage.js",
    "shell/theme.js",
    "shell/words.js",
    "shell/work.js",
    "style/charts.css",
    "style/controls.css",
    "style/page.css",
    "tiles/mosaic.js",
    "tiles/rules.js",
    "tiles/solving.js",
    "tiles/tiles.css",
    "tiles/tray.js",
    "tiles/view.js",
];

pub(crate) struct File {
    pub path: &'static str,
    pub media_type: &'static str,
    pub content: &'static str,
}

pub(crate) fn files() -> impl Iterator<Item = File> {
    FILES.iter().map(|&(path, content)| File {
        path: if path == "/index.html" { "/" } else { path },
        media_type: match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        },
        content,
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn count_files(folder: &Path) -> usize {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| if path.is_dir() { count_files(&path) } else { 1 }).sum()
    }

    #[test]
    fn every_file_of_the_page_is_embedded() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("page");
        assert_eq!(super::files().count(), count_files(&folder));
    }
}
