//! Errors and warnings, each with its place and its cure.

use std::fmt;

/// One error or warning: something that is wrong, or that could not be converted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The path of the faulty file, or the name that the caller gave to data in memory.
    pub file: String,
    /// The number of the faulty line, which is known only for syntax errors.
    pub line: Option<u32>,
    /// The faulty key, such as `parameters.roughness`. The key is empty if the problem concerns the whole file.
    pub key: String,
    /// The message that says what is wrong.
    pub message: String,
    /// The advice on how to fix the fault.
    pub cure: String,
}

impl Problem {
    /// Creates a problem that concerns `key` in `file`.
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

    /// Restates this problem at the key that refers to the problem's file.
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

/// All the errors that a call found. The list is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Returns the problems in the order in which they were found.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    /// Turns a list of problems into a result.
    ///
    /// # Errors
    /// Fails with all the problems, unless the list is empty.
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
