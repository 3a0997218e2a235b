//! Spreadsheets, as programs save them and as nobody should.

use super::*;
use std::io::{Cursor, Write};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        let options = zip::write::SimpleFileOptions::default();
        let stored = options.compression_method(zip::CompressionMethod::Stored);
        zip.start_file(*name, if *name == "mimetype" { stored } else { options }).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet has its attributes and its rows.
fn xlsx(sheets: &[(&str, &str)], more: &[(&str, &str)]) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationship Id="r{id}" Type="{kind}" Target="{target}"/>"#)
    };
    let (mut listed, mut links, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (attributes, rows)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet {attributes} r:id="r{at}"/>"#);
        links += &link(at, "worksheet", &format!("worksheets/{at}.xml"));
        parts.push((
            format!("xl/worksheets/{at}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    let package = link(0, "officeDocument", "xl/workbook.xml");
    parts.push(("_rels/.rels".into(), format!("<Relationships>{package}</Relationships>")));
    parts.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    parts.push((
        "xl/workbook.xml".into(),
        format!("<workbook><sheets>{listed}</sheets></workbook>"),
    ));
    zipped(&Vec::from_iter(
        parts.iter().map(|(name, xml)| (&**name, &**xml)).chain(more.iter().copied()),
    ))
}

fn rows(lines: &str) -> String {
    let cell = |it| format!(r#"<c t="inlineStr"><is><t>{it}</t></is></c>"#);
    lines
        .lines()
        .map(|it| format!("<row>{}</row>", String::from_iter(it.split(',').map(cell))))
        .collect()
}

fn ods(content: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("content.xml", content),
    ])
}

/// Each entry with any note, or why there are none.
fn read(file: &[u8]) -> String {
    Document::of(file, &Origin::default())
        .map_or_else(|why| why.to_string(), |it| shown(&it.read_as_pasted(&Wishes::default())))
}

#[test]
fn they_are_read_as_their_programs_save_them() {
    for file in [
        &include_bytes!("../../../tests/fixtures/words.xlsx")[..],
        include_bytes!("../../../tests/fixtures/words.ods"),
    ] {
        assert_eq!(read(file), "gloomy=dark & sad|la forêt|boat=it  sails");
    }
}

#[test]
fn an_xlsx_gives_what_its_owner_sees() {
    let cells = r#"<row><c t="b"><v>1</v></c></row><row><c t="s"><v>0</v></c></row><row><c t="s"><v>1</v></c></row>"#;
    let strings = "<sst><si><t>hen_x000D_</t></si><si><t><![CDATA[pig]]></t></si></sst>";
    let sheets = [(r#"name="Old" state="hidden""#, &*rows("stale")), (r#"name="New""#, cells)];
    assert_eq!(read(&xlsx(&sheets, &[("xl/SharedStrings.xml", strings)])), "true|hen|pig");
}

#[test]
fn so_does_an_ods() {
    let cell = |attributes: &str, inside: &str| {
        format!("<table:table-cell {attributes}>{inside}</table:table-cell>")
    };
    let row = |cells: &[String]| format!("<table:table-row>{}</table:table-row>", cells.concat());
    let content = [
        r#"<style:style style:name="h"><style:table-properties table:display="false"/></style:style>"#,
        &format!(
            r#"<table:table table:style-name="h">{}</table:table>"#,
            row(&[cell("", "stale")])
        ),
        "<table:table>",
        &row(&[cell(r#"table:number-columns-repeated="2""#, "<text:p>lion</text:p>")]),
        &row(&[
            cell(
                "",
                "<text:p><![CDATA[hen]]></text:p><draw:frame><text:p>Learn these</text:p></draw:frame>",
            ),
            cell(r#"office:boolean-value="true""#, "<text:p>true</text:p>"),
        ]),
        "</table:table>",
    ];
    assert_eq!(read(&ods(&content.concat())), "lion=lion|lion=lion|hen=true|true=hen");
}

#[test]
fn the_pupils_on_a_sheet_of_marks_are_no_words() {
    let (first, second) = (rows("hen\npig"), rows("Word\nowl"));
    for (name, marks) in [
        ("Marks", "Mia,9\nLeo,7"),
        ("4b", "Pupil,Test\nMia,9\nLeo,7"),
        ("Help", "Learn one a day."),
    ] {
        let (name, marks) = (format!(r#"name="{name}""#), rows(marks));
        let file =
            xlsx(&[(&name, &marks), (r#"name="One""#, &first), (r#"name="Two""#, &second)], &[]);
        assert_eq!(read(&file), "hen|pig|owl");
        let book = Document::of(&file, &Origin::default()).unwrap();
        assert!(name.contains(&book.read_as_pasted(&Wishes::default()).left_out[0]));
    }
    assert_eq!(read(&xlsx(&[(r#"name="Names""#, &rows("Mia\nLeo"))], &[])), "Mia|Leo");
}

#[test]
fn a_small_one_cannot_unpack_to_much() {
    let sheet = |rows: &str, more: &[(&str, &str)]| read(&xlsx(&[(r#"name="A""#, rows)], more));
    assert_eq!(
        sheet(r#"<row><c r="XFD1048576" t="inlineStr"><is><t>cow</t></is></c></row>"#, &[]),
        ""
    );
    let long = format!("<sst><si><t>{}</t></si></sst>", "a".repeat(5000));
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="9999">
        <table:table-cell table:number-columns-repeated="9999">cow</table:table-cell></table:table-row></table:table>"#;
    for verdict in [
        sheet(&" ".repeat(1 << 20), &[]),
        sheet(&"<row/>".repeat(6000), &[]),
        sheet(&r#"<c t="s"><v>0</v></c>"#.repeat(100), &[("xl/sharedStrings.xml", &long)]),
        read(&ods(repeated)),
    ] {
        assert!(verdict.contains("too much"), "{verdict}");
    }
    assert_eq!(sheet(&rows("cow"), &[("xl/styles.xml", &"<xf/>".repeat(1 << 20))]), "cow");
    assert!(read(&zipped(&[("word/document.xml", "cow")])).contains("copy its words"));
    assert!(read(&zipped(&[("xl/workbook.xml", "cow")])).contains("damaged"));
}
