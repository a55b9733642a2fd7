//! Errors and warnings, each with its place and its cure.

use std::fmt;

/// One thing that is wrong, or that could not be carried over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file, or whatever name the caller gave the data.
    pub file: String,
    /// Known for faults of syntax.
    pub line: Option<u32>,
    /// Such as `parameters.roughness`; empty for the whole file.
    pub key: String,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub cure: String,
}

impl Problem {
    /// A problem with `key` in `file`.
    pub fn new(
        file: impl fmt::Display,
        key: &str,
        message: impl Into<String>,
        cure: impl Into<String>,
    ) -> Self {
        Self {
            file: file.to_string(),
            line: None,
            key: key.into(),
            message: message.into(),
            cure: cure.into(),
        }
    }

    /// The same, told from the key that refers to its file.
    pub(crate) fn through(self, file: &str, key: &str) -> Self {
        let place =
            [self.file, self.key].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
        Self::new(file, key, format!("{place}: {}", self.message), self.cure)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, line, key, message, cure } = self;
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        let key = if key.is_empty() { String::new() } else { format!("{key}: ") };
        // Names come from files, and must not steer a terminal.
        for character in format!("{file}{line}: {key}{message}; {cure}").chars() {
            if character.is_control()
                || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
            {
                write!(formatter, "{}", character.escape_default())?;
            } else {
                write!(formatter, "{character}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// Every error that a call found; never none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// In the order that they were found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Fails if there are any.
    ///
    /// # Errors
    /// All of them.
    pub fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self(problems)) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Problems {}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.trim().to_lowercase().chars().take(200).collect();
    let distances =
        candidates.into_iter().map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    distances.filter(|&(distance, _)| distance <= (word.len() / 3).clamp(1, 4)).min().map(|(_, known)| known)
}
