//! Opens the database file: creates it, migrates it, or refuses it untouched.

use crate::base::limits;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use std::error::Error;
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

/// Each takes the file from one version to the next. The version is the number that have run.
const MIGRATIONS: &[&str] = &[
    include_str!("v1.sql"),
    include_str!("v2.sql"),
    include_str!("v3.sql"),
    include_str!("v4.sql"),
];
/// "CowB", which marks the file as this program's.
const APPLICATION_ID: i32 = 0x436f_7742;
const HEADER: &[u8] = b"SQLite format 3\0";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// There is no place to keep records, or it cannot be used just now.
    #[error("cannot keep records in {}: {cause}", .place.display())]
    Unwritable { place: PathBuf, cause: Box<dyn Error + Send + Sync> },
    /// There is a file, and it must not be written to.
    #[error("{} {flaw}; it was left as it is", .file.display())]
    Refused { file: PathBuf, flaw: Flaw },
}

#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("is damaged ({0}): restore a backup or move it away")]
    Damaged(Box<dyn Error + Send + Sync>),
    #[error("is damaged, or is not this program's file")]
    Foreign,
    #[error("is from a newer release (version {version}, and this one knows {known})")]
    Newer { version: i64, known: usize },
}

impl OpenError {
    pub(super) fn unwritable(place: &Path, cause: impl Error + Send + Sync + 'static) -> Self {
        Self::Unwritable { place: place.to_owned(), cause: cause.into() }
    }
}

pub fn path_in(folder: &Path) -> PathBuf {
    folder.join("records.db")
}

/// Makes the folder and an empty file, for their owner only, unless they are there.
pub fn create(folder: &Path) -> Result<PathBuf, OpenError> {
    let path = path_in(folder);
    create_private_folder(folder).map_err(|error| OpenError::unwritable(folder, error))?;
    // SQLite would blame the main file, though it may be one beside it that has the wrong owner.
    for file in ["db", "db-wal", "db-shm"].map(|ending| path.with_extension(ending)) {
        match owner_only().open(&file) {
            Err(error) if error.kind() != ErrorKind::NotFound && file.exists() => {
                return Err(OpenError::unwritable(&file, error));
            }
            _ => {}
        }
    }
    owner_only().create(true).open(&path).map_err(|error| OpenError::unwritable(folder, error))?;
    Ok(path)
}

pub fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn owner_only() -> fs::OpenOptions {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true);
    options
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// At the current version. `thorough` reads all of it for damage first.
    Serving { thorough: bool },
    /// At the version that it has, so that the release before can still use it and its backup.
    Task,
}

/// Opens a file that exists.
pub fn open(path: &Path, purpose: Purpose) -> Result<Connection, OpenError> {
    open_with(path, purpose, MIGRATIONS)
}

pub(super) fn open_with(
    path: &Path,
    purpose: Purpose,
    migrations: &[&str],
) -> Result<Connection, OpenError> {
    let refuse = |flaw: Flaw| OpenError::Refused { file: path.to_owned(), flaw };
    let damaged = |detail: &str| refuse(Flaw::Damaged(detail.into()));
    let explain = |error: rusqlite::Error| match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
            damaged(&error.to_string())
        }
        _ => OpenError::unwritable(path, error),
    };

    // SQLite does not wait its turn to switch a new file to a write-ahead log, so openers queue here.
    let folder = std::path::absolute(path).ok().and_then(|it| fs::File::open(it.parent()?).ok());
    let _turn = folder.inspect(|folder| drop(folder.lock()));

    // SQLite would not notice an overwritten file whose pages are all still in its write-ahead log.
    let mut start = Vec::new();
    let _ = fs::File::open(path)
        .and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut start));
    if !start.is_empty() && start != HEADER {
        return Err(damaged("it is not a database"));
    }

    // A first start that was killed leaves a journal, which only a writer can roll back.
    if path.with_extension("db-journal").exists() {
        let writer = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(explain)?;
        writer.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(())).map_err(explain)?;
    }

    // It is judged through a connection that cannot write.
    let reader = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(explain)?;
    let facts = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let (id, version, tables): (i32, i64, i64) =
        reader.query_row(facts, [], |row| row.try_into()).map_err(explain)?;
    let is_blank = (id, version, tables) == (0, 0, 0);
    if !is_blank && id != APPLICATION_ID {
        return Err(refuse(Flaw::Foreign));
    } else if version > migrations.len() as i64 {
        return Err(refuse(Flaw::Newer { version, known: migrations.len() }));
    } else if !is_blank && (version < 1 || tables == 0) {
        return Err(damaged("it has no tables or no version"));
    } else if purpose == (Purpose::Serving { thorough: true })
        && let Some(fault) = find_damage(&reader).map_err(explain)?
    {
        return Err(damaged(&fault));
    }
    drop(reader);

    let mut connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(explain)?;
    if is_blank {
        connection.execute_batch("PRAGMA auto_vacuum = INCREMENTAL").map_err(explain)?;
    }
    // With a write-ahead log, NORMAL survives any crash of the program. `sync` is for power cuts.
    let settings =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;
                    PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000";
    connection.execute_batch(settings).map_err(explain)?;
    if is_blank || purpose != Purpose::Task && version < migrations.len() as i64 {
        migrate(&mut connection, migrations).map_err(explain)?;
    }
    Ok(connection)
}

pub fn connect(path: &Path, access: OpenFlags) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(limits::LOCK_PATIENCE)?;
    Ok(connection)
}

/// Empties the write-ahead log into the file, unless a reader still needs it.
pub fn checkpoint(connection: &Connection) {
    let _ = connection.busy_timeout(limits::CHECKPOINT_PATIENCE);
    // The first does the copying and keeps no writer out, which leaves little for the second.
    let _ =
        connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE); PRAGMA wal_checkpoint(TRUNCATE)");
    let _ = connection.busy_timeout(limits::LOCK_PATIENCE);
}

/// Reads the whole file.
pub fn find_damage(connection: &Connection) -> rusqlite::Result<Option<String>> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    Ok(verdict.lines().last().filter(|line| *line != "ok").map(str::to_owned))
}

/// All or nothing. The version is read again under the lock, in case another process came first.
fn migrate(connection: &mut Connection, migrations: &[&str]) -> rusqlite::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let version: usize = transaction.pragma_query_value(None, "user_version", |row| row.get(0))?;
    for (done, migration) in migrations.iter().enumerate().skip(version) {
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "user_version", done + 1)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.commit()
}
