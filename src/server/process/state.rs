//! Opens the records, where there is a folder for them.

use crate::cli;
use crate::records::{OpenError, Records};
use crate::server::options::Options;

pub fn open_records(options: &Options) -> anyhow::Result<Option<Records>> {
    if options.no_records {
        return Ok(None);
    }
    let cause = match cli::state_folder(options.state_dir.as_deref()) {
        None => "there is no home folder".to_owned(),
        Some((folder, asked_for)) => match Records::open(&folder, options.max_records_size) {
            Ok(records) => return Ok(Some(records)),
            Err(error @ OpenError::Unwritable { .. }) if !asked_for => error.to_string(),
            Err(error) => return Err(error.into()),
        },
    };
    log::warn!("playing without records: {cause}");
    Ok(None)
}
