//! Commands that are started from afar: by a submitted job, the scheduler or a menu option.

use super::expression::{expression, template, unknown};
use super::invocation::Invocation;
use super::{Outcome, effects};
use crate::domain::{HOLE, Literal, Qualified, RefKind};
use crate::lang::form::{Action, Call, Refer, Term};

/// SBMJOB and ADDJOBSCDE.
pub fn submit(command: &Invocation, depth: usize) -> Outcome<Vec<Action>> {
    let request = command.get("RQSDTA").filter(|request| !request.as_str().starts_with('*'));
    let inner = match command.get("CMD").or(request) {
        Some(inner) => inner,
        None if command.is_open() && !command.command.prompted => command.need("CMD")?,
        // The user, the job description or the routing entry says what runs.
        None => return Ok(vec![Action::DynamicCommand(unknown(), RefKind::Submit)]),
    };
    let actions = match inner.string() {
        Some(text) => effects::of_string(&text, depth + 1)?,
        None if inner.variable().is_some() || (request == Some(inner) && template(inner).contains(HOLE)) => {
            return Ok(vec![Action::DynamicCommand(expression(inner), RefKind::Submit)]);
        }
        None if request == Some(inner) => effects::of_string(&template(inner), depth + 1)?,
        None => effects::of(&Invocation::parse(inner.as_str())?, depth + 1)?,
    };
    let label = describe_job(command);
    Ok(references(actions, RefKind::Submit, |refer| {
        if refer.kind == RefKind::Submit {
            refer.label = refer.label.or(label);
        }
    }))
}

/// What a menu option does.
pub fn option(actions: Vec<Action>, option: Option<Literal>, label: Option<Literal>) -> Vec<Action> {
    references(actions, RefKind::Call, |refer| {
        refer.option = option;
        if refer.kind != RefKind::Trigger {
            refer.label = label.or(refer.label);
        }
    })
}

/// `0010` is option 10.
pub fn option_number(digits: &str) -> &str {
    Some(digits.trim_start_matches('0')).filter(|number| !number.is_empty()).unwrap_or("0")
}

/// Turns each call into a reference of the given kind, and drops what would only change
/// the state of the job that runs the command.
fn references(actions: Vec<Action>, kind: RefKind, complete: impl Fn(&mut Refer)) -> Vec<Action> {
    let mut kept = Vec::new();
    for action in actions {
        let mut refer = match action {
            Action::Refer(refer) => refer,
            Action::Call(mut call) => {
                if runs_string(&call) {
                    kept.push(Action::DynamicCommand(call.arguments.swap_remove(0), kind));
                }
                Box::new(Refer::new(RefKind::Call, call.class, call.target))
            }
            Action::DynamicSql(..) | Action::DynamicCommand(..) => {
                kept.push(action);
                continue;
            }
            _ => continue,
        };
        if refer.kind == RefKind::Call && refer.from.is_none() {
            refer.kind = kind;
        }
        complete(&mut refer);
        kept.push(Action::Refer(refer));
    }
    kept
}

fn runs_string(call: &Call) -> bool {
    !call.arguments.is_empty()
        && matches!(call.target[..], [Term::Text(name)] if Qualified::parse(&name).name == "QCMDEXC")
}

/// "job NIGHTLY, weekly on mon tue at 020000", with whatever of that the command gives.
fn describe_job(command: &Invocation) -> Option<Literal> {
    let known = |keyword| {
        let value = command.get(keyword).filter(|value| !value.is("*NONE") && !value.is("*CURRENT"))?;
        let words: Vec<String> = value.items().map(template).collect();
        Some(words.join(" ")).filter(|words| !words.contains(HOLE))
    };
    let every_day = command.has("SCDDAY", "*ALL");
    let schedule = [
        known("FRQ").filter(|_| !every_day),
        known("SCDDAY").map(|days| if every_day { "daily".into() } else { format!("on {days}") }),
        known("SCDDATE").map(|date| format!("on {date}")),
        known("SCDTIME").map(|time| format!("at {time}")),
    ];
    let schedule = schedule.into_iter().flatten().collect::<Vec<_>>().join(" ").replace('*', "").to_lowercase();
    let job = known("JOB").filter(|job| !job.starts_with('*')).map(|job| format!("job {job}"));
    let parts: Vec<String> = job.into_iter().chain((!schedule.is_empty()).then_some(schedule)).collect();
    (!parts.is_empty()).then(|| Literal::from(&parts.join(", ")))
}
