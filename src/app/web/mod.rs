//! The web app: pages rendered on the server, live streams, and the JSON API.

mod api;
mod call;
mod characters;
mod encounters;
mod guard;
mod openapi;
mod pages;
mod stream;
mod table;

use std::{
    collections::HashMap,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::{Semaphore, watch};

pub(super) use self::pages::standalone_sheet;
use super::{
    Error, Result,
    packs::Shelf,
    store::{Key, Keys, Store},
};
use crate::{Dice, Pack, Rules};

/// Simulations that run at once; the rest wait, so that the table keeps a core.
const MOST_SIMULATIONS: usize = 2;

pub(super) struct Options {
    pub data: PathBuf,
    /// None for the usual port, or any free one if that is taken.
    pub port: Option<u16>,
    pub lan: bool,
    /// The address by which a proxy serves this.
    pub public_url: Option<String>,
    /// From the command line, over those in the data folder.
    pub packs: Vec<Pack>,
    pub seed: Option<u64>,
}

struct App {
    options: Options,
    /// Where other devices reach it.
    address: String,
    port: u16,
    store: Store,
    /// Held while packs are changed, so that two changes cannot cross.
    shelf: Mutex<Shelf>,
    rules: Mutex<Rules>,
    /// Streams listen to this, so that they close when their key is revoked.
    keys: watch::Sender<Vec<Key>>,
    tables: Mutex<HashMap<String, Arc<table::Table>>>,
    simulations: Arc<Semaphore>,
}

/// Nothing that is locked is left half changed by a panic, so a poisoned lock is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl App {
    fn rules(&self) -> Rules {
        lock(&self.rules).clone()
    }

    fn dice(&self) -> Dice {
        self.options.seed.map_or_else(Dice::random, Dice::seeded)
    }

    /// Changes the keys, and makes sure that there is one for the GM and an invitation.
    fn change_keys<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Keys<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let result = self.store.write(|db| {
            let (keys, result) = (Keys(db), change(&Keys(db))?);
            let in_force = keys.in_force()?;
            let missing = ["gm", "invitation"].into_iter().filter(|role| in_force.iter().all(|key| key.role != *role));
            missing.into_iter().try_for_each(|role| keys.cut(role, "").map(drop)).and(Ok(result))
        })?;
        // Read and sent under one lock, so that an older list cannot follow a newer.
        self.store.read(|db| Ok(self.keys.send_replace(Keys(db).in_force()?)))?;
        Ok(result)
    }

    /// The link that lets someone in as `gm`, or by `invitation`.
    fn link(&self, address: &str, role: &str) -> String {
        let secret = self.keys.borrow().iter().find(|key| key.role == role).map(|key| key.secret.clone());
        format!("{address}/{}?key={}", if role == "gm" { "" } else { "join" }, secret.unwrap_or_default())
    }
}

/// Where a server that has started can be reached.
pub(super) struct Links {
    pub own: String,
    /// For players, with `--lan`.
    pub invitation: Option<String>,
}

fn listen(options: &Options) -> Result<std::net::TcpListener> {
    const USUAL_PORT: u16 = 7210;
    let host = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let bind = |port| std::net::TcpListener::bind(SocketAddr::from((host, port)));
    let listener = options.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
    listener.map_err(|error| {
        Error::Failed(format!("cannot listen on port {}: {error}", options.port.unwrap_or(USUAL_PORT)))
    })
}

/// This machine's address on the local network.
fn own_address() -> Ipv4Addr {
    let addresses =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| !it.is_loopback() && !it.is_link_local());
    let addresses =
        addresses.filter_map(|it| if let std::net::IpAddr::V4(address) = it.ip() { Some(address) } else { None });
    // Home networks are nearly all 192.168; 172 is most often a container's bridge.
    addresses.min_by_key(|it| (it.octets()[0] != 192, it.octets()[0] == 172)).unwrap_or(Ipv4Addr::LOCALHOST)
}

/// Serves until Ctrl-C. `announce` is called once it is listening.
pub(super) fn serve(options: Options, announce: impl FnOnce(Links) -> Result) -> Result {
    let failed = |error: std::io::Error| Error::Failed(error.to_string());
    let (store, mut shelf) = (Store::open(&options.data)?, Shelf::read(&options.data)?);
    let (rules, listener) = (shelf.rules(&options.packs)?, listen(&options)?);
    let port = listener.local_addr().map_err(failed)?.port();
    let address = options.public_url.clone().unwrap_or_else(|| format!("http://{}:{port}", own_address()));
    let app = Arc::new(App {
        options,
        address,
        port,
        store,
        shelf: shelf.into(),
        rules: rules.into(),
        keys: watch::Sender::default(),
        tables: Mutex::default(),
        simulations: Arc::new(Semaphore::new(MOST_SIMULATIONS)),
    });
    app.change_keys(|_| Ok(()))?;
    let local = format!("http://127.0.0.1:{port}");
    announce(match app.options.lan {
        true => Links { own: app.link(&local, "gm"), invitation: Some(app.link(&app.address, "invitation")) },
        false => Links { own: local + "/", invitation: None },
    })?;
    let router = pages::routes()
        .merge(api::routes())
        .layer(axum::middleware::from_fn_with_state(app.clone(), guard::guard))
        .with_state(app);
    let runtime =
        tokio::runtime::Builder::new_multi_thread().max_blocking_threads(48).enable_all().build().map_err(failed)?;
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |it| {
            it.set_nodelay(true).unwrap_or_default()
        });
        // Whatever has been acknowledged is on the disk, so there is nothing to wait for.
        tokio::select! {
            served = axum::serve(listener, router) => served,
            stopped = tokio::signal::ctrl_c() => stopped,
        }
    });
    runtime.shutdown_background();
    served.map_err(failed)
}
