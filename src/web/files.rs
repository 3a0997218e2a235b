//! The page, built into the program.

use super::{joining, translating};
use crate::base::language::{Language, PerLanguage};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};
use sha2::{Digest, Sha256};
use std::io::Write;
use std::sync::LazyLock;

pub struct File {
    pub name: &'static str,
    pub content_type: &'static str,
    pub text: String,
    pub gzipped: Vec<u8>,
    /// Lets a browser keep its copy until the server is upgraded.
    pub etag: String,
}

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/web");

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let named = FOLDER.files().filter_map(|it| Some((it.path().to_str()?, it.contents_utf8()?)));
    // An editor's backup is not served, and only the type checker reads the types.
    let mut files = Vec::from_iter(named.filter_map(|(name, text)| File::new(name, text.into())));
    files.extend(File::new("page.css", joining::styles("main.css", source)));
    files
});

/// The two that have sentences.
fn translated(language: Language) -> &'static [File] {
    static FILES: PerLanguage<Vec<File>> = PerLanguage::new();
    FILES.get_or_init(language, || {
        let page = translating::page(source("index.html"), language);
        let script = translating::script(&joining::scripts("main.js", source), language);
        File::new("index.html", page).into_iter().chain(File::new("page.js", script)).collect()
    })
}

fn source(name: &str) -> &'static str {
    FOLDER.get_file(name).and_then(|it| it.contents_utf8()).expect("the page imports its own files")
}

pub fn find(path: &str, language: Language) -> Option<&'static File> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    translated(language).iter().chain(&*FILES).find(|file| file.name == name)
}

impl File {
    fn new(name: &'static str, text: String) -> Option<Self> {
        let content_type = match name.split_once('.')?.1 {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        let gzipped = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).ok()?;
        let hash: String =
            Sha256::digest(&text)[..8].iter().map(|it| format!("{it:02x}")).collect();
        Some(Self { name, content_type, text, gzipped, etag: format!("W/\"{hash}\"") })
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
            // Cargo notices a changed file, but a new one only once something else has changed.
            assert_eq!(
                find(&format!("/{name}"), Language::ENGLISH).is_some(),
                name != "types.d.ts",
                "{name}"
            );
        }
        let loaded = ["/", "/icon.svg", "/page.js", "/page.css"];
        for language in Language::all() {
            let bytes: usize =
                loaded.iter().map(|path| find(path, language).unwrap().gzipped.len()).sum();
            assert!(bytes <= 60_000, "{bytes} bytes in {}", language.code());
        }
    }
}
