//! Joins a script or a style sheet with all that it imports.
//!
//! A browser fetches six files at a time, so thirty would cost a slow network five round trips more.
//! This knows only the forms that the page's lint rules allow: an import on one line, of names with
//! no `as`, and `export` before a `const` or a `function`.

use std::fmt::Write;

pub type Source = fn(&str) -> &'static str;

pub fn styles(name: &str, source: Source) -> String {
    let expand = |line: &str| match line.strip_prefix("@import './") {
        Some(rest) => styles(rest.trim_end_matches("';"), source),
        None => format!("{line}\n"),
    };
    source(name).lines().map(expand).collect()
}

/// Each module becomes a function's body, after those that it imports.
pub fn scripts(name: &'static str, source: Source) -> String {
    let mut joined = "const modules = {};\n".to_owned();
    add_module(name, source, &mut Vec::new(), &mut joined);
    joined
}

fn add_module(name: &'static str, source: Source, seen: &mut Vec<&str>, joined: &mut String) {
    if seen.contains(&name) {
        return;
    }
    seen.push(name);
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in source(name).lines() {
        if let Some(import) = line.strip_prefix("import ") {
            let (names, file) = import.split_once("'./").expect("an import on one line");
            let file = file.trim_end_matches("';");
            add_module(file, source, seen, joined);
            if let Some(names) = names.strip_suffix(" from ") {
                let _ = writeln!(body, "const {names} = modules['{file}'];");
            }
        } else {
            let declared = line.strip_prefix("export ");
            let is_name = |word: &&str| !["async", "function", "const"].contains(word);
            exports.extend(declared.and_then(|it| it.split([' ', '(']).find(is_name)));
            let _ = writeln!(body, "{}", declared.unwrap_or(line));
        }
    }
    let exports = exports.join(", ");
    let _ =
        writeln!(joined, "modules['{name}'] = (() => {{\n{body}return {{ {exports} }};\n}})();");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_module_comes_once_and_after_those_that_it_imports() {
        let source: Source = |name| match name {
            "a.js" => "import './b.js';\nimport { $, go } from './c.js';\ngo($);",
            "b.js" => "import { go } from './c.js';",
            _ => "export const $ = 1;\nexport async function go() {}",
        };
        let joined = "const modules = {};
modules['c.js'] = (() => {\nconst $ = 1;\nasync function go() {}\nreturn { $, go };\n})();
modules['b.js'] = (() => {\nconst { go } = modules['c.js'];\nreturn {  };\n})();
modules['a.js'] = (() => {\nconst { $, go } = modules['c.js'];\ngo($);\nreturn {  };\n})();\n";
        assert_eq!(scripts("a.js", source), joined);
    }
}
