//! Starting the server, and running it until it is told to stop.

mod connections;
mod listeners;
mod router;
mod running;
mod stopping;

use std::{io, sync::Arc, time::Duration};

use tokio::sync::mpsc;

pub use self::running::link_to_running;
use self::{listeners::Listeners, running::Running, stopping::told_to_stop};
use super::services::{App, Options, Order, Storage, addresses::Way};
use crate::app::{Error, Result, store::FIRST_CAMPAIGN};

/// Where a server that has started can be reached.
pub struct Links {
    pub own: String,
    /// For players, if they are let in.
    pub invitation: Option<String>,
    /// Whether this computer has an address that another could reach.
    pub is_on_a_network: bool,
}

/// Handlers run on threads of their own, so this many requests are worked on at once.
const MOST_HANDLERS: usize = 48;
/// Each connection is an open file, and macOS starts a program with room for only 256.
const OPEN_FILES_WANTED: u64 = 10_240;
/// The time that the page which says that the server has stopped is given to get out.
const FAREWELL: Duration = Duration::from_millis(500);

/// Serves until it is told to stop. `announce` is called once it is listening.
pub fn serve(options: Options, announce: impl FnOnce(Links) -> Result) -> Result {
    // This fails only if the program around the library has its own logger, which then gets the messages.
    let _ = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).try_init();
    if let Err(error) = rlimit::increase_nofile_limit(OPEN_FILES_WANTED) {
        tracing::warn!(%error, "there is room for few connections");
    }
    let storage = Storage::open(&options)?;
    let running = Running::claim(&options.data);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(MOST_HANDLERS)
        .enable_all()
        .build()
        .map_err(failed)?;
    let listeners = runtime.block_on(async { Listeners::first(options.port, options.reach()) })?;
    let (sender, orders) = mpsc::channel(1);
    let app = Arc::new(App::new(options, storage, listeners.port(), sender));
    app.take_up_stored()?;

    let served = runtime.block_on(async {
        let stop = told_to_stop().map_err(failed)?;
        let keeper = app.clone();
        std::thread::Builder::new().spawn(move || keeper.back_up_as_things_change()).map_err(failed)?;
        running.publish(&app.gm_link())?;
        announce(links(&app))?;
        // Whatever has been acknowledged is on the disk, so there is no request to wait for.
        tokio::select! {
            served = answer_until_quit(listeners, orders, &app) => served,
            failure = running.keep_current(&app) => failure,
            () = stop => Ok(()),
        }
    });
    drop(running);
    runtime.shutdown_background();
    app.shut_down();
    served
}

fn failed(error: io::Error) -> Error {
    Error::Failed(error.to_string())
}

fn links(app: &App) -> Links {
    let is_on_a_network = app.addresses().iter().any(|address| address.way != Way::Virtual);
    if app.door.is_open() {
        Links { own: app.gm_link(), invitation: Some(app.usual_invitation(FIRST_CAMPAIGN)), is_on_a_network }
    } else {
        Links { own: app.own_origin() + "/", invitation: None, is_on_a_network }
    }
}

async fn answer_until_quit(mut listeners: Listeners, mut orders: mpsc::Receiver<Order>, app: &Arc<App>) -> Result {
    let router = router::router(app);
    loop {
        let order = tokio::select! {
            connection = listeners.accept() => {
                tokio::spawn(connections::serve(connection, router.clone()));
                continue;
            }
            order = orders.recv() => order,
        };
        match order {
            // Whoever asked may have stopped waiting.
            Some(Order::Listen { reach, done }) => done.send(listeners.change_to(reach)).unwrap_or_default(),
            Some(Order::Quit) | None => break,
        }
        if listeners.is_deaf() {
            return Err(Error::Failed(format!("port {} has been lost; start novus again", listeners.port())));
        }
    }
    drop(listeners);
    tokio::time::sleep(FAREWELL).await;
    Ok(())
}
