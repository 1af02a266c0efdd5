//! What DDS can do to a screen that the sample does not.

use serde_json::json;

use super::sample::drawn;
use super::{copies, draw, field, identify, names, with_window};
use crate::tree::Tree;

const BINS: &str = "
     A                                      DSPSIZ(24 80 *DS3 27 132 *DS4)
     A          R BIN
     A                                  1  2DATE EDTCDE(Y)
     A                                    +2TIME
     A                                    +4'Warehouse Bin'
     A  *DS4                            1 60
     A                                  2  2MSGCON(20 BIN0001 BINMSG)
     A  41                              3  2'Adding a location'
     A N41                              3  2'Changing a location'
     A                                  5  2'Weight'
     A            WEIGHT         7Y 2B    +1EDTCDE(J)
     A                                    +1'kilos'
     A                                  7  2'Count every shelf before the end o-
     A                                      f the day, and   sign +
     A                                           the sheet'
     A            PIN            4A  B  9  2DSPATR(ND)
     A            REMARK        20A  B 10  2CNTFLD(10)
     A            MODE           1A  H";

fn list(keyword: &str, second_row: &str) -> Tree {
    Tree::of(&format!(
        "//- PARTS.DSPF
     A          R ROW                       SFL
     A            PART           6A  O  5  2
     A            STOCK          5S 0O  5 12
{second_row}
     A          R HEAD                      SFLCTL(ROW) SFLPAG(4)
     A                                      {keyword}
     A                                  1 30'Spare Parts List'
     A                                  4  2'Part      Stock'"
    ))
}

fn listed(rows: &[&str]) -> String {
    let rows = (5..).zip(rows).map(|(row, text)| (row, 2, *text));
    draw(24, &[(1, 30, "Spare Parts List"), (4, 2, "Part      Stock")].into_iter().chain(rows).collect::<Vec<_>>())
}

#[test]
fn relative_conditioned_continued_and_supplied_items_are_followed_at_both_sizes() {
    let tree = Tree::of(&format!("//- BINS.DSPF{BINS}"));
    for (rows, title_at, mode) in [(24, 24, "Adding a location"), (27, 60, "Changing a location")] {
        let texts = [
            (1, 2, " 1/06/27  10:15:00"),
            (1, title_at, "Warehouse Bin"),
            (2, 2, "Northern branch yard"),
            (3, 2, mode),
            (5, 2, "Weight 12,345.67- kilos"),
            (7, 2, "Count every shelf before the end of the day, and   sign the sheet"),
            (9, 2, "4711"),
            (10, 2, "Keep it dr"),
            (11, 2, "y_________"),
        ];
        for (how, text) in copies(&draw(rows, &texts)) {
            let found = identify(&tree, &text);
            assert_eq!(names(&found), ["BINS: BIN"], "{how}:\n{text}");
            assert_eq!(found[0]["missing"], json!([]), "{how}");
            let weight = field(&found, "WEIGHT");
            assert_eq!((&weight["column"], &weight["values"]), (&json!(9), &json!(["12,345.67-"])), "{how}");
            assert_eq!(field(&found, "PIN")["values"], json!([null]), "{how}");
            assert_eq!(field(&found, "REMARK")["values"], json!(["Keep it dry"]), "{how}");
        }
    }
}

#[test]
fn a_subfile_is_read_folded_cut_and_side_by_side() {
    let tree = list("SFLDROP(CF11)", "     A            NOTE          30A  O  6  4");
    let folded = identify(&tree, &listed(&["BOLT      00012", "  Zinc plated, boxed", "NUT       00340", "  Brass"]));
    assert_eq!(field(&folded, "PART")["values"], json!(["BOLT", "NUT"]));
    assert_eq!(field(&folded, "NOTE")["values"], json!(["Zinc plated, boxed", "Brass"]));
    let cut = identify(&tree, &listed(&["BOLT      00012", "NUT       00340", "PIN       00007"]));
    assert_eq!(field(&cut, "STOCK")["values"], json!(["00012", "00340", "00007"]));
    assert_eq!(field(&cut, "NOTE")["values"], json!([null, null, null]));

    let rows = [format!("{:40}PIN       00007", "BOLT      00012"), "NUT       00340".into()];
    let beside = identify(&list("SFLLIN(25)", ""), &listed(&[&rows[0], &rows[1]]));
    assert_eq!(field(&beside, "PART")["values"], json!(["BOLT", "NUT", "PIN"]));
}

fn with_picker(position: &str) -> Tree {
    let tree = Tree::sample();
    let picker = format!(
        "     A          R FRAME                     WINDOW({position} 7 30)
     A                                      WDWTITLE((*TEXT 'Depot Lookup'))
     A                                  6  1'F12=Cancel'
     A          R ROW                       SFL
     A            CODE           3A  O  2  1
     A            TOWN          20A  O  2  7
     A          R PICK                      SFLCTL(ROW) SFLPAG(3)
     A                                      WINDOW(FRAME)
     A                                  1  1'Code  Town'
"
    );
    tree.write("QDDSSRC/PICKD.DSPF", picker);
    tree
}

const PICKER: [(usize, usize, &str); 5] =
    [(0, 10, "Depot Lookup"), (1, 1, "Code  Town"), (2, 1, "N     Leeds"), (3, 1, "S     Hove"), (6, 1, "F12=Cancel")];

#[test]
fn a_window_and_the_screen_behind_it_are_both_named() {
    for (position, corner) in [("5 10", (5, 10)), ("*DFT", (6, 22)), ("&LINE &PLACE", (12, 44))] {
        let tree = with_picker(position);
        for (how, text) in copies(&with_window(&drawn("FL100B"), corner, (7, 30), &PICKER)) {
            let found = identify(&tree, &text);
            assert_eq!(names(&found), ["PICKD: PICK ROW FRAME", "FL100D: FL100B"], "{how}:\n{text}");
            assert_eq!(field(&found, "TOWN")["values"], json!(["Leeds", "Hove"]), "{how}:\n{text}");
            assert_eq!(field(&found, "EQDESC")["values"], json!(["Mini excavator"]), "{how}:\n{text}");
            let serial = if corner.0 == 12 { json!(["SN99812"]) } else { json!([null]) };
            assert_eq!(field(&found, "EQSERL")["values"], serial, "{how}:\n{text}");
        }
    }
}

#[test]
fn either_of_a_window_and_its_screen_may_be_unknown() {
    let run = Tree::sample().pipe(&["screen", "--json"], &with_window(&drawn("FL100B"), (5, 10), (7, 30), &PICKER));
    assert_eq!(names(&run.json()), ["FL100D: FL100B"]);
    assert!(run.err.contains("A window that no indexed display file fits"), "{run:?}");

    let behind = draw(24, &[(1, 30, "Work with Spooled Files")]);
    let run = with_picker("*DFT").pipe(&["screen", "--json"], &with_window(&behind, (5, 10), (7, 30), &PICKER));
    assert_eq!(names(&run.json()), ["PICKD: PICK ROW FRAME"]);
    assert!(run.err.contains("behind the window is not identified"), "{run:?}");
}

#[test]
fn files_that_fit_equally_are_all_named_and_another_version_is_told_apart() {
    let tree = Tree::sample();
    let source = std::fs::read_to_string(tree.path().join("QDDSSRC/FL100D.DSPF")).unwrap();
    tree.write("QDDSSRC/FL101D.DSPF", &source);
    tree.write("QDDSSRC/FL099D.DSPF", source.replace("Home depot", "Home  yard"));
    let out = tree.pipe(&["screen"], &drawn("FL100B")).out;
    assert!(out.contains("2 files fit equally") && out.contains("\nFL100D, display file"), "{out}");
    assert!(out.contains("fits as well: FL101D (QDDSSRC/FL101D.DSPF)\n"), "{out}");
    let newer = Tree::sample().pipe(&["screen"], &drawn("FL100B").replace("Home depot", "Home  yard")).out;
    assert!(newer.contains("the screen lacks: \"Home depot . . . . .\" (line 20)"), "{newer}");
}
