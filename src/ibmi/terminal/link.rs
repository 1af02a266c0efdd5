//! An emulator on a TLS connection. A thread reads the host, so the screen is live between calls.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::{ClientConfig, ClientConnection};
use rustls_platform_verifier::Verifier;

use super::{Ccsid, Emulator, Options, lock};

/// A host may send several screens for one key. It is done when it has been quiet for so long.
const QUIET: Duration = Duration::from_millis(100);

pub struct Link {
    state: Mutex<State>,
    changed: Condvar,
}

pub struct State {
    pub emulator: Emulator,
    /// Why the connection is over.
    pub ended: Option<String>,
    tls: ClientConnection,
    socket: TcpStream,
}

impl Link {
    pub fn open(host: &str, options: &Options, limit: Duration) -> Result<Arc<Link>> {
        let emulator = Emulator::new(Ccsid::new(options.ccsid)?, options.wide);
        let name = ServerName::try_from(host.to_string()).with_context(|| format!("{host} is not a host name"))?;
        let mut tls = ClientConnection::new(Arc::new(trust(options)?), name)?;
        let place = format!("{host} on port {}", options.port);
        let mut socket = connect(host, options.port, limit).with_context(|| format!("cannot connect to {place}"))?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(limit))?;
        socket.set_read_timeout(Some(limit))?;
        while tls.is_handshaking() {
            tls.complete_io(&mut socket).map_err(|error| refusal(&error, &place))?;
        }
        socket.set_read_timeout(None)?;
        let incoming = socket.try_clone()?;
        let state = Mutex::new(State { emulator, ended: None, tls, socket });
        let link = Arc::new(Link { state, changed: Condvar::new() });
        let reader = link.clone();
        std::thread::spawn(move || reader.listen(incoming));
        Ok(link)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Whether the host came to `is_done` in time.
    pub fn wait(&self, limit: Duration, is_done: impl Fn(&Emulator) -> bool) -> Result<bool> {
        let (start, mut state) = (Instant::now(), self.state());
        loop {
            let writes = state.emulator.writes;
            let left = limit.saturating_sub(start.elapsed());
            state = self.changed.wait_timeout(state, QUIET.min(left)).unwrap_or_else(PoisonError::into_inner).0;
            state.check()?;
            if left.is_zero() || state.emulator.writes == writes && is_done(&state.emulator) {
                return Ok(is_done(&state.emulator));
            }
        }
    }

    fn listen(&self, mut socket: TcpStream) {
        let (mut buffer, mut length) = ([0; 8192], 0);
        // The first round takes what came with the handshake.
        let why = loop {
            if let Err(error) = self.state().receive(&buffer[..length]) {
                break format!("{error:#}");
            }
            length = match socket.read(&mut buffer) {
                Ok(0) => break "the host closed the connection".into(),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => 0,
                Err(error) => break format!("the connection was cut ({error})"),
            };
        };
        self.state().end(&why);
        self.changed.notify_all();
    }
}

impl State {
    pub fn check(&self) -> Result<()> {
        match &self.ended {
            Some(why) => bail!("the terminal is disconnected: {why}. Start again with open_terminal"),
            None => Ok(()),
        }
    }

    pub fn send(&mut self, bytes: &[u8]) -> Result<()> {
        if let Err(error) = self.write(bytes) {
            self.end(&format!("the connection was cut ({error})"));
        }
        self.check()
    }

    pub fn end(&mut self, why: &str) {
        if self.ended.is_none() {
            self.ended = Some(why.into());
            self.tls.send_close_notify();
            _ = self.tls.write_tls(&mut self.socket);
            _ = self.socket.shutdown(Shutdown::Both);
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.tls.writer().write_all(bytes)?;
        while self.tls.wants_write() {
            self.tls.write_tls(&mut self.socket)?;
        }
        Ok(())
    }

    fn receive(&mut self, mut encrypted: &[u8]) -> Result<()> {
        loop {
            let status = self.tls.process_new_packets().context("TLS failed")?;
            let mut plain = vec![0; status.plaintext_bytes_to_read()];
            self.tls.reader().read_exact(&mut plain)?;
            let answer = self.emulator.receive(&plain).context("the host sent what this terminal cannot read")?;
            ensure!(!status.peer_has_closed(), "the host closed the connection");
            self.write(&answer).context("the connection was cut")?;
            if encrypted.is_empty() {
                return Ok(());
            }
            self.tls.read_tls(&mut encrypted)?;
        }
    }
}

fn trust(options: &Options) -> Result<ClientConfig> {
    let mut own = Vec::new();
    if let Some(path) = &options.ca_file {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        // Windows exports a certificate as DER, which starts with this byte.
        own = match bytes.first() {
            Some(0x30) => vec![CertificateDer::from(bytes)],
            _ => CertificateDer::pem_slice_iter(crate::source::decode(&bytes, None).as_bytes()).flatten().collect(),
        };
        ensure!(!own.is_empty(), "{} holds no certificate", path.display());
    }
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let verifier = Verifier::new_with_extra_roots(own, provider.clone())
        .context("cannot load the certificates to trust: check terminal.ca_file in your settings")?;
    let builder = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    // rustls calls any verifier but its own dangerous. This one is the operating system's.
    Ok(builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth())
}

fn connect(host: &str, port: u16, limit: Duration) -> io::Result<TcpStream> {
    let mut last = Err(ErrorKind::NotFound.into());
    for address in (host, port).to_socket_addrs()? {
        last = last.or_else(|_| TcpStream::connect_timeout(&address, limit));
    }
    last
}

fn refusal(error: &io::Error, place: &str) -> anyhow::Error {
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(why)) => anyhow!(
            "the certificate of {place} is not trusted ({why}). It must name the host; if your own authority signed it, set terminal.ca_file in your settings"
        ),
        _ if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            anyhow!("{place} did not answer the TLS handshake in time")
        }
        _ => anyhow!("TLS with {place} failed ({error}). The terminal works only over TLS, usually on port 992"),
    }
}
