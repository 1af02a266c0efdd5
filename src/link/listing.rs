//! Puts a listing from a live system into the same form as source, so that it links like source.

use rustc_hash::FxHashMap;

use crate::catalog::{self, Attributes, Entry, Listed, Target};
use crate::domain::{Class, DataType, HOLE, Name, ObjectKind, Qualified, RefKind, Span};
use crate::lang::form::{
    Action, Definition, Expr, FieldSpec, Format, Join, Label, Layout, Parsed, Problem, Refer, Size, Statement,
};

#[derive(Default)]
struct Builder {
    parsed: Parsed,
    ordinals: FxHashMap<(Option<Name>, Name, Class), usize>,
    /// Rows may come in any order.
    columns: Vec<(usize, u32, FieldSpec)>,
}

pub fn parse(text: &str) -> Parsed {
    let mut builder = Builder::default();
    let rows = catalog::read(text).unwrap_or_else(|why| vec![(Span::line(1), Err(why))]);
    // The listing itself comes first, to own the rows that were not understood. No object can have its name.
    builder.parsed.definitions.push(Definition::new(
        Name::new("*LISTING"),
        ObjectKind::BuildScript,
        Span::new(1, u32::MAX),
    ));
    for (span, entry) in rows {
        builder.parsed.code_lines += 1;
        match entry {
            Ok(entry) => builder.add(entry, span),
            Err(message) => builder.parsed.problems.push(Problem { span, message }),
        }
    }
    builder.finish()
}

impl Builder {
    fn add(&mut self, entry: Entry, span: Span) {
        match entry {
            Entry::ProgramReference { program, service_program, target } => {
                let kind = if service_program { ObjectKind::ServiceProgram } else { ObjectKind::Program };
                let definition = self.define(&program, kind, span);
                if let Some(refer) = target.and_then(program_reference) {
                    push(definition, span, Refer { from: Some((kind.class(), named(&program))), ..refer });
                }
            }
            Entry::Binding { program, service_program, bound, is_module } => {
                let owner = if service_program { Class::ServiceProgram } else { Class::Program };
                let class = if is_module { Class::Program } else { Class::ServiceProgram };
                // A program that was compiled in one step is its own module.
                if (owner, program.name) == (class, bound.name) || !is_module && is_run_time(bound.name) {
                    return;
                }
                // A module is often made in QTEMP, which says nothing of where its source is.
                let library = bound.library.filter(|library| *library != "QTEMP");
                let refer = Refer::new(RefKind::Bind, class, named(&Listed { library, ..bound }));
                push(&mut self.parsed.definitions[0], span, Refer { from: Some((owner, named(&program))), ..refer });
            }
            Entry::Table { table, table_type, base } => {
                let kind = match table_type.as_str() {
                    "S" => return,
                    "L" => ObjectKind::Logical,
                    "V" => ObjectKind::View,
                    "A" => ObjectKind::Alias,
                    _ => ObjectKind::Table,
                };
                let definition = self.define(&table, kind, span);
                definition.kind = kind;
                if let Some(base) = base.filter(|_| kind != ObjectKind::Table) {
                    format(definition).bases.push((base.into(), span));
                }
            }
            Entry::Column { table, position, column, data_type, attributes } => {
                self.define(&table, ObjectKind::Table, span);
                let ordinal = self.ordinals[&(table.library, table.name, Class::File)];
                self.columns.push((ordinal, position, field(column, data_type, attributes, span)));
            }
            Entry::ForeignKey { table, parent, pairs } => {
                let [own, parent] = [&table, &parent].map(|file| Qualified { library: file.library, name: file.name });
                let join = |(ordinal, (from, to))| Join { from: (Some(own), from), to: (parent, to), ordinal, span };
                format(self.define(&table, ObjectKind::Table, span))
                    .joins
                    .extend(pairs.into_iter().enumerate().map(join));
            }
            Entry::Dependent { file, base } => {
                let base = Qualified { library: base.library, name: base.name };
                format(self.define(&file, ObjectKind::Logical, span)).bases.push((base, span));
            }
            Entry::Trigger { table, program, events } => {
                let refer = Refer::new(RefKind::Trigger, Class::Program, named(&program));
                let refer = Refer { from: Some((Class::File, named(&table))), label: Some(events.into()), ..refer };
                push(&mut self.parsed.definitions[0], span, refer);
            }
            Entry::Job { job, command, schedule } => {
                let definition = self.define(&job, ObjectKind::Job, span);
                definition
                    .body
                    .push(Statement { span, action: Action::DynamicCommand(Expr::text(&command), RefKind::Submit) });
                let text =
                    [job.text, schedule].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
                definition.text = Some(Label { text, span }).filter(|label| !label.text.is_empty());
            }
        }
    }

    fn define(&mut self, listed: &Listed, kind: ObjectKind, span: Span) -> &mut Definition {
        let definitions = &mut self.parsed.definitions;
        let ordinal = *self.ordinals.entry((listed.library, listed.name, kind.class())).or_insert_with(|| {
            definitions.push(Definition {
                library: listed.library,
                aliases: listed.long_name.into_iter().collect(),
                text: label(listed, span),
                ..Definition::new(listed.name, kind, span)
            });
            definitions.len() - 1
        });
        &mut definitions[ordinal]
    }

    fn finish(mut self) -> Parsed {
        self.columns.sort_by_key(|(ordinal, position, _)| (*ordinal, *position));
        for (ordinal, _, field) in self.columns {
            let format = format(&mut self.parsed.definitions[ordinal]);
            format.span = format.span.union(field.span);
            if format.fields.iter().all(|other| other.name != field.name) {
                format.fields.push(field);
            }
        }
        self.parsed
    }
}

/// DSPPGMREF shows how a file is opened and not what is done with it.
fn program_reference(target: Target) -> Option<Refer> {
    let by_usage = match target.usage {
        usage if usage & 6 != 0 => RefKind::MayWrite,
        1 => RefKind::MayRead,
        _ => RefKind::Mention,
    };
    let (kind, class) = match target.object_type.trim_start_matches('*') {
        "FILE" => (by_usage, Class::File),
        "DTAARA" => (by_usage, Class::DataArea),
        "PGM" => (RefKind::Call, Class::Program),
        "SRVPGM" if is_run_time(target.name?) => return None,
        "SRVPGM" => (RefKind::Bind, Class::ServiceProgram),
        _ => return None,
    };
    let name = target.name.unwrap_or_else(|| Name::new(&HOLE.to_string()));
    Some(Refer::new(kind, class, Expr::text(&Qualified { library: target.library, name }.to_string())))
}

/// The language run times, which every program binds.
fn is_run_time(service_program: Name) -> bool {
    service_program.as_str().starts_with('Q')
}

fn field(column: Listed, data_type: Option<DataType>, attributes: Attributes, span: Span) -> FieldSpec {
    FieldSpec {
        name: column.name,
        alias: column.long_name,
        span,
        kind: data_type.map(|known| known.kind),
        length: data_type.map(|known| Size::Is(known.length)),
        decimals: data_type.map(|known| Size::Is(known.decimals)),
        text: label(&column, span),
        ccsid: attributes.ccsid,
        nullable: attributes.nullable,
        default: attributes.default.map(Into::into),
        identity: attributes.identity,
        heading: attributes.heading.map(Into::into),
        ..FieldSpec::default()
    }
}

fn label(listed: &Listed, span: Span) -> Option<Label> {
    (!listed.text.is_empty()).then(|| Label { text: listed.text.clone(), span })
}

fn named(listed: &Listed) -> Expr {
    Expr::text(&Qualified { library: listed.library, name: listed.name }.to_string())
}

fn push(definition: &mut Definition, span: Span, refer: Refer) {
    definition.body.push(Statement { span, action: Action::Refer(Box::new(refer)) });
}

fn format(definition: &mut Definition) -> &mut Format {
    let only = || Layout { formats: vec![Format { span: definition.span, ..Format::default() }], ..Layout::default() };
    &mut definition.layout.get_or_insert_with(only).formats[0]
}
