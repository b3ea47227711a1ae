//! Accepts connections, and bounds their number and their life, so that a client which stalls while it
//! sends or reads holds nothing for long.

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::guard::Arrival;

/// Further ones wait in the system's queue.
const MOST_CONNECTIONS: usize = 512;
/// What one connection may hold of a request's head, or of its body at a time.
const BUFFER_BYTES: usize = 64 << 10;
/// A connection is closed if no request begins for this long.
const IDLE_TIME: Duration = Duration::from_secs(30);
/// After this long, a connection finishes its request and takes no other.
const RETIREMENT: Duration = Duration::from_secs(60);
/// What that request gets for its transfers, on top of its work.
const TRANSFER_TIME: Duration = Duration::from_secs(60);
/// On Linux, a client that takes no byte of its reply for this long is dropped, and the reply's memory freed.
#[cfg(all(target_os = "linux", not(portable)))]
const STALL_TIME: Duration = Duration::from_secs(20);

pub(crate) async fn serve(
    listener: std::net::TcpListener,
    router: Router,
    time_limit: Duration,
) -> io::Result<Infallible> {
    let listener = with_long_queue(listener)?;
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        let place = Arc::clone(&places).acquire_owned().await;
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely the process is out of descriptors, until some connection ends.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let conversation = converse(stream, router.clone(), time_limit);
        tokio::spawn(async move {
            let _ = conversation.await;
            drop(place);
        });
    }
}

/// The standard library queues 128 connections, and a burst of more would lose some.
fn with_long_queue(listener: std::net::TcpListener) -> io::Result<TcpListener> {
    listener.set_nonblocking(true)?;
    let socket = socket2::Socket::from(listener);
    socket.listen(2 * MOST_CONNECTIONS as i32)?;
    TcpListener::from_std(socket.into())
}

async fn converse(stream: TcpStream, router: Router, time_limit: Duration) -> io::Result<()> {
    stream.set_nodelay(true)?;
    #[cfg(all(target_os = "linux", not(portable)))]
    socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(STALL_TIME))?;
    let (arrival, router) = (Arrival(stream.local_addr()?.ip()), TowerToHyperService::new(router));
    let service = service_fn(move |mut request: hyper::Request<Incoming>| {
        request.extensions_mut().insert(arrival);
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE_TIME)
            .max_buf_size(BUFFER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
    );
    if timeout(RETIREMENT, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(time_limit.saturating_add(TRANSFER_TIME), connection).await;
    }
    Ok(())
}
