//! Every screen of the sample, with data in it.

use std::collections::BTreeSet;
use std::fs;

use serde_json::json;

use super::{copies, draw, field, identify, names};
use crate::server::Server;
use crate::tree::{Tree, files_in, repository};

/// The formats that are shown together, and the data in their fields. A subfile's field has a value to each row.
const SCREENS: &[(&str, &str, &str)] = &[
    ("FL100D", "FL100A", "S1UNIT=EX-0042_|S1MSG=Unit has been disposed of"),
    ("FL100D", "FL100B", "EQDESC=Mini excavator|EQCLAS=EX|EQSERL=SN99812|EQDEPO=N|EQCOST=1850000|EQMETR=1204|EQSTAT=A"),
    ("FL220D", "FL220A", "S1UNIT=________"),
    ("FL220D", "FL220A FL220B", "S1UNIT=EX-0042|WOTYPE=S|WONOTE=Oil and filters____|WOCOST=145.50"),
    (
        "RA100D",
        "RA100A",
        "CHACNO=10023|CHDEPO=N|CHSITE=Fleet unit yard|CHDUDT=270131|CHWAIV=Y|S1MSG=Account is on stop",
    ),
    ("RA100D", "RA100B", "CHCTNO=500123|S2UNIT=DM-0007|S2MSG=New Rental Contract"),
    ("RA120D", "RA120A", "S1UNIT=DM-0007"),
    ("RA120D", "RA120B", "EQDESC=Site dumper|CLCTNO=500123|CLRATE=8500|EQMETR=311|S2DAMG=N"),
    (
        "RA200D",
        "RA200C RA200S RA200F",
        "SCACNO=10023|SFOPT=_,7,_|SFCTNO=500123,500124,500131|SFSITE=Quay,Mill lane,Depot|SFDUDT=270131,270207,270301|SFSTAT=O,O,C",
    ),
    ("RA400D", "RA400A", "RTCLAS=EX|RTEFDT=270101"),
    ("RA400D", "RA400A RA400B", "RTCLAS=EX|RTEFDT=270101|RTDAY=8500|RTWEEK=34000"),
    ("RAMAIN", "RAMAIN", ""),
];

/// Each line of DDS that is not a comment, padded, with its file and format.
fn dds_lines() -> Vec<(String, String, String)> {
    let (sample, mut lines) = (repository("tests/sample"), Vec::new());
    for path in files_in(&sample).iter().filter(|path| path.ends_with(".DSPF") || path.ends_with(".MNUDDS")) {
        let (file, mut format) = (path.split(['/', '.']).nth(1).unwrap(), String::new());
        for line in fs::read_to_string(sample.join(path)).unwrap().lines().map(|line| format!("{line:80}")) {
            if &line[6..7] != "*" && &line[16..17] == "R" {
                format = line[18..28].trim().into();
            }
            lines.extend((&line[6..7] != "*" && !format.is_empty()).then(|| (file.into(), format.clone(), line)));
        }
    }
    lines
}

fn values(data: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    data.split('|').filter_map(|pair| pair.split_once('=')).map(|(name, values)| (name, values.split(',').collect()))
}

pub fn drawn(formats: &str) -> String {
    let (_, _, data) = SCREENS.iter().find(|screen| screen.1 == formats).unwrap();
    let (lines, mut texts) = (dds_lines(), Vec::new());
    for (_, _, line) in lines.iter().filter(|(_, format, _)| formats.split(' ').any(|shown| shown == format)) {
        let (Ok(row), Ok(column)) = (line[38..41].trim().parse::<usize>(), line[41..44].trim().parse()) else {
            continue;
        };
        match line[18..28].trim() {
            "" => texts.push((row, column, line[44..].trim().trim_matches('\''))),
            name => {
                let (_, own) = values(data).find(|(field, _)| *field == name).expect(name);
                texts.extend((row..).zip(own).map(|(row, value)| (row, column, value)));
            }
        }
    }
    texts.extend(formats.contains("RA200S").then_some((20, 74, "Bottom")));
    if formats == "RAMAIN" {
        texts.extend([(20, 2, "===> 3"), (22, 2, "F3=Exit   F4=Prompt   F9=Retrieve   F12=Cancel")]);
        texts.push((23, 2, "F13=Information Assistant  F16=System main menu"));
    }
    draw(24, &texts)
}

#[test]
fn no_format_of_the_sample_is_left_out() {
    let defined: BTreeSet<String> = dds_lines().into_iter().map(|(_, format, _)| format).collect();
    assert_eq!(defined, SCREENS.iter().flat_map(|screen| screen.1.split(' ')).map(String::from).collect());
}

#[test]
fn every_screen_is_identified_with_its_data_however_it_was_copied() {
    let tree = Tree::sample();
    for (file, formats, data) in SCREENS {
        for (how, text) in copies(&drawn(formats)) {
            let found = identify(&tree, &text);
            assert_eq!(names(&found), [format!("{file}: {formats}")], "{how}:\n{text}");
            assert_eq!((&found[0]["fits_equally"], &found[0]["missing"]), (&json!([]), &json!([])), "{how}:\n{text}");
            for (name, own) in values(data) {
                let own: Vec<&str> = own.iter().map(|value| value.trim_end_matches('_')).collect();
                assert_eq!(field(&found, name)["values"], json!(own), "{name}, {how}:\n{text}");
            }
        }
    }
}

#[test]
fn a_uim_menu_is_known_by_its_title_and_options() {
    let tree = Tree::sample();
    let menu = |title, second| {
        let options = [(5, 7, "1. Fleet unit maintenance"), (6, 7, second), (7, 7, "3. Raise service job cards now")];
        draw(24, &[&[(1, 2, "FLMENU"), (1, 32, title), (3, 2, "Select one of the following:")], &options[..]].concat())
    };
    for (how, text) in copies(&menu("Fleet and Workshop", "2. Complete workshop job")) {
        assert_eq!(names(&identify(&tree, &text)), ["FLMENU: "], "{how}");
    }
    assert!(identify(&tree, &menu("Fleet and Workshop", "2. Order spare parts")).is_empty());
    assert!(identify(&tree, &menu("Plant Yard", "2. Complete workshop job")).is_empty());
    // An option that the source lacks makes it another menu. One that only runs a command of IBM's does not.
    let longer = menu("Fleet and Workshop", "2. Complete workshop job") + "     90. Sign off\n";
    assert!(identify(&tree, &longer).is_empty());
    let path = files_in(tree.path()).into_iter().find(|path| path.contains("FLMENU")).unwrap();
    let source = fs::read_to_string(tree.path().join(&path)).unwrap();
    tree.write(&path, source.replace(":EMENU.", ":MENUI OPTION=90 ACTION='CMD SIGNOFF'.Sign off\n:EMENU."));
    assert_eq!(names(&identify(&tree, &longer)), ["FLMENU: "]);
}

#[test]
fn the_command_and_the_tool_say_what_is_behind_a_screen() {
    let tree = Tree::sample();
    assert_eq!(tree.run(&["map", "rental contracts"]).code, 0);
    let text = drawn("RA120B");
    tree.write(
        "pasted.txt",
        [0xff, 0xfe].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect::<Vec<_>>(),
    );
    let out = tree.run(&["screen", tree.path().join("pasted.txt").to_str().unwrap()]).out;
    let mut server = Server::start(tree.command(&["serve", "--tools", "screen", "--read-only"]));
    assert_eq!(server.call("identify_screen", json!({ "text": text })).unwrap(), out.trim_end());
    assert!(server.call("identify_screen", json!({ "text": "Sign On" })).unwrap_err().starts_with("No indexed"));
    let others = ["RA200C RA200S RA200F", "RAMAIN"].map(|formats| tree.pipe(&["screen"], &drawn(formats)).out);
    insta::assert_snapshot!([out, others.join("\n")].join("\n"));
}

#[test]
fn input_that_is_no_screen_is_an_error() {
    let tree = Tree::sample();
    for (input, message) in [(" \n".into(), "the screen is empty"), ("RA100\n".repeat(500), "more than one screen")] {
        let run = tree.pipe(&["screen"], &input);
        assert!(run.code == 2 && run.err.contains(message), "{run:?}");
    }
    let run = tree.run(&["screen", "absent.txt"]);
    assert!(run.code == 2 && run.err.contains("cannot read absent.txt"), "{run:?}");
}
