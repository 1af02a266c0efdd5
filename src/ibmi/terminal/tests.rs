//! The data stream, from bytes as a host sends them.

use proptest::prelude::*;

use super::input::record;
use super::{Ccsid, Emulator, Entry, Keys, Position};

const START: &str = "0440 0411 0008";
const READ: &str = "0452 0000";

/// Hexadecimal, with text between quotes.
fn bytes(written: &str) -> Vec<u8> {
    let ccsid = Ccsid::new(37).unwrap();
    let piece = |(number, text): (usize, &str)| -> Vec<u8> {
        if number % 2 == 1 {
            return text.chars().map(|character| ccsid.encode(character).unwrap()).collect();
        }
        let digits = text.replace(' ', "");
        (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
    };
    written.split('\'').enumerate().flat_map(piece).collect()
}

fn fresh() -> Emulator {
    Emulator::new(Ccsid::new(37).unwrap(), true)
}

fn host(terminal: &mut Emulator, written: &str) -> Vec<u8> {
    terminal.receive(&record(0, 3, &bytes(written))).unwrap()
}

fn showing(orders: &str) -> Emulator {
    let mut terminal = fresh();
    host(&mut terminal, &format!("{START} {orders} {READ}"));
    terminal
}

fn row(terminal: &Emulator, number: usize) -> String {
    terminal.screen().rows[number - 1].trim_end().into()
}

/// Each text goes to column 2 of its row.
fn keys(texts: &[(usize, &str)], key: &str) -> Keys {
    let entry = |&(row, text): &(usize, &str)| Entry { at: Position { row, column: 2 }, text: text.into() };
    Keys { entries: texts.iter().map(entry).collect(), cursor: None, key: key.parse().ok() }
}

fn answer(written: &str) -> Vec<u8> {
    record(0, 3, &bytes(written))
}

#[test]
fn options_are_agreed_once_wherever_the_bytes_are_cut() {
    let mut terminal = Emulator::new(Ccsid::new(1141).unwrap(), false);
    let asked = bytes("FFFD27 FFFD18 FFFD18 FFFB19 FFFD01 FFFB01 FFFD06 FFFA1801FFF0 FFFA2701 03FFFF00 FFF0");
    let answered: Vec<u8> = asked.iter().flat_map(|byte| terminal.receive(&[*byte]).unwrap()).collect();
    let expected = [
        &bytes("FFFB27 FFFB18 FFFD19 FFFC01 FFFE01 FFFB06")[..],
        b"\xFF\xFA\x18\x00IBM-3179-2\xFF\xF0",
        b"\xFF\xFA\x27\x00\x03KBDTYPE\x01AGB\x03CODEPAGE\x011141\x03CHARSET\x01695\xFF\xF0",
    ];
    assert_eq!(answered, expected.concat());
    assert_eq!(record(0, 3, &[0xFF]), bytes("000B 12A0 0000 04 0000 03 FFFF FFEF"));
}

#[test]
fn code_pages_differ_where_they_should() {
    assert_eq!(Ccsid::all().count(), 20);
    for ccsid in Ccsid::all() {
        assert!((0x40..=0xFE).all(|byte| ccsid.encode(ccsid.decode(byte)) == Some(byte)), "{}", ccsid.number);
    }
    let known = [(37, 0x7C, '@'), (273, 0x7C, '§'), (297, 0x7C, 'à'), (285, 0x5B, '£'), (1140, 0x9F, '€')];
    for (number, byte, character) in known {
        assert_eq!(Ccsid::new(number).unwrap().decode(byte), character);
    }
    assert!(Ccsid::new(930).is_err());
}

#[test]
fn orders_draw_the_screen_and_graphical_ones_are_skipped() {
    let terminal =
        showing("110101 02010A'-' 110103 030104 02FF 110201 'A' 15 0007 D951 04111D 120100 'B' 10 0002 04'C' 130305");
    assert_eq!([row(&terminal, 1), row(&terminal, 2)], ["--  ------", "AB C"]);
    let screen = terminal.screen();
    assert_eq!((screen.rows.len(), screen.cursor, screen.locked), (24, Position { row: 3, column: 5 }, false));
}

#[test]
fn the_host_chooses_the_size() {
    let mut terminal = fresh();
    host(&mut terminal, "042000 04110000 111B84 'Z'");
    assert_eq!(row(&terminal, 27), format!("{:>132}", "Z"));
    assert!(terminal.screen().locked);
    assert!(terminal.enter(&keys(&[], "Enter")).is_err());
    host(&mut terminal, "0440");
    assert_eq!(terminal.screen().rows.len(), 24);
}

#[test]
fn typed_text_is_sent_as_the_format_word_says() {
    let cases = [
        ("4000", "ab", Ok("'ab'")),
        ("4020", "aéß", Ok("'AÉß'")),
        ("4005", "7", Ok("'00007'")),
        ("4306", "1.5", Ok("'  1.5'")),
        ("4700", "12", Ok("'  12'")),
        ("4700", "-12", Ok("'  1' D2")),
        ("4705", "12-", Ok("'001' D2")),
        ("4005", "", Ok("")),
        ("4000 8101 8400", "a", Ok("'a'")),
        ("4700", "12345", Err("at most 4")),
        ("4700", "-", Err("only signed digits")),
        ("4000", "abcdef", Err("at most 5")),
        ("4100", "a1", Err("only letters")),
        ("4300", "1a", Err("only a number")),
        ("4500", "1.", Err("only digits")),
        ("4007", "abc", Err("filled with 5")),
        ("4000", "a\u{11}", Err("not in CCSID 37")),
        ("6000", "a", Err("no input field")),
        ("", "a", Err("no input field")),
    ];
    for (format, text, expected) in cases {
        let sent = showing(&format!("110101 1D {format} 24 0005")).enter(&keys(&[(1, text)], "Enter"));
        match expected {
            Ok(data) => assert_eq!(sent.unwrap(), answer(&format!("0102F1 110102 {data}")), "{format} {text}"),
            Err(why) => assert!(format!("{:#}", sent.unwrap_err()).contains(why), "{format} {text}"),
        }
    }
}

/// Untouched, tagged by the host, and tagged though bypassed.
const THREE: &str = "110101 1D4000 24 0003 'a' 110201 1D4800 24 0004 'b' 00 'b' 110301 1D6800 20 0002 'c'";

#[test]
fn each_read_gets_its_fields() {
    let cases = [
        ("0452 0000", "0102F1 110202 'b b' 110302 'c'"),
        ("0482 0000", "0102F1 110202 'b' 00 'b' 110302 'c'"),
        ("0442 0000", "0102F1 'a  b b c '"),
        ("0411 4008", "0102F1 110302 'c'"),
        ("0411 6008", "0102F1"),
        ("0411 8008", "0102F1 110202 110302 'c'"),
        ("0411 A008 0442 0000", "0102F1 '       c '"),
    ];
    for (commands, expected) in cases {
        let mut terminal = showing(THREE);
        host(&mut terminal, commands);
        assert_eq!(terminal.enter(&keys(&[], "Enter")).unwrap(), answer(expected), "{commands}");
        assert!(terminal.screen().locked);
    }
    assert_eq!(host(&mut showing(THREE), "0472"), answer("010200 'a  b b c '"));
}

#[test]
fn an_attention_key_sends_no_fields() {
    let data = "110102 'x'";
    for (key, expected) in [("F3", "33"), ("f24", "BC"), ("Help", "F3")]
        .map(|(key, aid)| (key, aid.to_string()))
        .into_iter()
        .chain([("F4", format!("34 {data}")), ("PF13", format!("B1 {data}")), ("page down", format!("F5 {data}"))])
    {
        let mut terminal = showing("01 07 000000 18 800004 110101 1D4000 24 0003");
        assert_eq!(terminal.enter(&keys(&[(1, "x")], key)).unwrap(), answer(&format!("0102 {expected}")), "{key}");
    }
}

#[test]
fn a_refusal_types_nothing() {
    let mut terminal = showing("110101 1D4000 24 0003 110201 1D4008 24 0003");
    let before = terminal.screen().signature;
    assert!(terminal.enter(&keys(&[(1, "a"), (2, "long")], "Enter")).is_err());
    let error = terminal.enter(&keys(&[(1, "a")], "Enter")).unwrap_err();
    assert_eq!(error.to_string(), "the field at row 2, column 2 must be entered");
    assert_eq!(terminal.screen().signature, before);
    terminal.enter(&keys(&[(1, "a")], "")).unwrap();
    assert_ne!(terminal.screen().signature, before);
}

#[test]
fn hidden_text_leaves_no_trace() {
    let seen = |secret: &str| {
        let mut terminal = showing(&format!(
            "110100 1D6000 27 0004 '{secret}' 110201 1D4000 27 0009 110301 2F '{secret}' 110306 20 'shown' \
             110401 1D4000 24 0005 '{secret}' 110401 37 110501 1D4000 3F 0006 20 '{secret}'"
        ));
        terminal.enter(&keys(&[(2, secret)], "")).unwrap();
        // A window covers the attribute.
        host(&mut terminal, &format!("0411 0008 110301 24 0421 1D 27 0004 '{secret}'"));
        // The host saves the screen, restores it, and makes a field visible.
        host(&mut terminal, "0402 0440 0412 00000000 0411 0008 110201 24");
        assert_eq!(terminal.screen().rows.concat().trim(), "shown");
        serde_json::to_string(&terminal.screen()).unwrap()
    };
    assert_eq!(seen("ABCD"), seen("WX"));
    assert_eq!(row(&showing("110100 1D 27 0004 'ABCD' 20 'shown'"), 1), "     shown");
}

#[test]
fn the_host_gets_no_hidden_text_to_draw_behind_a_window() {
    let mut terminal = showing("110101 1D4000 27 0003 110106 27 'AB' 20 'C'");
    terminal.enter(&keys(&[(1, "pin")], "")).unwrap();
    assert_eq!(host(&mut terminal, "0462")[10..20], bytes("27 000000 20 27 0000 20 'C'"));
}

#[test]
fn a_user_named_like_the_password_is_not_given_away_by_a_gap() {
    let mut terminal = showing("110101 1D4020 24 0008 110201 1D4020 27 0008");
    terminal.enter_unseen(&keys(&[(1, "tester"), (2, "tester")], "Enter"), "tester").unwrap();
    host(&mut terminal, &format!("{START} 110101 'User TESTER' {READ}"));
    assert_eq!(row(&terminal, 1), "User TESTER");
}

#[test]
fn the_password_is_sent_once_and_blanked_if_it_comes_back() {
    let mut terminal = showing("110101 1D4020 27 0008");
    let sent = terminal.enter_unseen(&keys(&[(1, "tiger7")], "Enter"), "tiger7").unwrap();
    assert_eq!(sent, answer("0102F1 110102 'TIGER7'"));
    assert_eq!(host(&mut terminal, "0472"), answer("010200"));
    host(&mut terminal, &format!("0411 0008 110101 24 110201 'not TIGER7' {READ}"));
    assert_eq!([row(&terminal, 1), row(&terminal, 2)], ["", "not"]);
    // A right guess looks like a wrong one.
    terminal.enter(&keys(&[(1, "tiger7")], "")).unwrap();
    assert_eq!(row(&terminal, 1), " TIGER7");
}

#[test]
fn an_error_covers_its_row_until_the_next_key() {
    for command in ["0421", "0422 0550"] {
        let mut terminal = showing("01 04 000000 17 111701 'F3=Exit and more' 110101 1D4000 24 0003");
        host(&mut terminal, &format!("{command} 130103 22 'Not valid' {READ}"));
        let screen = terminal.screen();
        assert_eq!((row(&terminal, 23).as_str(), screen.error_row, screen.cursor.column), (" Not valid", Some(23), 3));
        terminal.enter(&keys(&[(1, "a")], "")).unwrap();
        assert_eq!(row(&terminal, 23), "F3=Exit and more");
    }
}

#[test]
fn attention_saves_the_screen_and_the_host_restores_it() {
    let mut terminal = showing("110101 1D4000 24 0003");
    let before = terminal.enter(&keys(&[(1, "abc")], "")).map(|_| terminal.screen().signature).unwrap();
    assert_eq!(terminal.enter(&keys(&[], "Attn")).unwrap(), bytes("000A 12A0 0000 04 4000 00 FFEF"));
    assert_eq!(terminal.receive(&record(0, 0x0A, &[])).unwrap(), record(0, 0x0A, &[]));
    assert!(terminal.screen().locked);
    let saved = terminal.receive(&record(0, 4, &bytes("0402"))).unwrap();
    host(&mut terminal, "042000 04110000 'other' 0403 0000000000");
    terminal.receive(&record(0, 5, &saved[10..saved.len() - 2])).unwrap();
    terminal.receive(&record(0, 1, &[])).unwrap();
    assert_eq!(terminal.screen().signature, before);
    assert_eq!(terminal.enter(&keys(&[], "Enter")).unwrap(), answer("0102F1 110102 'abc'"));
}

#[test]
fn the_host_can_query_read_and_roll() {
    let mut terminal = showing("110101 'a' 110201 'b' 110301 'c' 110401 'd'");
    let reply = host(&mut terminal, "04F3 0005 D970 00");
    assert_eq!((reply.len(), &reply[10..18]), (10 + 61 + 2, &bytes("0000 88 003A D970 80")[..]));
    assert_eq!(reply[40..47], bytes("'3477' 00 'FC'"));
    let image = host(&mut terminal, "0462");
    assert_eq!((image.len(), image[10 + 80]), (10 + 1920 + 2, bytes("'b'")[0]));
    assert!(host(&mut terminal, "0464")[10..].starts_with(&bytes("'a' FFFF 'b' FFFF")));
    for (roll, expected) in [("0423 01 0103", "bccd"), ("0423 82 0104", "bcbc")] {
        host(&mut terminal, roll);
        assert_eq!(terminal.screen().rows.concat().replace(' ', ""), expected);
    }
}

#[test]
fn a_broken_record_is_an_error_that_names_the_fault() {
    let cases = [
        ("0499", "command 99"),
        ("0411 0000 11", "too soon"),
        ("0411 0000 111901", "off the screen"),
        ("0411 0000 15 0001", "too small"),
        ("0411 0000 15 0100", "too soon"),
        ("0411 0000 111801 1D4000 24 0050", "does not fit"),
        ("0412 00000009", "saved"),
        ("0423 01 0501", "roll"),
        (&"0462".repeat(1000), "too many"),
    ];
    for (written, why) in cases {
        let error = fresh().receive(&answer(written)).unwrap_err().to_string();
        assert!(error.contains(why), "{written}: {error}");
    }
    assert!(fresh().receive(&[0; 70_000]).is_err());
}

proptest! {
    #[test]
    fn a_damaged_stream_still_gives_a_whole_screen(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut data = bytes(&format!(
            "{START} 0107 00000018 000000 {THREE} 110401 1D4700 27 0001 021001'-' 031101 02FF 15 0004 D951 \
             0402 0423 81 0118 0412 00000000 0421 130101 'no' 0464 0472 {READ}"
        ));
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut data) = *byte);
        let mut terminal = fresh();
        _ = terminal.receive(&record(0, 3, &data));
        _ = terminal.enter(&keys(&[(1, "1"), (4, "")], "F24"));
        let cells: usize = terminal.screen().rows.iter().map(|row| row.chars().count()).sum();
        prop_assert!([24 * 80, 27 * 132].contains(&cells));
    }
}
