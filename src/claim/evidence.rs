//! Evidence can only be made here, by reading the lines from disk.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Outline;
use crate::domain::{Place, Span};
use crate::graph::Graph;
use crate::source::Tree;

/// A long statement is cited whole and quoted in part.
const QUOTED_LINES: usize = 4;
const QUOTED_CHARACTERS: usize = 240;

/// Lines that fieldguide has read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Citation {
    path: String,
    line: u32,
    last_line: u32,
    quote: String,
    /// From the name on these lines to the object that the claim is about.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<String>,
}

/// At least one citation.
#[derive(Clone, Debug)]
pub struct Evidence(Vec<Citation>);

/// Reads indexed members, and only as they were when they were indexed.
pub struct Reader<'a> {
    tree: &'a Tree,
    graph: &'a Graph<'a>,
    members: RefCell<FxHashMap<String, Rc<[String]>>>,
    outlines: RefCell<FxHashMap<String, Rc<Outline>>>,
}

impl Citation {
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn span(&self) -> Span {
        Span::new(self.line, self.last_line)
    }

    /// `path:first-last`.
    pub fn at(&self) -> String {
        format!("{}:{}", self.path, self.span())
    }

    pub fn quote(&self) -> &str {
        &self.quote
    }

    pub fn through(self, chain: &[String]) -> Citation {
        Citation { chain: if chain.len() > 1 { chain.to_vec() } else { Vec::new() }, ..self }
    }

    pub fn chain(&self) -> String {
        self.chain.join(" → ")
    }
}

impl std::fmt::Display for Citation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}  {}", self.at(), self.quote)?;
        if self.chain.is_empty() { Ok(()) } else { write!(f, "  ({})", self.chain()) }
    }
}

impl Evidence {
    pub fn new(citations: Vec<Citation>) -> Option<Evidence> {
        (!citations.is_empty()).then_some(Evidence(citations))
    }

    pub fn citations(&self) -> &[Citation] {
        &self.0
    }
}

impl<'a> Reader<'a> {
    pub fn new(tree: &'a Tree, graph: &'a Graph<'a>) -> Reader<'a> {
        Reader { tree, graph, members: RefCell::default(), outlines: RefCell::default() }
    }

    /// The hash shows that the text is the very text in which the operation was found.
    pub fn lines(&self, path: &str) -> Result<Rc<[String]>> {
        if let Some(lines) = self.members.borrow().get(path) {
            return Ok(lines.clone());
        }
        let member = self.graph.member_at(path)?.filter(|member| member.language.is_some());
        let member = member.with_context(|| format!("{path} is not an indexed member"))?;
        let content = self.tree.read(path).with_context(|| format!("cannot read {path}"))?;
        if content.hash != member.hash {
            bail!("{path} has changed since it was indexed; save it again, or delete .fieldguide");
        }
        let lines: Rc<[String]> = content.text.lines().map(String::from).collect();
        self.members.borrow_mut().insert(path.into(), lines.clone());
        Ok(lines)
    }

    pub fn outline(&self, path: &str) -> Result<Rc<Outline>> {
        if let Some(outline) = self.outlines.borrow().get(path) {
            return Ok(outline.clone());
        }
        let (lines, member) = (self.lines(path)?, self.graph.member_at(path)?.context("it is not indexed")?);
        let outline = Rc::new(Outline::new(&member, &lines));
        self.outlines.borrow_mut().insert(path.into(), outline.clone());
        Ok(outline)
    }

    /// `path:first-last`, as a person or a model writes it.
    pub fn cite_written(&self, written: &str) -> Result<Citation> {
        let parsed = || {
            let (path, lines) = written.trim().trim_matches('`').rsplit_once(':')?;
            let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
            Some((path.replace('\\', "/"), Span::new(first.trim().parse().ok()?, last.trim().parse().ok()?)))
        };
        let (path, span) = parsed().with_context(|| format!("\"{written}\" is not a citation such as path:12-15"))?;
        self.cite_lines(path.trim_start_matches("./"), span)
    }

    pub fn cite(&self, place: Place) -> Result<Citation> {
        self.cite_lines(&self.graph.member(place.member)?.path, place.span)
    }

    pub fn cite_lines(&self, path: &str, span: Span) -> Result<Citation> {
        let lines = self.lines(path)?;
        let cited = (span.first as usize).checked_sub(1).and_then(|first| lines.get(first..span.last as usize));
        let cited = cited
            .filter(|cited| !cited.is_empty())
            .with_context(|| format!("{path} has no lines {span}: it ends at line {}", lines.len()))?;
        let words = cited.iter().take(QUOTED_LINES).flat_map(|line| line.split_whitespace());
        let quote = Vec::from_iter(words.take(QUOTED_CHARACTERS)).join(" ").chars().take(QUOTED_CHARACTERS).collect();
        Ok(Citation { path: path.into(), line: span.first, last_line: span.last, quote, chain: Vec::new() })
    }
}
