//! The visible sheets of an .xlsx or .ods file, each of which is XML in a zip. A few bytes of it can
//! stand for gigabytes, so all that is unpacked or copied is counted.

use super::Text;
use super::Unreadable::{self, Damaged, TooPacked};
use super::formats::{Cells, Table};
use crate::base::limits;
use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;
use std::io::{Cursor, Read, Write};
use std::mem::take;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// `None` for any other file.
pub fn sheets(bytes: &[u8]) -> Result<Option<Vec<Table>>, Unreadable> {
    let zip = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes)));
    let Some(Ok(mut zip)) = zip else { return Ok(None) };
    let mut budget = Budget {
        bytes: (limits::UNPACKED_TIMES * bytes.len()).min(limits::DICTIONARY_BYTES as usize),
        tags: limits::TAGS_FOR_A_BYTE * bytes.len(),
        cells: bytes.len() / limits::BYTES_FOR_A_CELL,
    };
    if bytes[..bytes.len().min(128)].windows(11).any(|it| it == b"spreadsheet") {
        let xml = budget.unpack(&mut zip, "content.xml")?;
        return ods(&String::from_utf8_lossy(&xml), budget).map(Some);
    }
    let is_xlsx = zip.file_names().flatten().any(|it| it.to_lowercase().ends_with("workbook.xml"));
    is_xlsx.then(|| xlsx(zip, budget)).transpose()
}

/// What is left. A cell takes far more memory than its XML.
struct Budget {
    bytes: usize,
    tags: usize,
    cells: usize,
}

fn spend(left: &mut usize, amount: usize) -> Result<(), Unreadable> {
    left.checked_sub(amount).map(|rest| *left = rest).ok_or(TooPacked)
}

impl Budget {
    fn unpack(&mut self, zip: &mut Zip, name: &str) -> Result<Vec<u8>, Unreadable> {
        let (part, mut xml) = (zip.by_name(name).or(Err(Damaged))?, Vec::new());
        part.take(self.bytes as u64 + 1).read_to_end(&mut xml).or(Err(Damaged))?;
        spend(&mut self.bytes, xml.len())?;
        spend(&mut self.tags, xml.iter().filter(|it| **it == b'<').count())?;
        Ok(xml)
    }

    fn cell(&mut self, text: &str) -> Result<String, Unreadable> {
        spend(&mut self.bytes, text.len()).and(spend(&mut self.cells, 1))?;
        Ok(Text::of(text.trim()).0)
    }
}

/// calamine is given a copy that is unpacked already. It has no styles, which take thirty times their size.
fn xlsx(mut zip: Zip, mut budget: Budget) -> Result<Vec<Table>, Unreadable> {
    let is_needed = |name: &String| {
        let ends_in = |ends: [&str; 2]| ends.iter().any(|it| name.to_lowercase().ends_with(it));
        ends_in([".xml", ".rels"]) && !ends_in(["styles.xml", "theme1.xml"])
    };
    let (mut copy, mut largest) = (ZipWriter::new(Cursor::new(Vec::new())), 0);
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let most_read = 16 * budget.bytes;
    for name in Vec::from_iter(zip.file_names().flatten().map(String::from).filter(is_needed)) {
        let xml = budget.unpack(&mut zip, &name)?;
        largest = xml.len().max(largest);
        copy.start_file(name, stored).or(Err(Damaged))?;
        copy.write_all(&xml).or(Err(Damaged))?;
    }
    let mut book = Xlsx::new(copy.finish().or(Err(Damaged))?).or(Err(Damaged))?;
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|it| it.visible == SheetVisible::Visible && it.typ == SheetType::WorkSheet);
    // They might all be the same part.
    if sheets.len() * largest > most_read {
        return Err(TooPacked);
    }
    let mut tables = Vec::new();
    for sheet in sheets {
        let mut reader = book.worksheet_cells_reader(&sheet.name).or(Err(Damaged))?;
        let (mut rows, mut last_row) = (Vec::new(), None);
        while let Some(cell) = reader.next_cell().or(Err(Damaged))? {
            let ((row, column), value) = (cell.get_position(), cell.get_value());
            let truth = if let DataRef::Bool(it) = value { Some(it.to_string()) } else { None };
            let Some(text) = truth.or_else(|| value.as_string()) else { continue };
            if last_row.replace(row) != Some(row) {
                rows.push(Cells::new());
            }
            rows.last_mut().ok_or(Damaged)?.push((column as usize, budget.cell(&text)?));
        }
        tables.push(Table::of_sheet(rows, false).named(&sheet.name));
    }
    Ok(tables)
}

/// calamine fills in every empty and repeated cell of this format, so that 600 bytes can take 1.5 GiB.
fn ods(xml: &str, mut budget: Budget) -> Result<Vec<Table>, Unreadable> {
    const MOST_REPEATS: usize = 100;
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut tables, mut rows, mut row) = (Vec::new(), Vec::new(), Cells::new());
    let (mut name, mut style, mut text) = (String::new(), String::new(), String::new());
    let (mut hidden, mut column, mut width, mut height) = (HashSet::new(), 0, 1, 1);
    loop {
        match reader.read_event().or(Err(Damaged))? {
            Event::Start(tag) => {
                let value = |key| attribute(&tag, key).unwrap_or_default();
                let repeats = |key| value(key).parse::<u16>().map_or(1, usize::from);
                let is_hidden = || hidden.contains(&value("table:style-name"));
                match tag.local_name().as_ref() {
                    "style" => style = value("style:name"),
                    "table-properties" if value("table:display") == "false" => {
                        _ = hidden.insert(take(&mut style))
                    }
                    "table" if !is_hidden() => name = value("table:name"),
                    "table-row" => (column, height) = (0, repeats("table:number-rows-repeated")),
                    "table-cell" | "covered-table-cell" => {
                        (text, width) = (String::new(), repeats("table:number-columns-repeated"))
                    }
                    // Hidden sheets, comments and text boxes.
                    it if ["table", "annotation"].contains(&it) || tag.starts_with("draw:") => {
                        reader.read_to_end(tag.name()).or(Err(Damaged))?;
                    }
                    "s" | "tab" | "line-break" | "p" => text.push(' '),
                    _ => {}
                }
            }
            Event::End(tag) => match tag.local_name().as_ref() {
                "table-cell" | "covered-table-cell" => {
                    let repeats = if text.is_empty() { 0 } else { width.min(MOST_REPEATS) };
                    for at in column..column + repeats {
                        row.push((at, budget.cell(&text)?));
                    }
                    (column, text) = (column + width, String::new());
                }
                "table-row" if !row.is_empty() => {
                    for _ in 1..height.min(MOST_REPEATS) {
                        let copy = row.iter().map(|(at, it)| Ok((*at, budget.cell(it)?)));
                        rows.push(copy.collect::<Result<_, _>>()?);
                    }
                    rows.push(take(&mut row));
                }
                "table" => {
                    spend(&mut budget.cells, 1)?;
                    tables.push(Table::of_sheet(take(&mut rows), false).named(&name))
                }
                _ => {}
            },
            Event::Text(piece) => text += &piece,
            Event::CData(piece) => text += &piece,
            Event::GeneralRef(it) => text += &unescape(&format!("&{};", &*it)).unwrap_or_default(),
            Event::Eof => return Ok(tables),
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(unescape(&tag.try_get_attribute(key).ok()??.value).ok()?.into_owned())
}
