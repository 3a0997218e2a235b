//! The cells of an .xlsx or .ods file, each of which is XML in a zip.
//!
//! The crates for whole spreadsheets fill in every empty and repeated cell, so that a few bytes can
//! take gigabytes. This reads only the text that is there.

use super::Text;
use super::Unreadable::{self, Damaged, TooPacked};
use super::formats::Cells;
use crate::base::limits;
use quick_xml::events::{BytesStart, Event};
use std::io::{Cursor, Read};
use zip::ZipArchive;

const SHARED_STRINGS: &str = "xl/sharedStrings.xml";

/// `None` for any other file.
pub fn sheets(bytes: &[u8]) -> Result<Option<Vec<Vec<Cells>>>, Unreadable> {
    let zip = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes)));
    let Some(Ok(mut zip)) = zip else { return Ok(None) };
    let is_ods = bytes[..bytes.len().min(128)].windows(11).any(|it| it == b"spreadsheet");
    let is_wanted = |name: &String| {
        name == SHARED_STRINGS
            || name.starts_with("xl/worksheets/sheet")
            || is_ods && name == "content.xml"
    };
    let mut parts = Vec::from_iter(zip.file_names().flatten().map(String::from).filter(is_wanted));
    parts.sort_by_key(|name| (name != SHARED_STRINGS, name.len(), name.clone()));
    let budget = (limits::UNPACKED_TIMES * bytes.len()).min(limits::DICTIONARY_BYTES as usize);
    let mut book =
        Book { budget, cells_left: bytes.len() / limits::BYTES_FOR_A_CELL, ..Book::default() };
    for name in &parts {
        let mut xml = Vec::new();
        zip.by_name(name)
            .or(Err(Damaged))?
            .take(book.budget as u64 + 1)
            .read_to_end(&mut xml)
            .or(Err(Damaged))?;
        book.spend(xml.len())?;
        book.read(&String::from_utf8_lossy(&xml))?;
    }
    Ok((!parts.is_empty()).then_some(book.sheets))
}

#[derive(Default)]
struct Book {
    /// The bytes that may still be unpacked or copied.
    budget: usize,
    /// A cell or a sheet takes far more memory than its XML, so they are counted too.
    cells_left: usize,
    shared: Vec<String>,
    sheets: Vec<Vec<Cells>>,
    row: Cells,
    column: usize,
    /// Of the cell that is being read.
    text: String,
    width: usize,
    is_shared: bool,
}

impl Book {
    fn spend(&mut self, bytes: usize) -> Result<(), Unreadable> {
        self.budget = self.budget.checked_sub(bytes).ok_or(TooPacked)?;
        Ok(())
    }

    fn count_cell(&mut self) -> Result<(), Unreadable> {
        self.cells_left = self.cells_left.checked_sub(1).ok_or(TooPacked)?;
        Ok(())
    }

    fn read(&mut self, xml: &str) -> Result<(), Unreadable> {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().or(Err(Damaged))? {
                // Formulas, comments and the readings of Japanese.
                Event::Start(tag)
                    if ["f", "annotation", "rPh"].contains(&tag.local_name().as_ref()) =>
                {
                    reader.read_to_end(tag.name()).or(Err(Damaged))?;
                }
                Event::Start(tag) => self.open(&tag)?,
                Event::End(tag) => self.close(tag.local_name().as_ref())?,
                Event::Text(text) => self.text += &text,
                Event::GeneralRef(name) => {
                    self.text +=
                        &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default()
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn open(&mut self, tag: &BytesStart) -> Result<(), Unreadable> {
        let attribute = |name: &str| Some(tag.try_get_attribute(name).ok()??.value.into_owned());
        match tag.local_name().as_ref() {
            "sheetData" | "table" => {
                self.count_cell()?;
                self.sheets.push(Vec::new())
            }
            "row" | "table-row" => self.column = 0,
            "s" | "tab" | "line-break" | "p" => self.text.push(' '),
            "si" | "c" | "table-cell" | "covered-table-cell" => {
                self.column = attribute("r").map_or(self.column, |it| column_of(&it));
                self.width = attribute("table:number-columns-repeated")
                    .and_then(|it| it.parse::<u16>().ok())
                    .unwrap_or(1)
                    .into();
                self.is_shared = attribute("t").is_some_and(|it| it == "s");
                self.text.clear();
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Unreadable> {
        match name {
            "si" => {
                self.count_cell()?;
                self.shared.push(std::mem::take(&mut self.text))
            }
            "c" | "table-cell" | "covered-table-cell" => {
                let shared =
                    self.text.trim().parse().ok().and_then(|at: usize| self.shared.get(at));
                let Text(text) =
                    Text::of(shared.filter(|_| self.is_shared).unwrap_or(&self.text).trim());
                self.spend(shared.map_or(0, String::len))?;
                self.text.clear();
                if !text.is_empty() {
                    self.count_cell()?;
                    self.row.push((self.column, text));
                }
                self.column += self.width;
            }
            "row" | "table-row" if !self.row.is_empty() => {
                self.sheets.last_mut().ok_or(Damaged)?.push(std::mem::take(&mut self.row))
            }
            _ => {}
        }
        Ok(())
    }
}

/// Of a cell such as "AB12", from 0.
fn column_of(cell: &str) -> usize {
    let letters = cell.bytes().take(3).take_while(u8::is_ascii_uppercase);
    letters.fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1).saturating_sub(1)
}
