//! Settings and listings as people save them.

use super::{refused, succeed};
use crate::tree::Tree;

#[test]
fn settings_mean_the_same_however_they_were_saved() {
    let tree = Tree::of("//- src/A.clx\nCALL B\n//- other/C.CLLE\nCALL D");
    let plain = "source:\n  - src\nextensions:\n  clx: clle\n";
    let wide = [0xFEFF].into_iter().chain(plain.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n").replace("src", ".\\src\\"));
    for saved in [plain.into(), wide, windows.into_bytes()] {
        tree.write("fieldguide.yaml", saved);
        assert_eq!(succeed(&tree, &["refs"]).out, "src/A.clx:1  A calls B\n");
    }
    tree.write("fieldguide.yaml", format!("<<<<<<< ours\n{plain}=======\n>>>>>>> theirs\n"));
    refused(tree.run(&["refs"]), "fieldguide.yaml:1 has a merge conflict");
}

#[test]
fn a_whole_number_may_be_saved_as_a_spreadsheet_shows_it() {
    let tree = Tree::empty();
    for length in ["2000", "2000.0", "\"2,000\"", "2E+03", "2.00E+03"] {
        tree.write("catalog/c.csv", format!("TABLE_NAME,COLUMN_NAME,DATA_TYPE,LENGTH\nITEM,NOTE,CHAR,{length}\n"));
        let is_rounded = length.contains('E');
        let expected = if is_rounded { "unverifiable" } else { "confirmed" };
        assert_eq!(tree.verdicts(&["ITEM.NOTE is char(2000)"])[0]["verdict"], expected, "{length}");
        // An exponent may hide digits, so it is named and not guessed at.
        assert_eq!(tree.run(&["index"]).out.contains("not a whole number"), is_rounded, "{length}");
    }
}
