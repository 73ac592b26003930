//! One connection, which is not held for a device that has gone quiet.

use std::io;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::TcpStream;

use crate::app::web::request::LONGEST_SILENCE;

pub(super) async fn serve(connection: TcpStream, router: Router) {
    if let Err(error) = tune(&connection) {
        tracing::warn!(%error, "a connection may lag");
    }
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        // The wait between two requests counts too.
        .header_read_timeout(LONGEST_SILENCE)
        .serve_connection(TokioIo::new(connection), TowerToHyperService::new(router))
        .with_upgrades();
    // Phones drop connections all the time, and that is no fault to tell of.
    served.await.unwrap_or_default();
}

fn tune(connection: &TcpStream) -> io::Result<()> {
    // Linux would go on sending to a device that has vanished for a quarter of an hour.
    #[cfg(target_os = "linux")]
    socket2::SockRef::from(connection).set_tcp_user_timeout(Some(LONGEST_SILENCE))?;
    connection.set_nodelay(true)
}
