//! `pull`: what it writes, and what it must leave alone.

use std::collections::BTreeMap;
use std::fs;
use std::thread;
use std::time::Duration;

use crate::killer::Killer;
use crate::stand_in::StandIn;
use crate::tree::{Run, Tree, files_in};

const RECORD: &str = "catalog/pulled.yaml";

#[track_caller]
fn pull(host: &StandIn, tree: &Tree, libraries: &[&str], code: i32) -> String {
    let run = Run::of(host.command(tree, &[&["pull"], libraries].concat()), "");
    assert_eq!(run.code, code, "{run:?}");
    run.out + &run.err
}

fn read(tree: &Tree, path: &str) -> String {
    fs::read_to_string(tree.path().join(path)).unwrap()
}

fn contents(tree: &Tree) -> BTreeMap<String, String> {
    files_in(tree.path()).into_iter().map(|path| (path.clone(), read(tree, &path))).collect()
}

fn sources(tree: &Tree) -> Vec<String> {
    files_in(tree.path()).into_iter().filter(|path| !path.starts_with("catalog/")).collect()
}

fn fetches(host: &StandIn) -> usize {
    host.sent().iter().filter(|sent| sent.contains("OVRDBF")).count()
}

/// Library APP, whose members each hold their own name.
fn host_with(names: &[&str]) -> StandIn {
    let host = StandIn::start();
    names.iter().for_each(|name| host.member(&format!("APP/QCLSRC/{name}.CLLE"), name));
    host
}

fn depot() -> StandIn {
    let host = StandIn::start();
    host.sql("delete from cl.members");
    let program = "**free\nexec sql update shipment_header set status = 'D' where shipment_id = 1;\nreturn;";
    host.member("DEPOT/QRPGLESRC/STK100.SQLRPGLE", program);
    host.member("DEPOT/QRPGLESRC/STKLEVEL.RPGLE", "**free\nctl-opt nomain;\ndcl-proc level export;\nend-proc;");
    host
}

#[test]
fn a_guide_names_the_scheduled_job_and_the_program_with_no_source() {
    let (host, tree) = (depot(), Tree::empty());
    pull(&host, &tree, &["depot"], 0);
    let index = tree.run(&["index"]).out;
    assert!(index.contains(" 0 not understood"), "{index}");
    let guide = read(&tree, tree.run(&["map", "shipments", "--json"]).json()[0]["guide"].as_str().unwrap());
    assert!(guide.contains("STOCKRUN"), "{guide}");
    assert!(guide.lines().any(|line| line.contains("STK900") && line.contains("no source")), "{guide}");
    let facts = [
        "STOCKRUN submits STK900",
        "STK100 updates SHPHDR",
        "CARRIERL1 is based on CARRIER",
        "OPEN_SHIPMENTS is based on SHIPMENT_HEADER",
        "SHIPMENT_LINE.WEIGHT is packed(7,2)",
        "STAMP00001 is a trigger on SHPHDR",
    ];
    tree.verdicts(&facts).iter().for_each(|answer| assert_eq!(answer["verdict"], "confirmed", "{answer}"));
    let bound = tree.run(&["refs", "STKSRV"]).out;
    assert!(bound.contains("modules.csv") && bound.contains("service-programs.csv"), "{bound}");
}

#[test]
fn only_descriptions_and_source_are_read() {
    let (host, tree) = (depot(), Tree::empty());
    pull(&host, &tree, &["DEPOT"], 0);
    let (sent, files) = (host.sent().join("\n"), regex::Regex::new(r"(?i)\b(?:FROM|JOIN)\s+(\S+)").unwrap());
    let allowed = ["QSYS2.", "QTEMP.FG", "FGMEMBER", "TABLE(QSYS2.", "pg_"];
    assert!(files.captures_iter(&sent).count() > 10, "{sent}");
    for file in files.captures_iter(&sent) {
        assert!(allowed.iter().any(|start| file[1].starts_with(start)), "{}", &file[0]);
    }
    assert_eq!((sent.matches("TOFILE(").count(), sent.matches("TOFILE(DEPOT/QRPGLESRC)").count()), (2, 2));
}

#[test]
fn a_second_pull_fetches_nothing_and_changes_no_byte_even_in_a_clone_with_crlf() {
    let (host, tree, clone) = (depot(), Tree::empty(), Tree::empty());
    pull(&host, &tree, &["DEPOT"], 0);
    contents(&tree).iter().for_each(|(path, text)| clone.write(path, text.replace('\n', "\r\n")));
    host.sql("update qsys2.scheduled_job_info set next_submission_date = '2099-01-01'");
    for tree in [&tree, &clone] {
        let before = contents(tree);
        assert_eq!(
            pull(&host, tree, &[], 0),
            "0 added, 0 updated, 0 removed, 10 unchanged, 0 edited here, 0 held back.\n"
        );
        assert_eq!((fetches(&host), contents(tree)), (2, before));
    }
    host.member("DEPOT/QRPGLESRC/STKLEVEL.RPGLE", "new");
    pull(&host, &clone, &[], 0);
    assert_eq!((fetches(&host), read(&clone, "DEPOT/QRPGLESRC/STKLEVEL.RPGLE")), (3, "new\r\n".into()));
}

#[test]
fn no_edit_and_no_file_of_the_users_is_overwritten_or_removed() {
    let host = host_with(&["BOTH", "DROPPED", "GONE", "HERE", "OWN"]);
    let tree = Tree::of("//- APP/QCLSRC/OWN.CLLE\nmine\n//- catalog/scheduled-jobs.csv\nmine");
    assert!(pull(&host, &tree, &["APP"], 1).contains("Held back APP/QCLSRC/OWN.CLLE: pull did not write it"));
    ["BOTH", "GONE", "HERE"].iter().for_each(|name| tree.write(&format!("APP/QCLSRC/{name}.CLLE"), "mine\n"));
    host.member("APP/QCLSRC/BOTH.CLLE", "theirs");
    host.sql("delete from cl.members where member in ('GONE', 'DROPPED')");
    fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap();
    let answers = Run::of(host.command(&tree, &["pull", "--json"]), "").json();
    let told: Vec<String> = answers.iter().map(|one| format!("{} {}", one["outcome"], one["path"])).collect();
    let expected = "held_back BOTH, edited HERE, held_back OWN, removed DROPPED, held_back GONE, \
                    held_back catalog/scheduled-jobs.csv, null null";
    assert_eq!(told.join(", ").replace("APP/QCLSRC/", "").replace(".CLLE", "").replace('"', ""), expected);
    assert_eq!(sources(&tree).len(), 4);
    assert!(contents(&tree).iter().all(|(path, text)| path == RECORD || text == "mine\n"));
}

#[test]
fn a_list_that_is_empty_or_fails_removes_nothing() {
    let (host, tree) = (depot(), Tree::empty());
    pull(&host, &tree, &["DEPOT"], 0);
    let before = contents(&tree);
    host.sql("delete from cl.members");
    assert!(pull(&host, &tree, &[], 1).contains("the host shows no member of its source file"));
    host.sql("drop view qsys2.syspartitionstat cascade");
    assert!(pull(&host, &tree, &[], 1).contains("cannot list its members"));
    assert_eq!(contents(&tree), before);
}

#[test]
fn a_view_that_the_release_lacks_costs_only_its_listing() {
    let (host, tree) = (depot(), Tree::empty());
    pull(&host, &tree, &["DEPOT"], 0);
    let modules = read(&tree, "catalog/DEPOT/modules.csv");
    host.sql("drop table qsys2.bound_module_info; update qsys2.scheduled_job_info set description = '=1+1'");
    let told = pull(&host, &tree, &[], 1);
    assert!(told.starts_with("Held back catalog/DEPOT/modules.csv") && told.contains("1 updated"), "{told}");
    assert_eq!(read(&tree, "catalog/DEPOT/modules.csv"), modules);
    assert!(read(&tree, "catalog/scheduled-jobs.csv").contains(",\\=1+1\n"));
}

#[test]
fn a_server_that_is_killed_midway_leaves_no_half_file_and_the_next_pull_completes() {
    let (host, tree) = (host_with(&["A", "B", "C"]), Tree::empty());
    host.sql(
        "alter procedure cl.ovrdbf rename to at_once;
         create procedure cl.ovrdbf(cmd text) language plpgsql as
         $$ begin perform pg_sleep(600) where cmd like '%MBR(B)%'; call cl.at_once(cmd); end $$",
    );
    thread::scope(|scope| {
        let pulling = scope.spawn(|| pull(&host, &tree, &["APP"], 2));
        while fetches(&host) < 2 && !pulling.is_finished() {
            thread::sleep(Duration::from_millis(10));
        }
        host.postgres.kill();
    });
    assert_eq!(fs::read_dir(tree.path().join("APP/QCLSRC")).unwrap().count(), 1);
    assert_eq!(read(&tree, "APP/QCLSRC/A.CLLE"), "A\n");
    host.postgres.restart();
    host.sql("drop procedure cl.ovrdbf; alter procedure cl.at_once rename to ovrdbf");
    assert!(pull(&host, &tree, &[], 0).contains("1 unchanged"));
    assert_eq!(read(&tree, "APP/QCLSRC/B.CLLE") + &read(&tree, "APP/QCLSRC/C.CLLE"), "B\nC\n");
}

#[test]
fn a_member_that_was_written_and_not_yet_recorded_is_taken_up() {
    let (host, tree) = (host_with(&["A"]), Tree::empty());
    pull(&host, &tree, &["APP"], 0);
    let earlier = read(&tree, RECORD);
    ["A", "B"].iter().for_each(|name| host.member(&format!("APP/QCLSRC/{name}.CLLE"), "second"));
    pull(&host, &tree, &[], 0);
    let whole = contents(&tree);
    tree.write(RECORD, earlier);
    pull(&host, &tree, &[], 0);
    assert_eq!(contents(&tree), whole);
}

#[test]
fn a_member_stays_where_the_tree_has_it_and_follows_its_type() {
    let host = host_with(&["A", "B", "C", "D"]);
    let tree = Tree::of(
        "//- fieldguide.yaml\nsource: src\n//- src/app/qclsrc/a.clle\nA  \n//- src/app/qclsrc/B-Night_run.PGM.CLLE\nB\n\
         //- src/QCLSRC/C.MBR\nC",
    );
    pull(&host, &tree, &["APP"], 0);
    ["A.CLP", "B.CLLE", "C.CLLE"].iter().for_each(|name| host.member(&format!("APP/QCLSRC/{name}"), "new"));
    host.member("MORE/QCLSRC/C.CLLE", "other");
    assert!(pull(&host, &tree, &["APP", "MORE"], 0).starts_with("1 added, 3 updated"));
    let expected = "fieldguide.yaml src/MORE/QCLSRC/C.CLLE src/QCLSRC/C.MBR src/app/qclsrc/B-Night_run.PGM.CLLE \
                    src/app/qclsrc/D.CLLE src/app/qclsrc/a.clp";
    assert_eq!(sources(&tree).join(" "), expected);
}

#[test]
fn no_name_leads_out_of_the_workspace_or_to_a_device_and_a_record_is_one_line() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql(
        "insert into cl.members (library, file, member, type, lines) values
         ('APP', '..', 'A', 'CLLE', '{a}'), ('APP', 'QCLSRC', '../../B', 'CLLE', '{b}'),
         ('APP', 'QCLSRC', 'C', '/../C', array[E'one\\nline', 'two']), ('APP', 'NUL', 'COM1', 'CLLE', '{d}'),
         ('APP', 'SRC.', 'AUX.X', '', '{e}')",
    );
    assert_eq!(pull(&host, &tree, &["APP"], 1).matches("is not a name").count(), 2);
    assert_eq!(sources(&tree), ["APP/NUL-/COM1-.CLLE", "APP/QCLSRC/C.MBR", "APP/SRC.-/AUX-.X.MBR"]);
    assert_eq!(read(&tree, "APP/QCLSRC/C.MBR"), "one line\ntwo\n");
    let before = fetches(&host);
    pull(&host, &tree, &[], 1);
    assert_eq!(fetches(&host), before);
}

#[test]
fn a_path_in_the_record_cannot_name_another_file() {
    let (host, tree) = (host_with(&["A", "B"]), Tree::of("//- A.md\nA\n//- B.md\nB"));
    pull(&host, &tree, &["APP"], 0);
    tree.write(RECORD, read(&tree, RECORD).replace("path: APP/QCLSRC/", "path: ").replace(".CLLE", ".md"));
    host.member("APP/QCLSRC/A.CLLE", "new");
    host.sql("delete from cl.members where member = 'B'");
    pull(&host, &tree, &[], 0);
    assert_eq!(read(&tree, "A.md") + &read(&tree, "B.md"), "A\nB\n");
}

#[test]
fn with_no_library_named_it_takes_those_in_the_users_settings() {
    let (host, tree) = (host_with(&["A"]), Tree::empty());
    assert!(pull(&host, &tree, &[], 2).contains("name the libraries"));
    assert!(pull(&host, &tree, &["TYPO"], 1).contains("nothing in it is visible"));
    assert!(contents(&tree).is_empty());
    host.settings("libraries: [app]");
    pull(&host, &tree, &[], 0);
    assert_eq!(sources(&tree), ["APP/QCLSRC/A.CLLE"]);
}

#[test]
fn what_a_killed_pull_wrote_is_no_local_edit() {
    let (host, tree) = (host_with(&["A", "B", "C"]), Tree::empty());
    host.sql(
        "alter procedure cl.ovrdbf rename to at_once;
         create procedure cl.ovrdbf(cmd text) language plpgsql as
         $$ begin perform pg_sleep(600) where cmd like '%MBR(C)%'; call cl.at_once(cmd); end $$",
    );
    let mut pulling = host.command(&tree, &["pull", "APP"]).spawn().unwrap();
    while fetches(&host) < 3 && pulling.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    pulling.kill().and_then(|()| pulling.wait()).unwrap();
    host.postgres.kill();
    host.postgres.restart();
    host.sql("drop procedure cl.ovrdbf; alter procedure cl.at_once rename to ovrdbf");
    tree.write("APP/QCLSRC/B.CLLE", "mine\n");
    ["A", "B"].iter().for_each(|name| host.member(&format!("APP/QCLSRC/{name}.CLLE"), "newer"));
    let told = pull(&host, &tree, &["APP"], 1);
    assert!(told.contains("1 updated") && told.ends_with(" 1 held back.\n"), "{told}");
    assert_eq!(read(&tree, "APP/QCLSRC/A.CLLE") + &read(&tree, "APP/QCLSRC/B.CLLE"), "newer\nmine\n");
}

#[test]
fn a_foreign_key_with_no_source_is_a_relation() {
    let (host, tree) = (depot(), Tree::empty());
    host.sql(
        "insert into qsys2.syskeycst values ('DEPOT', 'LINE_SHIPMENT', 'DEPOT', 'SHIPMENT_LINE', 'LINE_NUMBER', 2),
         ('DEPOT', 'SHIPMENT_KEY', 'DEPOT', 'SHIPMENT_HEADER', 'CARRIER_ID', 2)",
    );
    pull(&host, &tree, &["DEPOT"], 0);
    let known = tree.run(&["knowledge", "show", "SHIPMENT_LINE"]).out;
    let relation =
        "SHPLIN.SLSHID joins SHPHDR.SHID and SHPLIN.SLLINE joins SHPHDR.SHCRID (catalog/DEPOT/foreign-keys.csv:2)";
    assert!(known.contains(&format!("confirmed by the graph: {relation}")), "{known}");
    assert_eq!(tree.run(&["verify", "SHPLIN has 3 fields"]).code, 0);
}

#[test]
fn a_killed_pull_leaves_whole_files_and_the_next_one_completes() {
    let names = ["A", "B", "C", "D", "E", "F"];
    let (host, old) = (host_with(&names[..4]), Tree::empty());
    pull(&host, &old, &["APP"], 0);
    host.sql("delete from cl.members where member = 'A'");
    names[1..].iter().for_each(|name| host.member(&format!("APP/QCLSRC/{name}.CLLE"), "new"));
    let outdated = || {
        let tree = Tree::empty();
        contents(&old).iter().for_each(|(path, text)| tree.write(path, text));
        tree
    };
    let new = outdated();
    let mut killer = Killer::timing(host.command(&new, &["pull"]));
    let (before, after) = (contents(&old), contents(&new));
    for _ in 0..killer.rounds {
        let tree = outdated();
        killer.kill(host.command(&tree, &["pull"]));
        for (path, text) in contents(&tree) {
            assert!([&before, &after].iter().any(|whole| whole.get(&path) == Some(&text)), "{path}: {text}");
        }
        pull(&host, &tree, &[], 0);
        assert_eq!(contents(&tree), after);
        assert_eq!(fs::read_dir(tree.path().join("APP/QCLSRC")).unwrap().count(), 5);
    }
    killer.finish("pull");
}
