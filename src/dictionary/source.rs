//! Loads a word file, and reports what became of it.

use super::formats::{self, Affixes, Column, Found, Table, Wishes};
use super::select::{self, Reason, Selected, Skipped};
use super::{
    Dictionary, Entry, HouseRules, LengthRange, Origin, Selection, Text, Unreadable, decode,
    easy_words, filter, workbook,
};
use crate::base::{Language, limits};
use anyhow::{Context, bail};
use encoding_rs::{Encoding, UTF_8};
use std::path::PathBuf;

const AMBIGUOUS: &str = "it has words in several columns, and all are used; \
    --column 1, or a column's title, takes one";

/// From this many entries on, a list has many words that few people know.
const WHOLE_DICTIONARY: usize = 20_000;

/// Where the words come from.
#[derive(Debug, Default, Clone)]
pub struct Source {
    /// `None` is the built-in list.
    pub file: Option<PathBuf>,
    pub language: Language,
    pub encoding: Option<&'static Encoding>,
    pub column: Option<Column>,
    pub selection: Selection,
    pub house_rules: HouseRules,
    /// The lengths that secrets have unless the player asks for another.
    pub lengths: Option<LengthRange>,
    /// A whole dictionary's secrets are not only its everyday words.
    pub all_words: bool,
}

impl Source {
    /// The error is one line that names the file and the cause.
    pub fn load(&self) -> anyhow::Result<Dictionary> {
        self.load_with_spare_words().map(|(dictionary, _)| dictionary)
    }

    /// Also gives the words that were skipped but can be guessed.
    pub fn load_with_spare_words(&self) -> anyhow::Result<(Dictionary, Vec<String>)> {
        let name = self.file.as_ref().map_or("the built-in list".into(), |it| it.to_string_lossy());
        let (dictionary, report) = self.read().with_context(|| format!("cannot use {name}"))?;
        log::info!("{name}: kept {} words, {}", dictionary.size(), report.skipped);
        let is_whole = report.entries >= WHOLE_DICTIONARY;
        for (why, (_, named)) in report.skipped.0.iter().filter(|_| !is_whole) {
            log::info!("{name}: {}: {named:?}", why.explain());
        }
        if let Some(everyday) = &dictionary.everyday {
            log::info!("{name}: {} of them are everyday words", everyday.size());
        }
        for warning in report.warnings {
            log::warn!("{name}: {warning}");
        }
        Ok((dictionary, report.spare))
    }

    pub(super) fn read(&self) -> anyhow::Result<(Dictionary, Report)> {
        let (mut dictionary, report) = match &self.file {
            None => self.parse(&self.language.file("words.txt").into(), None)?,
            Some(path) => {
                let affixes = Affixes::beside(path)?;
                let encoding = match (self.encoding, &affixes) {
                    (None, Some(affixes)) => affixes.encoding()?,
                    (named, _) => named,
                };
                let bytes = decode::read_bytes(path, limits::DICTIONARY_BYTES)?;
                let document = Document::of(&bytes, &Origin::local(encoding))?;
                drop(bytes);
                if let Document::Text(_, encoding) = document {
                    decode::log_encoding(path, encoding);
                }
                self.parse(&document, affixes.as_ref())?
            }
        };
        if let Some(lengths) = &self.lengths {
            if dictionary.count(lengths) == 0 {
                bail!("it has no words of that length, only of {}", dictionary.lengths());
            }
            dictionary.usual_lengths = lengths.clone();
        }
        dictionary.easy = easy_words(self.language, |word| {
            (self.file.is_none() || dictionary.contains(word))
                && !self.house_rules.bars(word)
                && self
                    .lengths
                    .as_ref()
                    .is_none_or(|lengths| lengths.contains(&word.chars().count()))
        });
        if report.entries >= WHOLE_DICTIONARY && !self.all_words {
            dictionary.everyday = everyday_words(&dictionary).map(Box::new);
        }
        dictionary.is_built_in = self.file.is_none();
        dictionary.house_rules = self.house_rules.clone();
        Ok((dictionary, report))
    }

    pub fn parse(
        &self,
        document: &Document,
        affixes: Option<&Affixes>,
    ) -> anyhow::Result<(Dictionary, Report)> {
        let text = if let Document::Text(text, _) = document { text.0.as_str() } else { "" };
        if formats::most_entries(text) > limits::DICTIONARY_ENTRIES {
            bail!("it is too large (over {} words or lines)", limits::DICTIONARY_ENTRIES);
        }
        let wishes =
            Wishes { language: self.language, column: self.column.clone(), ..Wishes::default() };
        let found = document.read(&wishes, affixes)?;
        let mut skipped = Skipped::default();
        found.headings.iter().for_each(|it| skipped.add(Reason::Heading, it));
        found.left_out.iter().for_each(|it| skipped.add(Reason::LeftOut, it));
        found.non_words.iter().for_each(|it| skipped.add(Reason::NonWord, it));
        let Selected { words, spare } = select::select(&found.entries, self, &mut skipped);
        let loss = describe_loss(text, &found.entries);
        let Some(dictionary) =
            Dictionary::of_sorted(words, self.language, !self.selection.no_filter)
        else {
            let loss = loss.map(|loss| format!("; {loss}")).unwrap_or_default();
            bail!("it has no words that can be secrets; {skipped}{loss}");
        };
        let warnings = loss.into_iter().chain(found.is_ambiguous.then(|| AMBIGUOUS.to_owned()));
        let entries = found.entries.len();
        Ok((dictionary, Report { entries, skipped, spare, warnings: warnings.collect() }))
    }
}

/// `None` for a dictionary of another language. One of those has up to a quarter of the built-in
/// list, and a German one without its nouns has two fifths.
fn everyday_words(whole: &Dictionary) -> Option<Dictionary> {
    let listed = Vec::from_iter(filter::entries(whole.language.file("words.txt")));
    let shared = listed.iter().copied().filter(|word| whole.contains(word));
    let shared = Dictionary::of_words(shared, whole.language)?;
    let usual_lengths = whole.usual_lengths.clone();
    (3 * shared.size() >= listed.len()).then_some(Dictionary { usual_lengths, ..shared })
}

pub struct Report {
    pub entries: usize,
    pub skipped: Skipped,
    pub spare: Vec<String>,
    pub warnings: Vec<String>,
}

/// `None` unless most of the entries are unlike words, which means that the file was misread.
fn describe_loss(text: &str, entries: &[Entry]) -> Option<String> {
    let mut odd = entries.iter().map(|it| &it.word).filter(|word| !select::is_ordinary(word));
    let first = odd.next()?.lines().next()?;
    let count = odd.count() + 1;
    if count * 2 <= entries.len() {
        return None;
    }
    // JSON's escapes can keep an entry from being found again.
    let found = text.lines().zip(1..).find(|(line, _)| line.contains(first));
    let place = found.map(|(_, number)| format!(" on line {number}")).unwrap_or_default();
    let shown: String = first.chars().take(60).collect();
    Some(format!(
        "{count} of its {} entries are unlike words, the first{place}: {shown:?}; \
         --column or --encoding may help",
        entries.len()
    ))
}

pub enum Document {
    Text(Text, &'static Encoding),
    Sheets(Vec<Table>),
}

impl Document {
    pub fn of(bytes: &[u8], origin: &Origin) -> Result<Self, Unreadable> {
        if let Some(sheets) = workbook::sheets(bytes)? {
            return Ok(Self::Sheets(sheets));
        }
        let (text, encoding) = decode::decode(bytes, origin).ok_or(Unreadable::Binary)?;
        Ok(Self::Text(Text::of(&text), encoding))
    }

    /// For a player, who is shown what was skipped.
    pub fn read_as_pasted(&self, wishes: &Wishes) -> Found<'_> {
        match self {
            Self::Text(text, _) => formats::read_pasted(text, wishes),
            Self::Sheets(_) => self.read(wishes, None).unwrap_or_default(),
        }
    }

    fn read(&self, wishes: &Wishes, affixes: Option<&Affixes>) -> anyhow::Result<Found<'_>> {
        match self {
            Self::Text(text, _) => formats::read(text, wishes, affixes),
            Self::Sheets(all) => formats::read_tables(all.clone(), wishes),
        }
    }
}

impl From<&str> for Document {
    fn from(text: &str) -> Self {
        Self::Text(Text::of(text), UTF_8)
    }
}
