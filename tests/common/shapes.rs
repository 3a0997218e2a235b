//! Word files in the shapes that tempt a reader to do work for every pair of two things.

use std::path::Path;

type Shape = fn(usize) -> String;

/// Each has the word "cow", and grows in proportion to its argument.
pub const SHAPES: [(&str, Shape); 18] = [
    ("JSON, a wide record and zeros", |n| wide_record_and(n, ",0")),
    ("JSON, a wide record and empty ones", |n| wide_record_and(n, ",{}")),
    ("JSON, a wide row and short ones", |n| {
        format!("[[{}0]{}]", r#""cow","#.repeat(n), r#",["cow"]"#.repeat(n))
    }),
    ("JSON, many lists", |n| format!(r#"{{{}"a":["cow"]}}"#, each(n, r#""k#":["cow"],"#))),
    ("CSV, a wide row and short ones", |n| {
        format!("Word,Meaning\ncow{}\n{}", ",a".repeat(n), "cow,a b\n".repeat(n))
    }),
    ("CSV, many columns of words", |n| {
        format!("{}Meaning\n{}\n", "Word,".repeat(n), "cow,".repeat(2 * n))
    }),
    ("Markdown, a wide header and short rows", |n| {
        format!("{}\n|-|\n{}", "|Word".repeat(n), "|cow\n".repeat(n))
    }),
    ("Markdown, many tables", |n| "|Word|\n|-|\n|cow|\n\n".repeat(n)),
    ("Anki, many settings", |n| {
        let settings: String = (2..n).map(|at| format!("#a column:{at}\n")).collect();
        format!("#separator:tab\n{settings}#a column:1\n{}cow\n", "\t".repeat(n - 1))
    }),
    ("a word with many forms", |n| format!("cow\n{}CAT", "CAT/".repeat(n))),
    ("a word with many counts", |n| format!("cow{}\nowl\n", " 1".repeat(n))),
    ("a letter with many accents", |n| format!("cow\na{}\n", "\u{301}\u{316}".repeat(n))),
    ("a long line above short ones", |n| format!("cow\n{}\n{}", "a1".repeat(n), "a1\n".repeat(n))),
    ("many brackets and marks", |n| format!("cow\na{}\n", " (<b [sound: -".repeat(n))),
    ("a word with many notes", |n| format!("cow\n{}", ": It says moo to us.\n".repeat(n))),
    ("many forms and a long note", |n| {
        format!("cow\n{}CAT - {}", "CAT/".repeat(n), "a ".repeat(n))
    }),
    ("CSV, many words beside a long note", |n| {
        format!("{}Meaning\n{}{}", "Word,".repeat(n), "cow,".repeat(n), "a ".repeat(n))
    }),
    ("hunspell, a long alias", |n| format!("{n}\n{}", "cow/1\n".repeat(n))),
];

fn wide_record_and(n: usize, item: &str) -> String {
    format!(r#"[{{{}"word":"cow"}}{}]"#, each(n, r#""k#":0,"#), item.repeat(4 * n))
}

/// `pattern` for each number below `n`, with that number in place of "#".
fn each(n: usize, pattern: &str) -> String {
    (0..n).map(|number| pattern.replace('#', &number.to_string())).collect()
}

/// Answers the name of the file, which is in `folder`.
pub fn save(folder: &Path, (name, shape): (&str, fn(usize) -> String), n: usize) -> &'static str {
    let file = if name.starts_with("hunspell") { "words.dic" } else { "words" };
    let affixes = format!("AF 1\nAF {}\n{}", "A".repeat(n), each(n, "FORBIDDENWORD x#\n"));
    std::fs::write(folder.join("words.aff"), affixes).unwrap();
    std::fs::write(folder.join(file), shape(n)).unwrap();
    file
}
