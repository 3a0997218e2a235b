//! A language's `language.json`: what there is to know of it besides its sentences and its words.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Facts {
    pub decimal_mark: String,
}
