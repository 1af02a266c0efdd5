//! What names a library is linked again when that library comes or goes.

use crate::tree::Tree;

#[test]
fn a_library_goes_with_its_last_member() {
    let tree = Tree::of(
        "//- LIVE/QDDSSRC/TOOL.PF
     A          R TOOLR
     A            TLID           5A
//- LIVE/QCLSRC/WIPE.CLLE
CLRPFM PAST/TOOL
//- PAST/QCLSRC/OTHER.CLLE
RETURN",
    );
    let verdict = || tree.verdicts(&["WIPE deletes from TOOL"])[0]["verdict"].clone();
    assert_eq!(verdict(), "unverifiable");
    std::fs::remove_file(tree.path().join("PAST/QCLSRC/OTHER.CLLE")).unwrap();
    assert_eq!(verdict(), "confirmed");
    tree.write("PAST/QCLSRC/OTHER.CLLE", "RETURN\n");
    assert_eq!(verdict(), "unverifiable");
}
