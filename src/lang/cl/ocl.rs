//! A System/36 procedure. Its conditions test things outside the source, so each one is
//! a block with no expression.

use super::member::Member;
use super::syntax::{Error, MAX_DEPTH};
use super::{Outcome, effects, vocabulary};
use crate::domain::{Class, HOLE, Name, ObjectKind, RefKind, Span, is_name_char};
use crate::lang::Input;
use crate::lang::form::{Action, Call, Expr, Override, Parsed, PhraseKind, Refer, Term};

/// IBM's statements and procedures that name none of the shop's programs.
const BUILT_IN: &str = "* ** ABEND ALLOCATE ATTR BLDFILE BLDINDEX BLDLIBR BLDMENU CATALOG CHANGE COMM COMPILE COMPRESS \
                        CONDENSE COPYPRT CREATE DATE DEALLOC DEBUG DELETE END EVALUATE FILELIB FORMAT FORMS FROMLIBR \
                        IMAGE INFOMSG INIT KEYSORT LIBRARY LINES LISTDATA LISTFILE LISTLIBR LOCAL LOG MEMBER MSG \
                        NOHALT OFF PAUSE POWER PRINT PRINTER PROMPT REGION REMOVE RENAME RESERVE RESTLIBR RESTORE \
                        SAVE SAVELIBR SESSION SET SETDEV SLIB SOURCE START STOP SWITCH SYSLIST TOLIBR TRANSFER VARY \
                        WAIT WORKSTN";

struct Procedure {
    member: Member,
    /// The programs that the next RUN may start: conditions can choose between several.
    loaded: Vec<(Expr, Span)>,
    /// The files that FILE statements have renamed for that step.
    overridden: Vec<Name>,
    /// One of IBM's utilities is running, and reads the lines up to END as its own.
    in_utility: bool,
}

pub fn parse(input: Input) -> Parsed {
    let member = Member::new(input, ObjectKind::Program);
    let mut procedure = Procedure { member, loaded: Vec::new(), overridden: Vec::new(), in_utility: false };
    let lines: Vec<(u32, &str)> = (1..).zip(input.text.lines().map(str::trim_ascii_end)).collect();
    let mut rest = &lines[..];
    while let [(number, line), after @ ..] = rest {
        if line.is_empty() || line.starts_with('*') {
            procedure.member.phrases.push(PhraseKind::Comment, *number, line.trim_matches('*'));
            rest = after;
        } else {
            rest = &rest[procedure.read(rest)..];
        }
    }
    for (_, span) in procedure.loaded {
        procedure.member.report(span, Err("LOAD with no RUN".into()));
    }
    procedure.member.finish()
}

impl Procedure {
    /// Reads the statement that `lines` start with, and says how many lines it and its data take.
    fn read(&mut self, lines: &[(u32, &str)]) -> usize {
        let (text, taken) = join(lines);
        let verb = split_word(&text).0.to_uppercase();
        if verb == "/*" || (self.in_utility && verb != "LOAD") {
            self.in_utility &= verb != "END" && verb != "/*";
            return taken;
        }
        self.in_utility = false;
        let span = Span::new(lines[0].0, lines[taken - 1].0);
        self.member.code_lines += span.last - span.first + 1;
        let outcome = self.conditioned(&without_substitutions(&text), span);
        self.member.report(span, outcome);
        // Data for the program may follow RUN, up to `/*`.
        let mut markers = lines[taken..].iter().enumerate().filter(|(_, (_, line))| line.starts_with('/'));
        match (verb == "RUN").then(|| markers.next()).flatten() {
            Some((data, (_, line))) if line.starts_with("/*") => taken + data,
            _ => taken,
        }
    }

    fn conditioned(&mut self, mut text: &str, span: Span) -> Outcome {
        for conditions in 0..MAX_DEPTH {
            let (verb, rest) = split_word(text);
            text = match verb.to_uppercase().as_str() {
                "IF" | "IFT" | "IFF" => split_word(rest).1,
                "ELSE" => rest,
                verb if conditions == 0 => return self.statement(verb, text, span),
                verb => {
                    self.member.push(span, Action::If(Expr::default()));
                    let outcome = self.statement(verb, text, span);
                    self.member.push(span, Action::End);
                    return outcome;
                }
            };
        }
        Err(Error::TooDeep.into())
    }

    fn statement(&mut self, verb: &str, text: &str, span: Span) -> Outcome {
        let rest = split_word(text).1;
        // What follows the parameters is a comment.
        let parameters: Vec<&str> = split_word(rest).0.split(',').collect();
        let action = match (verb, &parameters[..]) {
            ("", _) => return Ok(()),
            ("LOAD", names) => {
                self.loaded.push((target(names)?, span));
                return Ok(());
            }
            ("RUN", _) => return self.run(span),
            ("FILE", _) => return self.file(&parameters, span),
            ("INCLUDE" | "RESET", names) => call(target(names)?),
            ("EVOKE", names) => refer(RefKind::Submit, Class::Program, target(names)?),
            ("JOBQ", [priority, library, name, ..]) if priority.parse::<u8>().is_ok() => {
                refer(RefKind::Submit, Class::Program, target(&[name, library])?)
            }
            ("JOBQ", [library, name, ..]) => refer(RefKind::Submit, Class::Program, target(&[name, library])?),
            ("JOBQ", _) => return Err("JOBQ names no procedure".into()),
            ("MENU", names) => refer(RefKind::Call, Class::Menu, target(names)?),
            ("COPYDATA", [from, _, to, ..]) => {
                let (from, to) = (target(&[from])?, target(&[to])?);
                self.member.push(span, refer(RefKind::Read, Class::File, from.clone()));
                Action::Refer(Box::new(Refer { copies: Some(from), ..Refer::new(RefKind::Insert, Class::File, to) }))
            }
            ("TAG", [label, ..]) => Action::Label(Name::new(label)),
            ("GOTO", [label, ..]) => Action::Goto(Name::new(label)),
            ("RETURN" | "CANCEL", _) => Action::Return(Expr::default()),
            _ if BUILT_IN.split(' ').any(|word| word == verb) => return Ok(()),
            _ if vocabulary::look_up(verb).is_some() => {
                self.member.extend(span, effects::of_string(text, 0)?);
                return Ok(());
            }
            _ => call(target(&verb.split(',').collect::<Vec<_>>())?),
        };
        self.member.push(span, action);
        Ok(())
    }

    fn file(&mut self, parameters: &[&str], span: Span) -> Outcome {
        let get = |keyword: &str| {
            let mut pairs = parameters.iter().filter_map(|parameter| parameter.split_once('-'));
            pairs
                .find(|(key, _)| key.eq_ignore_ascii_case(keyword))
                .map(|(_, value)| Name::new(value.trim_matches('\'')))
        };
        let name = get("NAME").ok_or("FILE has no NAME")?;
        if let Some(label) = get("LABEL").filter(|&label| label != name) {
            let (file, to) = (Expr::text(name.as_str()), Expr::text(label.as_str()));
            self.member.push(span, Action::Override(Box::new(Override { file, to, whole_job: false, secure: false })));
            if get("JOB").is_none_or(|whole_job| whole_job != "YES") {
                self.overridden.push(name);
            }
        }
        Ok(())
    }

    fn run(&mut self, span: Span) -> Outcome {
        if self.loaded.is_empty() {
            return Err("RUN with no LOAD".into());
        }
        for (program, load) in self.loaded.drain(..) {
            self.in_utility |= is_utility(&program);
            self.member.push(load.union(span), call(program));
        }
        self.member.extend(
            span,
            self.overridden.drain(..).map(|file| Action::EndOverride(Some(Expr::text(file.as_str())), false)),
        );
        Ok(())
    }
}

/// One statement without its `//`, and the number of lines in it. A final `+` or comma continues it.
fn join(lines: &[(u32, &str)]) -> (String, usize) {
    let mut text = String::new();
    for (index, (_, line)) in lines.iter().enumerate() {
        let line = line.strip_prefix("//").unwrap_or(line).trim_ascii_start();
        let marked = line.strip_suffix('+');
        text.push_str(marked.unwrap_or(line));
        let next = lines.get(index + 1).and_then(|(_, next)| next.strip_prefix("//"));
        let more_keywords = line.ends_with(',') && next.is_some_and(|next| split_word(next).0.contains('-'));
        if marked.is_none() && !more_keywords {
            return (text, index + 1);
        }
    }
    (text, lines.len())
}

/// Puts a hole for each `?1?` or `?L'1,4'?`. A lone `?` is only a question mark.
fn without_substitutions(text: &str) -> String {
    let mut result = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('?') {
        let Some(end) = find_unquoted(after, '?') else { break };
        result.push_str(before);
        result.push(HOLE);
        rest = &after[end + 1..];
    }
    result + rest
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    text.split_at(find_unquoted(text, ' ').unwrap_or(text.len()))
}

fn find_unquoted(text: &str, wanted: char) -> Option<usize> {
    let mut quoted = false;
    text.find(|c| {
        quoted ^= c == '\'';
        c == wanted && !quoted
    })
}

/// `NAME` or `NAME,LIBRARY`.
fn target(names: &[&str]) -> Outcome<Expr> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| is_name_char(c) && !c.is_ascii_digit())
            && name.chars().all(|c| is_name_char(c) || c == '.')
    };
    match names {
        [name, library, ..] if is_name(name) && is_name(library) => Ok(Expr::text(&format!("{library}/{name}"))),
        [name, ..] if is_name(name) => Ok(Expr::text(name)),
        _ => Err("expected a name".into()),
    }
}

fn is_utility(program: &Expr) -> bool {
    matches!(program[..], [Term::Text(name)] if name.starts_with(['$', '#']))
}

fn call(target: Expr) -> Action {
    Action::Call(Box::new(Call { class: Class::Program, target, arguments: Vec::new(), result: None }))
}

fn refer(kind: RefKind, class: Class, target: Expr) -> Action {
    Action::Refer(Box::new(Refer::new(kind, class, target)))
}
