//! One ODBC connection, on a thread of its own. A driver that panics ends only that thread,
//! and one that hangs is left behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use odbc_api::handles::{AsStatementRef, Statement as _, StatementImpl};
use odbc_api::{ConnectionOptions, IntoParameter, Preallocated, sys};

use super::{Limits, Rows};
use crate::guard;

const SIGN_ON_TIME: Duration = Duration::from_secs(20);
/// How long a driver has to end a statement that was cancelled.
const GRACE: Duration = Duration::from_secs(3);

/// All that a connection can be asked to do.
#[derive(Clone)]
pub enum Statement {
    Query(guard::Query, Vec<String>),
    /// Prepared and not run, for its errors and its columns.
    Describe(guard::Query),
    Command(guard::Command),
    Upload(guard::Upload, Vec<String>),
    /// The driver's own lists, by the pattern of a table's name.
    Tables,
    Columns(String),
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// The SQLSTATE, if the driver gave one.
    pub state: String,
    pub message: String,
    /// The connection is gone, and another may work.
    pub is_lost: bool,
}

pub struct Connection {
    requests: Sender<Request>,
    pub is_broken: bool,
}

struct Request {
    statement: Statement,
    limits: Limits,
    running: Arc<Running>,
    reply: Sender<Result<Rows, Failure>>,
}

#[derive(Default)]
struct Running {
    /// The address of the statement's handle, for as long as that is valid.
    handle: Mutex<Option<usize>>,
    is_cancelled: AtomicBool,
}

impl Connection {
    /// With `transaction`, each statement runs in a read-only one that is then rolled back.
    pub fn open(connection_string: String, transaction: bool) -> Result<Connection, Failure> {
        let ((requests, inbox), (reply, opened)) = (mpsc::channel::<Request>(), mpsc::channel());
        std::thread::spawn(move || {
            let options =
                ConnectionOptions { login_timeout_sec: Some(SIGN_ON_TIME.as_secs() as u32), ..Default::default() };
            let connect = || {
                let connection =
                    odbc_api::environment()?.connect_with_connection_string(&connection_string, options)?;
                connection.set_autocommit(!transaction).map(|()| connection)
            };
            let connection = match connect() {
                Ok(connection) => connection,
                Err(error) => return drop(reply.send(Err(Failure::from(error)))),
            };
            _ = reply.send(Ok(()));
            for request in inbox {
                let outcome = answer(&connection, &request, transaction).map_err(|error| {
                    let failure = Failure::from(error);
                    Failure { is_lost: failure.is_lost || connection.is_dead().unwrap_or(false), ..failure }
                });
                _ = request.reply.send(outcome);
            }
            // Dropping it would panic if the host is gone.
            _ = connection.rollback();
            let mut handle = connection.into_handle();
            if handle.disconnect().is_err() {
                std::mem::forget(handle);
            }
        });
        opened.recv_timeout(SIGN_ON_TIME + GRACE).map_err(|why| Failure::silent(why, SIGN_ON_TIME))??;
        Ok(Connection { requests, is_broken: false })
    }

    pub fn run(&mut self, statement: &Statement, limits: Limits) -> Result<Rows, Failure> {
        let ((reply, replied), running) = (mpsc::channel(), Arc::new(Running::default()));
        let request = Request { statement: statement.clone(), limits, running: running.clone(), reply };
        _ = self.requests.send(request);
        let outcome = replied.recv_timeout(limits.time).unwrap_or_else(|why| {
            running.is_cancelled.store(true, Ordering::SeqCst);
            // Cancelling talks to the host, and so can hang too.
            let (cancelled, has_cancelled) = mpsc::channel();
            std::thread::spawn(move || {
                running.cancel();
                cancelled.send(())
            });
            self.is_broken = replied.recv_timeout(GRACE).is_err() || has_cancelled.recv_timeout(GRACE).is_err();
            Err(Failure::silent(why, limits.time))
        });
        self.is_broken |= outcome.as_ref().is_err_and(|failure| failure.is_lost);
        outcome
    }
}

fn answer(connection: &odbc_api::Connection, request: &Request, transaction: bool) -> Result<Rows, odbc_api::Error> {
    // A database that lacks this statement still rolls back.
    if transaction && connection.execute("SET TRANSACTION READ ONLY", (), None).is_err() {
        connection.rollback()?;
    }
    let mut statement = connection.preallocate()?;
    let outcome = {
        let _watched = request.running.watch(statement.as_stmt_ref().as_sys());
        execute(connection, &mut statement, request)
    };
    drop(statement);
    let ended = if transaction { connection.rollback() } else { Ok(()) };
    outcome.and_then(|rows| ended.map(|()| rows))
}

fn execute(
    connection: &odbc_api::Connection,
    prepared: &mut Preallocated<StatementImpl>,
    request: &Request,
) -> Result<Rows, odbc_api::Error> {
    let is_cancelled = || request.running.is_cancelled.load(Ordering::SeqCst);
    let bound = |values: &[String]| values.iter().map(|value| value.clone().into_parameter()).collect::<Vec<_>>();
    let cursor = match &request.statement {
        _ if is_cancelled() => None,
        Statement::Query(query, values) => prepared.execute(query.text(), &bound(values)[..])?,
        Statement::Upload(upload, values) => prepared.execute(upload.text(), &bound(values)[..])?,
        Statement::Command(command) => prepared.execute("CALL QSYS2.QCMDEXC(?)", &bound(&[command.text()])[..])?,
        Statement::Tables => Some(prepared.tables_cursor("", "%", "%", "TABLE,VIEW")?),
        Statement::Columns(table) => Some(prepared.columns_cursor("", "%", table, "%")?),
        Statement::Describe(query) => return Rows::describe(&mut connection.prepare(query.text())?),
    };
    cursor.map_or(Ok(Rows::default()), |cursor| Rows::fetch(cursor, request.limits, &is_cancelled))
}

/// Takes the handle back before it is freed, in a panic too.
struct Watched<'a>(&'a Running);

impl Running {
    fn watch(&self, handle: sys::HStmt) -> Watched<'_> {
        *self.handle.lock().unwrap_or_else(PoisonError::into_inner) = Some(handle.0 as usize);
        Watched(self)
    }

    fn cancel(&self) {
        let handle = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(address) = *handle {
            // SAFETY: ODBC allows this call from another thread, and the lock keeps the handle from being freed.
            _ = unsafe { sys::SQLCancel(sys::HStmt(address as _)) };
        }
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        *self.0.handle.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }
}

impl Failure {
    /// The host is there, and turned this one statement down.
    pub fn is_of_statement(error: &anyhow::Error) -> bool {
        error.downcast_ref::<Failure>().is_some_and(|failure| !failure.is_lost && !failure.state.is_empty())
    }

    fn silent(why: RecvTimeoutError, limit: Duration) -> Failure {
        let (state, message) = match why {
            RecvTimeoutError::Timeout => ("HYT00", format!("cancelled at the time limit of {limit:?}")),
            RecvTimeoutError::Disconnected => ("", "the ODBC driver failed, and its connection was closed".into()),
        };
        Failure { state: state.into(), message, is_lost: false }
    }
}

impl From<odbc_api::Error> for Failure {
    fn from(error: odbc_api::Error) -> Failure {
        let (state, message) = match &error {
            odbc_api::Error::Diagnostics { record, .. } => {
                (record.state.as_str().to_string(), odbc_api::handles::slice_to_cow_utf8(&record.message).into_owned())
            }
            other => (String::new(), other.to_string()),
        };
        // Never by the text: that of a wrong password also speaks of a link failure.
        Failure {
            is_lost: state.starts_with("08"),
            state,
            message: message.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)?;
        if self.state.is_empty() { Ok(()) } else { write!(f, " (SQLSTATE {})", self.state) }
    }
}

impl std::error::Error for Failure {}
