//! `init` adds to the files of other tools, and takes nothing away.

use serde_json::Value;

use crate::tree::{Tree, files_in, repository};
use crate::workers::script::read;

const CONFIGS: [&str; 4] = [".mcp.json", ".vscode/mcp.json", ".cursor/mcp.json", ".codex/config.toml"];

#[test]
fn it_installs_every_skill_and_entry_once() {
    let tree = Tree::empty();
    assert!(tree.run(&["init", "--json"]).json().iter().all(|file| file["status"] == "created"));
    for path in files_in(&repository("skills")) {
        let skill = std::fs::read_to_string(repository("skills").join(&path)).unwrap();
        assert_eq!([".agents", ".claude"].map(|host| read(&tree, &format!("{host}/skills/{path}"))), [&*skill; 2]);
    }
    for (path, key) in CONFIGS.iter().zip(["mcpServers", "servers", "mcpServers"]) {
        assert_eq!(read(&tree, path).parse::<Value>().unwrap()[key]["fieldguide"]["args"][2], "serve");
    }
    let before = CONFIGS.map(|path| read(&tree, path));
    assert!(tree.run(&["init", "--json"]).json().iter().all(|file| file["status"] == "kept"));
    assert_eq!(CONFIGS.map(|path| read(&tree, path)), before);
    tree.write("A.CLLE", "CALL B\n");
    assert_eq!(tree.run(&["refs"]).code, 0);
}

#[test]
fn it_keeps_what_is_there_with_its_comments_and_line_ends() {
    let files = [
        (CONFIGS[0], "{\r\n\t\"mcpServers\": {\r\n\t\t\"other\": { \"command\": \"é\" },\r\n\t}\r\n}\r\n"),
        (CONFIGS[1], "// ours\n{\n  /* asked for */\n  \"inputs\": [],\n}\n"),
        (CONFIGS[2], "{ \"mcpServers\": { \"fieldguide\": { \"command\": \"/opt/fieldguide\" } } }"),
        (CONFIGS[3], "# ours\nmodel = 'x' # why\n\n[mcp_servers.other]\ncommand = 'y'\n"),
        ("fieldguide.yaml", "libraries: [APP] # ours\n"),
        (".claude/skills/map-a-concept/SKILL.md", "ours"),
    ];
    let tree = Tree::empty();
    files.iter().for_each(|(path, text)| tree.write(path, text));
    assert_eq!(tree.run(&["init"]).code, 0);
    for (path, old) in files {
        let new = read(&tree, path);
        assert!(old.split_inclusive('\n').all(|line| new.contains(line)), "{new}");
        assert_eq!(new.matches("serve\"").count(), usize::from(CONFIGS.contains(&path) && path != CONFIGS[2]), "{new}");
    }
}

#[test]
fn a_broken_file_is_untouched_and_named_and_costs_only_itself() {
    let broken = ["{ \"mcpServers\": {", "{ \"servers\": [] }", "[]", "[mcp_servers"];
    let tree = Tree::empty();
    CONFIGS.iter().zip(broken).for_each(|(path, text)| tree.write(path, text));
    let run = tree.run(&["init"]);
    assert!(run.code == 1 && CONFIGS.iter().all(|path| run.err.contains(&format!("{path} is untouched"))), "{run:?}");
    assert_eq!(CONFIGS.map(|path| read(&tree, path)), broken);
    assert!(tree.path().join("fieldguide.yaml").exists());
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private() {
    use std::os::unix::fs::PermissionsExt;
    let tree = Tree::of("//- .mcp.json\n{}");
    let file = tree.path().join(".mcp.json");
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    tree.run(&["init"]);
    assert!(read(&tree, ".mcp.json").contains("serve"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
