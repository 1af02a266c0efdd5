//! The keywords of a data declaration, and the room that its type takes.

use super::Declaration;
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::words::{arguments, each_keyword, first_argument, set_once, split_word, upper};

/// Each text is what stands between the keyword's parentheses.
#[derive(Default)]
pub struct Attributes<'a> {
    /// A free-form type, as the letter that fixed form gives it.
    pub data_type: Option<char>,
    /// The arguments of a free-form type or of LEN.
    pub size: &'a str,
    pub varying: Option<&'a str>,
    pub date_format: &'a str,
    pub dimension: Option<&'a str>,
    pub position: Option<&'a str>,
    pub overlay: Option<&'a str>,
    pub aligned: bool,
    /// Its type or place is taken from something else.
    pub borrows: bool,
    pub like_structure: Option<&'a str>,
    pub like_record: Option<&'a str>,
    /// EXTNAME, or EXT with no text.
    pub external: Option<&'a str>,
    pub external_field: Option<&'a str>,
    pub prefix: Option<&'a str>,
    pub alias: bool,
    pub qualified: bool,
    pub based: bool,
    /// PSDS.
    pub status: bool,
    /// IMPORT or EXPORT.
    pub shared: bool,
    pub initial: Option<&'a str>,
    pub data_area: Option<&'a str>,
    pub to_file: &'a str,
    /// CTDATA.
    pub compile_time: bool,
    pub per_record: Option<&'a str>,
    /// ALT: the array whose data this one's is mixed with.
    pub alternates: Option<&'a str>,
    pub like_file: Option<&'a str>,
    pub program: Option<&'a str>,
    pub procedure: Option<&'a str>,
    pub overloads: &'a str,
    /// CONST or VALUE.
    pub read_only: bool,
    /// END-DS or its like is part of the same statement.
    pub ended: bool,
}

/// Whether the text after a name makes the statement a subfield or a parameter.
pub fn starts_with_data_keyword(text: &str) -> bool {
    let word = split_word(text.trim_ascii_start()).0;
    text.starts_with(' ') && Attributes::default().note(&upper(word), "") == Ok(true)
}

impl<'a> Attributes<'a> {
    pub fn of(keywords: &'a str) -> Outcome<Attributes<'a>> {
        let mut attributes = Attributes::default();
        each_keyword(keywords, |keyword, values| {
            // The group's name may follow its END-DS.
            let known = attributes.ended || attributes.note(keyword, values)?;
            if known { Ok(()) } else { Err(format!("unknown keyword {keyword}")) }
        })?;
        Ok(attributes)
    }

    /// Returns whether the keyword is known.
    fn note(&mut self, keyword: &str, values: &'a str) -> Outcome<bool> {
        match keyword {
            "INZ" => set_once(&mut self.initial, keyword, values)?,
            "DTAARA" => set_once(&mut self.data_area, keyword, values)?,
            "EXTPGM" => set_once(&mut self.program, keyword, values)?,
            "EXTPROC" => set_once(&mut self.procedure, keyword, values)?,
            "EXTNAME" => set_once(&mut self.external, keyword, values)?,
            "LIKEDS" => set_once(&mut self.like_structure, keyword, values)?,
            "LIKEREC" => set_once(&mut self.like_record, keyword, values)?,
            "EXT" => self.external = self.external.or(Some("")),
            "EXTFLD" => self.external_field = Some(values),
            "LEN" => self.size = values,
            "VARYING" => self.varying = Some(values),
            "DATFMT" => self.date_format = values,
            "DIM" => self.dimension = Some(values),
            "POS" => self.position = Some(values),
            "OVERLAY" | "SAMEPOS" => self.overlay = Some(values),
            "PREFIX" => self.prefix = Some(values),
            "TOFILE" => self.to_file = values,
            "OVERLOAD" => self.overloads = values,
            "CTDATA" => self.compile_time = true,
            "PERRCD" => self.per_record = Some(values),
            "ALT" => self.alternates = Some(values),
            "LIKEFILE" => self.like_file = Some(values),
            "ALIGN" => self.aligned = true,
            "ALIAS" => self.alias = true,
            "QUALIFIED" => self.qualified = true,
            "PSDS" => self.status = true,
            "IMPORT" | "EXPORT" => self.shared = true,
            "BASED" => self.based = true,
            "CONST" | "VALUE" => self.read_only = true,
            "END-DS" | "END-PR" | "END-PI" | "END-ENUM" => self.ended = true,
            "LIKE" | "SQLTYPE" | "OBJECT" | "*FILE" | "*RECORD" | "*OPCODE" | "*STATUS" | "*ROUTINE" | "*PARMS"
            | "*PROC" | "*SIZE" | "*INP" | "*OUT" | "*MODE" => self.borrows = true,
            "ALTSEQ" | "ASCEND" | "CCSID" | "CLASS" | "DESCEND" | "DFT" | "EXTFMT" | "FROMFILE" | "NOOPT"
            | "NULLIND" | "OCCURS" | "OPDESC" | "OPTIONS" | "PACKEVEN" | "PROCPTR" | "REQPROTO" | "RTNPARM"
            | "STATIC" | "TEMPLATE" | "TIMFMT" => {}
            _ => return Ok(self.note_type(keyword, values)),
        }
        Ok(true)
    }

    fn note_type(&mut self, keyword: &str, values: &'a str) -> bool {
        let letter = match keyword {
            "CHAR" | "VARCHAR" => 'A',
            "GRAPH" | "VARGRAPH" | "UCS2" | "VARUCS2" => 'G',
            "PACKED" => 'P',
            "ZONED" => 'S',
            "BINDEC" => 'B',
            "INT" | "UNS" => 'I',
            "FLOAT" => 'F',
            "IND" => 'N',
            "DATE" => 'D',
            "TIME" => 'T',
            "TIMESTAMP" => 'Z',
            "POINTER" => '*',
            _ => return false,
        };
        self.data_type = Some(letter);
        if letter == 'D' {
            self.date_format = values;
        } else {
            self.size = values;
        }
        if keyword.starts_with("VAR") {
            self.varying = Some(arguments(values).nth(1).unwrap_or_default());
        }
        true
    }

    pub fn length(&self, declaration: &Declaration) -> Option<u32> {
        declaration.length.or_else(|| first_argument(self.size).parse().ok())
    }

    pub fn letter(&self, declaration: &Declaration) -> char {
        self.data_type.unwrap_or(declaration.data_type)
    }

    /// The bytes of a subfield, or of one of its elements, if the declaration alone decides that.
    pub fn bytes(&self, declaration: &Declaration) -> Option<u32> {
        let length = self.length(declaration);
        let data = match self.letter(declaration) {
            _ if self.borrows => return None,
            ' ' | 'A' | 'S' | 'F' => length?,
            'G' | 'C' => length?.checked_mul(2)?,
            'P' => length? / 2 + 1,
            'B' if length? <= 4 => 2,
            'B' => 4,
            'I' | 'U' => [(3, 1), (5, 2), (10, 4), (20, 8)].iter().find(|size| Some(size.0) == length)?.1,
            'N' => 1,
            'T' => 8,
            'Z' if self.size.is_empty() && matches!(length, None | Some(26)) => 26,
            '*' => 16,
            'D' => match upper(self.date_format).get(..4) {
                Some("*ISO" | "*USA" | "*EUR" | "*JIS") => 10,
                Some("*MDY" | "*DMY" | "*YMD") => 8,
                Some("*JUL") => 6,
                // The default is a control option, which may be in another member.
                _ => length?,
            },
            _ => return None,
        };
        let usual_prefix = if length > Some(65535) { 4 } else { 2 };
        data.checked_add(self.varying.map_or(0, |prefix| prefix.parse().unwrap_or(usual_prefix)))
    }
}
