//! A page on 127.0.0.1 that shows the screen. Nothing that it is sent reaches the terminal.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use subtle::ConstantTimeEq;

use super::link::Link;
use super::lock;

const PAGE: &str = include_str!("../../../templates/mirror.html");
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'; frame-ancestors 'none'";

pub struct Mirror {
    /// With the token.
    pub address: String,
    site: Arc<Site>,
}

struct Site {
    host: String,
    token: String,
    link: Mutex<Option<Arc<Link>>>,
}

impl Mirror {
    /// It serves until the process ends.
    pub fn start() -> Result<Mirror> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let site = Arc::new(Site { host: listener.local_addr()?.to_string(), token, link: Mutex::default() });
        let served = site.clone();
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve(listener, served))
        });
        Ok(Mirror { address: format!("http://{}/{}/", site.host, site.token), site })
    }

    pub fn follow(&self, link: Arc<Link>) {
        *lock(&self.site.link) = Some(link);
    }
}

async fn serve(listener: TcpListener, site: Arc<Site>) -> Result<()> {
    let listener = tokio::net::TcpListener::from_std(listener)?;
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let site = site.clone();
        let service = service_fn(move |request| std::future::ready(Ok::<_, Infallible>(site.answer(&request))));
        tokio::spawn(http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(socket), service));
    }
}

impl Site {
    fn answer<B>(&self, request: &Request<B>) -> Response<String> {
        let (token, page) = request.uri().path().trim_start_matches('/').split_once('/').unwrap_or_default();
        // A web page can point a name of its own at 127.0.0.1, and then it sends that name.
        let is_own_host = request.headers().get(header::HOST).is_some_and(|host| *host == self.host);
        let is_allowed = is_own_host && bool::from(token.as_bytes().ct_eq(self.token.as_bytes()));
        let (status, kind, body) = match (request.method(), page) {
            _ if !is_allowed => {
                (StatusCode::FORBIDDEN, "text/plain", "Use the address that open_terminal gave.".into())
            }
            (&Method::GET, "") => (StatusCode::OK, "text/html; charset=utf-8", PAGE.into()),
            (&Method::GET, "screen") => (StatusCode::OK, "application/json", self.screen()),
            (&Method::GET, _) => (StatusCode::NOT_FOUND, "text/plain", "There is no such page.".into()),
            _ => (StatusCode::METHOD_NOT_ALLOWED, "text/plain", "The mirror is read-only.".into()),
        };
        let mut response = Response::new(body);
        *response.status_mut() = status;
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::CACHE_CONTROL, "no-store"),
            (header::REFERRER_POLICY, "no-referrer"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }

    fn screen(&self) -> String {
        let link = lock(&self.link).clone();
        let state = link.as_ref().map(|link| link.state());
        let shown = state.map(|state| serde_json::json!({ "screen": state.emulator.screen(), "ended": state.ended }));
        shown.unwrap_or_default().to_string()
    }
}
