//! Lets one of IBM's own commands through, rebuilt from its parameters with each under its keyword.

mod overrides;

use super::{Author, Policy, Refusal, check_text, is_plain, require};
use crate::domain::Name;
use crate::lang::cl::syntax::{self, Value};
pub use overrides::Overrides;

const COMMANDS: &str = include_str!("commands.txt");

/// A command that passed.
#[derive(Clone, Debug)]
pub struct Command {
    name: &'static str,
    parameters: Vec<(String, String)>,
    effect: Effect,
}

/// What a command leaves behind in its job.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    LibraryList,
    /// It makes or fills this file in QTEMP.
    Fills(Name),
    Overrides {
        file: Name,
        to_qtemp: bool,
    },
    /// `None` for all.
    Restores(Option<Name>),
    Compiles {
        library: Name,
        object: Name,
    },
}

impl Command {
    pub fn name(&self) -> &str {
        self.name
    }

    pub fn get(&self, keyword: &str) -> Option<&str> {
        self.parameters.iter().find(|(own, _)| own == keyword).map(|(_, value)| value.as_str())
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// The library keeps a site's command of the same name from running in its place.
    pub fn text(&self) -> String {
        self.parameters
            .iter()
            .fold(format!("QSYS/{}", self.name), |text, (keyword, value)| format!("{text} {keyword}({value})"))
    }
}

/// `overrides` are those in force in the job that would run it.
pub fn command(text: &str, author: Author, policy: &Policy, overrides: &Overrides) -> Result<Command, Refusal> {
    check_text(text, policy)?;
    let unread = |error: syntax::Error| Refusal(error.to_string());
    let statement = syntax::single_statement(&text.replace('\t', " ")).map_err(unread)?;
    require(syntax::split_label(&statement).0.is_none(), || "a label has no place before one command".into())?;
    let written = syntax::Command::parse(&statement).map_err(unread)?;
    require(!written.prompted, || "a prompt needs a screen".into())?;
    require(written.library.is_none_or(|library| library.eq_ignore_ascii_case("QSYS")), || {
        "a command from a library other than QSYS may be any program".into()
    })?;
    let rule = Rule::of(written.name).filter(|rule| rule.kind != "prepares" || author == Author::Fieldguide);
    let rule = rule.ok_or_else(|| {
        Refusal(format!(
            "{} is not among the commands that only display, set the library list, override or compile",
            written.name
        ))
    })?;
    let mut command = Command { name: rule.name, parameters: rule.parameters(&written)?, effect: Effect::Nothing };
    command.effect = effect(&mut command, &rule, policy)?;
    overrides.check(&command.effect)?;
    Ok(command)
}

fn effect(command: &mut Command, rule: &Rule, policy: &Policy) -> Result<Effect, Refusal> {
    let first = rule.positional[0];
    Ok(match rule.kind {
        "sets" => Effect::LibraryList,
        "prepares" => Effect::Fills(output(command, first, &[])?.1),
        "compiles" => output(command, first, &policy.compile_libraries)
            .map(|(library, object)| Effect::Compiles { library, object })?,
        "overrides" | "restores" => {
            // Any narrower scope would end at a moment that the guard cannot see.
            let scope = if rule.kind == "overrides" { "OVRSCOPE" } else { "LVL" };
            command.parameters.retain(|(keyword, _)| keyword != scope);
            command.parameters.push((scope.into(), "*JOB".into()));
            let (file, to) = (command.get("FILE").unwrap_or_default(), command.get("TOFILE").unwrap_or_default());
            match rule.kind {
                "overrides" => Effect::Overrides { file: super::name(file)?, to_qtemp: to.starts_with("QTEMP/") },
                _ => Effect::Restores((file != "*ALL").then(|| super::name(file)).transpose()?),
            }
        }
        _ if command.get("OUTFILE").is_some() => Effect::Fills(output(command, "OUTFILE", &[])?.1),
        _ => Effect::Nothing,
    })
}

/// The library and the name of what a command writes.
fn output(command: &Command, keyword: &str, listed: &[Name]) -> Result<(Name, Name), Refusal> {
    let refusal = || {
        let or_listed =
            if keyword == "OUTFILE" { "" } else { ", or a library under compile_libraries in your own settings" };
        Refusal(format!(
            "{} writes to its {keyword}, which must name QTEMP{or_listed}: {keyword}(QTEMP/name)",
            command.name
        ))
    };
    let (library, name) = command.get(keyword).and_then(|value| value.split_once('/')).ok_or_else(refusal)?;
    let library = ["QTEMP"].into_iter().chain(listed.iter().map(|own| own.as_str())).find(|own| *own == library);
    Ok((Name::new(library.ok_or_else(refusal)?), super::name(name)?))
}

/// One line of the list.
struct Rule {
    name: &'static str,
    kind: &'static str,
    positional: Vec<&'static str>,
    others: &'static str,
}

impl Rule {
    fn of(name: &str) -> Option<Rule> {
        COMMANDS.lines().filter(|line| !line.starts_with('#')).find_map(|line| {
            let (front, others) = line.split_once('|').unwrap_or((line, ""));
            let mut words = front.split_whitespace();
            let name = words.next().filter(|own| own.eq_ignore_ascii_case(name))?;
            Some(Rule { name, kind: words.next()?, positional: words.collect(), others })
        })
    }

    fn parameters(&self, written: &syntax::Command) -> Result<Vec<(String, String)>, Refusal> {
        let (name, mut parameters) = (self.name, Vec::new());
        for (index, parameter) in written.parameters.iter().enumerate() {
            let unnamed = || {
                Refusal(format!(
                    "give {} its keyword: {name} takes {} by position",
                    parameter.value.as_str(),
                    self.positional.len()
                ))
            };
            let keyword = written.keyword(index, &self.positional).ok_or_else(unnamed)?.to_ascii_uppercase();
            let is_allowed =
                self.positional.iter().copied().chain(self.others.split_whitespace()).any(|own| own == keyword);
            require(is_allowed, || format!("{keyword} is not among the allowed parameters of {name}"))?;
            require(parameters.iter().all(|(other, _)| *other != keyword), || format!("{keyword} is given twice"))?;
            parameters.push((keyword, rebuild(parameter.value)?));
        }
        parameters.retain(|(_, value)| !["", "*N"].contains(&value.as_str()));
        Ok(parameters)
    }
}

/// Names, special values, strings and lists of them. No variable and no expression.
fn rebuild(value: Value) -> Result<String, Refusal> {
    let item = |item: Value| {
        let text = item.as_str();
        // Left out, it would move the items after it to other places.
        require(!text.is_empty(), || "a list holds empty parentheses: write *N for a value that is left out".into())?;
        if item.string().is_some() {
            return Ok(text.to_string());
        }
        if item.items().nth(1).is_some() {
            return Ok(format!("({})", rebuild(item)?));
        }
        let is_word =
            text.chars().all(|c| is_plain(c) || "*/.".contains(c)) && !text.starts_with('/') && !text.contains("/**");
        let is_operator = syntax::is_among(text, &["*CAT", "*BCAT", "*TCAT", "*"]) && value.items().nth(1).is_some();
        require(is_word && !is_operator && !text.ends_with("/*"), || {
            format!("{text} is not a name, a special value or a string")
        })?;
        Ok(text.to_ascii_uppercase())
    };
    Ok(value.items().map(item).collect::<Result<Vec<_>, _>>()?.join(" "))
}
