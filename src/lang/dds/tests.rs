//! What only the DDS front end can show: continuations, default types and recovery.

use crate::domain::{Language, Name, ObjectKind, Span, TypeKind};
use crate::lang::form::{Action, Expr, Format, Parsed, ReferencedFile, Size};
use crate::lang::{Input, parse};

/// Each line is columns 7 to 44, then `|` and the keywords.
fn read(lines: &[&str]) -> Parsed {
    let columns = |line: &&str| {
        let (entry, keywords) = line.split_once('|').unwrap_or((line, ""));
        format!("     A{entry:38}{keywords}\n")
    };
    let text: String = lines.iter().map(columns).collect();
    parse(Input { name: Name::new("BINS"), language: Language::Dds, copy_member: false, text: &text })
}

fn format(parsed: &Parsed) -> &Format {
    &parsed.definitions[0].layout.as_ref().unwrap().formats[0]
}

fn problems(parsed: &Parsed) -> Vec<String> {
    parsed.problems.iter().map(|problem| format!("{} {}", problem.span, problem.message)).collect()
}

#[test]
fn a_table_gets_default_types_and_continued_keywords() {
    let parsed = read(&[
        "|UNIQUE REF(LIB/DICT DICTR)",
        "          R BINR|TEXT('Keeper''s -",
        "* between the halves",
        "| bins')",
        "            CODE           3|VALUES('A B' +",
        "|      'C') COLHDG('Bin' 'code')",
        "            WEIGHT         7  2",
        "            AISLE     R   +2",
        "            SHELF     R|REFFLD(CODE *SRC)",
        "          K CODE|DESCEND",
    ]);
    let (table, format) = (&parsed.definitions[0], format(&parsed));
    assert_eq!((table.kind, table.text.as_ref().unwrap().text.as_str()), (ObjectKind::Table, "Keeper's  bins"));
    let types: Vec<_> = format.fields.iter().map(|field| (field.kind, field.length, field.decimals)).collect();
    assert_eq!(
        types,
        [
            (Some(TypeKind::Char), Some(Size::Is(3)), Some(Size::Is(0))),
            (Some(TypeKind::Packed), Some(Size::Is(7)), Some(Size::Is(2))),
            (None, Some(Size::Changed(2)), None),
            (None, None, None),
        ]
    );
    assert_eq!(format.fields[0].values, ["'A B'", "'C'"]);
    assert_eq!(format.fields[0].span, Span::new(5, 6));
    assert_eq!(format.fields[0].text.as_ref().unwrap().text, "Bin code");
    assert_eq!(format.fields[2].reference.as_ref().unwrap().format, Some(Name::new("DICTR")));
    assert!(matches!(format.fields[3].reference.as_ref().unwrap().file, ReferencedFile::ThisSource));
    assert!(format.keys[0].descending && parsed.problems.is_empty());
}

#[test]
fn a_join_finds_its_files_and_a_rule_takes_its_further_conditions() {
    let parsed = read(&[
        "          R BINJ|JFILE(BIN SITE PART)",
        "          J|JOIN(BIN 3) JFLD(PARTNO ID)",
        "            LABEL|JREF(SITE) SST(NAME 1 4)",
        "          K *NONE",
        "          S STATE|COMP(EQ 'A')",
        "            WEIGHT|COMP(GT 0)",
        "          O|ALL",
    ]);
    let format = format(&parsed);
    assert_eq!(parsed.definitions[0].kind, ObjectKind::Logical);
    assert_eq!((format.joins[0].to.0.name.as_str(), format.joins[0].to.1.as_str()), ("PART", "ID"));
    let [field] = &format.fields[..] else { panic!("{:?}", format.fields) };
    assert_eq!((field.base, field.derived, field.length), (Some(1), true, Some(Size::Is(4))));
    assert_eq!(format.filters, [Span::new(5, 6), Span::line(7)]);
    assert!(format.keys.is_empty());
}

#[test]
fn a_screen_has_a_title_input_fields_and_messages() {
    let parsed = read(&[
        "          R ASK",
        "                                  1  2|'BINS0001X9'",
        "                                  1 20|'Bin list'",
        "                                  2  2|'F3=Exit the program'",
        "                                  2 40|'Position to . .'",
        "  30        SHUT           5  0B  4  2|DSPATR(HI PR)",
        "            OPEN           5   B  5  2",
        "  31|DSPATR(PR)",
        "  32|ERRMSGID(BIN0001 *LIBL/BINMSG 32)",
    ]);
    let screen = &parsed.definitions[0];
    assert_eq!((screen.kind, screen.text.as_ref().unwrap().text.as_str()), (ObjectKind::Display, "Bin list"));
    let fields: Vec<_> = format(&parsed).fields.iter().map(|field| (field.kind.unwrap(), field.typed_in)).collect();
    assert_eq!(fields, [(TypeKind::Zoned, false), (TypeKind::Char, true)]);
    let Action::Refer(message) = &screen.body[0].action else { panic!("{:?}", screen.body) };
    assert_eq!((&message.target, message.label.unwrap().as_str()), (&Expr::text("*LIBL/BINMSG"), "BIN0001"));
}

#[test]
fn a_report_counts_its_own_rows() {
    let parsed = read(&[
        "          R TOP|SKIPB(3)",
        "                                    10|'Stock' SPACEA(2)",
        "                                     1|'Quantity held'",
        "                                    +2|DFT('Bin')",
    ]);
    let places: Vec<_> = format(&parsed).captions.iter().map(|caption| (caption.row, caption.column)).collect();
    assert_eq!(places, [(3, 10), (5, 1), (5, 16)]);
    let report = &parsed.definitions[0];
    assert_eq!((report.kind, report.text.as_ref().unwrap().text.as_str()), (ObjectKind::Printer, "Stock"));
}

#[test]
fn a_bad_entry_costs_only_itself() {
    let parsed = read(&[
        "          R BINR",
        "            ONE            1|TEXT('never closed",
        "            TWO           x1",
        "|ALIAS(NOT_OF_ONE)",
        "            THREE          1Q",
        "            FOUR           1",
    ]);
    let fields: Vec<_> = format(&parsed).fields.iter().map(|field| (field.name.as_str(), field.alias)).collect();
    assert_eq!(fields, [("ONE", None), ("FOUR", None)]);
    assert_eq!(
        problems(&parsed),
        ["2 unclosed quote or parenthesis", "3 length, decimals or position is not a number", "5 unknown data type"]
    );
}
