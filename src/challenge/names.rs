//! What the names in a sentence stand for.

use std::rc::Rc;

use anyhow::Result;

use crate::claim::{Checker, Citation};
use crate::domain::{Name, Object, ObjectKind, Qualified, Span};
use crate::search;

/// Written like names, and part of the language that people describe code in.
const TERMS: &str = "AND API ASCII CCSID COBOL CSV CYYMMDD DB2 DDL DDS DDMMYY DSPPGMREF EBCDIC ENTER EUR FALSE FTP GBP HTML HTTP \
    HTTPS IBM IFS III ILE ISO JSON MMDDYY NOT NULL OPM PDF QTEMP RPG SQL TRUE UDF UIM URL USD XML YYMMDD YYYY YYYYMMDD";

/// Of the tables that have a field of one name.
const TABLE_LIMIT: usize = 3;

#[derive(Clone)]
pub struct Named {
    pub word: Name,
    /// Empty for a variable, a routine or another word that the cited members have.
    pub objects: Vec<Rc<Object>>,
    /// It is a field of those objects.
    pub is_field: bool,
}

impl Named {
    pub fn actor(&self) -> Option<&Rc<Object>> {
        self.objects
            .iter()
            .find(|object| !self.is_field && object.class().runs() && object.kind != ObjectKind::CopyMember)
    }

    pub fn table(&self) -> Option<&Rc<Object>> {
        self.objects.iter().find(|object| !self.is_field && object.kind.has_rows())
    }
}

/// The error is a word that is nowhere to be found.
pub fn resolve(checker: &Checker, words: &[&str], cited: &[Citation]) -> Result<Result<Vec<Named>, Name>> {
    let mut found: Vec<Named> = Vec::new();
    let is_key = |word: &str| word.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    for word in words
        .iter()
        .filter(|word| !is_key(word) && !TERMS.split(' ').any(|term| term == **word))
        .map(|word| Name::new(word))
    {
        let mut objects = checker.graph.named(Qualified::from(word))?;
        objects.retain(|object| !object.handle().is_system());
        if objects.is_empty() {
            objects = checker.graph.exporting(word)?;
        }
        let is_field = objects.is_empty();
        found.push(Named {
            word,
            objects: if is_field { search::tables_with_field(checker.graph, word, TABLE_LIMIT)? } else { objects },
            is_field,
        });
    }
    let mut paths: Vec<String> = cited.iter().map(|citation| citation.path().into()).collect();
    for place in found.iter().flat_map(|named| &named.objects).filter_map(|object| object.place) {
        paths.push(checker.graph.member(place.member)?.path.clone());
    }
    for named in found.iter().filter(|named| named.objects.is_empty()) {
        let has_it = |path: &String| {
            let words = checker.reader.outline(path).map(|outline| {
                outline.words(Span::new(1, outline.regions.last().map_or(0, |last| last.span.last))).collect::<Vec<_>>()
            });
            let is_its_folder = path.split('/').any(|folder| folder.eq_ignore_ascii_case(named.word.as_str()));
            is_its_folder || words.is_ok_and(|words| words.iter().any(|word| word.ends_with(named.word.as_str())))
        };
        if !paths.iter().any(has_it) && !search::is_word(checker.graph, named.word)? {
            return Ok(Err(named.word));
        }
    }
    Ok(Ok(found))
}
