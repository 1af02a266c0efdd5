//! The `pgm` set: objects, bindings, procedures, source and references, from the IBM i where one
//! is named, and otherwise from the workspace.

use super::{Tool, compile, given, unindexed};
use crate::workspace::operations::pgm;

arguments! {
    Objects {
        library: String,
        /// * is a wildcard.
        name: Option<String>,
        /// Such as *PGM, *SRVPGM or *FILE.
        object_type: Option<String>,
    }
    Object { library: String, name: String, object_type: Option<String> }
    Directory { library: String, directory: String }
    Procedures {
        /// Blank-separated terms; any may match as a substring. % is a wildcard.
        pattern: String,
        /// That of the binding directory, if one is given.
        library: Option<String>,
        binding_directory: Option<String>,
    }
    Members { library: String, file: String }
    Text {
        library: String,
        file: String,
        /// Plain text, in any case.
        text: String,
        /// * is a wildcard.
        member: Option<String>,
    }
    References {
        /// Whose programs are looked through.
        library: String,
        name: String,
    }
}

pub fn tools() -> Vec<Tool> {
    let mut tools = vec![
        unindexed("search_objects", "Lists a library's objects by name and type.", |workspace, a: Objects| {
            pgm::objects(workspace, &a.library, given(&a.name), given(&a.object_type))
        }),
        unindexed(
            "get_object_description",
            "An object's owner, dates and source; for a program, also its modules and service programs.",
            |workspace, a: Object| pgm::description(workspace, &a.library, &a.name, given(&a.object_type)),
        ),
        unindexed(
            "get_binding_directory_entries",
            "The service programs and modules in a binding directory.",
            |workspace, a: Directory| pgm::directory(workspace, &a.library, &a.directory),
        ),
        unindexed("search_procedures", "Finds exported procedures by name.", |workspace, a: Procedures| {
            pgm::procedures(workspace, &a.pattern, given(&a.library).unwrap_or_default(), given(&a.binding_directory))
        }),
        unindexed("list_source_members", "Lists the members of a source file.", |workspace, a: Members| {
            pgm::members(workspace, &a.library, &a.file)
        }),
        unindexed(
            "search_source_on_ibmi",
            "Finds text in the members of a source file. A hit is member:line text.",
            |workspace, a: Text| pgm::search_source(workspace, &a.library, &a.file, &a.text, given(&a.member)),
        ),
        unindexed(
            "find_references",
            "The programs that use an object, and those that could not be checked.",
            |workspace, a: References| pgm::references(workspace, &a.library, &a.name),
        ),
    ];
    tools.extend(compile::check_tools());
    tools
}
