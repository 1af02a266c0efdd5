//! What a file holds, going by its suffix and then its folder.

use super::Tree;
use crate::domain::Language::{self, *};
use crate::domain::is_source_file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileKind {
    /// `None` where only the content can tell.
    pub language: Option<Language>,
    pub copy_member: bool,
    /// Its suffix is one that notes have too.
    pub may_be_note: bool,
}

const SUFFIXES: &[(Language, &[&str])] = &[
    (Rpg4, &["rpgle", "sqlrpgle", "rpglem", "rpgmod", "sqlrpgmod", "rp4", "rpg4", "rpgleinc", "rpginc", "sqlrpgleinc"]),
    (Rpg3, &["rpg", "sqlrpg", "rpg36", "rpg38", "rpt", "rpt36", "rpt38"]),
    (Cobol, &["cblle", "sqlcblle", "cbl", "sqlcbl", "cbl36", "cbl38", "cob", "cblleinc", "cblinc"]),
    (Cl, &["clle", "clp", "cl", "clp38", "clleinc"]),
    (Build, &["dtaara", "dtaq", "msgf", "bnddir", "bnddirsrc", "ilepgm", "ilesrvpgm", "systrg"]),
    (Command, &["cmd", "cmdsrc", "cmd38"]),
    (Binder, &["bnd", "binder"]),
    (MenuCommands, &["mnucmd"]),
    (Uim, &["menu", "menusrc", "pnlgrp", "pnlgrpsrc", "pnl"]),
    (Ocl, &["ocl", "ocl36"]),
    (Physical, &["pf", "pf38"]),
    (Logical, &["lf", "lf38"]),
    (Display, &["dspf", "dsp", "dspf38", "mnudds"]),
    (Printer, &["prtf", "prt", "prtf38"]),
    (Dds, &["dds"]),
    (
        Sql,
        &[
            "sql", "ddl", "table", "pfsql", "view", "index", "sqlprc", "sqludf", "sqltrg", "sqlseq", "sqlalias",
            "sqlvar",
        ],
    ),
    (Foreign, &["c", "cpp", "sqlc", "sqlcpp", "cle", "rexx", "pli"]),
];

/// Parts of a source file's name, the most telling first. Menu and System/36 files mix languages.
const FOLDERS: &[(&str, Language)] = &[
    ("RPGLE", Rpg4),
    ("QRPGSRC", Rpg3),
    ("CBL", Cobol),
    ("QLBL", Cobol),
    ("QCL", Cl),
    ("DDS", Dds),
    ("QCMD", Command),
    ("QSRV", Binder),
    ("QPNL", Uim),
    ("S36PRC", Ocl),
    ("QSQL", Sql),
    ("QDDL", Sql),
];

const COPY_FOLDERS: &[&str] = &["CPY", "COPY", "PROTO", "RPGLEREF"];

pub fn known_suffixes() -> impl Iterator<Item = &'static str> {
    SUFFIXES.iter().flat_map(|(_, suffixes)| suffixes.iter().copied())
}

impl FileKind {
    /// `suffix` is in lower case.
    pub fn of_suffix(suffix: &str) -> Option<FileKind> {
        // RPG and COBOL shops both use these.
        if matches!(suffix, "cpy" | "cpybk" | "copy") {
            return Some(FileKind { language: None, copy_member: true, may_be_note: false });
        }
        let (language, _) = SUFFIXES.iter().find(|(_, suffixes)| suffixes.contains(&suffix))?;
        Some(FileKind { language: Some(*language), copy_member: suffix.ends_with("inc"), may_be_note: false })
    }
}

impl Tree {
    /// `None` for a file that is not source, as a hidden one never is.
    pub fn kind_of(&self, path: &str) -> Option<FileKind> {
        if path.split('/').any(|part| part.starts_with('.')) {
            return None;
        }
        let mut parts = path.rsplit('/');
        let file = parts.next()?.to_lowercase();
        let folder = parts.next().unwrap_or_default();
        let plain = |language| Some(FileKind { language: Some(language), copy_member: false, may_be_note: false });
        let typed = |suffix| self.extensions.get(suffix).copied().or_else(|| FileKind::of_suffix(suffix));
        let (stem, suffix) = file.rsplit_once('.').unwrap_or((&file, ""));
        let kind = match (typed(suffix), suffix) {
            (Some(kind), _) => FileKind { may_be_note: matches!(suffix, "" | "txt"), ..kind },
            (_, "csv" | "tsv") if path.split('/').any(|part| part.eq_ignore_ascii_case("catalog")) => {
                return plain(Listing);
            }
            (_, "mk") if stem == "rules" => return plain(Make),
            (_, "" | "txt" | "mbr" | "src") => match stem.rsplit_once('.').and_then(|(_, inner)| typed(inner)) {
                Some(kind) => kind,
                None => FileKind {
                    language: named_in(folder, FOLDERS),
                    copy_member: false,
                    may_be_note: matches!(suffix, "" | "txt"),
                },
            },
            _ => return None,
        };
        let copies = is_source_file(folder) && COPY_FOLDERS.iter().any(|part| folder.to_uppercase().contains(part));
        Some(FileKind { copy_member: kind.copy_member || copies, ..kind })
    }
}

fn named_in(folder: &str, table: &[(&str, Language)]) -> Option<Language> {
    let upper = folder.to_uppercase();
    let found = table.iter().find(|(part, _)| upper.contains(part));
    found.filter(|_| is_source_file(folder)).map(|(_, language)| *language)
}
