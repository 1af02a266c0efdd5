//! The `pgm` set with no host: its answers from the tree, and what a compile refuses to send.

use serde_json::{Value, json};

use crate::server::Server;
use crate::tree::Tree;

fn serve(tree: &Tree) -> Server {
    Server::start(tree.command(&["serve", "--tools", "pgm"]))
}

#[test]
fn each_tool_answers_from_the_tree() {
    let tree = Tree::sample();
    let mut server = serve(&tree);
    let calls = [
        ("search_objects", json!({ "library": "hirelib", "name": "ra1*r", "object_type": "pgm" })),
        ("get_object_description", json!({ "library": "hirelib", "name": "ra900s", "object_type": "*SRVPGM" })),
        ("get_binding_directory_entries", json!({ "library": "hirelib", "directory": "hirebnd" })),
        ("search_procedures", json!({ "pattern": "get%rate", "binding_directory": "hirebnd" })),
        ("list_source_members", json!({ "library": "hirelib", "file": "qcpysrc" })),
        (
            "search_source_on_ibmi",
            json!({ "library": "*LIBL", "file": "qrpglesrc", "text": "/copy", "member": "ra1*" }),
        ),
        ("find_references", json!({ "library": "hirelib", "name": "gltrnp" })),
    ];
    let answers = calls
        .map(|(tool, arguments)| format!("> {tool} {arguments}\n{}\n", server.call(tool, arguments.clone()).unwrap()));
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(answers.join("\n")) });
}

#[test]
fn a_library_with_a_folder_has_only_its_own_members() {
    let tree = Tree::empty();
    tree.write("LIVE/QCLSRC/NEW.CLLE", "PGM\nENDPGM\n");
    tree.write("PAST/QCLSRC/OLD.CLLE", "PGM\nENDPGM\n");
    let mut server = serve(&tree);
    for (tool, arguments) in [
        ("list_source_members", json!({ "library": "live", "file": "qclsrc" })),
        ("search_objects", json!({ "library": "live" })),
    ] {
        let text = server.call(tool, arguments).unwrap();
        assert!(text.contains("NEW") && !text.contains("OLD"), "{text}");
    }
}

#[test]
fn a_compile_takes_only_source_members_of_the_workspace() {
    let (tree, outside) = (Tree::empty(), Tree::empty());
    outside.write("far.rpgle", "**free\nreturn;\n");
    tree.write("a/near.rpgle", "**free\nreturn;\n");
    tree.write("a/keys.pem", "**free\nreturn;\n");
    #[cfg(unix)]
    for (link, target) in [("link.rpgle", "far.rpgle"), ("linked", "")] {
        std::os::unix::fs::symlink(outside.path().join(target), tree.path().join(link)).unwrap();
    }
    let mut server = serve(&tree);
    let mut refusal = |arguments: Value| server.call("prepare_compile", arguments).unwrap_err();
    let far = outside.path().join("far.rpgle");
    for path in [far.to_str().unwrap(), "a/../a/near.rpgle", "link.rpgle", "linked/far.rpgle", "a/keys.pem"] {
        let as_copy = json!({ "source_path": "a/near.rpgle", "copy_members": path });
        for arguments in [json!({ "source_path": path, "source_type": "RPGLE" }), as_copy] {
            assert!(refusal(arguments).contains("is not a source member in the workspace"), "{path}");
        }
    }
    assert!(refusal(json!({ "source_path": "./a/near.rpgle" })).starts_with("this needs an IBM i"));
}

#[test]
fn what_is_over_a_limit_or_could_write_elsewhere_is_refused() {
    let tree = Tree::empty();
    tree.write("main.sqlrpgle", "**free\n/copy src,part\n");
    let mut server = serve(&tree);
    let split = format!("     C/EXEC SQL\n{:>80}\n     C+ILEOPT = 'X'\n", "C+ SET OPTION COMP");
    let parts = [
        (format!("**free\n//{}\n", "é".repeat(98)), "this needs an IBM i"),
        (format!("**free\n//{}\n", "é".repeat(99)), "part.rpgle:2 is over the limit of 100 characters"),
        (format!("**free\n{}", "a = 1;\n".repeat(9998)), "this needs an IBM i"),
        (format!("**free\n{}", "a = 1;\n".repeat(9999)), "part.rpgle has 10000 lines"),
        (
            format!("**free\n{}", format!("//{}\n", "x".repeat(90)).repeat(6000)),
            "part.rpgle is over the limit of 512 KB",
        ),
        ("**free\n/copy src,part\n".into(), "this needs an IBM i"),
        ("**free\nexec sql set option CompileOpt /* a */ = 'X';\n".into(), "refused: part.rpgle has COMPILEOPT"),
        (split, "refused: part.rpgle has COMPILEOPT"),
    ];
    for (part, expected) in parts {
        tree.write("part.rpgle", part);
        let error = server.call("prepare_compile", json!({ "source_path": "main.sqlrpgle" })).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    for (argument, value, expected) in [
        ("compiler_options", "*XREF) PGM(A/B", "may only be"),
        ("libraries", "A B", "not a name"),
        ("source_type", "C", "must be"),
    ] {
        let error =
            server.call("prepare_compile", json!({ "source_path": "main.sqlrpgle", argument: value })).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_read_only_server_does_not_compile() {
    let tree = Tree::empty();
    let mut server = Server::start(tree.command(&["serve", "--tools", "pgm,host", "--read-only"]));
    let listed = server.request("tools/list", json!({}))["result"]["tools"].clone();
    let names: Vec<&str> = listed.as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"search_objects") && names.iter().all(|name| !name.contains("compile")), "{names:?}");
}
