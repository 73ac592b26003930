use std::fmt;

/// A file that cannot be read, with where and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    file: Option<String>,
    line: Option<u32>,
    cause: String,
    is_too_large: bool,
}

impl ReadError {
    pub(crate) fn new(line: impl Into<Option<u32>>, cause: impl Into<String>) -> Self {
        Self { file: None, line: line.into(), cause: cause.into(), is_too_large: false }
    }

    /// `what` is over a limit, which is given in bytes.
    pub(crate) fn too_large(what: &str, limit: usize) -> Self {
        Self { is_too_large: true, ..Self::new(None, format!("the {what} is over the limit of {} MB", limit >> 20)) }
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// Names the file, unless the error already belongs to one.
    #[must_use]
    pub fn in_file(mut self, file: &str) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// The file at fault, where one was named.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ReadError {}
