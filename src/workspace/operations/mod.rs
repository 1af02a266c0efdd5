//! One function for each thing that a user or an agent can ask for.

mod briefing;
pub mod change;
mod check;
pub mod compile;
pub mod db;
mod doctor;
mod guard;
mod guides;
pub mod host;
mod impact;
mod import;
mod index;
mod init;
pub mod knowledge;
mod map;
pub mod notes;
pub mod odbc;
pub mod pgm;
mod prepare;
mod pull;
mod references;
mod runs;
mod screen;
mod search;
mod show;
mod show_field;
mod site;
mod source;
pub mod spool;
mod sql;
mod tasks;
pub mod terminal;
mod verify;

use std::rc::Rc;

use anyhow::Result;

use super::View;
use crate::claim::FieldName;
use crate::domain::{Class, Name, Object, Qualified, nearest};
pub use check::check;
pub use doctor::doctor;
pub use guard::{Guarded, guard};
pub use guides::{guide, guide_names};
pub use impact::{ImpactForm, impact};
pub use import::import;
pub use index::index;
pub use init::init;
pub use map::map;
pub use pull::pull;
pub use references::{Direction, references};
pub use runs::{Request, work};
pub use screen::identify_screen;
pub use search::{find, trace};
pub use show::show;
pub use site::site;
pub use source::read_source;
pub use sql::sql;
pub use tasks::{next_tasks, submit_task};
pub use verify::{verification, verify};

/// An object, or one of its fields.
struct Subject {
    object: Rc<Object>,
    field: Option<Name>,
}

/// All that `NAME`, `LIB/NAME` or `TABLE.FIELD` can mean. If that is nothing, what to say.
fn subjects(view: &View, written: &str) -> Result<Result<Vec<Subject>, String>> {
    super::Limit::NAME.check(written)?;
    let written = written.trim().replace(['`', '"'], "");
    let whole = |objects: Vec<Rc<Object>>| {
        objects.into_iter().map(|object| Subject { object, field: None }).collect::<Vec<_>>()
    };
    let mut found = whole(view.graph.named(Qualified::parse(&written))?);
    let mut wanted = Qualified::parse(&written).name;
    if found.is_empty() {
        found = whole(view.graph.exporting(wanted)?);
    }
    if let (Some(name), []) = (FieldName::parse(&written), &found[..]) {
        let mut files = view.graph.named(name.file)?;
        files.retain(|file| file.class() == Class::File);
        if !files.is_empty() {
            return fields(view, &files, name.field);
        }
        // SCHEMA.TABLE, as SQL spells it.
        found = whole(view.graph.named(Qualified { library: Some(name.file.name), name: name.field })?);
        wanted = name.file.name;
    }
    Ok(if found.is_empty() {
        Err(format!("Nothing is named {wanted}.{}", hint(view.graph.nearest_names(wanted)?)))
    } else {
        Ok(found)
    })
}

/// A field of a logical file stands for its table's.
fn fields(view: &View, files: &[Rc<Object>], name: Name) -> Result<Result<Vec<Subject>, String>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for file in files {
        let record = view.graph.record(file.id)?.unwrap_or_default();
        others.extend(record.fields().map(|field| field.name.to_string()));
        match record.field(name).map(|field| field.physical(file.handle())) {
            Some(column) => found.push(Subject { object: view.graph.object(column.file)?, field: Some(column.field) }),
            None if !record.complete => found.push(Subject { object: file.clone(), field: Some(name) }),
            None => {}
        }
    }
    Ok(if found.is_empty() {
        Err(format!("{} has no field {name}.{}", files[0].name, hint(nearest(name.as_str(), others))))
    } else {
        Ok(found)
    })
}

fn hint(nearest: Vec<String>) -> String {
    if nearest.is_empty() { String::new() } else { format!(" Nearest: {}.", nearest.join(", ")) }
}
