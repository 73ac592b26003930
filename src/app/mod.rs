//! The program around the engine: files, the terminal and the web. It translates and presents, and holds no rule.

mod cli;
mod files;
mod kept_backups;
mod maps;
mod packs;
mod samples;
mod store;
mod web;
mod words;

pub use self::cli::main;
use crate::{DiceError, ReadError, Refused, play::Failure, text::name::BadName};

/// Why something was not done.
#[derive(Debug, thiserror::Error)]
enum Error {
    /// The rules say no.
    #[error("{0}")]
    Refused(String),
    /// The input cannot be read, or a file cannot be written.
    #[error("{0}")]
    Unreadable(String),
    /// The input has more bytes than it may.
    #[error("{0}")]
    TooLarge(String),
    #[error("there is no such {0}")]
    Missing(&'static str),
    /// It is not this person's to do.
    #[error("{0}")]
    Forbidden(String),
    /// Someone else got there first.
    #[error("{0}")]
    Conflict(String),
    /// Through no fault of the input.
    #[error("{0}")]
    Failed(String),
    #[error("the database is damaged; the GM can restore a backup, on the GM page")]
    Damaged,
    #[error("{}: another novus is already serving this data folder", .0.display())]
    AlreadyServing(std::path::PathBuf),
    #[error("the server is stopping")]
    Stopping,
    #[error("the GM has closed this table")]
    TableClosed,
    /// One of the others, which is about this field of a form.
    #[error("{cause}")]
    InField { field: String, cause: Box<Error> },
}

impl Error {
    /// The same error, to be shown beside a field.
    fn in_field(self, field: &str) -> Self {
        Self::InField { field: field.into(), cause: Box::new(self) }
    }
}

type Result<T = ()> = std::result::Result<T, Error>;

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let reason = error.to_string();
        if error.is_too_large() { Self::TooLarge(reason) } else { Self::Unreadable(reason) }
    }
}

impl From<DiceError> for Error {
    fn from(error: DiceError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<BadName> for Error {
    fn from(fault: BadName) -> Self {
        Self::Refused(fault.to_string())
    }
}

impl From<Refused> for Error {
    fn from(refused: Refused) -> Self {
        Self::Refused(refused.to_string())
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(reason) => Self::Refused(reason),
            Failure::Dice(error) => error.into(),
        }
    }
}
