//! Listening on a port, and putting the pages and the API behind the guard.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
};

use axum::{
    Extension, Json,
    extract::{Request, State},
    http::StatusCode,
    middleware::{self, Next},
    response::{IntoResponse, Response},
    serve::ListenerExt,
};

use super::{
    api, pages,
    request::{Answers, Rejection, add_security_headers, guard},
    services::{App, Options, Storage},
    stopping::told_to_stop,
};
use crate::app::{Error, Result, store::FIRST_CAMPAIGN};

/// Where a server that has started can be reached.
pub struct Links {
    pub own: String,
    /// For players, with `--lan`.
    pub invitation: Option<String>,
}

const USUAL_PORT: u16 = 7210;
/// Handlers run on threads of their own, so this many requests are worked on at once.
const MOST_HANDLERS: usize = 48;

fn listen(options: &Options) -> Result<TcpListener> {
    let host = if options.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let bind = |port| TcpListener::bind(SocketAddr::from((host, port)));
    let listener = match options.port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let port = options.port.unwrap_or(USUAL_PORT);
    listener.map_err(|error| Error::Failed(format!("cannot listen on port {port}: {error}")))
}

/// This machine's address on the local network.
fn own_address() -> Ipv4Addr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    // Home networks are nearly all 192.168; 172 is most often a container's bridge.
    let rank = |address: &Ipv4Addr| match address.octets() {
        [192, ..] => 0,
        [172, ..] => 2,
        _ => 1,
    };
    addresses.min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST)
}

/// Serves until it is told to stop. `announce` is called once it is listening.
pub fn serve(options: Options, announce: impl FnOnce(Links) -> Result) -> Result {
    // This fails only if the program around the library has its own logger, which then gets the messages.
    let _ = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).try_init();
    let storage = Storage::open(&options)?;
    let listener = listen(&options)?;
    let port = listener.local_addr().map_err(failed)?.port();
    let address = options.public_url.clone().unwrap_or_else(|| format!("http://{}:{port}", own_address()));
    let app = Arc::new(App::new(options, storage, address, port));
    app.take_up_stored()?;

    let runtime = tokio::runtime::Builder::new_multi_thread()
        .max_blocking_threads(MOST_HANDLERS)
        .enable_all()
        .build()
        .map_err(failed)?;
    let served = runtime.block_on(async {
        let stop = told_to_stop().map_err(failed)?;
        let keeper = app.clone();
        std::thread::Builder::new().spawn(move || keeper.back_up_as_things_change()).map_err(failed)?;
        announce(links(&app))?;
        // Whatever has been acknowledged is on the disk, so there is no request to wait for.
        tokio::select! {
            served = answer_requests(listener, app.clone()) => served.map_err(failed),
            () = stop => Ok(()),
        }
    });
    runtime.shutdown_background();
    app.shut_down();
    served
}

fn failed(error: std::io::Error) -> Error {
    Error::Failed(error.to_string())
}

fn links(app: &App) -> Links {
    let local = format!("http://127.0.0.1:{}", app.port);
    if app.options.lan {
        Links { own: app.gm_link(&local), invitation: Some(app.invitation(FIRST_CAMPAIGN)) }
    } else {
        Links { own: local + "/", invitation: None }
    }
}

async fn answer_requests(listener: TcpListener, app: Arc<App>) -> std::io::Result<()> {
    let router = pages::routes()
        .merge(api::routes())
        .fallback(async || Rejection::new(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(Extension(Answers::default()))
        .layer(middleware::from_fn_with_state(app.clone(), guard))
        .layer(middleware::from_fn_with_state(app.clone(), explain_rejection))
        .layer(middleware::map_response(add_security_headers))
        .with_state(app);
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|connection| {
        if let Err(error) = connection.set_nodelay(true) {
            tracing::warn!(%error, "a connection may lag");
        }
    });
    axum::serve(listener, router).await
}

/// Gives a rejection its body: JSON for a caller of the API, and a page for anyone else.
async fn explain_rejection(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let method = request.method().clone();
    // The query is left out, since it may hold a key.
    let path = request.uri().path().to_owned();
    let mut response = next.run(request).await;
    let Some(rejection) = response.extensions_mut().remove::<Rejection>() else { return response };
    let is_our_fault = rejection.status.is_server_error();
    if is_our_fault {
        tracing::error!(%method, ?path, reason = ?rejection.reason, "a request failed");
    }
    if path.starts_with("/api/") {
        (rejection.status, Json(api::Failure { error: rejection.reason })).into_response()
    } else {
        pages::failure(rejection, is_our_fault && app.store.is_damaged())
    }
}
