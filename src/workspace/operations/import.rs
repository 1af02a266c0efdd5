//! `knowledge import`: the notes of an MCP_KNOWLEDGE table on the host.

use anyhow::{Context, Result};
use serde_json::json;

use crate::domain::{Name, counted};
use crate::guard;
use crate::ibmi::notes::{self, HostNote};
use crate::knowledge::{Draft, Import, Imported, Notes, Scope};
use crate::workspace::{Format, Report, View};

/// `from` is `LIB` or `LIB/TABLE`, and `table` is `TABLE` or `LIB/TABLE`. The library is the user's own by default.
pub fn import(view: &View, from: Option<&str>, table: Option<&str>, format: Format) -> Result<Report> {
    let source = view.hosts.connected()?;
    let from = from.map(|from| from.split_once(['/', '.']).unwrap_or((from, "")));
    let usual = Scope::new(None, table, None);
    let library = from.map(|(library, _)| library).or(usual.schema.map(Name::as_str));
    let library = guard::name(library.unwrap_or(&source.settings.user)).context("name the library of the notes")?;
    let table = from.and_then(|(_, table)| Scope::new(None, Some(table), None).table).or(usual.table);
    let table = table.unwrap_or(Name::new(notes::TABLE));
    let rows = notes::list(source, library, table)?;

    let mut import = Import::start(Notes::lock(view.checker, &view.tree.root)?)?;
    let (mut report, mut imported, mut refused) = (Report::new(format), 0, 0);
    for (done, row) in rows.iter().enumerate() {
        (view.progress)("Importing", done, rows.len());
        let place = format!("{library}/{table}:{}", row.id.replace(char::is_whitespace, "_"));
        let outcome = match draft(row) {
            Ok(draft) => import.add(&place, draft)?,
            Err(why) => Imported::Refused(why.to_string()),
        };
        let (outcome, id, reason) = match outcome {
            Imported::Already => continue,
            Imported::New(id) => ("imported", Some(id), None),
            Imported::Replaced(id) => ("updated", Some(id), None),
            Imported::Beside { id, edited } => {
                let why = format!("it changed on the host, and as {edited} here: merge {id} with that");
                ("imported", Some(id), Some(why))
            }
            Imported::Refused(why) => ("refused", None, Some(why)),
        };
        *(if id.is_some() { &mut imported } else { &mut refused }) += 1;
        report.data(&json!({ "row": row.id, "outcome": outcome, "id": id, "reason": reason }))?;
        reason.iter().for_each(|why| report.text(format!("Row {} {outcome}: {why}", row.id)));
    }
    import.finish()?;
    let already = rows.len() - imported - refused;
    report.data(&json!({ "imported": imported, "already": already, "refused": refused }))?;
    let total = counted(rows.len(), "row");
    report.text(format!(
        "{library}/{table} has {total}: {imported} imported, {already} known already, {refused} refused."
    ));
    report.negative = refused > 0;
    Ok(report)
}

fn draft(row: &HostNote) -> Result<Draft<'_>> {
    Ok(Draft {
        info_type: row.info_type.parse()?,
        text: row.text.as_deref().context("its text is too long to be read whole")?,
        scope: Scope::new(Some(&row.schema), Some(&row.table), Some(&row.column)),
    })
}
