//! The port, for IPv4 and IPv6.

use std::{
    future::poll_fn,
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    ops::RangeInclusive,
    task::Poll,
    time::Duration,
};

use socket2::{Domain, Socket, Type};
use tokio::net::{TcpListener, TcpStream};

use crate::app::{Error, Result, web::services::Reach};

/// They are tried in order, so that the players' links stay the same even if another program always has the first.
const USUAL_PORTS: RangeInclusive<u16> = 7210..=7219;
const ANY_FREE_PORT: u16 = 0;
const MOST_WAITING: i32 = 1024;
/// Accepting fails for want of open files, and some are soon closed.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

pub(super) struct Listeners {
    port: u16,
    reach: Reach,
    sockets: Vec<TcpListener>,
}

impl Listeners {
    /// Takes the port that was asked for, or else the first that is free.
    pub fn first(wanted: Option<u16>, reach: Reach) -> Result<Self> {
        let usual = || USUAL_PORTS.into_iter().find_map(|port| Self::on(port, reach).ok());
        match wanted {
            Some(port) => Self::on(port, reach),
            None => usual().map_or_else(|| Self::on(ANY_FREE_PORT, reach), Ok),
        }
    }

    fn on(port: u16, reach: Reach) -> Result<Self> {
        let failed = |error| Error::Failed(format!("cannot listen on port {port}: {error}"));
        // Windows and macOS let one program have a port on loopback while another has it on every address. The GM's
        // browser could then take his key to the wrong one, so the port has to be free both ways.
        if !cfg!(target_os = "linux") {
            for host in [Ipv4Addr::LOCALHOST, Ipv4Addr::UNSPECIFIED] {
                drop(bind(host.into(), port).map_err(failed)?);
            }
        }
        let (v4, v6) = match reach {
            Reach::ThisComputer => (Ipv4Addr::LOCALHOST, Ipv6Addr::LOCALHOST),
            Reach::Network => (Ipv4Addr::UNSPECIFIED, Ipv6Addr::UNSPECIFIED),
        };
        let first = listen(v4.into(), port).map_err(failed)?;
        let port = first.local_addr().map_err(failed)?.port();
        // Many computers have IPv6 switched off.
        let sockets = [first].into_iter().chain(listen(v6.into(), port).ok()).collect();
        Ok(Self { port, reach, sockets })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Connections that are open stay so. If it fails, it listens as it did before.
    pub fn change_to(&mut self, reach: Reach) -> Result {
        // The port cannot be taken for the network while it is held for this computer.
        self.sockets.clear();
        let changed = Self::on(self.port, reach).map(|listeners| *self = listeners);
        if changed.is_err() {
            *self = Self::on(self.port, self.reach)?;
        }
        changed
    }

    /// It has lost its port, and could not get it back.
    pub fn is_deaf(&self) -> bool {
        self.sockets.is_empty()
    }

    pub async fn accept(&self) -> TcpStream {
        loop {
            let accepted = poll_fn(|context| {
                let mut polls = self.sockets.iter().map(|socket| socket.poll_accept(context));
                polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
            });
            match accepted.await {
                Ok((connection, _)) => return connection,
                Err(error) => tracing::warn!(%error, "a connection could not be accepted"),
            }
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
        }
    }
}

fn listen(host: IpAddr, port: u16) -> io::Result<TcpListener> {
    let socket = bind(host, port)?;
    socket.set_nonblocking(true)?;
    socket.listen(MOST_WAITING)?;
    TcpListener::from_std(socket.into())
}

fn bind(host: IpAddr, port: u16) -> io::Result<Socket> {
    let address = SocketAddr::new(host, port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if host.is_ipv6() {
        socket.set_only_v6(true)?;
    }
    // On Unix this lets a restart have its port back at once. On Windows it would let two programs share one.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    Ok(socket)
}
