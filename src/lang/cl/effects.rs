//! What one command does to other objects, wherever it is written.

use super::expression::{expression, in_library, object, objects, template, unknown};
use super::invocation::Invocation;
use super::syntax::{self, Command, Error, MAX_DEPTH, Value, is_among};
use super::vocabulary::Count;
use super::{Outcome, binding, jobs, whole_files};
use crate::domain::{Class, Doubt, HOLE, Literal, Name, RefKind};
use crate::lang::form::{Action, Assignment, Call, Expr, Override, Refer, Term};

/// The actions of one command.
#[derive(Default)]
pub struct Effects(pub Vec<Action>);

/// `depth` counts the commands that this one is nested in.
pub fn of_string(text: &str, depth: usize) -> Outcome<Vec<Action>> {
    let mut text = syntax::single_statement(text)?;
    if text.contains(HOLE) {
        close_after_hole(&mut text);
    }
    of(&Invocation::parse(syntax::split_label(&text).1)?, depth)
}

pub fn of(command: &Invocation, depth: usize) -> Outcome<Vec<Action>> {
    if depth > MAX_DEPTH {
        return Err(Error::TooDeep.into());
    }
    let mut effects = Effects::default();
    effects.listed_uses(command)?;
    match command.ibm_name() {
        "" => effects.shop_command(&command.command),
        "CALL" | "TFRCTL" => effects.call(command, Class::Program, "PGM")?,
        "CALLPRC" => effects.call(command, Class::Procedure, "PRC")?,
        "SBMJOB" | "ADDJOBSCDE" => effects.0.extend(jobs::submit(command, depth)?),
        "RUNSQL" => effects.0.push(Action::DynamicSql(expression(command.need("SQL")?), None)),
        "RUNSQLSTM" => effects.run_script(command)?,
        "OVRDBF" => effects.override_file(command)?,
        "DLTOVR" => effects.end_overrides(command),
        "CPYF" => effects.copy_into(command, object(command.need("TOFILE")?), object(command.need("FROMFILE")?)),
        "CPYFRMIMPF" | "CPYFRMQRYF" | "CPYSPLF" | "CPYFRMTAP" | "CPYFRMPCD" => {
            effects.copy_into(command, object(command.need("TOFILE")?), None);
        }
        "CPYTOIMPF" => effects.copy_into(command, command.get("TOFILE").and_then(object), None),
        "CPYFRMSTMF" => effects.copy_into(command, file_at_path(command.need("TOMBR")?), None),
        "CPYTOSTMF" => drop(effects.refer(RefKind::Read, Class::File, file_at_path(command.need("FROMMBR")?))),
        "CRTDUPOBJ" => effects.duplicate(command)?,
        "CRTPF" | "CRTLF" => effects.0.extend(command.get("FILE").and_then(object).map(Action::Create)),
        "FTP" | "STRTCPFTP" => effects.transfer(),
        "QSH" | "STRQSH" if command.get("CMD").is_some() => effects.shell(),
        "RTVDTAARA" => effects.data_area(command, RefKind::Read, "RTNVAR")?,
        "CHGDTAARA" => effects.data_area(command, RefKind::Update, "VALUE")?,
        "SNDPGMMSG" | "SNDUSRMSG" => effects.message(command),
        "ADDPFTRG" => binding::trigger(command, &mut effects)?,
        "ADDPFCST" => binding::delete_rule(command, &mut effects),
        "CPY" => effects.changes_somehow(command.get("TOOBJ").and_then(file_at_path)),
        "CRTDDMF" | "CHGDDMF" => whole_files::remote_file(command, &mut effects),
        "CLRLIB" | "DLTLIB" | "RSTLIB" | "SAVRSTLIB" => whole_files::library(command, &mut effects),
        "CRTCMD" => binding::processing_program(command, &mut effects)?,
        "CRTPGM" => binding::modules(command, Class::Program, "PGM", &mut effects)?,
        "CRTSRVPGM" => binding::modules(command, Class::ServiceProgram, "SRVPGM", &mut effects)?,
        "ADDBNDDIRE" => binding::directory_entries(command, &mut effects)?,
        _ => {}
    }
    if !command.ibm_name().is_empty() {
        whole_files::output_file(command, &mut effects);
        effects.returned_values(command);
        binding::programs_for_later(command, &mut effects);
    }
    // These name the object itself, and open nothing.
    for action in
        effects.0.iter_mut().filter(|_| ["CLRPFM", "RMVM", "INZPFM", "CRTDUPOBJ"].contains(&command.ibm_name()))
    {
        if let Action::Refer(refer) = action {
            refer.ignores_overrides = true;
        }
    }
    Ok(effects.0)
}

/// The member that a stream file stands for: its name up to the first `.` or `-`.
pub fn stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split(['.', '-']).next()).unwrap_or(path)
}

impl Effects {
    /// Adds a reference if there is a target, and hands it back for its details.
    pub fn refer(&mut self, kind: RefKind, class: Class, target: Option<Expr>) -> Option<&mut Refer> {
        match self.0.push_mut(Action::Refer(Box::new(Refer::new(kind, class, target?)))) {
            Action::Refer(refer) => Some(refer),
            _ => None,
        }
    }

    fn listed_uses(&mut self, command: &Invocation) -> Outcome {
        for &(keyword, count, kind, class) in command.signature.uses {
            let values = match count {
                Count::One => vec![command.need(keyword)?],
                Count::Optional => command.get(keyword).into_iter().collect(),
                Count::Each => command.each(keyword).collect(),
            };
            if values.is_empty() && command.is_open() && command.signature.uses.len() == 1 {
                self.refer(kind, class, Some(unknown()));
            }
            for value in values
                .into_iter()
                .filter(|&value| keyword != "OBJ" && keyword != "NEWOBJ" || may_be_file(command, value))
            {
                match kind {
                    RefKind::Mention => self.changes_somehow(objects(value)),
                    RefKind::Remove if class == Class::File => drop(self.refer(kind, class, objects(value))),
                    _ => drop(self.refer(kind, class, object(value))),
                }
            }
        }
        Ok(())
    }

    pub fn changes_somehow(&mut self, file: Option<Expr>) {
        if let Some(refer) = self.refer(RefKind::Mention, Class::File, file) {
            refer.doubt = Some(Doubt::WholeFile);
        }
    }

    fn shop_command(&mut self, command: &Command) {
        let name = match command.library.filter(|library| !library.starts_with('&')) {
            Some(library) => Name::new(&format!("{library}/{}", command.name)),
            None => Name::new(command.name),
        };
        let arguments = command.parameters.iter().map(|parameter| expression(parameter.value)).collect();
        let call = Call { class: Class::Command, target: Expr::text(name.as_str()), arguments, result: None };
        self.0.push(Action::Call(Box::new(call)));
    }

    fn call(&mut self, command: &Invocation, class: Class, keyword: &str) -> Outcome {
        let target = object(command.need(keyword)?).ok_or_else(|| format!("{keyword} names nothing to call"))?;
        let arguments = command.each("PARM").map(argument).collect();
        let result = command.get("RTNVAL").and_then(Value::variable).map(Name::new);
        self.0.push(Action::Call(Box::new(Call { class, target, arguments, result })));
        Ok(())
    }

    fn run_script(&mut self, command: &Invocation) -> Outcome {
        let member = match command.get("SRCSTMF") {
            Some(path) if path.variable().is_some() => Some(unknown()),
            Some(path) => Some(Expr::text(stem(&template(path)))),
            None => object(command.need("SRCMBR")?),
        };
        self.refer(RefKind::Call, Class::Member, member);
        Ok(())
    }

    fn override_file(&mut self, command: &Invocation) -> Outcome {
        let file = command.need("FILE")?;
        let to = if command.is_open() { Some(command.need("TOFILE")?) } else { command.get("TOFILE") };
        let (whole_job, secure) = (command.has("OVRSCOPE", "*JOB"), command.has("SECURE", "*YES"));
        let (name, file) = (file.as_str(), overridden(file));
        let Some(to) = to.and_then(object).or_else(|| secure.then(|| file.clone())) else {
            // It takes the place of an earlier override of the file.
            self.0.push(Action::EndOverride(Some(file), whole_job));
            return Ok(());
        };
        // A shell command or a C program may write these with no statement that shows it.
        if is_among(name, &["STDOUT", "STDERR"]) {
            self.refer(RefKind::Mention, Class::File, Some(to.clone()));
        }
        self.0.push(Action::Override(Box::new(Override { file, to, whole_job, secure })));
        Ok(())
    }

    /// In batch, FTP takes its subcommands from one overridden file and logs to another.
    fn transfer(&mut self) {
        self.refer(RefKind::Read, Class::File, Some(Expr::text("INPUT")));
        self.refer(RefKind::Insert, Class::File, Some(Expr::text("OUTPUT")));
    }

    fn shell(&mut self) {
        if let Some(refer) = self.refer(RefKind::Unknown, Class::Program, Some(unknown())) {
            refer.label = Some("a shell command, which can run SQL and programs".into());
        }
    }

    fn end_overrides(&mut self, command: &Invocation) {
        for file in command.each("FILE").filter(|file| !file.is("*PRTF")) {
            self.0.push(Action::EndOverride((!file.is("*ALL")).then(|| overridden(file)), command.has("LVL", "*JOB")));
        }
    }

    fn copy_into(&mut self, command: &Invocation, file: Option<Expr>, copies: Option<Expr>) {
        let besides = match command.get("MBROPT").map(|option| template(option).to_uppercase()).as_deref() {
            Some("*REPLACE") => Some(RefKind::Delete),
            Some("*UPDADD") => Some(RefKind::Update),
            // It may do either.
            Some(option) if option.contains(HOLE) => Some(RefKind::Mention),
            None if command.is_open() => Some(RefKind::Mention),
            _ => None,
        };
        if let Some(kind) = besides {
            self.refer(kind, Class::File, file.clone());
        }
        if let Some(insert) = self.refer(RefKind::Insert, Class::File, file) {
            insert.copies = copies;
        }
    }

    fn duplicate(&mut self, command: &Invocation) -> Outcome {
        let is_file = command.each("OBJTYPE").any(|kind| kind.is("*FILE") || kind.is("*ALL"));
        let Some(name) = object(command.need("OBJ")?).filter(|_| is_file) else { return Ok(()) };
        let from_library = command.need("FROMLIB")?;
        let to_library = command.get("TOLIB").filter(|library| !library.is("*FROMLIB") && !library.is("*SAME"));
        let original = in_library(from_library, &name);
        let copy =
            in_library(to_library.unwrap_or(from_library), &command.get("NEWOBJ").and_then(object).unwrap_or(name));
        let Some(data) = command.get("DATA").filter(|data| !data.is("*NO")) else {
            self.0.push(Action::Create(copy));
            return Ok(());
        };
        if template(data).contains(HOLE) {
            self.refer(RefKind::Mention, Class::File, Some(original));
            self.refer(RefKind::Mention, Class::File, Some(copy));
        } else {
            self.refer(RefKind::Read, Class::File, Some(original.clone()));
            self.copy_into(command, Some(copy), Some(original));
        }
        Ok(())
    }

    fn data_area(&mut self, command: &Invocation, kind: RefKind, keyword: &str) -> Outcome {
        if let Some(refer) = self.refer(kind, Class::DataArea, object(command.need("DTAARA")?)) {
            refer.value = command.get(keyword).map(expression);
        }
        Ok(())
    }

    fn message(&mut self, command: &Invocation) {
        const IBM_FILES: &[&str] =
            &["QCPFMSG", "QCEEMSG", "QSQLMSG", "QRNXMSG", "QRPGMSGE", "QCBLMSGE", "QLNRMSG", "QTCPMSG", "QTCPMSGF"];
        let (Some(id), Some(file)) = (command.get("MSGID"), command.get("MSGF")) else { return };
        let (id, name) = (template(id), file.unqualified());
        let id = (!id.contains(HOLE)).then(|| Literal::from(&id));
        // With both in variables, it passes on a message that it received.
        if is_among(name.as_str(), IBM_FILES) || (id.is_none() && name.variable().is_some()) {
            return;
        }
        if let Some(refer) = self.refer(RefKind::Message, Class::MessageFile, object(file)) {
            refer.label = id;
        }
    }

    /// A variable that a command fills is no longer a constant.
    fn returned_values(&mut self, command: &Invocation) {
        let name = command.ibm_name();
        let retrieves = name.starts_with("RTV") || name.starts_with("RCV");
        for (index, parameter) in command.command.parameters.iter().enumerate() {
            let Some(variable) = parameter.value.variable() else { continue };
            let keyword = command.command.keyword(index, command.signature.order).unwrap_or_default();
            let returned = if retrieves {
                !is_among(keyword, &["OBJ", "OBJTYPE", "FILE", "FROMFILE", "TOFILE", "MBR", "DTAARA", "SRCFILE", "PGM"])
            } else {
                let returns = keyword.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("RTN"));
                is_among(keyword, &["KEYVAR", "MSGRPY", "TOVAR"]) || (returns && name != "CALLPRC")
            };
            if returned {
                let source = Expr::of(Term::Builtin(Name::new(&format!("%{name}"))));
                self.0.push(Action::Assign(Name::new(variable), source, Assignment::Partial));
            }
        }
    }
}

/// The type follows the name in a list, as ALCOBJ has it, or is a parameter.
fn may_be_file(command: &Invocation, object: Value) -> bool {
    let mut types = object.items().skip(1).take(1).chain(command.each("OBJTYPE")).peekable();
    types.peek().is_none() || types.any(|kind| kind.is("*FILE") || kind.is("*ALL") || !kind.as_str().starts_with('*'))
}

/// An unknown part may hold the quote and the parentheses that close a parameter.
fn close_after_hole(text: &mut String) {
    const MOST_CLOSERS: usize = 4;
    for _ in 0..MOST_CLOSERS {
        match Command::parse(text) {
            Err(Error::UnclosedQuote) => text.push('\''),
            Err(Error::UnclosedParenthesis) => text.push(')'),
            _ => return,
        }
    }
}

/// Leaves out how an argument is passed: `(&A *BYVAL)`, `('A' (*CHAR 10))`.
fn argument(value: Value) -> Expr {
    const MANNERS: &[&str] = &["*BYVAL", "*BYREF", "*DFT", "*CHAR", "*DEC", "*LGL", "*INT", "*UINT", "*FLT"];
    let mut items = value.items();
    match (items.next(), items.next().and_then(|manner| manner.items().next())) {
        (Some(first), Some(manner)) if is_among(manner.as_str(), MANNERS) => expression(first),
        _ => expression(value),
    }
}

fn overridden(file: Value) -> Expr {
    object(file).unwrap_or_else(unknown)
}

/// The file of `/QSYS.LIB/LIBRARY.LIB/FILE.FILE/MEMBER.MBR`. Without a member it is a save file.
fn file_at_path(path: Value) -> Option<Expr> {
    let path = template(path).to_uppercase();
    let mut parts = path.rsplit('/').skip(1);
    match (parts.next().and_then(|part| part.strip_suffix(".FILE")), parts.next()) {
        (Some(file), Some(library)) => Some(Expr::text(&format!("{}/{file}", library.trim_end_matches(".LIB")))),
        (Some(file), None) => Some(Expr::text(file)),
        (None, _) => (path.contains(HOLE) && !path.ends_with(".FILE")).then(unknown),
    }
}
