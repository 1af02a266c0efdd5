//! `knowledge import`, once and again.

use serde_json::{Value, json};

use crate::stand_in::StandIn;
use crate::tree::{Run, Tree, files_in};

const SOURCE: &str = "//- QDDSSRC/STOCK.PF\n     A          R STOCKR\n     A            ITEM           5A";

fn import(host: &StandIn, tree: &Tree) -> Vec<Value> {
    Run::of(host.command(tree, &["knowledge", "import", "notes", "--json"]), "").json()
}

fn notes(tree: &Tree) -> usize {
    files_in(tree.path()).iter().filter(|path| path.ends_with(".yaml")).count()
}

fn add_notes(host: &StandIn, count: usize) {
    host.sql(&format!(
        "insert into notes.mcp_knowledge
         select 'APP', 'STOCK', 'ITEM', 'DESCRIPTION', 'Note ' || n from generate_series(1, {count}) n"
    ));
}

#[test]
fn a_bad_row_is_reported_and_a_long_one_is_kept_whole() {
    let (host, tree) = (StandIn::start(), Tree::of(SOURCE));
    host.sql(
        "insert into notes.mcp_knowledge values
         ('APP', 'STOCK', null, 'DESCRIPTION', 'STOCK.ITEM is char(9)'), ('APP', 'STOCK', null, 'GOSSIP', 'Odd'),
         ('APP', 'STOCK', 'LOST', 'DESCRIPTION', 'Gone'), (null, null, 'ITEM', 'DESCRIPTION', 'No table'),
         (null, null, null, 'DESCRIPTION', null), (null, null, null, 'DESCRIPTION', repeat('x', 20001)),
         ('APP', 'STOCK', 'ITEM', 'BUSINESS_RULE', repeat('é', 10240))",
    );
    let answers = import(&host, &tree);
    for (answer, why) in
        answers.iter().zip(["is false", "GOSSIP", "no column LOST", "its table", "no text", "too long"])
    {
        assert!(answer["reason"].as_str().unwrap().contains(why), "{answer}");
    }
    let (id, text) = (answers[6]["id"].as_str().unwrap(), "é".repeat(10240));
    assert!(tree.run(&["knowledge", "get", id]).out.contains(&text));
    assert_eq!(tree.run(&["knowledge", "save", "--id", id, "--type", "description", &text[2..]]).code, 0);
    let mut again = host.command(&tree, &["knowledge", "import"]);
    again.env("AS400_KNOWLEDGE_TABLE", "notes.mcp_knowledge");
    let again = Run::of(again, "");
    assert!(again.code == 1 && again.out.ends_with("0 imported, 1 known already, 6 refused.\n"), "{again:?}");
}

#[test]
fn what_was_edited_merged_or_deleted_here_does_not_come_back() {
    let (host, tree) = (StandIn::start(), Tree::of(SOURCE));
    add_notes(&host, 5);
    let first = import(&host, &tree);
    let id = |row: usize| first[row - 1]["id"].as_str().unwrap();
    tree.run(&["knowledge", "save", "--id", id(1), "--type", "description", "Edited"]);
    tree.run(&["knowledge", "merge", &format!("{},{}", id(2), id(3)), "--type", "description", "Merged"]);
    tree.run(&["knowledge", "delete", id(4)]);
    assert_eq!(import(&host, &tree), [json!({ "imported": 0, "already": 5, "refused": 0 })]);
    assert_eq!(notes(&tree), 3);

    host.sql("update notes.mcp_knowledge set knowledge_text = 'Changed ' || knowledge_id where knowledge_id in (1, 5)");
    let changed = import(&host, &tree);
    assert!(changed[0]["reason"].as_str().unwrap().contains(id(1)), "{changed:?}");
    assert_eq!((&changed[1]["outcome"], notes(&tree)), (&json!("updated"), 4));
    assert_eq!(import(&host, &tree).len(), 1);
}

#[test]
fn a_note_stays_while_any_row_says_it() {
    for changed in [1, 2] {
        let (host, tree) = (StandIn::start(), Tree::of(SOURCE));
        add_notes(&host, 1);
        add_notes(&host, 1);
        import(&host, &tree);
        assert_eq!(notes(&tree), 1);
        host.sql(&format!("update notes.mcp_knowledge set knowledge_text = 'Other' where knowledge_id = {changed}"));
        import(&host, &tree);
        assert_eq!(notes(&tree), 2);
    }
}

#[test]
fn many_rows_are_imported_once_even_if_the_list_of_them_is_lost() {
    let (host, tree) = (StandIn::start(), Tree::of(SOURCE));
    add_notes(&host, 1000);
    assert_eq!(import(&host, &tree).last().unwrap()["imported"], 1000);
    std::fs::remove_file(tree.path().join("guides/knowledge/imported.list")).unwrap();
    assert_eq!(import(&host, &tree), [json!({ "imported": 0, "already": 1000, "refused": 0 })]);
}
