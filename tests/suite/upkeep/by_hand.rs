//! What people add to a guide, edit in it and delete from it.

use super::*;

const NOTE: &str = "- Ask the credit desk before you release one.";
const LABEL: &str = " *(not checked)*";

/// The first line of the guide that starts so and has these words, with its line end.
fn line(tree: &Tree, start: &str, words: &str) -> String {
    let guide = read(tree, GUIDE);
    format!("{}\n", guide.lines().find(|line| line.starts_with(start) && line.contains(words)).unwrap())
}

fn without_labels(guide: &str) -> String {
    guide.replace(LABEL, "")
}

/// Mapping again labels people's sentences and changes nothing else, now or later.
fn assert_kept(tree: &Tree) {
    let before = read(tree, GUIDE);
    map(tree);
    let after = read(tree, GUIDE);
    assert_eq!(without_labels(&after), before);
    assert_current(tree);
    map(tree);
    assert_eq!(read(tree, GUIDE), after);
}

#[test]
fn an_added_sentence_is_reported_until_it_is_labelled() {
    let tree = mapped();
    let above = line(&tree, "- ", "only ORD100, ORD200 write");
    edit(&tree, GUIDE, &above, &format!("{above}{NOTE}\n"));
    tree.write(GUIDE, read(&tree, GUIDE) + "\nAfter the end.\n");
    assert_eq!(kinds(&tree, &["--fix"]), ["by_hand"]);
    assert_eq!(line_of(&read(&tree, GUIDE), &finding(&tree, "by_hand", "credit desk")), NOTE);
    let served = tree.run(&["guide", "orders"]).out;
    assert!(
        [NOTE, "After the end."].iter().all(|words| served.contains(&format!("{words} **(written by hand"))),
        "{served}"
    );
    assert_kept(&tree);

    // The line above it is replaced.
    tree.write("ZAP.SQLRPGLE", "**FREE\nexec sql delete from ORDERP;\n");
    map(&tree);
    let guide = read(&tree, GUIDE);
    assert!(guide.contains(&format!("{}{NOTE}{LABEL}\n", line(&tree, "- ", "only ORD100, ORD200, ZAP"))), "{guide}");
}

#[test]
fn any_line_can_be_edited_or_deleted() {
    let tree = mapped();
    let guide = read(&tree, GUIDE);
    let mut in_code = false;
    for (number, line) in guide.lines().enumerate() {
        in_code ^= line.starts_with("```");
        if in_code || !line.contains(char::is_alphabetic) || line.starts_with('<') {
            continue;
        }
        let edited = line.strip_suffix('|').map_or(format!("{line} Or so."), |cells| format!("{cells}or so |"));
        let deleted = (line.starts_with("- ") && guide.contains(&format!("{line}\n- "))).then(String::new);
        for new in [edited + "\n"].into_iter().chain(deleted) {
            let mut lines: Vec<&str> = guide.split_inclusive('\n').collect();
            lines[number] = &new;
            tree.write(GUIDE, lines.concat());
            let is_sentence = !new.is_empty() && !new.starts_with('#');
            assert_eq!(kinds(&tree, &[]), Vec::from_iter(is_sentence.then_some("by_hand")), "{new}");
            map(&tree);
            assert_eq!(without_labels(&read(&tree, GUIDE)), lines.concat());
        }
    }
}

#[test]
fn peoples_tables_code_and_diagrams_are_kept_whole() {
    let tree = mapped();
    let own = "## Ours\n\n| Desk | Phone |\n|---|---|\n| Credit | 12 |\n\n```sql\nselect 1\n\n```\n\n\
               ```mermaid\nflowchart LR\n  a --> b\n```\n\n";
    edit(&tree, GUIDE, "\n## ", &format!("\n{own}## "));
    edit(&tree, GUIDE, "\n## Unknown", &format!("\n{own}## Unknown"));
    assert_kept(&tree);
}

#[test]
fn a_paragraph_stays_below_a_table_that_grows() {
    let tree = mapped();
    let guide = read(&tree, GUIDE);
    tree.write(GUIDE, guide.replace("|\n\n", "|\n\nSee above.\n\n"));
    tree.write("ZAP.SQLRPGLE", "**FREE\nexec sql delete from ORDERP;\n");
    map(&tree);
    let after = read(&tree, GUIDE);
    assert_eq!(
        after.matches(&format!("|\n\nSee above.{LABEL}\n\n")).count(),
        guide.matches("|\n\n").count(),
        "{after}"
    );
    assert!(!after.contains(&format!("{LABEL}\n\n| How")), "{after}");
}

#[test]
fn a_hand_written_fact_is_settled_even_with_its_label() {
    let tree = mapped();
    edit(&tree, GUIDE, "# Orders\n", "# Orders\n\n- ORD200 updates ORDERP ([ORD200:4](../ORD200.RPGLE#L4)).\n");
    map(&tree);
    assert_eq!(kinds(&tree, &[]), ["false"]);
    assert_eq!(finding(&tree, "false", "ORD200 updates ORDERP")["line"], 3);
}

#[test]
fn an_edited_citation_is_reported_and_restored() {
    let tree = mapped();
    let before = read(&tree, GUIDE);
    edit(&tree, GUIDE, "ORD200.RPGLE#L4", "ORD200.RPGLE#L40");
    assert!(text(&finding(&tree, "by_hand", ""), "message").contains("ORD200.RPGLE:40"));
    map(&tree);
    assert_eq!(read(&tree, GUIDE), before);
}

#[test]
fn a_document_that_has_become_right_is_no_longer_contradicted() {
    let tree = orders();
    tree.write("NOTES.md", "ORD200 deletes from ORDERP\n");
    map(&tree);
    assert_current(&tree);
    edit(&tree, "ORD200.RPGLE", "*inlr", "exec sql delete from ORDERP;\n*inlr");
    assert!(line_of(&read(&tree, GUIDE), &finding(&tree, "false", "ORD200 deletes")).contains("NOTES.md"));
}
