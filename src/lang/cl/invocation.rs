//! A command together with its signature, so that parameters can be asked for by keyword.

use super::Outcome;
use super::syntax::{Command, Value, is_among};
use super::vocabulary::{self, Signature};
use crate::domain::{DataType, HOLE, Name, TypeKind};
use crate::lang::form::{PhraseKind, Phrases};

pub struct Invocation<'a> {
    pub command: Command<'a>,
    /// Its name is empty for a command that is not IBM's.
    pub signature: Signature,
}

impl<'a> Invocation<'a> {
    pub fn parse(text: &'a str) -> Outcome<Invocation<'a>> {
        let command = Command::parse(text)?;
        if command.name.contains(HOLE) {
            return Err("the command is only known at run time".into());
        }
        // Shops copy IBM's commands to change their defaults, but also reuse the rarer names.
        let system = |library: &str| library.starts_with(['Q', 'q', '*', '&', HOLE]);
        let ibm = vocabulary::look_up(command.name)
            .filter(|signature| !signature.order.is_empty() || command.library.is_none_or(system));
        Ok(Invocation { command, signature: ibm.unwrap_or(Signature { name: "", order: &[], uses: &[] }) })
    }

    /// In upper case; empty for a command that is not IBM's.
    pub fn ibm_name(&self) -> &'static str {
        self.signature.name
    }

    pub fn get(&self, keyword: &str) -> Option<Value<'a>> {
        self.command.get(keyword, self.signature.order)
    }

    pub fn has(&self, keyword: &str, word: &str) -> bool {
        self.get(keyword).is_some_and(|value| value.is(word))
    }

    /// A parameter that the command cannot do without. A prompt lets the user supply it.
    pub fn need(&self, keyword: &str) -> Outcome<Value<'a>> {
        let value = self.get(keyword).or(self.command.prompted.then_some(Value::UNKNOWN));
        value.ok_or_else(|| format!("{} has no {keyword}", self.ibm_name()))
    }

    pub fn need_name(&self, keyword: &str) -> Outcome<Name> {
        Ok(Name::new(self.need(keyword)?.as_str()))
    }

    /// The items of a list, which may be absent.
    pub fn each(&self, keyword: &str) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.get(keyword).into_iter().flat_map(Value::items)
    }

    /// Whether more parameters may turn up at run time.
    pub fn is_open(&self) -> bool {
        let mut parameters = self.command.parameters.iter();
        self.command.prompted || parameters.any(|p| p.keyword.is_none() && p.value.as_str().ends_with(HOLE))
    }

    /// It compiles, deletes, checks or secures an object, which runs nothing.
    pub fn only_maintains(&self) -> bool {
        const STARTS: &[&str] = &[
            "CRTBND",
            "CRTSQL",
            "CRTRPG",
            "CRTCBL",
            "CRTCLPGM",
            "CRTCLMOD",
            "CRTPGM",
            "CRTSRVPGM",
            "DLT",
            "CHKOBJ",
            "CHGOBJ",
            "GRTOBJ",
            "RVKOBJ",
        ];
        STARTS.iter().any(|start| self.ibm_name().starts_with(start))
    }

    /// The command in THEN, CMD or EXEC.
    pub fn nested(&self) -> Outcome<Option<Invocation<'a>>> {
        let order = self.signature.order;
        let mut text = self.command.trailing_command(order);
        if text.is_none() {
            self.check_parameters()?;
            text = order.last().and_then(|keyword| self.get(keyword)).map(Value::as_str);
        }
        match text.map(Invocation::parse).transpose()? {
            Some(nested) if is_among(nested.command.name, order) => Err("blank between a keyword and its value".into()),
            nested => Ok(nested),
        }
    }

    /// For a command whose signature lists all of its parameters: fails if it is given others,
    /// which is how a missing pair of parentheses shows.
    pub fn check_parameters(&self) -> Outcome {
        let order = self.signature.order;
        let is_known = |keyword| is_among(keyword, order);
        match (0..self.command.parameters.len()).all(|index| self.command.keyword(index, order).is_some_and(is_known)) {
            true => Ok(()),
            false => Err(format!("{} has a parameter that it does not take", self.ibm_name())),
        }
    }

    /// The TYPE and LEN of a variable or data area, with IBM's default lengths.
    pub fn data_type(&self) -> Option<DataType> {
        let mut numbers = self.each("LEN").map(|number| number.as_str().parse::<u32>().ok());
        let (length, decimals) = match numbers.next() {
            Some(length) => (Some(length?), numbers.next().unwrap_or(Some(0))?),
            None => (None, 5),
        };
        let given = || u32::try_from(self.get("VALUE")?.string()?.chars().count()).ok();
        let kind = self.get("TYPE")?;
        let (kind, length) = match length {
            _ if kind.is("*CHAR") => (TypeKind::Char, length.or_else(given).unwrap_or(32)),
            _ if kind.is("*DEC") => (TypeKind::Packed, length.unwrap_or(15)),
            _ if kind.is("*LGL") => (TypeKind::Char, 1),
            _ if !kind.is("*INT") && !kind.is("*UINT") => return None,
            Some(2) => (TypeKind::Smallint, 0),
            Some(8) => (TypeKind::Bigint, 0),
            _ => (TypeKind::Integer, 0),
        };
        Some(DataType::new(kind, length, decimals))
    }

    /// Keeps the text of a message that the command sends or defines.
    pub fn note_message(&self, line: u32, phrases: &mut Phrases) {
        if self.ibm_name() == "ADDMSGD" {
            let text = self.get("MSG").and_then(Value::string).unwrap_or_default();
            let id = self.get("MSGID").map_or("", Value::as_str);
            phrases.push(PhraseKind::Label, line, &format!("{id} {text}"));
        } else if self.ibm_name().starts_with("SND") {
            for text in self.each("MSG").chain(self.each("MSGDTA")).filter_map(Value::string) {
                phrases.push(PhraseKind::Label, line, &text);
            }
        }
    }
}
