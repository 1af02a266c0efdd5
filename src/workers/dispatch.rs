//! Has a model API or a command answer open tasks, several at a time and within a budget.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::Serialize;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

use super::api::Api;
use super::command::Command;
use super::{Phase, Submitted, Task};

/// For one task: answers that do not fit or do not come, and refusals by a busy provider.
const ATTEMPT_LIMIT: u32 = 3;
const BUSY_LIMIT: u32 = 6;

/// A provider that asks for a longer wait has run out of quota.
const WAIT_LIMIT: Duration = Duration::from_secs(300);

pub enum Caller {
    Api(Box<Api>),
    Command(Command),
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub parallel: usize,
    pub timeout: Duration,
    pub calls: usize,
    pub tokens: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spent {
    pub calls: usize,
    /// As the provider counts them, or else four bytes to a token.
    pub tokens: usize,
    /// Tasks that never got an answer that fits.
    pub failed: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    Budget,
    /// A task was given up, and the run cannot do without it.
    Failures,
}

pub(super) enum Failure {
    /// Try again after this long, if the provider says.
    Busy(Option<Duration>, String),
    /// This call failed; another may not.
    Failed(String),
    /// No call will work until the user changes something.
    Fatal(String),
}

/// The answer, and the tokens that it cost if the provider says.
pub(super) type Called = Result<(String, Option<usize>), Failure>;

struct Pending {
    task: Task,
    /// What was wrong with the last answer.
    fault: String,
    attempts: u32,
    refusals: u32,
}

/// Hands in an answer, or with `None` gives the task up.
pub type Submit<'a> = &'a mut dyn FnMut(&Task, &str, Option<&str>) -> Result<Submitted>;

impl Caller {
    /// `models` are for research, writing and the challenge.
    pub fn api(models: [String; 3], endpoint: Option<String>) -> Result<Caller> {
        Ok(Caller::Api(Box::new(Api::new(models, endpoint)?)))
    }

    pub fn command(line: &str) -> Result<Caller> {
        Command::new(line).map(Caller::Command)
    }

    fn name(&self, phase: Phase) -> &str {
        match self {
            Caller::Api(api) => api.model(phase),
            Caller::Command(_) => "command",
        }
    }

    async fn call(&self, phase: Phase, text: &str) -> Called {
        match self {
            Caller::Api(api) => api.call(phase, text).await,
            Caller::Command(command) => command.call(text).await,
        }
    }
}

pub fn dispatch(
    caller: &Arc<Caller>,
    tasks: Vec<Task>,
    limits: Limits,
    spent: &mut Spent,
    submit: Submit,
) -> Result<Stop> {
    let mut waiting: VecDeque<Pending> =
        tasks.into_iter().map(|task| Pending { task, fault: String::new(), attempts: 0, refusals: 0 }).collect();
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut running, mut resume, mut fatal) = (JoinSet::new(), Instant::now(), None);
        loop {
            while running.len() < limits.parallel && fatal.is_none() {
                let fits = |next: &mut Pending| {
                    spent.calls < limits.calls && spent.tokens + tokens(&next.task.brief.text) <= limits.tokens
                };
                let Some(next) = waiting.pop_front_if(fits) else { break };
                (spent.calls, spent.tokens) = (spent.calls + 1, spent.tokens + tokens(&next.task.brief.text));
                running.spawn(attempt(caller.clone(), next, resume, limits.timeout));
            }
            // What is already paid for is taken in, even when the run is stopping.
            let Some((mut pending, called)) = running.join_next().await.transpose()? else { break };
            let (worker, estimate) = (caller.name(pending.task.brief.phase), tokens(&pending.task.brief.text));
            let fault = match called {
                Ok((reply, counted)) => {
                    spent.tokens = spent.tokens - estimate + counted.unwrap_or(estimate + tokens(&reply));
                    match submit(&pending.task, worker, Some(&reply))? {
                        Submitted::Accepted => continue,
                        Submitted::Extended(more) => {
                            pending.task.brief.text += &more;
                            waiting.push_front(pending);
                            continue;
                        }
                        Submitted::Refused(fault) => {
                            pending.fault =
                                format!("\n## Your last answer was refused\n{fault}\nGive the whole answer again.\n");
                            fault
                        }
                    }
                }
                Err(Failure::Busy(wait, why)) => {
                    let wait = wait.unwrap_or(Duration::from_secs(1 << pending.refusals));
                    (spent.tokens, pending.refusals) = (spent.tokens - estimate, pending.refusals + 1);
                    if pending.refusals > BUSY_LIMIT || wait > WAIT_LIMIT {
                        fatal = Some(format!("the provider is refusing calls ({why})"));
                    }
                    // The limit is the account's, so every task waits.
                    resume = resume.max(Instant::now() + wait.min(WAIT_LIMIT));
                    waiting.push_front(pending);
                    continue;
                }
                Err(Failure::Fatal(why)) => {
                    (spent.tokens, fatal) = (spent.tokens - estimate, Some(why));
                    continue;
                }
                Err(Failure::Failed(why)) => why,
            };
            pending.attempts += 1;
            tracing::info!("task {}: {fault}", pending.task.id);
            if pending.attempts < ATTEMPT_LIMIT {
                waiting.push_back(pending);
            } else {
                tracing::warn!(
                    "gave up on a {} task: {}",
                    pending.task.brief.phase,
                    fault.chars().take(300).collect::<String>()
                );
                spent.failed += 1;
                submit(&pending.task, worker, None)?;
            }
        }
        fatal.map_or(Ok(if waiting.is_empty() { Stop::Finished } else { Stop::Budget }), |why| Err(anyhow!(why)))
    })
}

async fn attempt(caller: Arc<Caller>, pending: Pending, not_before: Instant, limit: Duration) -> (Pending, Called) {
    sleep_until(not_before).await;
    let text = format!("{}{}", pending.task.brief.text, pending.fault);
    let called = timeout(limit, caller.call(pending.task.brief.phase, &text)).await;
    (pending, called.unwrap_or_else(|_| Err(Failure::Failed(format!("no answer within {} seconds", limit.as_secs())))))
}

fn tokens(text: &str) -> usize {
    text.len().div_ceil(4)
}
