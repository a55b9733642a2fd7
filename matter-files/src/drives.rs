//! Paths that name a drive of another machine.

/// What to tell a user whose `path` leads nowhere, if it has a Windows drive such as `C:\` in it.
pub fn cure_for_drive(path: &str) -> Option<&'static str> {
    let is_drive = |part: &str| matches!(part.as_bytes(), [letter, b':'] if letter.is_ascii_alphabetic());
    let cure = "a path with a drive letter holds on one Windows machine, so write it relative to the file that names it";
    path.split(['/', '\\']).any(is_drive).then_some(cure).filter(|_| !cfg!(windows))
}
