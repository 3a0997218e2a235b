//! Finds the folder for the records.

use super::options::Options;
use crate::records::{OpenError, Records};
use std::path::PathBuf;

/// The folder, and whether someone asked for it or it is only the default.
pub fn folder(options: &Options) -> Option<(PathBuf, bool)> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    // systemd lists several with colons between them.
    let from_systemd = || std::env::split_paths(&variable("STATE_DIRECTORY")?).next();
    if let Some(asked_for) = options.state_dir.clone().or_else(from_systemd) {
        return Some((asked_for, true));
    }
    let xdg = variable("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let states = xdg.or_else(|| Some(PathBuf::from(variable("HOME")?).join(".local/state")))?;
    Some((states.join("cowsbulls"), false))
}

pub fn open_records(options: &Options) -> anyhow::Result<Option<Records>> {
    if options.no_records {
        return Ok(None);
    }
    let cause = match folder(options) {
        None => "there is no home folder".to_owned(),
        Some((folder, asked_for)) => match Records::open(&folder) {
            Ok(records) => return Ok(Some(records)),
            Err(error @ OpenError::Unwritable { .. }) if !asked_for => error.to_string(),
            Err(error) => return Err(error.into()),
        },
    };
    log::warn!("playing without records: {cause}");
    Ok(None)
}
