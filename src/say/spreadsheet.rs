//! Results in rows: as CSV for a program, or as a workbook for a teacher. Her spreadsheet may not
//! split a CSV at its commas, and would turn a code such as 0110 into a number.

use super::{Message, Page, Refusal};
use crate::base::{Language, limits};
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use std::fmt;

pub enum Cell {
    Empty,
    Text(String),
    Count(usize),
    Mean(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// As a CSV has it.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) if text.contains([',', '"']) => {
                write!(f, "\"{}\"", text.replace('"', "\"\""))
            }
            Self::Text(text) => f.write_str(text),
            Self::Count(count) => write!(f, "{count}"),
            Self::Mean(mean) => write!(f, "{mean:.1}"),
        }
    }
}

pub enum Rows<'a> {
    /// Names, titles, words and tries start with a letter, a digit, a bracket or an apostrophe, so no cell is a formula.
    Csv(&'a mut Page),
    Workbook(&'a mut Spreadsheet),
}

impl Rows<'_> {
    /// Programs rely on a CSV's headings, which are English for every reader.
    pub fn language(&self) -> Language {
        if let Self::Workbook(sheet) = self { sheet.language } else { Language::ENGLISH }
    }

    pub fn is_for_terminal(&self) -> bool {
        matches!(self, Self::Csv(page) if !page.is_for_browser())
    }

    pub fn heading(&mut self, titles: impl IntoIterator<Item = impl AsRef<str>>) {
        if let Self::Workbook(sheet) = self {
            sheet.headings.push(sheet.rows);
        }
        self.add(titles.into_iter().map(|it| it.as_ref().into()));
    }

    /// A heading that a CSV has in lower case, with underscores for spaces.
    pub fn fields(&mut self, titles: &[&str]) {
        let is_csv = matches!(self, Self::Csv(_));
        self.heading(
            titles.iter().map(|it| {
                if is_csv { it.to_lowercase().replace(' ', "_") } else { (*it).to_owned() }
            }),
        );
    }

    pub fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        match self {
            Self::Csv(page) => {
                for (at, cell) in cells.into_iter().enumerate() {
                    page.push(format_args!("{}{cell}", if at == 0 { "" } else { "," }));
                }
                page.row("");
            }
            Self::Workbook(sheet) => {
                for (cell, column) in
                    cells.into_iter().zip(0..u16::MAX).filter(|it| !matches!(it.0, Cell::Empty))
                {
                    sheet.bytes += if let Cell::Text(text) = &cell { text.len() } else { 0 };
                    sheet.cells.push((sheet.rows, column, cell));
                }
                sheet.rows += 1;
            }
        }
    }
}

pub struct Spreadsheet {
    language: Language,
    cells: Vec<(u32, u16, Cell)>,
    headings: Vec<u32>,
    rows: u32,
    bytes: usize,
}

impl Spreadsheet {
    pub fn new(language: Language) -> Self {
        Self { language, cells: Vec::new(), headings: Vec::new(), rows: 0, bytes: 0 }
    }

    /// It is built in memory, unlike a CSV.
    pub fn is_too_large(&self) -> bool {
        self.rows > limits::WORKBOOK_ROWS || self.bytes > limits::WORKBOOK_TEXT_BYTES
    }

    /// This is slow.
    pub fn into_message(self) -> Result<Message<'static>, Refusal> {
        let file = self.file().map_err(|_| refusal!("Sorry, I couldn't make that spreadsheet."))?;
        Ok(Message::Xlsx { data: BASE64_STANDARD.encode(file) })
    }

    fn file(self) -> Result<Vec<u8>, XlsxError> {
        const WIDEST_PIXELS: u32 = 400;
        let mut book = Workbook::new();
        let sheet = book.add_worksheet().set_name(t!(self.language, "Results"))?;
        // With the format for text, it stays text when she edits it too.
        let (text, mean) = (Format::new().set_num_format("@"), Format::new().set_num_format("0.0"));
        let heading = text.clone().set_bold();
        for (row, column, cell) in self.cells {
            let format = if self.headings.binary_search(&row).is_ok() { &heading } else { &text };
            match cell {
                Cell::Empty => continue,
                Cell::Text(it) => sheet.write_string_with_format(row, column, it, format),
                Cell::Count(it) => sheet.write_number(row, column, it as f64),
                Cell::Mean(it) => sheet.write_number_with_format(row, column, it, &mean),
            }?;
        }
        sheet.set_autofit_max_width(WIDEST_PIXELS).autofit().set_freeze_panes(1, 0)?;
        book.save_to_buffer()
    }
}
