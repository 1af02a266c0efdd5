//! Reads where a display file puts its constants and fields.

use super::entries::{self, Entry};
use super::field::size;
use super::keywords::Keyword;
use crate::domain::Name;
use crate::lang::form::{Display, Editing, Item, Panel, Parsed, ScreenField, Shows, Size, Subfile, Window};

/// One for each size that DSPSIZ names.
pub fn displays(text: &str) -> Vec<Display> {
    let source = entries::read(text, &mut Parsed::default());
    let entries: Vec<Entry> = source.entries().collect();
    let named: Vec<&str> = entries[0].keyword("DSPSIZ").into_iter().flat_map(Keyword::arguments).collect();
    let mut sizes = Vec::new();
    for word in named.into_iter().map(str::to_ascii_uppercase) {
        match word.trim_start_matches('0') {
            "24" | "*DS3" => sizes.push((24, 80)),
            "27" | "*DS4" => sizes.push((27, 132)),
            _ => {}
        }
    }
    sizes.dedup();
    sizes.extend(sizes.is_empty().then_some((24, 80)));
    let records: Vec<&[Entry]> =
        entries.chunk_by(|_, next| next.role() != 'R').filter(|group| group[0].role() == 'R').collect();
    let display = |(index, (rows, columns))| {
        let reader = Reader { records: &records, columns, is_second: index > 0 };
        Display { rows, columns, panels: records.iter().map(|record| reader.panel(record)).collect() }
    };
    sizes.into_iter().take(2).enumerate().map(display).collect()
}

struct Reader<'a> {
    records: &'a [&'a [Entry<'a>]],
    columns: i32,
    /// For the second display size, an entry may give its position or a keyword again.
    is_second: bool,
}

impl Reader<'_> {
    fn panel(&self, entries: &[Entry]) -> Panel {
        let record = entries[0];
        let lowered = self.number(record, "SLNO").map_or(0, |line| line - 1);
        let mut items: Vec<Item> = entries[1..].iter().filter_map(|&entry| self.item(entry, lowered)).collect();
        items.extend(self.number(record, "SFLMSGRCD").map(|row| Item {
            row: Some(row),
            column: Size::Is(2),
            shows: Shows::Supplied(self.columns - 2),
            conditioned: false,
            hidden: false,
            line: record.span.first,
        }));
        let subfile = |name| Subfile {
            name: Name::new(name),
            page: self.number(record, "SFLPAG").unwrap_or(1),
            gap: self.number(record, "SFLLIN"),
            folds: record.keywords().any(|keyword| keyword.is_any(&["SFLDROP", "SFLFOLD"])),
        };
        Panel {
            name: Name::new(record.name()),
            line: record.span.first,
            items,
            window: self.window(record),
            is_subfile: record.keyword("SFL").is_some(),
            controls: record.keyword("SFLCTL").and_then(Keyword::first).map(subfile),
            clears_nothing: record.keyword("CLRL").is_some_and(|keyword| has(keyword, "*NO")),
        }
    }

    /// `WINDOW(line position rows columns)`, `WINDOW(*DFT rows columns)` or `WINDOW(format)`.
    fn window(&self, record: Entry) -> Option<Window> {
        let first = self.sized(record, "WINDOW")?.first()?;
        let named =
            self.records.iter().map(|entries| entries[0]).find(|other| first.eq_ignore_ascii_case(other.name()));
        let owner = named.unwrap_or(record);
        let mut sizes = self.sized(owner, "WINDOW")?.arguments();
        if !sizes.next()?.starts_with('*') {
            sizes.next();
        }
        let titles = [record, owner].into_iter().flat_map(Entry::keywords).filter(|keyword| keyword.is("WDWTITLE"));
        let mut titles: Vec<String> = titles.filter_map(Keyword::label).map(|label| label.text).collect();
        titles.sort();
        titles.dedup();
        let (rows, columns) = (small(sizes.next()?)?, small(sizes.next()?)?);
        Some(Window { owner: Name::new(owner.name()), rows, columns, titles })
    }

    fn item(&self, entry: Entry, lowered: i32) -> Option<Item> {
        let placed = entry.moved.filter(|_| self.is_second).map_or(entry, |columns| entry.with_columns(columns));
        let column = size(placed.column()).filter(|_| entry.role() == ' ')?;
        let hiding: Vec<Keyword> = entry.keywords().filter(|one| one.is("DSPATR") && has(*one, "ND")).collect();
        // An attribute that the program sets may be the one that hides.
        let is_set = entry.keywords().any(|one| one.is("DSPATR") && one.first().is_some_and(|a| a.starts_with('&')));
        Some(Item {
            row: small(placed.row()).map(|row| row + lowered),
            column,
            shows: if entry.name().is_empty() { constant(entry)? } else { Shows::Field(self.field(entry)) },
            conditioned: !entry.columns.entry(8, 16).is_empty() || !hiding.is_empty() || is_set,
            hidden: hiding.iter().any(|keyword| !keyword.conditioned),
            line: entry.span.first,
        })
    }

    fn field(&self, entry: Entry) -> ScreenField {
        ScreenField {
            name: Name::new(entry.name()),
            is_input: matches!(entry.usage(), 'B' | 'I'),
            editing: editing(entry),
            wraps_at: self.number(entry, "CNTFLD"),
        }
    }

    fn sized<'e>(&self, entry: Entry<'e>, name: &str) -> Option<Keyword<'e>> {
        let mut given = entry.keywords().filter(|keyword| keyword.is(name));
        if self.is_second { given.last() } else { given.next() }
    }

    fn number(&self, entry: Entry, name: &str) -> Option<i32> {
        small(self.sized(entry, name)?.first()?)
    }
}

fn constant(entry: Entry) -> Option<Shows> {
    entry.keywords().find_map(|keyword| {
        let edited = |digits| editing(entry).map_or(digits, |editing| editing.width(digits, 0));
        let width = match () {
            _ if keyword.is_any(&["", "DFT"]) => return keyword.string().map(Shows::Text),
            _ if keyword.is("MSGCON") => small(keyword.first()?)?,
            _ if keyword.is("DATE") => edited(if has(keyword, "*YY") { 8 } else { 6 }),
            _ if keyword.is("TIME") => edited(6).max(8),
            _ if keyword.is("SYSNAME") => 8,
            _ if keyword.is("USER") => 10,
            _ => return None,
        };
        Some(Shows::Supplied(width))
    })
}

fn editing(entry: Entry) -> Option<Editing> {
    entry.keywords().find_map(|keyword| match () {
        _ if keyword.is("EDTWRD") => Some(Editing::Width(keyword.string()?.chars().count() as i32)),
        _ if keyword.is("EDTCDE") => {
            let currency = keyword.arguments().nth(1).is_some_and(|symbol| symbol != "*");
            Some(Editing::Code(keyword.first()?.chars().next()?.to_ascii_uppercase(), currency))
        }
        _ if keyword.is("DATFMT") && has(keyword, "*JUL") => Some(Editing::Width(6)),
        _ if keyword.is("DATFMT") && ["*MDY", "*DMY", "*YMD"].iter().any(|form| has(keyword, form)) => {
            Some(Editing::Width(8))
        }
        _ => None,
    })
}

fn has(keyword: Keyword, argument: &str) -> bool {
    keyword.arguments().any(|own| own.eq_ignore_ascii_case(argument))
}

/// Nothing on a screen is counted in thousands, or as none.
fn small(text: &str) -> Option<i32> {
    text.parse().ok().filter(|number| (1..1000).contains(number))
}
