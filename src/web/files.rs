//! The page, built into the program: joined into few files, and put into the reader's language.

use crate::base::{Language, PerLanguage, text};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};
use quick_xml::escape::partial_escape;
use sha2::{Digest, Sha256};
use std::fmt::Write as _;
use std::io::Write as _;
use std::sync::LazyLock;

pub struct File {
    pub name: String,
    pub content_type: &'static str,
    pub text: String,
    pub gzipped: Vec<u8>,
    /// Lets a browser keep its copy until the server is upgraded.
    pub etag: String,
}

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/web");

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    // An editor's backup is not served, and only the type checker reads the types.
    let mut files =
        Vec::from_iter(sources().filter_map(|(name, text)| File::new(name, text.into())));
    files.extend(File::new("page.css", styles("main.css", source)));
    files
});

/// Those that have sentences.
fn translated(language: Language) -> &'static [File] {
    static FILES: PerLanguage<Vec<File>> = PerLanguage::new();
    FILES.get_or_init(language, || {
        let page = page(source("index.html"), language);
        let scripts = scripts("main.js", source).into_iter();
        let scripts = scripts.filter_map(|(name, code)| File::new(&name, script(&code, language)));
        scripts.chain(File::new("index.html", page)).collect()
    })
}

/// Each by its name alone, which no file in another folder shares.
fn sources() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = FOLDER.files().chain(FOLDER.dirs().flat_map(Dir::files));
    files.filter_map(|it| Some((it.path().file_name()?.to_str()?, it.contents_utf8()?)))
}

fn source(name: &str) -> &'static str {
    sources().find(|it| it.0 == name).expect("the page imports its own files").1
}

pub fn find(path: &str, language: Language) -> Option<&'static File> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    translated(language).iter().chain(&*FILES).find(|file| file.name == name)
}

impl File {
    fn new(name: &str, text: String) -> Option<Self> {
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
        Some(Self { name: name.into(), content_type, text, gzipped, etag: format!("W/\"{hash}\"") })
    }
}

// A browser fetches six files at a time, so thirty would cost a slow network five round trips more.
// This knows only the forms that the page's lint rules allow: an import on one line, of names with
// no `as`, and `export` before a `const` or a `function`.

pub type Source = fn(&str) -> &'static str;

fn styles(name: &str, source: Source) -> String {
    let expand = |line: &str| match line.strip_prefix("@import ") {
        Some(path) => styles(file_name(path), source),
        None => format!("{line}\n"),
    };
    source(name).lines().filter(|it| !it.starts_with("/*")).map(expand).collect()
}

/// Of an import's path, with the end of its line.
fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name).trim_end_matches("';")
}

/// Each module becomes a function's body, after those that it imports. One that is loaded later, by
/// `import()`, gets a file of its own with what `page.js` lacks. Two such files may have the same
/// module, which runs once. Answers each file's name and code.
fn scripts(main: &str, source: Source) -> Vec<(String, String)> {
    let (mut first, mut seen) = ("export const modules = {};\n".to_owned(), Vec::new());
    add_module(main, source, &mut seen, &mut first);
    let mut files = Vec::new();
    for (path, _) in first.clone().split("import('").skip(1).filter_map(|it| it.split_once('\'')) {
        let name = file_name(path).replace(".js", "-page.js");
        let mut later = "import { modules } from './page.js';\n".to_owned();
        let exports = add_module(file_name(path), source, &mut seen.clone(), &mut later);
        let _ = writeln!(later, "export const {{ {exports} }} = modules['{}'];", file_name(path));
        first = first.replace(path, &format!("./{name}"));
        files.push((name, later));
    }
    files.push(("page.js".to_owned(), first));
    files
}

/// Answers the names that it exports, unless it has been `seen`.
fn add_module(name: &str, source: Source, seen: &mut Vec<String>, joined: &mut String) -> String {
    if seen.iter().any(|it| it == name) {
        return String::new();
    }
    seen.push(name.to_owned());
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in source(name).lines().filter(|it| !is_comment(it)) {
        if let Some(import) = line.strip_prefix("import ") {
            let (names, path) = import.split_once('\'').expect("an import on one line");
            let file = file_name(path);
            add_module(file, source, seen, joined);
            if let Some(names) = names.strip_suffix(" from ") {
                let _ = writeln!(body, "const {names} = modules['{file}'];");
            }
        } else {
            let declared = line.strip_prefix("export ");
            let is_name = |word: &&str| !["async", "function", "const"].contains(word);
            exports.extend(declared.and_then(|it| it.split([' ', '(']).find(is_name)));
            let _ = writeln!(body, "{}", without_casts(declared.unwrap_or(line).trim_start()));
        }
    }
    let exports = exports.join(", ");
    let _ =
        writeln!(joined, "modules['{name}'] ??= (() => {{\n{body}return {{ {exports} }};\n}})();");
    exports
}

fn without_casts(line: &str) -> String {
    let mut pieces = line.split("/** @type ");
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|it| it.split_once("*/ ").map_or("", |it| it.1))).collect()
}

/// Whether the line has nothing else. A browser has no use for it.
fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let is_all_comment = line.split_once("*/").is_none_or(|(_, code)| code.is_empty());
    line.starts_with("//") || (line.starts_with("/*") || line.starts_with('*')) && is_all_comment
}

// In the HTML that is each text and each `aria-label`. In a script it is the first argument of
// `t`: a literal with no escapes, or a list of the two forms of one that counts.

const LABEL: &str = "aria-label=\"";

pub fn page(html: &str, language: Language) -> String {
    let choice = |it: Language| {
        let (code, name) = (it.code(), &it.facts().name);
        format!(r#"<button lang="{code}" aria-current="{}">{name}</button>"#, it == language)
    };
    let option = |it: Language| {
        format!(r#"<option value="{}">{}</option>"#, it.code(), language.name_for(it))
    };
    let html = String::from_iter(html.lines().flat_map(|it| [it.trim_start(), "\n"]));
    replace_texts(&html, |it| partial_escape(language.translate(it)).replace('"', "&quot;"))
        .replacen(r#"lang="en""#, &format!(r#"lang="{}""#, language.code()), 1)
        .replace("<!-- list languages -->", &String::from_iter(Language::all().map(option)))
        .replace("<!-- languages -->", &String::from_iter(Language::all().map(choice)))
}

pub fn script(code: &str, language: Language) -> String {
    replace_sentences(code, |english| match language.forms(english[0]) {
        [] => serde_json::json!(english).to_string(),
        forms => serde_json::json!(forms).to_string(),
    })
}

pub fn replace_texts(html: &str, mut new: impl FnMut(&str) -> String) -> String {
    let mut replaced = String::new();
    for piece in html.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.find('<').unwrap_or(piece.len()));
        match text.contains(char::is_alphabetic) {
            true => replaced += &text.replacen(text.trim(), &new(&text::single_spaced(text)), 1),
            false => replaced += text,
        }
        match tag.split_once(LABEL).and_then(|(start, it)| Some((start, it.split_once('"')?))) {
            Some((start, (label, end))) => replaced.extend([start, LABEL, &new(label), "\"", end]),
            None => replaced += tag,
        }
    }
    replaced
}

pub fn replace_sentences(code: &str, mut new: impl FnMut(&[&str]) -> String) -> String {
    let (mut replaced, mut rest) = (String::new(), code);
    while let Some((before, after)) = rest.split_once("t(") {
        replaced.extend([before, "t("]);
        rest = after;
        let is_call = !before.ends_with(|it: char| it.is_alphanumeric() || "_$.".contains(it));
        if is_call && let Some((forms, after)) = forms(after) {
            replaced += &new(&forms);
            rest = after;
        }
    }
    replaced + rest
}

/// Those that `code` starts with, and the code after them.
fn forms(code: &str) -> Option<(Vec<&str>, &str)> {
    let Some(list) = code.trim_start().strip_prefix('[') else {
        return literal(code).map(|(only, rest)| (vec![only], rest));
    };
    let (one, rest) = literal(list)?;
    let (many, rest) = literal(rest.strip_prefix(',')?)?;
    Some((vec![one, many], rest.split_once(']')?.1))
}

fn literal(code: &str) -> Option<(&str, &str)> {
    let quoted = |quote: char| code.trim_start().strip_prefix(quote)?.split_once(quote);
    quoted('\'').or_else(|| quoted('"'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_is_served_and_is_small() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/web");
        for path in crate::testing::files_in(&folder) {
            let name = path.file_name().unwrap().to_str().unwrap();
            // Cargo notices a changed file, but a new one only once something else has changed.
            let served = find(&format!("/{name}"), Language::ENGLISH).map(|it| it.text.clone());
            match name {
                "types.d.ts" => assert_eq!(served, None),
                "index.html" => assert!(served.is_some()),
                _ => assert_eq!(served, std::fs::read_to_string(&path).ok(), "{path:?}"),
            }
        }
        let first = &find("/page.js", Language::ENGLISH).unwrap().text;
        for teachers in ["words", "handout", "homework-answers", "class", "projector"] {
            assert!(!first.contains(&format!("modules['{teachers}.js']")), "{teachers}");
        }
        let loaded = ["/", "/icon.svg", "/page.js", "/page.css"];
        for language in Language::all() {
            let bytes: usize =
                loaded.iter().map(|path| find(path, language).unwrap().gzipped.len()).sum();
            assert!(bytes <= 60_000, "{bytes} bytes in {}", language.code());
        }
    }

    #[test]
    fn each_module_comes_once_and_after_those_that_it_imports() {
        let source: Source = |name| match name {
            "a.js" => "import './b.js';\nimport { $, go } from './c.js';\ngo(import('../x/d.js'));",
            "b.js" => "import { go } from '../core/c.js';",
            "d.js" => "import { go } from '../core/c.js';\nexport const d = 1;",
            _ => {
                "// One.\n/**\n * Two.\n */\nexport const $ = /** @type {1} */ 1;\nexport async function go() {}"
            }
        };
        let joined = "export const modules = {};
modules['c.js'] ??= (() => {\nconst $ = 1;\nasync function go() {}\nreturn { $, go };\n})();
modules['b.js'] ??= (() => {\nconst { go } = modules['c.js'];\nreturn {  };\n})();
modules['a.js'] ??= (() => {\nconst { $, go } = modules['c.js'];\ngo(import('./d-page.js'));\nreturn {  };\n})();\n";
        let later = "import { modules } from './page.js';
modules['d.js'] ??= (() => {\nconst { go } = modules['c.js'];\nconst d = 1;\nreturn { d };\n})();
export const { d } = modules['d.js'];\n";
        let files = [("d-page.js", later), ("page.js", joined)];
        assert_eq!(scripts("a.js", source), files.map(|(name, it)| (name.into(), it.into())));
    }

    #[test]
    fn texts_labels_and_sentences_are_found_and_nothing_else() {
        let html = "<p id=\"a\" aria-label=\"b\"> c\n d <b>4</b></p>";
        assert_eq!(
            replace_texts(html, str::to_uppercase),
            "<p id=\"a\" aria-label=\"B\"> C D <b>4</b></p>"
        );
        let code = "act('a', t(\n\"b's\"), t(['c', 'd'], { n }), it.t('e'))";
        assert_eq!(
            replace_sentences(code, |it| it.join("+")),
            "act('a', t(b's), t(c+d, { n }), it.t('e'))"
        );
    }
}
