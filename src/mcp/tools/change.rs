//! The `change` set.

use super::{Tool, given, reads, unindexed, writes};
use crate::workspace::operations::change;

arguments! {
    Browse {
        /// The start of a member's name.
        prefix: Option<String>,
        /// List the development library, and not the live ones.
        checked_out: Option<bool>,
    }
    Version {
        /// A name of up to 10 characters.
        version: String,
    }
    CheckOut {
        /// In the workspace, ending in FILE/MEMBER.TYPE.
        path: String,
        version: Option<String>,
        /// Create an empty component, for a member that the host does not have.
        new: Option<bool>,
    }
    Member {
        /// In the workspace, ending in FILE/MEMBER.TYPE.
        path: String,
    }
    Update {
        path: String,
        /// The stamp from compare_source, only once the host's changes are in the file.
        merged: Option<String>,
    }
}

pub fn tools() -> Vec<Tool> {
    vec![
        unindexed("browse_members", "Lists source members on the IBM i, as LIBRARY/FILE/MEMBER.", |workspace, a: Browse| {
            change::browse(workspace.hosts, given(&a.prefix), a.checked_out.unwrap_or_default())
        }),
        reads(
            "compare_source",
            "Tells whether a file or its member on the IBM i is newer, with the difference. Call it before you edit.",
            |view, a: Member| change::compare(view, &a.path),
        ),
        writes(
            "extract_source",
            "Writes a member on the IBM i to the workspace, never over a local edit. A checked-out copy comes before the live one.",
            |view, a: Member| change::extract(view, &a.path),
        ),
        unindexed(
            "create_version",
            "Starts a version in the site's change management, or else prepares the development library.",
            |workspace, a: Version| change::create_version(workspace.hosts, &a.version),
        )
        .writing(false),
        writes("check_out", "Checks a member out to the development library, or creates one there.", |view, a: CheckOut| {
            change::check_out(view, &a.path, given(&a.version), a.new.unwrap_or_default())
        }),
        reads(
            "update_member",
            "Replaces a checked-out member with the workspace's file. Refuses if the host's source changed since it was compared or extracted, or if a line does not fit.",
            |view, a: Update| change::update(view, &a.path, given(&a.merged)),
        )
        .writing(true),
        reads(
            "compile_member",
            "Compiles an updated member into the development library. Gives success, success_with_warnings, failed or infrastructure_error, then the messages at the workspace's path and line.",
            |view, a: Member| change::compile(view, &a.path),
        )
        .writing(true),
    ]
}
