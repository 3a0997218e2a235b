//! A word file as text or as sheets, before its entries are found.

use super::decode::{Origin, Unreadable, decode};
use super::formats::{self, Affixes, Cells, Column, Found};
use super::{Text, workbook};
use encoding_rs::{Encoding, UTF_8};

pub enum Document {
    Text(Text, &'static Encoding),
    Sheets(Vec<Vec<Cells>>),
}

impl Document {
    pub fn of(bytes: &[u8], origin: &Origin) -> Result<Self, Unreadable> {
        if let Some(sheets) = workbook::sheets(bytes)? {
            return Ok(Self::Sheets(sheets));
        }
        let (text, encoding) = decode(bytes, origin).ok_or(Unreadable::Binary)?;
        Ok(Self::Text(Text::of(&text), encoding))
    }

    /// For a player, who is shown what was skipped.
    pub fn read_as_pasted(&self, column: Option<&Column>) -> Found<'_> {
        match self {
            Self::Text(text, _) => formats::read_pasted(text, column),
            Self::Sheets(_) => self.read(column, None).unwrap_or_default(),
        }
    }

    pub(super) fn read(
        &self,
        column: Option<&Column>,
        affixes: Option<&Affixes>,
    ) -> anyhow::Result<Found<'_>> {
        match self {
            Self::Text(text, _) => formats::read(text, column, affixes),
            Self::Sheets(sheets) => formats::read_sheets(sheets.clone(), column),
        }
    }
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        Self::Text(Text::of(text), UTF_8)
    }
}
