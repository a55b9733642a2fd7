//! Follows `include` and `mods`, to gather one database from several files.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use matter_files::{OUTSIDE_CURE, Scope};

use super::text::{Entry, Kind, Origin, cure_for_path, decode_text, find_database, read_document, read_file};
use super::{Database, Diagnostics, parse};
use crate::baked::BakedDatabase;

/// The text of the embedded library.
pub const STARTER: &str = include_str!("../../starter/substances.toml");
/// What diagnostics call the embedded library.
pub const STARTER_TITLE: &str = "starter library";
/// What files call it.
pub const STARTER_NAME: &str = "starter";
const MAX_DEPTH: usize = 32;
const MAX_FILES: usize = 1024;
const MAX_REACTIONS_AND_PATCHES: usize = 250_000;
const MAX_TOTAL_MEBIBYTES: usize = 128;

/// Reads `text` as if it were the file at `path`, with all the files that it leads to.
pub(super) fn gather(text: &str, path: &Path) -> Result<Database, Diagnostics> {
    let (database, diagnostics) = gather_despite_faults(text, path, &mut |_| None);
    if diagnostics.is_empty() { Ok(database) } else { Err(diagnostics) }
}

pub(crate) fn gather_despite_faults(
    text: &str,
    path: &Path,
    texts: &mut Texts<'_>,
) -> (Database, Diagnostics) {
    let mut gatherer = Gatherer { bytes: text.len(), texts: Some(texts), ..Gatherer::default() };
    gatherer.database.provenance.scope = Scope::of_file(path);
    gatherer.read(text, path, Source::of_file(path));
    gatherer.report_waiting();
    let Gatherer { database, mut diagnostics, has_gaps, .. } = gatherer;
    if !diagnostics.is_empty() && !has_gaps {
        diagnostics.append(database.check());
    }
    (database, diagnostics.sorted())
}

/// Tells files apart, however their paths are spelt.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Starter,
    File(PathBuf),
}

impl Source {
    pub fn of_file(path: &Path) -> Self {
        Self::File(path.canonicalize().unwrap_or_else(|_| path.into()))
    }
}

/// What gathering has learnt about the files of a database.
#[derive(Clone, Debug, Default)]
pub(super) struct Provenance {
    /// The folders that their paths may lead to.
    pub scope: Scope,
    /// The names of those that were reached through a list of `mods`.
    pub mods: HashSet<String>,
}

/// A file whose entries have to follow those of files that are still being read.
///
/// That happens when a mod is loaded first: it includes its game, which lists another mod that includes the first.
struct Waiting {
    source: Source,
    after: Vec<Source>,
    entries: Database,
    origin: Origin,
}

/// What is being read for a file.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Includes,
    Mods,
    Done,
}

#[derive(Default)]
struct Gatherer<'a, 'b> {
    texts: Option<&'a mut Texts<'b>>,
    database: Database,
    diagnostics: Diagnostics,
    stages: HashMap<Source, Stage>,
    /// The files that lead to the present one.
    chain: Vec<(Source, String)>,
    /// The files whose entries are in the database, or never will be.
    added: HashSet<Source>,
    waiting: Vec<Waiting>,
    bytes: usize,
    /// Whether a file could not be read, so that names from it would seem unknown.
    has_gaps: bool,
    is_over_limit: bool,
}

impl Gatherer<'_, '_> {
    fn read(&mut self, text: &str, path: &Path, source: Source) {
        let name = path.display().to_string();
        let file = match read_document(text, &name, Kind::Database, parse::file) {
            Ok((file, faults)) => {
                self.diagnostics.append(faults);
                file
            }
            Err(errors) => return self.give_up(source, errors),
        };
        self.has_gaps |= file.has_lost_links();
        let folder = path.parent().unwrap_or(Path::new(""));
        let lister =
            self.chain.last().map(|(lister, _)| lister).filter(|&lister| self.stages[lister] == Stage::Mods);
        let mut after = Vec::from_iter(lister.cloned());
        if self.is_in_a_mod() {
            self.database.provenance.mods.insert(name.clone());
        }
        self.chain.push((source.clone(), name));

        self.stages.insert(source.clone(), Stage::Includes);
        for link in file.links.include().iter() {
            after.extend(self.follow(link, Stage::Includes, folder, &file.origin));
        }
        self.waiting.push(Waiting {
            source: source.clone(),
            after,
            entries: file.entries,
            origin: file.origin.clone(),
        });
        self.add_ready();
        self.stages.insert(source.clone(), Stage::Mods);
        for link in file.links.mods().iter() {
            self.follow(link, Stage::Mods, folder, &file.origin);
        }

        self.stages.insert(source, Stage::Done);
        self.chain.pop();
    }

    fn is_in_a_mod(&self) -> bool {
        self.chain.iter().any(|(source, _)| self.stages[source] == Stage::Mods)
    }

    /// Adds the entries of each file that has nothing more to wait for.
    fn add_ready(&mut self) {
        while let Some(ready) =
            self.waiting.iter().position(|file| file.after.iter().all(|other| self.added.contains(other)))
        {
            let Waiting { source, entries, .. } = self.waiting.remove(ready);
            self.database.append(entries);
            self.added.insert(source);
        }
    }

    /// Files that still wait at the end wait for each other.
    fn report_waiting(&mut self) {
        let Some(Waiting { origin, .. }) = self.waiting.first() else { return };
        let names: Vec<_> = self.waiting.iter().map(|file| file.origin.file()).collect();
        let message =
            format!("these files form a cycle, in which each must follow another: {}", names.join(", "));
        let mut entry = Entry { origin, subject: "include".into(), diagnostics: &mut self.diagnostics };
        entry.error("include", message, "remove one of the links between them");
        self.has_gaps = true;
    }

    /// The file that the link leads to, unless the link is faulty.
    fn follow(&mut self, link: &str, stage: Stage, folder: &Path, origin: &Origin) -> Option<Source> {
        if self.is_over_limit {
            return None;
        }
        let followed = self.try_to_follow(link, stage, folder).map_err(|(message, cure)| {
            let key = if stage == Stage::Includes { "include" } else { "mods" };
            let subject = format!("{link:?} in {key}");
            Entry { origin, subject, diagnostics: &mut self.diagnostics }.error(key, message, cure);
            self.has_gaps = true;
        });
        followed.ok()
    }

    fn find(&mut self, link: &str, folder: &Path) -> Result<(PathBuf, Source), (String, &'static str)> {
        if link == STARTER_NAME {
            return Ok((STARTER_TITLE.into(), Source::Starter));
        }
        let is_a_mod = self.chain.last().is_some_and(|(_, name)| self.database.is_mod(name));
        let scope = &mut self.database.provenance.scope;
        let path = if is_a_mod { scope.resolve(folder, link) } else { find_database(scope, folder, link) };
        let path = path.map_err(|message| (message, cure_for_path(link, OUTSIDE_CURE)))?;
        let real = path.canonicalize().ok().filter(|path| path.is_file()).ok_or_else(|| {
            let cure = "give the path of a TOML file relative to this one, or \"starter\"";
            (format!("there is no file at {:?}", path.display().to_string()), cure_for_path(link, cure))
        })?;
        Ok((path, Source::File(real)))
    }

    /// Fails with a message and a cure if the fault is in the link, rather than in the file.
    fn try_to_follow(
        &mut self,
        link: &str,
        stage: Stage,
        folder: &Path,
    ) -> Result<Source, (String, &'static str)> {
        let (path, source) = self.find(link, folder)?;
        if let Some(&other) = self.stages.get(&source) {
            // A mod may include the file that lists it, or a sibling: only links of one kind contradict each other.
            let mut circle = self.chain.iter().skip_while(|(other, _)| *other != source);
            let is_cycle = other == stage && circle.all(|(other, _)| self.stages[other] == stage);
            return if is_cycle { Err(self.cycle(&source)) } else { Ok(source) };
        }
        if self.chain.len() >= MAX_DEPTH {
            return Err((
                format!("files nest more than {MAX_DEPTH} deep"),
                "list more of them in the first file",
            ));
        }
        if self.stages.len() >= MAX_FILES {
            self.is_over_limit = true;
            return Err((format!("the database has more than {MAX_FILES} files"), "merge some of them"));
        }
        let Database { substances, reactions, patches, .. } = &self.database;
        for (count, limit, what) in [
            (substances.len(), u16::MAX.into(), "substances"),
            (reactions.len() + patches.len(), MAX_REACTIONS_AND_PATCHES, "reactions and patches"),
        ] {
            if count > limit {
                self.is_over_limit = true;
                return Err((format!("the files before it have more than {limit} {what}"), "leave some out"));
            }
        }
        if source == Source::Starter {
            self.database.sources.push((Source::Starter, STARTER_TITLE.into()));
            self.read(STARTER, &path, source);
            return Ok(Source::Starter);
        }

        self.database.files.push(path.clone());
        self.database.sources.push((source.clone(), path.display().to_string()));
        let edited = self.texts.as_mut().and_then(|texts| texts(&path));
        let bytes = edited.map_or_else(|| read_file(&path), |text| Ok(text.as_bytes().into()));
        self.bytes += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes > MAX_TOTAL_MEBIBYTES << 20 {
            self.is_over_limit = true;
            return Err((format!("the files come to more than {MAX_TOTAL_MEBIBYTES} MiB"), "leave some out"));
        }
        if bytes.as_ref().is_ok_and(|bytes| BakedDatabase::has_magic(bytes)) {
            self.give_up(source, Diagnostics::default());
            return Err(("it is a baked database".into(), "name the TOML file that it was baked from"));
        }
        match bytes.and_then(|bytes| {
            Ok(decode_text(&bytes, &path.display().to_string(), Kind::Database)?.to_owned())
        }) {
            Ok(text) => self.read(&text, &path, source.clone()),
            Err(errors) => self.give_up(source.clone(), errors),
        }
        Ok(source)
    }

    fn cycle(&self, source: &Source) -> (String, &'static str) {
        let circle =
            self.chain.iter().skip_while(|(other, _)| other != source).map(|(_, name)| name.as_str());
        let names: Vec<_> = circle.clone().chain(circle.take(1)).collect();
        (format!("the files form a cycle: {}", names.join(" -> ")), "remove one of these links")
    }

    fn give_up(&mut self, source: Source, errors: Diagnostics) {
        self.added.insert(source.clone());
        self.stages.insert(source, Stage::Done);
        self.diagnostics.append(errors);
        self.has_gaps = true;
    }
}

/// Gives an editor's text for a file, which then takes the place of what is on disk.
pub type Texts<'a> = dyn FnMut(&Path) -> Option<Arc<str>> + 'a;
