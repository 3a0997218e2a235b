//! What players can do: typed commands in, typed updates out. It has no sentences.
//!
//! Start at [`session::Session`], which is one visit.

pub mod admin;
pub mod api;
pub mod load;
pub mod player;
pub mod presence;
pub mod puzzles;
pub mod restart;
pub mod rooms;
pub mod safety;
pub mod services;
pub mod session;
pub mod shedding;
pub mod solo;
pub mod words;

use crate::base::recurring::RecurringTrouble;
use parking_lot::Mutex;
pub use rooms::Lobby;
use safety::reports::Reports;
use services::{Config, Services};
use std::sync::Arc;
use words::DailyWords;

/// What all the players of one server share: the services, and what each feature keeps.
pub struct App {
    pub services: Arc<Services>,
    pub lobby: Lobby,
    pub reports: Reports,
    daily_words: Arc<DailyWords>,
    shed: RecurringTrouble,
}

impl App {
    pub fn new(config: Config) -> Arc<Self> {
        let services = Services::new(config);
        Arc::new(Self {
            lobby: Lobby::new(services.clone()),
            reports: Reports::new(services.clone()),
            daily_words: Arc::new(match services.has_rooms {
                true => DailyWords::Drawn(Mutex::default()),
                false => DailyWords::ByDate,
            }),
            shed: RecurringTrouble::default(),
            services,
        })
    }
}
