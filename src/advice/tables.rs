//! What the index knows of a table that a statement names.

use std::rc::Rc;

use anyhow::Result;

use crate::domain::{Class, Name, Object, Qualified, Record};
use crate::graph::Graph;

/// The objects that the name can mean: several where libraries hold copies, and none if nothing names it.
pub fn definitions(graph: &Graph, table: Qualified) -> Result<Vec<(Rc<Object>, Rc<Record>)>> {
    let mut found = graph.named(table)?;
    found.retain(|object| object.kind.has_rows() || object.class() == Class::File && object.place.is_none());
    // A tree answers to any library's name, but its tables are not IBM's.
    if table.library.is_some_and(is_system_library) {
        found.retain(|object| object.library == table.library);
    }
    found.into_iter().map(|object| Ok((object.clone(), graph.record(object.id)?.unwrap_or_default()))).collect()
}

pub fn is_system_library(library: Name) -> bool {
    matches!(
        library.as_str(),
        "QSYS" | "QSYS2" | "QUSRSYS" | "QIWS" | "SYSIBM" | "SYSIBMADM" | "SYSPROC" | "SYSTOOLS" | "INFORMATION_SCHEMA"
    )
}

/// It belongs to IBM or to one job, so no tree has its source.
pub fn is_never_indexed(table: Qualified) -> bool {
    let is_catalog = ["SYS", "QSQ", "QADB"].iter().any(|start| table.name.as_str().starts_with(start));
    table.is_temporary() || table.library.map_or(is_catalog, is_system_library)
}
