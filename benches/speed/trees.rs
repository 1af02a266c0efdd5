//! The large tree that the benchmark makes for itself.

use std::fs;
use std::path::Path;

/// Copies of the sample, which has about 1,850 lines in 67 members.
const COPIES: usize = 250;

/// Lines of arithmetic added to each RPG IV program, since real ones are much longer than the sample's.
const PADDING: usize = 510;

/// Every file below a folder that is not hidden, by its path from there.
pub fn files(folder: &Path) -> impl Iterator<Item = (String, Vec<u8>)> {
    let paths = ignore::Walk::new(folder).map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    paths.map(move |path| (path.strip_prefix(folder).unwrap().to_str().unwrap().into(), fs::read(path).unwrap()))
}

pub fn write(tree: &Path, path: &str, content: impl AsRef<[u8]>) {
    let file = tree.join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, content).unwrap();
}

/// One library for each copy of the sample. The first keeps the sample's names and the others get their own.
pub fn grow(tree: &Path, times: usize) {
    let sample = files(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample")));
    let sample: Vec<(String, String)> = sample.map(|(path, text)| (path, String::from_utf8(text).unwrap())).collect();
    let names: Vec<&str> = sample.iter().filter_map(|(path, _)| path.rsplit(['/', '\\', '.']).nth(1)).collect();
    for copy in 0..COPIES * times {
        // A name keeps its length, and so fixed columns stay in place.
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            match names.iter().position(|name| name.eq_ignore_ascii_case(word)).filter(|_| copy > 0) {
                Some(at) => format!("Z{:01$X}{2}", copy * names.len() + at, word.len() - 1, &piece[word.len()..]),
                None => piece.into(),
            }
        };
        let renamed = |text: &str| text.split_inclusive(|c: char| !c.is_alphanumeric()).map(rename).collect::<String>();
        for (path, text) in &sample {
            let padding = if path.ends_with("RPGLE") { procedure(PADDING, "") } else { String::new() };
            write(tree, &format!("LIB{copy}/{}", renamed(path)), renamed(text) + &padding);
        }
    }
}

/// A table that 3,000 programs write, a copy member in each of them, and a member of 50,000 lines.
pub fn add_extremes(tree: &Path) {
    let table = ["R HOTR", "  HOTKEY         7P 0", "  HOTSTS         1A", "K HOTKEY"];
    write(tree, "WIDE/QDDSSRC/HOTP.PF", table.map(|line| format!("     A          {line}\n")).concat());
    write(tree, "WIDE/QCPYSRC/EVERYH.RPGLEINC", "**free\ndcl-c OPEN 'O';\ndcl-s wanted packed(7);\n");
    let opening = "**free\ndcl-f HOTP usage(*update) keyed;\n/copy QCPYSRC,EVERYH\n";
    let update = "chain wanted HOTP; HOTSTS = OPEN; update HOTR;";
    for number in 0..3000 {
        write(tree, &format!("WIDE/QRPGLESRC/W{number}.RPGLE"), format!("{opening}{update}\n"));
    }
    let long = procedure(50_000, &update.replace("HOT", "OWN"));
    write(
        tree,
        "WIDE/QDDSSRC/OWNP.PF",
        fs::read_to_string(tree.join("WIDE/QDDSSRC/HOTP.PF")).unwrap().replace("HOT", "OWN"),
    );
    write(tree, "WIDE/QRPGLESRC/LONG.RPGLE", format!("{}Tally();\n{long}", opening.replace("HOT", "OWN")));
}

/// 10,000 notes, a tenth of them on one table.
pub fn add_notes(tree: &Path, table: &str) {
    for number in 0..10_000 {
        let on = if number % 10 == 0 { table.into() } else { format!("T{}", number / 10) };
        let note =
            format!("format: 1\ntype: DESCRIPTION\ntable: {on}\ntext: Rows of branch {number} are archived yearly.\n");
        write(tree, &format!("guides/knowledge/{number:012x}.yaml"), note);
    }
}

/// Free-form RPG of about so many lines, with `extra` on every tenth.
fn procedure(lines: usize, extra: &str) -> String {
    let block = |step: usize| {
        format!(
            "// Carry the balance into period {step}
            if period > {step} and balance <> 0;
              balance = balance + amount * {step};
              amount = %dec(balance / 12 : 9 : 2);
            else;
              remark = 'Nothing to carry forward';
              period += 1;
            endif;
            amount = amount - period;
            {extra}
            "
        )
    };
    let declarations = ["period int(10)", "balance packed(9:2)", "amount packed(9:2)", "remark char(30)"];
    let declarations = declarations.map(|variable| format!("        dcl-s {variable};\n")).concat();
    let body: String = (0..lines / 10).map(block).collect();
    format!("        dcl-proc Tally;\n{declarations}        {body}end-proc;\n")
}
