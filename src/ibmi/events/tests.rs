//! Event files and listings, written by hand.

use super::*;

/// Line 4 of MAIN copies the 3 lines of PART. The first pass drops PART's line 1 and adds a line,
/// and the second adds 10 lines of its own and 2 for the statement in its input's line 9.
const PRECOMPILED: &str = "\
PROCESSOR  0 999 1
FILEID     0 999 000000 019 QTEMP/QSQLPRE(MAIN) 20240101120000 0
FILEID     0 001 000000 013 APP/SRC(MAIN) 20240101120000 0
FILEID     0 002 000004 018 /home/my files
FILEIDCONT 0 002 000000 000 /p.x 20240101120000 0
EXPANSION  0 002 000001 000001 999 000000 000000
EXPANSION  0 000 000000 000000 999 000005 000005
FILEEND    0 002 000003
FILEEND    0 001 000008
FILEEND    0 999 000011
PROCESSOR  0 999 1
FILEID     0 999 000000 021 QTEMP/QSQLTEMP1(MAIN) 20240101120000 0
FILEID     0 001 000000 019 QTEMP/QSQLPRE(MAIN) 20240101120000 0
EXPANSION  0 001 000000 000000 999 000002 000011
EXPANSION  0 001 000009 000009 999 000020 000021
FILEEND    0 001 000011
FILEEND    0 999 000023
PROCESSOR  0 000 1
FILEID     0 001 000000 021 QTEMP/QSQLTEMP1(MAIN) 20240101120000 0
";

fn error(file: u32, line: u32) -> String {
    format!("ERROR      0 {file:03} 1 {line:06} {line:06} 001 {line:06} 002 RNF7030 S 30 008 No  such\n")
}

fn shown(messages: Vec<Message>) -> Vec<String> {
    messages.iter().map(Message::to_string).collect()
}

#[test]
fn a_line_is_followed_back_through_each_pass() {
    let (main, part) = ("APP/SRC(MAIN)", "/home/my files/p.x");
    let expected = [(0, 0), (1, 1), (5, 0), (14, 4), (15, 0), (18, 5), (19, 6), (21, 6), (22, 7), (23, 8), (99, 0)];
    let expected = expected.map(|(line, own)| (line, main, own)).into_iter().chain([(16, part, 2), (17, part, 3)]);
    for (line, file, own) in expected {
        let found = from_events(&format!("{PRECOMPILED}{}", error(1, line))).remove(0);
        assert_eq!((found.file.as_str(), found.line, found.text.as_str()), (file, own, "No  such"), "line {line}");
    }
}

#[test]
fn a_member_that_the_last_pass_copies_keeps_its_lines() {
    let copied = "FILEID     0 002 000003 037 /QSYS.LIB/APP.LIB/COPY.FILE/OTHER.MBR 20240101120000 0\n";
    let found = from_events(&format!("{PRECOMPILED}{copied}{}", error(2, 15))).remove(0);
    assert_eq!((found.member(), found.line), (Some(["APP", "COPY", "OTHER"]), 15));
}

#[test]
fn a_broken_event_file_gives_the_messages_that_are_whole() {
    let whole = format!("{PRECOMPILED}{}", error(1, 19));
    for number in ["4294967295", "0", "é"] {
        for (at, word) in whole.match_indices("0000") {
            let broken = format!("{}{number} {}{}", &whole[..at], &whole[at + word.len()..], error(0, u32::MAX));
            assert_eq!(from_events(&broken).last().unwrap().id, "RNF7030");
        }
    }
}

#[test]
fn a_cl_listing_has_its_messages_under_their_lines() {
    let listing = "     100- PGM\n     200- CHGVAR &A 1\n* CPD0727 40  Not declared.\n     300- ENDPGM\n\
                   * * * * *   E N D   * * * * *\n* CPD0791 00  No labels.\n";
    assert_eq!(shown(from_listing(listing)), [":2  CPD0727 (40) Not declared.", "  CPD0791 (0) No labels."]);
}

#[test]
fn an_rpg_listing_has_their_texts_in_a_summary() {
    let listing = "
     300  C           ADD
* 5007                5007-**
     400  C           SETON
       * * * * *   E N D   * * * * *
* 7030  TOTAL   A(4)   1200M  1500
* QRG5007 Severity:  30   Number:    1
          Message . . . . :   A factor is
            missing.
* QRG7030 Severity:  20   Number:    1
          Message . . . . :   Not defined.
";
    assert_eq!(
        shown(from_listing(listing)),
        [":3  QRG5007 (30) A factor is missing.", ":12  QRG7030 (20) Not defined."]
    );
}
