//! Numbers that hold dates, and the order of their digits.

use anyhow::Result;

use super::{Traits, code, wording, words};
use crate::domain::{Class, Field, MemberId, Name, ObjectKind, Origin, Place, Role, Span, TypeKind};

/// Of the members that use a field, how many are searched for a conversion.
const MEMBER_LIMIT: usize = 6;

/// RPG's date formats, each with the digits that it gives.
const FORMS: [(&str, &str); 12] = [
    ("*ISO", "YYYYMMDD"),
    ("*JIS", "YYYYMMDD"),
    ("*USA", "MMDDYYYY"),
    ("*EUR", "DDMMYYYY"),
    ("*CYMD", "CYYMMDD"),
    ("*CMDY", "CMMDDYY"),
    ("*CDMY", "CDDMMYY"),
    ("*LONGJUL", "YYYYDDD"),
    ("*YMD", "YYMMDD"),
    ("*MDY", "MMDDYY"),
    ("*DMY", "DDMMYY"),
    ("*JUL", "YYDDD"),
];

/// A letter for each digit, such as `CYYMMDD`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DateForm(pub &'static str);

#[derive(Clone, Debug)]
pub struct NumericDate {
    pub field: Name,
    pub form: Option<DateForm>,
    pub sign: Sign,
    pub place: Place,
}

/// What shows that a number is a date, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A statement converts it in this form.
    Converted,
    /// Statements convert it in several forms, as where a screen's field has its name.
    Disputed,
    /// It is given the value of a field that holds a date.
    Copied,
    /// Its label spells the form.
    Spelt,
    /// It is given `*DATE` or `UDATE`.
    JobDate,
    Edited,
    /// Its name or label has the word, and its length gives the usual form.
    Named,
}

impl DateForm {
    /// A later date is a larger number, at least within a century.
    pub fn sorts(self) -> bool {
        self.0.trim_start_matches('C').starts_with('Y')
    }

    /// 31 December 2024.
    pub fn example(self) -> String {
        let parts = [("C", "1"), ("YYYY", "2024"), ("YY", "24"), ("MM", "12"), ("DDD", "366"), ("DD", "31")];
        parts.iter().fold(self.0.into(), |text: String, (letters, digits)| text.replace(letters, digits))
    }

    /// The number is a date in this form, or a bound such as the 0th or the 99th of a month.
    pub fn fits(self, number: u64) -> bool {
        let digits = format!("{number:0width$}", width = self.0.len());
        let part = |letter: char| {
            let own: String =
                digits.chars().zip(self.0.chars()).filter(|pair| pair.1 == letter).map(|pair| pair.0).collect();
            own.parse::<u32>().unwrap_or(0)
        };
        let within = |letter, most| part(letter) <= most || part(letter) == 99;
        let days = if self.0.contains('M') { 31 } else { 366 };
        let has_year = !self.0.contains("YYYY") || part('Y') >= 1800 || part('Y') == 1;
        // A date before 1940 is far less likely than a century digit that was left off.
        let has_century = !self.0.contains('C') || part('C') > 0 || part('Y') >= 40;
        digits.len() == self.0.len() && has_century && has_year && within('M', 12) && within('D', days)
    }
}

impl NumericDate {
    /// Follows "it holds a date": the form, and what suggests it where no statement shows it.
    pub fn words(&self) -> String {
        let form = self.form.map(|form| format!(" as {}", form.0)).unwrap_or_default();
        match self.sign {
            Sign::Converted => form,
            Sign::Disputed => ", which statements convert in different forms".into(),
            Sign::Copied => format!("{form}, going by the field that is copied in"),
            Sign::Spelt => format!("{form}, going by the label"),
            Sign::JobDate => ", going by a setting from the job date; the form depends on the program".into(),
            Sign::Edited => ", going by the edit code or word; the form is not known".into(),
            Sign::Named if form.is_empty() => ", going by the name or label; the form is not known".into(),
            Sign::Named => format!(", perhaps{form}, going by the name or label and the length"),
        }
    }
}

impl Traits<'_> {
    /// `None` if nothing suggests that the field is a number that holds a date.
    pub fn numeric_date(&self, field: &Field) -> Result<Option<NumericDate>> {
        let own = self.date_by_itself(field)?;
        if own.as_ref().is_some_and(|date| matches!(date.sign, Sign::Converted | Sign::Disputed | Sign::Spelt)) {
            return Ok(own);
        }
        Ok(self.date_by_copy(field)?.or(own))
    }

    fn date_by_itself(&self, field: &Field) -> Result<Option<NumericDate>> {
        let Some(digits) = digits(field) else { return Ok(None) };
        let found = |form, sign, place| Ok(Some(NumericDate { field: field.name, form, sign, place }));
        let forms = || FORMS.into_iter().filter(move |(_, form)| form.len() == digits);
        let mut shown = Vec::new();
        for place in self.lines_with_formats(field)? {
            let code = code(self.checker, place)?.to_uppercase();
            let fitting = forms().filter(|(format, _)| converts(&code, field.name.as_str(), format));
            shown.extend(fitting.map(|(_, form)| (form, place)));
        }
        if let Some(&(form, place)) = shown.first() {
            let is_agreed = shown.iter().all(|(other, _)| *other == form);
            return found(
                is_agreed.then_some(DateForm(form)),
                if is_agreed { Sign::Converted } else { Sign::Disputed },
                place,
            );
        }
        let labels = self.labels(field)?;
        for label in &labels {
            let words = words(&label.words.replace(['/', '-'], "").to_uppercase().replace("CCYY", "YYYY"));
            if let Some((_, form)) = forms().find(|(_, form)| words.iter().any(|word| word == form)) {
                return found(Some(DateForm(form)), Sign::Spelt, label.place);
            }
        }
        let is_job_date = |origin| matches!(origin, Origin::System(name) if name == "*DATE" || name == "UDATE");
        if let Some((_, place)) = self.copies(field.name).find(|(origin, _)| is_job_date(*origin)) {
            return found(None, Sign::JobDate, place);
        }
        let usual = ["YYYYMMDD", "CYYMMDD"].into_iter().find(|form| form.len() == digits).map(DateForm);
        let words = wording(field, &labels);
        let by_name =
            labels.is_empty() && ["DATE", "DAT", "DT", "DTE"].iter().any(|end| field.name.as_str().ends_with(end));
        let is_total = words.iter().any(|word| ["TO", "TIME", "DAYS"].contains(&word.as_str()));
        if by_name || words.iter().any(|word| word == "DATE") && !is_total {
            return found(usual, Sign::Named, labels.first().map_or(field.place, |label| label.place));
        }
        for place in [field.place].into_iter().chain(field.typed_at) {
            let code = code(self.checker, place)?.to_uppercase();
            if code.contains("EDTCDE(Y)") || code.contains("EDTWRD(") && code.matches('/').count() == 2 {
                return found(None, Sign::Edited, place);
            }
        }
        Ok(None)
    }

    fn date_by_copy(&self, field: &Field) -> Result<Option<NumericDate>> {
        let graph = self.checker.graph;
        for (origin, place) in self.copies(field.name).filter(|_| digits(field).is_some()).take(MEMBER_LIMIT) {
            let Origin::Field(column) = origin else { continue };
            let column = graph.physical(column)?;
            let record = graph.record(column.file.id)?.unwrap_or_default();
            let Some(source) = record.field(column.field).filter(|one| digits(one) == digits(field)) else { continue };
            let date = Traits::of(self.checker, &*graph.object(column.file)?)?.date_by_itself(source)?;
            if let Some(date) = date.filter(|date| matches!(date.sign, Sign::Converted | Sign::Spelt)) {
                return Ok(Some(NumericDate { field: field.name, sign: Sign::Copied, place, ..date }));
            }
        }
        Ok(None)
    }

    /// The values that the field is given unchanged.
    fn copies(&self, field: Name) -> impl Iterator<Item = (Origin, Place)> {
        let sources = self.sure_uses(field).filter_map(|used| Some((&used.setting()?.sources, used.place)));
        sources.flat_map(|(all, place)| all.iter().filter(|one| one.exact).map(move |one| (one.origin, place)))
    }

    /// The lines that have its name and an asterisk, in members where the name means this field.
    fn lines_with_formats(&self, field: &Field) -> Result<Vec<Place>> {
        let mut uses: Vec<_> = self.sure_uses(field.name).filter(|used| used.by.class.runs()).collect();
        // A value that is computed is the likeliest to show a format.
        uses.sort_by_key(|used| used.setting().is_none_or(|setting| setting.sources.iter().all(|one| one.exact)));
        let (mut seen, mut found): (Vec<MemberId>, _) = (Vec::new(), Vec::new());
        for Place { member, span } in uses.into_iter().map(|used| used.place) {
            if seen.len() == MEMBER_LIMIT || seen.contains(&member) {
                continue;
            }
            seen.push(member);
            let Ok(lines) = self.checker.reader.lines(&self.checker.graph.member(member)?.path) else { continue };
            let naming: Vec<(&String, u32)> =
                lines.iter().zip(1..).filter(|(text, _)| text.to_uppercase().contains(field.name.as_str())).collect();
            if naming.iter().any(|(_, line)| span.contains(*line)) {
                let starred = naming.iter().filter(|(text, _)| text.contains('*'));
                found.extend(starred.map(|(_, line)| member.at(Span::line(*line))));
            }
        }
        Ok(found)
    }

    /// A line that gives the field 0 or compares it with 0, which is no date.
    pub fn zero_date(&self, field: Name) -> Option<Place> {
        let given = self.copies(field).find(|(origin, _)| *origin == Origin::Value("0".into()));
        let tested = || self.sure_uses(field).find(|used| matches!(used.role, Role::Test(_, value) if value == "0"));
        given.map(|(_, place)| place).or_else(|| tested().map(|used| used.place))
    }

    /// An SQL function of the tree that the source applies to the field, and that returns a date.
    pub fn date_function(&self, field: Name) -> Result<Option<(Name, [Place; 2])>> {
        let graph = self.checker.graph;
        let mut readers: Vec<_> = self.sure_uses(field).filter(|used| used.role == Role::Read).collect();
        readers.dedup_by_key(|used| used.by.id);
        for used in readers.into_iter().take(MEMBER_LIMIT) {
            for call in graph.references_from(used.by.id)? {
                let Some(function) = call.to.filter(|to| to.class == Class::Routine) else { continue };
                let function = graph.object(function)?;
                let Some(place) = function.place.filter(|_| function.kind == ObjectKind::SqlFunction) else { continue };
                let has = |place, wanted: &str| {
                    let spaced = |text: &str| format!(" {} ", words(text).join(" "));
                    code(self.checker, place).map(|code| spaced(&code).contains(&spaced(wanted)))
                };
                let name = call.via.first().copied().unwrap_or(function.name);
                if has(call.place, &format!("{name} {field}"))? && has(place, "RETURNS DATE")? {
                    return Ok(Some((name, [call.place, place])));
                }
            }
        }
        Ok(None)
    }
}

/// Of a whole number that is as long as some form of date.
fn digits(field: &Field) -> Option<usize> {
    let own = field.data_type.filter(|own| matches!(own.kind, TypeKind::Packed | TypeKind::Zoned))?;
    (own.decimals == 0 && (5..=8).contains(&own.length)).then_some(own.length as usize)
}

/// The line turns the whole field into a date, or a date into the whole field, in this format.
fn converts(code: &str, field: &str, format: &str) -> bool {
    let words: Vec<&str> = code.split([' ', ';']).filter(|word| !["", "C", "EVAL"].contains(word)).collect();
    let is_operation = |word: &str| word == "MOVE" || word.starts_with("TEST(D");
    if let [first, second, operands @ ..] = &words[..]
        && (*first == format && is_operation(second) || is_operation(first) && *second == format)
    {
        return operands.contains(&field);
    }
    let joined = words.concat();
    let value = joined.strip_prefix(field).and_then(|rest| rest.strip_prefix('='));
    joined.contains(&format!("%DATE({field}:{format})")) || value.is_some_and(|value| gives_digits(value, format))
}

/// The whole value is `%DEC(date : format)`, or a number made of `%CHAR(date : format0)`.
/// The format of a `%DATE` inside it is that of another number.
fn gives_digits(value: &str, format: &str) -> bool {
    let Some(outer) = ["%DEC", "%INT", "%UNS"].into_iter().find_map(|name| arguments(value, name)) else {
        return false;
    };
    match arguments(outer[0], "%CHAR").unwrap_or(outer)[..] {
        [date, given] => given.trim_end_matches('0') == format && !date.starts_with("%TIME"),
        _ => false,
    }
}

/// `None` unless the text is one call of this function.
fn arguments<'a>(text: &'a str, function: &str) -> Option<Vec<&'a str>> {
    let inside = text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')')?;
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, character) in inside.char_indices() {
        match character {
            '(' => depth += 1,
            ')' => depth = depth.checked_sub(1)?,
            ':' if depth == 0 => found.push(&inside[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
    }
    found.push(&inside[start..]);
    Some(found)
}
