//! The page, built into the program.

use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use std::io::Write;
use std::sync::LazyLock;

pub struct File {
    pub name: &'static str,
    pub text: &'static str,
    pub gzipped: Vec<u8>,
    /// Lets a browser keep its copy until the server is upgraded.
    pub etag: String,
}

macro_rules! embed {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../assets/web/", $name)))),*] };
}

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let sources = embed!(
        "account.js" "aids.js" "answers.js" "base.css" "board.js" "chat.js" "clock.js"
        "dialogs.js" "dom.js" "game-fields.js" "games.js" "host.js" "icon.svg" "index.html"
        "invite.js" "join.js" "main.js" "people.js" "play.css" "play.js" "projector.css"
        "projector.js" "requests.js" "results.js" "room.css" "scores.js" "screens.js" "socket.js"
        "speech.js" "state.js" "storage.js" "way-back.js" "words.js"
    );
    sources.into_iter().map(File::new).collect()
});

pub fn find(path: &str) -> Option<&'static File> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    FILES.iter().find(|file| file.name == name)
}

impl File {
    fn new((name, text): (&'static str, &'static str)) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
        let hash: String = Sha256::digest(text)[..8].iter().map(|it| format!("{it:02x}")).collect();
        Self {
            name,
            text,
            gzipped: gzipped.expect("it is in memory"),
            etag: format!("W/\"{hash}\""),
        }
    }

    pub fn content_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_is_served_and_is_small() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/web");
        for entry in folder.read_dir().unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            // Only the type checker reads the types.
            assert!(find(&format!("/{name}")).is_some() || name == "types.js", "{name}");
        }
        let bytes: usize = FILES.iter().map(|file| file.gzipped.len()).sum();
        assert!(bytes <= 50_000, "{bytes} bytes");
    }
}
