//! Pseudo-source: the commands that create an object which has no source of its own.

use super::invocation::Invocation;
use super::member::Member;
use super::syntax::{self, Value};
use super::{Outcome, effects};
use crate::domain::{Name, ObjectKind, Qualified, Span, is_name_char};
use crate::lang::Input;
use crate::lang::form::{Action, Definition, FieldSpec, Format, Label, Layout, Parsed, PhraseKind, Size, Term};

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, ObjectKind::BuildScript);
    let text = substitute(input.text, input.name);
    member.read_statements(&text, |member, joined| {
        // A leading `!` tells the build to carry on if the command fails.
        let command = Invocation::parse(syntax::split_label(&joined.text).1.trim_start_matches('!'))?;
        define(member, input.name, joined.span, &command)?;
        command.note_message(joined.span.first, &mut member.phrases);
        member.extend(joined.span, effects::of(&command, 0)?);
        Ok(())
    });
    let Definition { name, kind, body, .. } = &mut member.definition;
    body.retain(|statement| match &statement.action {
        Action::Refer(refer) if refer.from.is_none() && refer.class == kind.class() => {
            !matches!(refer.target[..], [Term::Text(target)] if Qualified::parse(&target).name == *name)
        }
        _ => true,
    });
    member.finish()
}

/// `&N` is this member's name, and `&O` the library that the build fills.
fn substitute(text: &str, name: Name) -> String {
    let mut pieces = text.split('&');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (variable, rest) = piece.split_at(piece.find(|c| !is_name_char(c)).unwrap_or(piece.len()));
        match variable {
            "N" | "n" => result.extend([name.as_str(), rest]),
            "O" | "o" => result.extend(["*CURLIB", rest]),
            _ => result.extend(["&", piece]),
        }
    }
    result
}

/// The member defines the object that it creates under its own name, else the first that lasts.
fn define(member: &mut Member, own_name: Name, span: Span, command: &Invocation) -> Outcome {
    let (kind, keyword) = match command.ibm_name() {
        "CRTDTAARA" => (ObjectKind::DataArea, "DTAARA"),
        "CRTDTAQ" => (ObjectKind::DataQueue, "DTAQ"),
        "CRTMSGF" => (ObjectKind::MessageFile, "MSGF"),
        "CRTBNDDIR" => (ObjectKind::BindingDirectory, "BNDDIR"),
        "CRTPGM" => (ObjectKind::BoundProgram, "PGM"),
        "CRTSRVPGM" => (ObjectKind::ServiceProgram, "SRVPGM"),
        _ => return Ok(()),
    };
    let created = Qualified::parse(command.need(keyword)?.as_str());
    let definition = &mut member.definition;
    let is_first = definition.kind == ObjectKind::BuildScript && !created.name.as_str().starts_with('&');
    if created.is_temporary() || !(is_first || created.name == own_name) {
        return Ok(());
    }
    definition.kind = kind;
    definition.name = created.name;
    definition.library = created.library.filter(|library| !library.as_str().starts_with('&'));
    definition.text = command.get("TEXT").and_then(Value::string).map(|text| Label { text: text.into(), span });
    definition.layout = (kind == ObjectKind::DataArea).then(|| layout(definition, span, command));
    if let Some(label) = &definition.text {
        member.phrases.push(PhraseKind::Label, span.first, &label.text);
    }
    Ok(())
}

fn layout(area: &Definition, span: Span, command: &Invocation) -> Layout {
    let data_type = command.data_type();
    let field = FieldSpec {
        name: area.name,
        span,
        kind: data_type.map(|data_type| data_type.kind),
        length: data_type.map(|data_type| Size::Is(data_type.length)),
        decimals: data_type.filter(|data_type| data_type.kind.has_decimals()).map(|number| Size::Is(number.decimals)),
        text: area.text.clone(),
        ..FieldSpec::default()
    };
    let format = Format { name: area.name, span, fields: vec![field], ..Format::default() };
    Layout { formats: vec![format], ..Layout::default() }
}
