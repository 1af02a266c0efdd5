//! One field: its type, where its definition comes from, and what its keywords say.

use super::entries::Entry;
use super::keywords::Keyword;
use crate::domain::{Literal, NO_CONVERSION, Name, ObjectKind, Qualified, Span, TypeKind};
use crate::lang::form::{FieldReference, FieldSpec, Problem, ReferencedFile, Size};

pub fn read(entry: Entry, file: ObjectKind) -> Result<FieldSpec, Problem> {
    let mut field = FieldSpec {
        name: Name::new(entry.name()),
        span: entry.span,
        length: size(entry.columns.entry(30, 34)),
        decimals: size(entry.columns.entry(36, 37)),
        text: entry.keyword("TEXT").and_then(Keyword::label).or_else(|| entry.keyword("COLHDG")?.label()),
        typed_in: file == ObjectKind::Display && matches!(entry.usage(), 'B' | 'I'),
        ccsid: ccsid(entry).or((entry.columns.at(35) == 'H').then_some(NO_CONVERSION)),
        nullable: (file == ObjectKind::Table).then_some(false),
        ..FieldSpec::default()
    };
    if entry.columns.at(29) == 'R' && file != ObjectKind::Logical {
        let span = Span::line(entry.span.first);
        field.reference = Some(FieldReference { field: field.name, format: None, file: ReferencedFile::Default, span });
    }
    for keyword in entry.keywords() {
        apply(keyword, &mut field)?;
    }
    let typed = set_type(&mut field, entry.columns.at(35), file);
    typed.map_err(|fault| Problem { span: entry.span, message: fault.into() })?;
    Ok(field)
}

/// The keyword may stand at file, record or field level.
pub fn ccsid(entry: Entry) -> Option<u32> {
    entry.keyword("CCSID")?.first()?.parse().ok()
}

pub fn size(text: &str) -> Option<Size> {
    let digits = text.trim_start_matches(['+', '-']).trim_ascii_start();
    Some(match text.as_bytes().first()? {
        b'+' => Size::Changed(digits.parse().ok()?),
        b'-' => Size::Changed(-digits.parse::<i32>().ok()?),
        _ => Size::Is(digits.parse().ok()?),
    })
}

fn apply(keyword: Keyword, field: &mut FieldSpec) -> Result<(), Problem> {
    if keyword.is("REFFLD") {
        field.reference = Some(reference(keyword).ok_or_else(|| keyword.problem("names no field"))?);
    } else if keyword.is("ALIAS") {
        field.alias = keyword.first().map(Name::new);
    } else if keyword.is("VARLEN") {
        field.varying = true;
    } else if keyword.is("ALWNULL") {
        field.nullable = Some(true);
    } else if keyword.is("DFT") {
        field.default = keyword.first().map(Literal::from);
    } else if keyword.is("COLHDG") {
        field.heading = keyword.label().map(|label| label.text.into());
    } else if keyword.is("VALUES") {
        field.values = keyword.arguments().map(Literal::from).collect();
    } else if keyword.is_any(&["RENAME", "CONCAT"]) {
        field.made_from = keyword.arguments().map(Name::new).collect();
        field.derived = keyword.is("CONCAT");
    } else if keyword.is("SST") {
        field.made_from = keyword.first().map(Name::new).into_iter().collect();
        field.derived = true;
        field.length = field.length.or_else(|| size(keyword.arguments().nth(2)?));
    } else if keyword.is("DSPATR") && !keyword.conditioned {
        field.typed_in &= !keyword.arguments().any(|attribute| attribute.eq_ignore_ascii_case("PR"));
    } else if keyword.is("SFLMSGKEY") {
        field.length = Some(Size::Is(4));
    } else if keyword.is("SFLPGMQ") {
        field.length = keyword.first().and_then(size).or(Some(Size::Is(10)));
    }
    Ok(())
}

/// `REFFLD([format/]field [*SRC | [library/]file])`.
fn reference(keyword: Keyword) -> Option<FieldReference> {
    let mut arguments = keyword.arguments();
    let Qualified { library: format, name: field } = Qualified::parse(arguments.next()?);
    let file = match arguments.next() {
        None => ReferencedFile::Default,
        Some(file) if file.eq_ignore_ascii_case("*SRC") => ReferencedFile::ThisSource,
        Some(file) => ReferencedFile::Named(Qualified::parse(file)),
    };
    Some(FieldReference { field, format, file, span: keyword.span })
}

/// Reads column 35, and fills in the defaults of a field that borrows nothing.
fn set_type(field: &mut FieldSpec, code: char, file: ObjectKind) -> Result<(), &'static str> {
    use TypeKind::*;
    let borrows = field.reference.is_some() || file == ObjectKind::Logical;
    let numeric = field.decimals.is_some();
    let kind = match code {
        // Y, X, M, W, N, I and D are keyboard shifts. The last three suit numbers and text alike.
        'A' | 'J' | 'E' | 'O' | 'X' | 'M' | 'W' => Char,
        'S' | 'Y' => Zoned,
        'N' | 'I' | 'D' if numeric => Zoned,
        ' ' | 'N' | 'I' | 'D' if borrows => return Ok(()),
        ' ' if numeric && file == ObjectKind::Table => Packed,
        ' ' if numeric => Zoned,
        ' ' | 'N' | 'I' | 'D' => Char,
        'P' => Packed,
        'B' => Binary,
        'F' => Float,
        'G' => Graphic,
        'H' | '5' => Bytes,
        'L' => Date,
        'T' => Time,
        'Z' => Timestamp,
        _ => return Err("unknown data type"),
    };
    field.kind = Some(kind);
    if !borrows {
        if kind.has_length() && !matches!(field.length, Some(Size::Is(_))) {
            return Err("field has no length");
        }
        field.length.get_or_insert(Size::Is(0));
        field.decimals.get_or_insert(Size::Is(0));
    }
    Ok(())
}
