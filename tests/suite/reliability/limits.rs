//! Past a limit, the refusal names it and the rest goes on. The limits are those of docs/limits.md.

use serde_json::json;

use super::{documented, refused, succeed};
use crate::server::Server;
use crate::tree::Tree;
use crate::workers::script::{LEDGER, orders};

const DEEP: usize = 3000;

const COBOL: &str = "       PROGRAM-ID. A.\n       PROCEDURE DIVISION.\n";
const COMPUTE: &str = "       PROGRAM-ID. A.\n       PROCEDURE DIVISION.\n           COMPUTE X =\n";

/// A suffix, and a member in four parts: the start, what opens a level, the middle, and what closes a level.
const NESTS: [(&str, [&str; 4]); 20] = [
    ("rpgle", ["**free\n", "if x;\n", "x = 1;\n", "endif;\n"]),
    ("rpgle", ["**free\n", "monitor; dow x; select; when y;\n", "x = 1;\n", "endsl; enddo; endmon;\n"]),
    ("rpgle", ["**free\nx =\n", "(", "1", ")"]),
    ("rpgle", ["**free\nx =\n", "f(", "1", ")"]),
    ("rpgle", ["**free\n", "dcl-ds d qualified;\n", "x int(5);\n", "end-ds;\n"]),
    ("rpgle", ["**free\n", "/if defined(x)\n", "x = 1;\n", "/endif\n"]),
    ("sqlrpgle", ["**free\nexec sql set :x =\n", "(", "1", ")"]),
    ("rpg", ["", "     C           X         IFEQ 1\n", "", "     C                     END\n"]),
    ("clle", ["PGM\n", "IF &A THEN(DO)\n", "RETURN\n", "ENDDO\n"]),
    ("clle", ["PGM\n", "IF &A ", "RETURN", ""]),
    ("clle", ["PGM\nCHGVAR &A ", "(", "1", ")"]),
    ("clle", ["PGM\n", "SBMJOB CMD(", "CALL B", ")"]),
    ("ocl", ["// ", "IF A/B ", "LOAD B\n// RUN\n", ""]),
    ("cblle", [COBOL, "           IF X = 1\n", "           CALL 'B'\n", "           END-IF\n"]),
    ("cblle", [COMPUTE, "           (\n", "           1\n", "           )\n"]),
    ("sql", ["update t set x = ", "(", "1", ")"]),
    ("sql", ["create view v as ", "select * from (", "t", ") x"]),
    ("sql", ["update t set x = ", "case when 1 = 1 then\n", "1", " end"]),
    ("sql", ["create procedure p() ", "begin\n", "delete from t;", " end;"]),
    ("sql", ["create view v as ", "with a as (", "select 1 from t", ") select * from a\n"]),
];

/// What `index` says is wrong with each of these members, which must not cost the others.
fn problems(members: impl IntoIterator<Item = (String, String)>, why: &str) {
    let (tree, members) = (orders(), Vec::from_iter(members));
    members.iter().for_each(|(path, text)| tree.write(path, text));
    let rows = succeed(&tree, &["index", "--json"]).json();
    for (path, text) in &members {
        let own = Vec::from_iter(rows.iter().filter(|row| row["path"] == **path).map(|row| row["problem"].to_string()));
        assert!(own.iter().any(|problem| problem.contains(why)), "{text:.60}: {:?}", own.first());
    }
    assert_eq!(tree.verdicts(&["ORD100 updates ORDERP"])[0]["verdict"], "confirmed");
}

#[test]
fn nesting_past_the_limit_is_named_in_every_language() {
    let member = |(index, (suffix, [start, open, middle, close])): (usize, (&str, [&str; 4]))| {
        (format!("N{index}.{suffix}"), format!("{start}{}{middle}{};\n", open.repeat(DEEP), close.repeat(DEEP)))
    };
    problems(NESTS.into_iter().enumerate().map(member), "200 levels");
}

#[test]
fn what_is_too_long_is_named() {
    let one =
        |path: &str, start: &str, part: &str, count| [(path.to_string(), start.to_string() + &part.repeat(count))];
    problems(one("A.RPGLE", "**free\n", "x = 1;", 20_000), "line 2 is over the limit of 100000 bytes");
    problems(one("A.CLLE", "PGM\n", "IF &A +\n", 20_000), "limit of 64 KB for a command");
    problems(one("A.SQL", "create view v as select x from t\n", "join t on x = x\n", DEEP), "limit of 1000 tables");
    problems(one("A.SQL", "create view v as\n", "select x from t union\n", DEEP), "limit of 1000 tables");
}

#[test]
fn includes_may_form_a_cycle_and_are_cut_at_their_limit() {
    let tree = Tree::of("//- T.PF\n     A          R TR\n     A            X              5A");
    let (main, work) = ("**free\ndcl-f T usage(*output);\n/copy", "write TR;\n");
    tree.write("ROUND.RPGLE", format!("{main} PING\n"));
    tree.write("PING.RPGLEINC", "**free\n/copy PONG\n/copy PING\n");
    tree.write("PONG.RPGLEINC", format!("**free\n/copy PING\n{work}"));
    tree.write("DEEP.RPGLE", format!("{main} C0\n"));
    (0..70).for_each(|level| tree.write(&format!("C{level}.RPGLEINC"), format!("**free\n/copy C{}\n", level + 1)));
    tree.write("C70.RPGLEINC", format!("**free\n{work}"));
    let answers = tree.verdicts(&["ROUND writes T", "DEEP writes T"]);
    assert_eq!([&answers[0]["verdict"], &answers[1]["verdict"]], ["confirmed", "unverifiable"]);
    assert!(answers[1].to_string().contains("limit of 64 levels"), "{}", answers[1]);
}

#[test]
fn a_request_past_its_limit_is_refused_by_name() {
    let (tree, words) = (documented(), |bytes: usize| "order ".repeat(bytes / 6 + 1));
    refused(tree.pipe(&["verify"], &words(16 << 20)), "the input is over the limit of 16 MB");
    refused(
        tree.pipe(&["verify"], &format!("A calls B\n{}", words(65 << 10))),
        "claim 2: a claim is over the limit of 64",
    );
    refused(tree.run(&["find", &words(8 << 10)]), "a question is over the limit of 8 KB");
    for command in ["trace", "show", "impact", "refs"] {
        refused(tree.run(&[command, &words(1 << 10)]), "a name is over the limit of 1 KB");
    }
    for command in ["map", "guide"] {
        refused(tree.run(&[command, &words(110)]), "limited to 100 characters");
    }
    let mut server = Server::start(tree.command(&["serve"]));
    let error = server.call("find_files", json!({ "question": words(4 << 20) })).unwrap_err();
    assert_eq!(error, "a tool call is over the limit of 4 MB");
    let call = json!({ "name": "find_files", "arguments": { "question": words(16 << 20) } });
    assert_eq!(server.request("tools/call", call)["error"]["code"], -32600);
    assert!(server.call("find_files", json!({ "question": "orders" })).is_ok());

    tree.write(LEDGER, format!("format: 1\nclaims: {}", "[\n".repeat(DEEP)));
    refused(tree.run(&["guide", "orders"]), "over the limit of 2000 open brackets");
    std::fs::File::create(tree.path().join(LEDGER)).unwrap().set_len(65 << 20).unwrap();
    refused(tree.run(&["guide", "orders"]), "over the limit of 64 MB");
}

#[cfg(unix)]
#[test]
fn loops_of_links_and_pipes_are_passed_over() {
    let tree = documented();
    tree.write("sub/B.CLLE", "CALL ORD100");
    for (link, target) in [("sub/up", ".."), ("SELF.CLLE", "SELF.CLLE"), ("guides/knowledge/self.yaml", "self.yaml")] {
        std::os::unix::fs::symlink(target, tree.path().join(link)).unwrap();
    }
    let pipes = ["PIPE.RPGLE", "pipe.md", "sub/.gitignore", "guides/knowledge/pipe.yaml", "guides/pipe.claims.yaml"];
    assert!(std::process::Command::new("mkfifo").args(pipes).current_dir(tree.path()).status().unwrap().success());
    let run = succeed(&tree, &["knowledge", "show", "ORDERP"]);
    assert!(run.out.contains("Old rows") && run.err.contains("pipe.yaml is a pipe"), "{run:?}");
    succeed(&tree, &["show", "B"]);
    succeed(&tree, &["map", "orders"]);
    assert!(tree.run(&["check"]).out.contains("pipe.claims.yaml is a pipe"));
}
