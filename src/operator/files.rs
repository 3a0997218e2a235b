//! The operator's files, which are read at start and again at each reload.

use crate::base::{Charset, limits};
use crate::dictionary::{self, Dictionary, HouseRules, Source};
use crate::process::{Options, State, notify};
use crate::say::Motd;
use crate::session::App;
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::path::{Path, PathBuf};

pub struct Files {
    words: Source,
    filter_words: Option<PathBuf>,
    motd: Option<PathBuf>,
    /// Or an older reload could finish after a newer one.
    reloading: Mutex<()>,
}

impl Files {
    pub fn of(options: &Options) -> Self {
        let (filter_words, motd) = (options.filter_words.clone(), options.motd.clone());
        Self { words: options.words(), filter_words, motd, reloading: Mutex::default() }
    }

    pub fn dictionary(&self) -> anyhow::Result<Dictionary> {
        let rules = self.filter_words.as_deref().map(HouseRules::read).transpose()?;
        Source { house_rules: rules.unwrap_or_default(), ..self.words.clone() }.load()
    }

    pub fn motd(&self) -> anyhow::Result<Motd> {
        let Some(path) = &self.motd else { return Ok(Motd::default()) };
        read_motd(path).with_context(|| format!("cannot use {}", path.display()))
    }

    /// What cannot be read stays as it was, and the rest is replaced all the same.
    pub fn reload(&self, app: &App) -> anyhow::Result<()> {
        let _turn = self.reloading.lock();
        notify(State::Reloading);
        let outcomes = [
            self.reload_motd(app).context("keeping the old motd"),
            self.reload_dictionary(app).context("keeping the old dictionary and filter words"),
        ];
        let failures = outcomes.into_iter().filter_map(Result::err);
        let failures = Vec::from_iter(failures.map(|error| format!("{error:#}")));
        for failure in &failures {
            log::error!("{failure}");
        }
        notify(State::Ready);
        ensure!(failures.is_empty(), failures.join("; "));
        Ok(())
    }

    fn reload_motd(&self, app: &App) -> anyhow::Result<()> {
        check_rereadable(self.motd.as_deref())?;
        app.services.replace_motd(self.motd()?);
        Ok(())
    }

    fn reload_dictionary(&self, app: &App) -> anyhow::Result<()> {
        check_rereadable(self.words.file.as_deref())?;
        check_rereadable(self.filter_words.as_deref())?;
        app.services.replace_dictionary(self.dictionary()?);
        log::info!("reloaded the dictionary");
        Ok(())
    }
}

fn read_motd(path: &Path) -> anyhow::Result<Motd> {
    let bytes = dictionary::read_bytes(path, limits::MOTD_BYTES)?;
    let is_art = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ans"));
    let text = match is_art {
        true => bytes.into_iter().filter_map(|byte| Charset::Cp437.decode(byte)).collect(),
        false => String::from_utf8(bytes)
            .context("it is not UTF-8: save it so, or give it the ending .ans if it is CP437")?,
    };
    let (motd, most) = (Motd::of(&text, is_art), limits::MOTD_LETTERS);
    ensure!(motd.letters() <= most, "it is too large (over {most} characters)");
    Ok(motd)
}

/// A pipe gives its text once, and opening it again could wait for ever.
fn check_rereadable(path: Option<&Path>) -> anyhow::Result<()> {
    match path.filter(|path| path.metadata().is_ok_and(|file| !file.is_file())) {
        Some(path) => {
            anyhow::bail!("cannot read {} again: it is not a regular file", path.display())
        }
        None => Ok(()),
    }
}
