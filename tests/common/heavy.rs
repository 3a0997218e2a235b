//! Work that takes much memory unless it takes turns. Each answers the server's peak, in MiB.

use super::school::School;
use super::web::Browser;
use super::*;
use serde_json::{Value, json};
use tungstenite::Message;

fn peak(server: &Server) -> u64 {
    server.proc_value("status", "VmHWM") >> 10
}

fn all_at_once(count: usize, each: impl Fn(usize) + Sync) {
    std::thread::scope(|scope| {
        for number in 0..count {
            let each = &each;
            scope.spawn(move || each(number));
        }
    });
}

/// A spreadsheet that is mostly padding, beside so many rows of one letter.
pub fn workbook(rows: usize) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let row = r#"<row><c t="str"><v>a</v></c></row>"#;
    let sheet = format!("<worksheet><sheetData>{}</sheetData></worksheet>", row.repeat(rows));
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let padding = Vec::from_iter(std::iter::repeat_with(|| fastrand::u8(..)).take(200_000));
    for (name, bytes) in [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "sheet.xml").as_bytes()),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#),
        ("xl/sheet.xml", sheet.as_bytes()),
        ("padding", &padding),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Word files and lists of 250 KB, each of as many entries as fit.
pub fn uploads(count: usize) -> u64 {
    let (server, web) = Server::with_web("cow", &[]);
    let ready = std::sync::Barrier::new(count);
    let messages = [
        Message::binary("a\n".repeat(125_000)),
        Message::binary("a,b\n".repeat(62_500)),
        Message::binary(workbook(80_000)),
        Message::text(json!({"type": "checkList", "text": "a ".repeat(125_000)}).to_string()),
        Message::text(json!({"type": "list", "words": vec!["a"; 62_500]}).to_string()),
    ];
    all_at_once(count, |number| {
        let mut visitor = Browser::arrive(web);
        ready.wait();
        visitor.socket.send(messages[number % messages.len()].clone()).unwrap();
        assert_eq!(visitor.until("done refused error")["type"], "done");
    });
    peak(&server)
}

/// Each player has missed 100 words, with 100 different tries at each. The readers take turns at
/// the summary and the CSV in a terminal, and at both in JSON.
pub fn answers(players: usize, readers: usize) -> u64 {
    let school = School::open("cow");
    let mut teacher = Browser::arrive(school.web);
    let word = |n: u8| format!("bird{}{}s", char::from(b'a' + n / 10), char::from(b'a' + n % 10));
    teacher.run(json!({"type": "puzzle", "words": Vec::from_iter((0..100).map(word))}));
    let [code, key] = ["code", "key"].map(|it| teacher.last("puzzleSet")[it].as_str().unwrap());
    let fill = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {players})
         INSERT INTO entrants SELECT i, '{code}', 'Kim' || i, 'kim' || i, randomblob(32), NULL, 0, NULL FROM n;
         WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 99),
              boards AS MATERIALIZED (SELECT id, (SELECT group_concat(format('%05d%02d', id, i), ' ') FROM n) AS board FROM entrants)
         INSERT INTO puzzle_attempts SELECT id, i, board, 100, 0, 0, 1, unixepoch(), '[]', '', 0 FROM boards, n"
    );
    school.records().execute_batch(&fill).unwrap();
    let (telnet, web) = (school.server.address, school.web);
    let in_terminal = |form: &str| {
        let mut reader = Player::connect(telnet);
        reader.ask(&format!("/answers {code} {key} {form}\r\n/quit"), GUESS);
        reader.rest()
    };
    let in_json = |action: Value, wanted: &str| {
        let mut reader = Browser::arrive(web);
        reader.socket.set_config(|it| it.max_message_size = None);
        reader.send(json!({"type": "answers", "code": code, "key": key, "action": action}));
        let text = reader.socket.read().unwrap().into_text().unwrap();
        assert!(text.starts_with(&format!(r#"{{"type":"{wanted}""#)));
        serde_json::from_str::<serde::de::IgnoredAny>(&text).unwrap();
        text
    };
    all_at_once(readers, |number| match number % 4 {
        0 => assert!(in_terminal("").contains(&format!("{players} of {players} players finished"))),
        1 => assert_eq!(in_terminal("csv").matches("\nKim").count(), 100 * players),
        2 => assert_eq!(
            in_json(Value::Null, "answers").matches(r#""tries":["#).count(),
            100 * players
        ),
        // It is too large for a workbook.
        _ => {
            let form = json!(if number % 8 == 3 { "csv" } else { "xlsx" });
            assert_eq!(in_json(form, "csv").matches("\\nKim").count(), 100 * players)
        }
    });
    peak(&school.server)
}
