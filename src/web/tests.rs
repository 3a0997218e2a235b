//! The page's types, which are written from Rust's. `RECORD=1` writes them anew.

use super::message::Message;
use super::request::Request;
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

const HEAD: &str = "\
// Generated from src/web by `RECORD=1 cargo test --lib web`. docs/json.md explains the messages.

export type Messages = { [It in Message as It['type']]: It };
export type Request = BareRequest & { id?: number, roundId?: number };
";

/// Of each named type that the visited ones lead to.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some()
            && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none()
        {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_json() {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<Message>();
    all.visit::<Request>();
    let declared =
        all.1.values().map(|it| format!("\nexport {}\n", it.replace(" | { \"", "\n  | { \"")));
    let types = HEAD.to_owned() + &declared.collect::<String>().replace(" \n", "\n");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/web/types.d.ts");
    if std::env::var_os("RECORD").is_some() {
        std::fs::write(path, &types).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == types, "stale: RECORD=1 writes {path} anew");
}
