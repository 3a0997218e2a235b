//! A login that the player has asked to have kept for the next time, in a file for each server.

use super::recognising::LoginNews;
use super::wire::Target;
use crate::base::{Language, name, token};
use crate::cli;
use anyhow::Context;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

pub struct KeptLogin {
    file: PathBuf,
    /// As it is typed.
    pub line: Option<String>,
    /// Whether to keep a login to any name, and not only a new key for the kept one.
    is_wanted: bool,
}

/// The name in a `/login` line.
pub fn name_in(line: &str) -> &str {
    let arguments = line.split_once(' ').map_or("", |(_, rest)| rest);
    token::split_key(arguments).map_or(arguments, |(name, _)| name)
}

impl KeptLogin {
    /// `None` where there is no home folder, and so none was kept.
    pub fn open(server: &Target, is_wanted: bool) -> anyhow::Result<Option<Self>> {
        let Some((folder, _)) = cli::state_folder(None) else {
            anyhow::ensure!(!is_wanted, "--remember needs a home folder");
            return Ok(None);
        };
        let file = folder.join("logins").join(server.file_name());
        let line = match fs::read_to_string(&file) {
            Ok(text) => text.lines().next().map(str::to_owned),
            Err(error) if error.kind() == ErrorKind::NotFound || !is_wanted => None,
            Err(error) => return Err(error).context(format!("cannot read {}", file.display())),
        };
        Ok(Some(Self { file, line, is_wanted }))
    }

    /// Answers what the player should be told.
    pub fn follow(&mut self, news: LoginNews, language: Language) -> Option<String> {
        let kept = self.line.as_deref();
        let is_kept_name =
            |line: &str| kept.is_some_and(|it| name::is_same(name_in(it), name_in(line)));
        let (outcome, sentence) = match news {
            LoginNews::In(line)
                if kept != Some(&line) && (self.is_wanted || is_kept_name(&line)) =>
            {
                let sentence =
                    t!(language, "This computer will log you in next time. /logout ends that.");
                (self.write(&line).map(|()| Some(line)), sentence)
            }
            LoginNews::Out(line) if kept.is_some() && line.as_deref().is_none_or(is_kept_name) => (
                fs::remove_file(&self.file).map(|()| None),
                t!(language, "This computer has forgotten your key."),
            ),
            _ => return None,
        };
        Some(match outcome {
            Ok(line) => {
                self.line = line;
                sentence.to_owned()
            }
            Err(error) => {
                t!(language, "I couldn't change {file}: {error}", file = self.file.display(), error)
            }
        })
    }

    /// A temporary file is for its owner alone, and replaces the old one whole.
    fn write(&self, line: &str) -> io::Result<()> {
        let folder = self.file.parent().expect("it is in a folder of logins");
        crate::store::file::create_private_folder(folder)?;
        let mut new = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(new, "{line}")?;
        Ok(new.persist(&self.file).map(drop)?)
    }
}
