//! Where the records and the control socket are.

use std::path::{Path, PathBuf};

/// The folder, and whether someone asked for it or it is only the default.
pub fn state_folder(flag: Option<&Path>) -> Option<(PathBuf, bool)> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    // systemd lists several with colons between them.
    let from_systemd = || std::env::split_paths(&variable("STATE_DIRECTORY")?).next();
    if let Some(asked_for) = flag.map(Path::to_owned).or_else(from_systemd) {
        return Some((asked_for, true));
    }
    let xdg = variable("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let states = xdg.or_else(|| Some(PathBuf::from(variable("HOME")?).join(".local/state")))?;
    Some((states.join("cowsbulls"), false))
}
