//! Breaks lines to fit a terminal.

use crate::base::text::{columns, first_beyond};

/// Each is read out or copied together with the code or the number after it.
const JOINED_TO_NEXT: [&str; 4] = ["/join", "/rejoin", "/watch", "width"];

/// Breaks at spaces, so that a key or a ticket stays in one piece, and else where the line is full.
pub fn wrap(text: &str, columns: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while let Some(full @ 1..) = first_beyond(rest.trim_end_matches(' '), columns) {
            let may_break = |at: &usize| {
                let last_word = rest[..*at].split(' ').rfind(|it| !it.is_empty());
                last_word.is_some_and(|it| !JOINED_TO_NEXT.contains(&it))
            };
            let within = &rest[..full + usize::from(rest[full..].starts_with(' '))];
            let space = within.rmatch_indices(' ').map(|(at, _)| at).find(may_break);
            let (line, next) = rest.split_at(space.unwrap_or(full));
            lines.push(line.trim_end_matches(' '));
            rest = next.trim_start_matches(' ');
        }
        lines.push(rest.trim_end_matches(' '));
    }
    lines
}

/// An indented line goes on under its start, and a table's row under one of its cells.
pub fn fit(line: &str, width: usize) -> String {
    let line = line.trim_end_matches(' ');
    if columns(line) <= width {
        return line.to_owned();
    }
    let gaps = line.match_indices(' ').map(|(at, _)| at + 1);
    let cells = gaps.filter(|at| line[..*at].ends_with("  ") && !line[*at..].starts_with(' '));
    let start = cells.take_while(|at| 2 * columns(&line[..*at]) <= width).last().unwrap_or(0);
    let (head, rest) = line.split_at(if line.starts_with(' ') { start } else { 0 });
    let cells = Vec::from_iter(rest.split("  ").map(str::trim_ascii).filter(|it| !it.is_empty()));
    // Or the rest of a row would look like the next one.
    let is_first_cell = head.trim().is_empty() && !head.is_empty() && cells.len() > 1;
    let indent = columns(head) + if is_first_cell { 2 } else { 0 };
    let gap = format!("\n{:indent$}", "");
    head.to_owned() + &wrap(&cells.join("  "), width - indent).join(&gap)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_counts_columns_and_loses_nothing() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("牛牛牛 abcdefg", 4), ["牛牛", "牛", "abcd", "efg"]);
        assert_eq!(wrap("❤️❤️❤️ a 👍🏽", 5), ["❤️❤️", "❤️ a", "👍🏽"]);
        assert_eq!(wrap("\x1b[1;32mone\x1b[0m two six", 7), ["\x1b[1;32mone\x1b[0m two", "six"]);
        assert_eq!(wrap("Type /join K7MQ2X", 12), ["Type", "/join K7MQ2X"]);
    }

    #[test]
    fn what_is_indented_stays_so() {
        assert_eq!(fit("  one two three", 10), "  one two\n  three");
        assert_eq!(
            fit("  /go   one two three four", 16),
            "  /go   one two\n        three\n        four"
        );
        assert_eq!(fit("  /much-longer      one two", 16), "  /much-longer\n    one two");
    }
}
