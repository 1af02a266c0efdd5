//! Source members: which there are, and their lines.

use anyhow::{Context, Result};

use super::{Job, Limits, Source};
use crate::domain::Name;
use crate::guard::{self, Author};

/// The name under which a member is opened.
const OVERRIDDEN: &str = "FGMEMBER";

#[derive(Clone, Debug)]
pub struct Member {
    pub library: Name,
    pub file: Name,
    pub name: Name,
    /// Such as RPGLE. Empty if it has none.
    pub source_type: String,
    pub text: String,
    /// When it was last edited, as the host spells it. Empty if that is not known.
    pub updated: String,
    pub lines: usize,
}

/// A source file that members are read from.
pub struct SourceFile {
    library: Name,
    name: Name,
    /// The expression that gives a line as text.
    line: String,
}

/// Of one source file, or of all in a library, sorted. The catalog leaves out what the profile may not see.
pub fn list(source: &Source, library: Name, file: Option<Name>) -> Result<Vec<Member>> {
    let of_file = if file.is_some() { "AND SYSTEM_TABLE_NAME = CAST(? AS VARCHAR(10))" } else { "" };
    // Only a member of a data file has a null type.
    let sql = format!(
        "SELECT SYSTEM_TABLE_NAME, SYSTEM_TABLE_MEMBER, SOURCE_TYPE, PARTITION_TEXT, LAST_SOURCE_UPDATE_TIMESTAMP, NUMBER_ROWS \
         FROM QSYS2.SYSPARTITIONSTAT WHERE SYSTEM_TABLE_SCHEMA = CAST(? AS VARCHAR(10)) {of_file} \
         AND (SOURCE_TYPE IS NOT NULL OR LAST_SOURCE_UPDATE_TIMESTAMP IS NOT NULL)"
    );
    let values: Vec<&str> = [library].into_iter().chain(file).map(|name| name.as_str()).collect();
    let rows = source.read(&sql, &values, Limits::WHOLE)?.whole()?;
    let mut members: Vec<Member> = (rows.iter())
        .map(|row| Member {
            library,
            file: Name::new(row.get("SYSTEM_TABLE_NAME")),
            name: Name::new(row.get("SYSTEM_TABLE_MEMBER")),
            source_type: row.get("SOURCE_TYPE").into(),
            text: row.get("PARTITION_TEXT").into(),
            updated: row.get("LAST_SOURCE_UPDATE_TIMESTAMP").into(),
            lines: row.get("NUMBER_ROWS").parse().unwrap_or_default(),
        })
        .collect();
    members.sort_by_key(|member| (member.file.as_str(), member.name.as_str()));
    Ok(members)
}

impl SourceFile {
    /// Looks up the file's CCSID, once for all its members.
    pub fn open(source: &Source, library: Name, name: Name) -> Result<SourceFile> {
        let (library, name) = (guard::name(library.as_str())?, guard::name(name.as_str())?);
        let sql = "SELECT C.CCSID, C.LENGTH FROM QSYS2.SYSCOLUMNS C WHERE C.TABLE_SCHEMA = CAST(? AS VARCHAR(128)) \
                   AND C.SYSTEM_TABLE_NAME = CAST(? AS VARCHAR(10)) AND C.COLUMN_NAME = 'SRCDTA'";
        let columns = source.read(sql, &[library.as_str(), name.as_str()], Limits::WHOLE)?;
        let unconverted = columns.iter().find(|column| column.get("CCSID") == "65535");
        // CCSID 65535 would arrive as hex. The cast takes it to be in the job's default CCSID.
        let line = match unconverted.and_then(|column| column.get("LENGTH").parse::<u16>().ok()) {
            Some(length) => format!("CAST(SRCDTA AS VARCHAR({length}) FOR SBCS DATA)"),
            None => "SRCDTA".into(),
        };
        Ok(SourceFile { library, name, line })
    }

    /// A line to a record, without blanks at its end. The job is left with no override.
    pub fn read(&self, job: &mut Job, member: Name) -> Result<Vec<String>> {
        let (SourceFile { library, name, line }, member) = (self, guard::name(member.as_str())?);
        let mut read = || {
            let redirect = format!("OVRDBF FILE({OVERRIDDEN}) TOFILE({library}/{name}) MBR({member})");
            job.command(&redirect, Author::Fieldguide, Limits::WHOLE)?;
            // Sequence numbers can repeat.
            let sql = format!("SELECT {line} AS SRCDTA FROM {OVERRIDDEN} M ORDER BY RRN(M)");
            let rows = job.query(&sql, Author::Fieldguide, &[], Limits::WHOLE);
            let restored = job.command(&format!("DLTOVR FILE({OVERRIDDEN})"), Author::Fieldguide, Limits::WHOLE);
            rows.and_then(|rows| restored.and(rows.whole()))
        };
        let rows = read().with_context(|| format!("cannot read {library}/{name}({member})"))?;
        // One of SEU's colours converts to a line feed. Each takes one column.
        Ok(rows.iter().map(|row| row.get("SRCDTA").replace(char::is_control, " ").trim_end().into()).collect())
    }
}
