//! Identifying screens. They are drawn here by other code than the product's, or written out.

mod foreign;
mod layouts;
mod sample;

use serde_json::Value;

use crate::tree::Tree;

/// Each text at its row and column, on a blank screen.
fn draw(rows: usize, texts: &[(usize, usize, &str)]) -> String {
    let mut grid = vec![vec![' '; if rows == 27 { 132 } else { 80 }]; rows];
    for &(row, column, text) in texts {
        text.chars().enumerate().for_each(|(index, c)| grid[row - 1][column - 1 + index] = c);
    }
    grid.iter().map(|row| String::from_iter(row) + "\n").collect()
}

/// A window with the system's border, whose corner is at a row and column. Positions of `texts` are within it.
fn with_window(screen: &str, corner: (usize, usize), size: (usize, usize), texts: &[(usize, usize, &str)]) -> String {
    let mut grid: Vec<Vec<char>> = screen.lines().map(|line| line.chars().collect()).collect();
    let mut put = |row: usize, column: usize, text: &str| {
        text.chars().enumerate().for_each(|(index, c)| grid[row - 1][column - 1 + index] = c);
    };
    let (dots, blanks) = (".".repeat(size.1 + 2), " ".repeat(size.1 + 2));
    put(corner.0, corner.1 - 1, &format!(" .{dots}. "));
    (1..=size.0).for_each(|row| put(corner.0 + row, corner.1 - 1, &format!(" :{blanks}: ")));
    put(corner.0 + size.0 + 1, corner.1 - 1, &format!(" :{dots}: "));
    texts.iter().for_each(|&(row, column, text)| put(corner.0 + row, corner.1 + 1 + column, text));
    grid.iter().map(|row| String::from_iter(row) + "\n").collect()
}

fn identify(tree: &Tree, screen: &str) -> Vec<Value> {
    let run = tree.pipe(&["screen", "--json"], screen);
    assert_eq!(run.code, i32::from(run.out.is_empty()), "{run:?}");
    run.json()
}

/// `FILE: FORMAT FORMAT` for each layer, from the top.
fn names(layers: &[Value]) -> Vec<String> {
    let name = |value: &Value| value["name"].as_str().unwrap().to_string();
    let formats = |layer: &Value| layer["formats"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ");
    layers.iter().map(|layer| format!("{}: {}", name(layer), formats(layer))).collect()
}

fn field<'a>(layers: &'a [Value], name: &str) -> &'a Value {
    let formats = layers.iter().flat_map(|layer| layer["formats"].as_array().unwrap());
    let mut fields = formats.flat_map(|format| format["fields"].as_array().unwrap());
    fields.find(|field| field["name"] == name).unwrap_or_else(|| panic!("no field {name} in {layers:?}"))
}

/// The ways in which a screen's text arrives.
fn copies(screen: &str) -> Vec<(&'static str, String)> {
    let each =
        |line: &dyn Fn(usize, &str) -> String| (1..).zip(screen.lines()).map(|(row, text)| line(row, text)).collect();
    let unless_blank = |text: &str, line: String| if text.trim().is_empty() { String::new() } else { line };
    let rule = format!("+{}+\n", "-".repeat(screen.lines().next().unwrap().chars().count()));
    let framed: String = each(&|_, text| format!("|{text}|\n"));
    vec![
        ("as it is", screen.into()),
        ("from Windows", each(&|_, text| format!("{}\r\n", text.trim_end()))),
        ("trimmed", screen.trim().into()),
        ("no blank rows", each(&|_, text| unless_blank(text, format!("{}\n", text.trim_end())))),
        ("a margin", each(&|_, text| format!("    {text}\n"))),
        ("row numbers", each(&|row, text| format!("{row:02} {text}\n"))),
        ("uneven numbers, no blank rows", each(&|row, text| unless_blank(text, format!("{row}: {text}\n")))),
        ("a frame", format!("Session A, keyboard unlocked\n{rule}{framed}{rule}Cursor at 4,24\n")),
        ("no line ends", screen.replace('\n', "")),
        ("from a web page", screen.replace(' ', "\u{a0}")),
    ]
}
