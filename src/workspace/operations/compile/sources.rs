//! A member of the workspace and all that it copies, as members for QTEMP. Only what the index
//! lists is read, so no link is followed and nothing outside the workspace or other than source is sent.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::domain::{Language, Member, Name, ObjectKind, RefKind};
use crate::guard;
use crate::ibmi::compile::{Staged, WIDTH};
use crate::lang::form::{Action, Include, Parsed};
use crate::lang::{self, Input};
use crate::workspace::View;

pub const SOURCE_FILE: &str = "TMPSRC";
const BYTE_LIMIT: usize = 512 << 10;
const LINE_LIMIT: usize = 9999;
const MEMBER_LIMIT: usize = 500;

pub struct Sources {
    /// Each with its path. The first is the one to compile.
    pub members: Vec<(String, Staged)>,
    /// What the workspace lacks and the host must have, each with the line that asks for it.
    pub missing: Vec<(Include, String)>,
    pub is_module: bool,
}

/// `path` is from the workspace, or a full path into it.
pub fn member(view: &View, path: &str) -> Result<Member> {
    let found = view.graph.member_at(&relative(view, path))?;
    found.filter(|member| member.language.is_some_and(|language| language != Language::Listing)).with_context(|| {
        format!("{path} is not a source member in the workspace: give a path inside it, with no link and no ..")
    })
}

pub fn relative(view: &View, path: &str) -> String {
    let relative = Path::new(path.trim()).strip_prefix(&view.tree.root).unwrap_or(Path::new(path.trim()));
    relative.to_string_lossy().replace('\\', "/").trim_start_matches("./").into()
}

pub fn is_module(lines: &[String], language: Language) -> bool {
    parse(lines, language).definitions.iter().any(|one| one.kind == ObjectKind::Module)
}

/// `given` are copy members that the caller named, which come before any other of their name.
pub fn gather(view: &View, main: &Member, source_type: &str, given: &[Member]) -> Result<Sources> {
    let language = if source_type == "CLLE" { Language::Cl } else { Language::Rpg4 };
    let staged = |member: &Member, file: Name, name: Name| {
        let lines = read(view, &member.path)?;
        anyhow::Ok((member.path.clone(), Staged { file, name, source_type: source_type.into(), lines }))
    };
    let valid = |name: Name, otherwise: &str| guard::name(name.as_str()).unwrap_or(Name::new(otherwise));
    let mut members = vec![staged(main, Name::new(SOURCE_FILE), valid(main.name(), "MAIN"))?];
    let is_module = is_module(&members[0].1.lines, language);
    let (mut missing, mut next) = (Vec::new(), 0);
    while let Some((path, from)) = members.get(next).map(|(path, from)| (path.clone(), from.lines.clone())) {
        for (at, include) in includes(&from, language) {
            // A directive of RPG's is pointed at QTEMP. Any other must find its member by the library list.
            let directive = ["/COPY", "/INCLUDE"].iter().find_map(|word| {
                let start = from[at].to_ascii_uppercase().find(word).filter(|_| language == Language::Rpg4)?;
                Some(&from[at][..start + word.len()])
            });
            let found = find(view, main, &path, at, &include, given)?;
            let Some(copy) = found.filter(|_| directive.is_some() || include.library.is_none()) else {
                missing.push((include, from[at].clone()));
                continue;
            };
            let usual = if directive.is_some() { "QRPGLESRC" } else { SOURCE_FILE };
            let file = valid(include.file.unwrap_or_default(), usual);
            let same = |(own, staged): &(String, Staged)| *own == copy.path && staged.file == file;
            if !members.iter().any(same) {
                ensure!(members.len() < MEMBER_LIMIT, "{} copies more than {MEMBER_LIMIT} members", main.path);
                let is_taken = members.iter().any(|(_, other)| (other.file, other.name) == (file, include.member));
                let name = if is_taken { Name::default() } else { include.member };
                members.push(staged(&copy, file, valid(name, &format!("FG_COPY{}", members.len())))?);
            }
            if let Some((directive, name)) = directive.zip(members.iter().find(|one| same(one)).map(|one| one.1.name)) {
                members[next].1.lines[at] = format!("{directive} QTEMP/{file},{name}");
            }
        }
        next += 1;
    }
    Ok(Sources { members, missing, is_module })
}

/// Each with the index of its line.
pub fn includes(lines: &[String], language: Language) -> Vec<(usize, Include)> {
    let statements = parse(lines, language).definitions.into_iter().flat_map(|definition| definition.body);
    let found = statements.filter_map(|statement| match statement.action {
        Action::Include(include) => Some((statement.span.first.checked_sub(1)? as usize, *include)),
        _ => None,
    });
    found.filter(|(at, _)| *at < lines.len()).collect()
}

fn parse(lines: &[String], language: Language) -> Parsed {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    lang::read(Input { name: Name::new("MAIN"), language, copy_member: false, text: &text })
}

/// Among those given, then as the index resolved it, then beside the member that asks.
fn find(
    view: &View,
    main: &Member,
    from: &str,
    at: usize,
    include: &Include,
    given: &[Member],
) -> Result<Option<Member>> {
    let named = given.iter().filter(|member| member.name() == include.member);
    if let Some(member) = named.min_by_key(|member| member.folders().last() != include.file.as_ref()) {
        return Ok(Some(member.clone()));
    }
    for program in view.graph.named(main.name().into())? {
        let is_main = program.place.is_some_and(|place| place.member == main.id);
        for reference in view.graph.references_from(program.id)?.iter().filter(|_| is_main) {
            let is_it = reference.kind == RefKind::Include && reference.place.span.contains(at as u32 + 1);
            if let Some(to) = reference.to.filter(|to| is_it && to.name == include.member)
                && view.graph.member(reference.place.member)?.path == from
                && let Some(place) = view.graph.object(to)?.place
            {
                return Ok(Some(Member::clone(&*view.graph.member(place.member)?)));
            }
        }
    }
    let folder = |path: &str| Path::new(path).parent().map(Path::to_path_buf);
    let beside = view.listing.members.iter().map(|found| &found.path);
    let mut beside: Vec<_> = beside.filter(|path| *path != from && folder(path) == folder(from)).collect();
    beside.sort();
    let is_it = |one: &Member| one.name() == include.member && one.language == main.language;
    let is_ibms = include.library.is_some_and(|library| library == "QSYSINC");
    Ok(beside.into_iter().filter_map(|path| member(view, path).ok()).find(|one| is_it(one) && !is_ibms))
}

fn read(view: &View, path: &str) -> Result<Vec<String>> {
    let text = view.tree.read(path).with_context(|| format!("cannot read {path}"))?.text;
    let lines: Vec<String> = text.lines().map(String::from).collect();
    ensure!(text.len() <= BYTE_LIMIT, "{path} is over the limit of {} KB", BYTE_LIMIT >> 10);
    ensure!(lines.len() <= LINE_LIMIT, "{path} has {} lines, and the limit is {LINE_LIMIT}", lines.len());
    let long = lines.iter().position(|line| line.chars().count() > WIDTH);
    ensure!(long.is_none(), "{path}:{} is over the limit of {WIDTH} characters in a line", long.unwrap_or(0) + 1);
    Ok(lines)
}
