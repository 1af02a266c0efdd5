//! A CSV file as SQL clients and spreadsheets save it, read by column name; and one that we save.

use csv::{ReaderBuilder, StringRecord, Trim, Writer};

use super::Listed;
use crate::domain::{Name, Span, coded_value, is_name_char};

/// A title or a `sep=` line may stand above the header.
const HEADER_WITHIN: usize = 20;

/// What clients write for a null.
const NULLS: [&str; 6] = ["-", "NULL", "null", "(null)", "[NULL]", "<null>"];

/// Keeps a cell as text. The usual apostrophe would be taken for the start of a quoted default.
const ESCAPE: char = '\\';

pub struct Sheet<'a> {
    header: Vec<String>,
    delimiter: u8,
    /// The text after the header, and the line that it starts on.
    body: &'a str,
    first_line: u32,
}

pub struct Row<'a> {
    header: &'a [String],
    cells: &'a StringRecord,
}

impl<'a> Sheet<'a> {
    /// Finds the first line, and the delimiter, that give a header which `known` accepts.
    pub fn find<T>(text: &'a str, known: impl Fn(&[String]) -> Option<T>) -> Option<(Sheet<'a>, T)> {
        let mut end = 0;
        for (line, next_line) in text.split_inclusive('\n').take(HEADER_WITHIN).zip(2..) {
            end += line.len();
            for delimiter in *b",;\t|" {
                let cells = reader(line, delimiter).into_records().next().and_then(Result::ok).unwrap_or_default();
                let header: Vec<String> =
                    cells.iter().map(|cell| clean(cell).to_uppercase().replace(' ', "_")).collect();
                if let Some(found) = known(&header) {
                    return Some((Sheet { header, delimiter, body: &text[end..], first_line: next_line }, found));
                }
            }
        }
        None
    }

    pub fn rows<T>(&self, read: impl Fn(&Row) -> Result<T, String>) -> Vec<(Span, Result<T, String>)> {
        let mut reader = reader(self.body, self.delimiter);
        let (mut rows, mut cells) = (Vec::new(), StringRecord::new());
        let (mut start, mut line) = (0, self.first_line);
        while reader.read_record(&mut cells).unwrap_or(false) {
            let end = (reader.position().byte() as usize).min(self.body.len());
            let text = &self.body.as_bytes()[start..end];
            let breaks = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count() as u32;
            let first = line + text.iter().take_while(|&&byte| byte == b'\n').count() as u32;
            let span = Span::new(first, first + breaks(text.trim_ascii()));
            (start, line) = (end, line + breaks(text));
            let repeats_header = cells.iter().zip(&self.header).all(|(cell, name)| cell.eq_ignore_ascii_case(name));
            if repeats_header || cells.iter().all(|cell| clean(cell).is_empty()) {
                continue;
            }
            let surplus = cells.iter().skip(self.header.len()).any(|cell| !cell.is_empty());
            let swallowed = span.last > span.first && cells.len() != self.header.len();
            let row = Row { header: &self.header, cells: &cells };
            let misfit = || {
                format!(
                    "the row has {} cells and the header {}: look for a stray quote or delimiter",
                    cells.len(),
                    self.header.len()
                )
            };
            rows.push((span, if surplus || swallowed { Err(misfit()) } else { read(&row) }));
        }
        rows
    }
}

impl Row<'_> {
    pub fn has(&self, column: &str) -> bool {
        self.header.iter().position(|name| name == column).is_some_and(|index| index < self.cells.len())
    }

    /// The first of these columns that has a value.
    pub fn text(&self, columns: &[&str]) -> &str {
        let cell = |column: &&str| self.cells.get(self.header.iter().position(|name| name == column)?);
        columns.iter().filter_map(cell).map(clean).find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// The one of these columns to name in a message: the first that the listing has.
    fn heading<'c>(&self, columns: &[&'c str]) -> &'c str {
        columns.iter().find(|column| self.header.iter().any(|name| name == *column)).unwrap_or(&columns[0])
    }

    pub fn number(&self, columns: &[&str]) -> Result<Option<u32>, String> {
        let text = self.text(columns);
        // Catalog numbers are whole, so three digits after a mark are thousands.
        let groups: Vec<&str> = text.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        let digits = if groups[1..].iter().all(|group| group.len() == 3) { groups.concat() } else { text.into() };
        match coded_value(&digits).and_then(|number| number.parse().ok()) {
            None if !text.is_empty() => Err(format!("{} is \"{text}\", not a whole number", self.heading(columns))),
            number => Ok(number),
        }
    }

    pub fn library(&self, columns: &[&str]) -> Option<Name> {
        let text = self.text(columns);
        (!text.is_empty() && text != "1" && !text.starts_with(['*', '&'])).then(|| Name::new(text))
    }

    /// `names` has the column of the system name first, and that of the long name after it.
    pub fn listed(&self, library: &[&str], names: &[&str], text: &[&str]) -> Result<Listed, String> {
        let name = Name::new(self.text(names).trim_matches('"'));
        if name.is_empty() || !name.as_str().chars().all(|c| is_name_char(c) || c == '.') {
            return Err(format!("{} is \"{name}\", not a name", self.heading(names)));
        }
        let long_name = Some(Name::new(self.text(&names[1..]))).filter(|long| !long.is_empty() && *long != name);
        Ok(Listed { library: self.library(library), name, long_name, text: self.text(text).into() })
    }
}

/// The rows in order, each once and on one line. A spreadsheet runs no cell as a formula.
pub fn write(header: &[String], rows: &[Vec<Option<String>>]) -> anyhow::Result<String> {
    let cell = |value: &Option<String>| {
        let text = value.as_deref().unwrap_or_default().replace(char::is_control, " ");
        let text = if needs_escape(text.trim()) { format!("{ESCAPE}{}", text.trim()) } else { text.trim().into() };
        // Numbers sort as numbers.
        (text.parse::<u32>().ok(), text)
    };
    let sorted: std::collections::BTreeSet<Vec<_>> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    let mut writer = Writer::from_writer(Vec::new());
    writer.write_record(header.iter().map(|column| column.to_uppercase()))?;
    sorted.iter().try_for_each(|row| writer.write_record(row.iter().map(|(_, text)| text)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn needs_escape(text: &str) -> bool {
    let bare = text.trim_start_matches(ESCAPE);
    bare.starts_with(['=', '+', '-', '@', '"']) || NULLS.contains(&bare)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes())
}

/// Drops what clients write for a null, and what spreadsheets put around text to keep it text.
fn clean(cell: &str) -> &str {
    let formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let quoted = || cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match formula.or_else(quoted).unwrap_or(cell).trim() {
        text if NULLS.contains(&text) => "",
        text => text.strip_prefix(ESCAPE).filter(|rest| needs_escape(rest)).unwrap_or(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_cell_is_no_formula_and_reads_back_the_same() {
        for text in ["=1+1", "=\"A\"", "@PGM", "-1", "-", "+", "NULL", "\"A\"", "'-'", "a,\"b", "\\=", "\\\\host", "£é"]
        {
            let saved = write(&["A".into(), "B".into()], &[vec![Some("x".into()), Some(text.into())]]).unwrap();
            let cells = reader(&saved, b',').into_records().nth(1).unwrap().unwrap();
            assert!(!cells[1].starts_with(['=', '+', '-', '@']), "{saved}");
            let (sheet, ()) = Sheet::find(&saved, |header| (header == ["A", "B"]).then_some(())).unwrap();
            assert_eq!(sheet.rows(|row| Ok(row.text(&["B"]).to_string()))[0].1.as_deref(), Ok(text));
        }
    }

    #[test]
    fn saved_rows_are_in_order_each_once_and_on_one_line() {
        let rows = ["10", "a\nb", "9", "10"].map(|text| vec![Some(text.into()), None]);
        assert_eq!(write(&["a".into(), "b".into()], &rows).unwrap(), "A,B\na b,\n9,\n10,\n");
    }
}
