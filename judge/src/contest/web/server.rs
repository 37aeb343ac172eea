//! The socket and its connections.

use super::routes::routes;
use crate::contest::folder::ContestFolder;
use crate::contest::slip::own_address;
use crate::contest::state::Contest;
use crate::contest::{time, workers};
use crate::error::{Blame, Result};
use crate::problem::Progress;
use crate::text::counted;
use axum::Router;
use axum::extract::ConnectInfo;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

const MAX_CONNECTIONS: u64 = 20_000;
const BACKLOG: i32 = 4096;
const MAX_HEADER_BYTES: usize = 64 * 1024;
/// For a request's headers, and between requests.
const LONGEST_IDLE: Duration = Duration::from_secs(15);
/// After this a connection gets as long again to finish its request.
const CONNECTION_LIFE: Duration = Duration::from_secs(120);
const LONGEST_DRAIN: Duration = Duration::from_secs(5);
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

pub struct Server {
    contest: Arc<Contest>,
    listener: std::net::TcpListener,
    address: SocketAddr,
}

impl Server {
    /// `warn` tells the host of each fault while the server runs.
    pub fn bind(
        folder: &ContestFolder,
        address: SocketAddr,
        jobs: Option<usize>,
        warn: fn(&str),
        progress: &dyn Progress,
    ) -> Result<Server> {
        let contest = Arc::new(Contest::open(folder, jobs, warn, progress)?);
        let context = format!("cannot listen on {address} (--listen names another address)");
        let listener = std::net::TcpListener::bind(address).blame_input(&context)?;
        rustix::net::listen(&listener, BACKLOG).blame_host(&context)?;
        listener.set_nonblocking(true).blame_host(&context)?;
        let address = listener.local_addr().blame_host(&context)?;
        Ok(Server { contest, listener, address })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// As other computers name it, since none can open 0.0.0.0.
    pub fn reachable_address(&self) -> SocketAddr {
        let ip = if self.address.ip().is_unspecified() { own_address() } else { self.address.ip() };
        SocketAddr::new(ip, self.address.port())
    }

    /// The address that the host gave for the teams.
    pub fn url(&self) -> Option<String> {
        self.contest.config().url.clone()
    }

    /// The contest and its clock, in a line.
    pub fn summary(&self) -> String {
        let board = self.contest.public_board.borrow();
        let (title, teams) =
            (self.contest.config().title.clone(), counted(board.rows.len(), "team"));
        let (words, moment) = board.schedule.countdown();
        let moment = moment.map(|moment| format!(" {}", time::local(moment))).unwrap_or_default();
        format!(
            "{title}, {teams}. {words}{moment}. Sandbox: {}.",
            self.contest.engine().builder.protection()
        )
    }

    /// Serves until it is interrupted or terminated.
    pub fn run(self) -> Result<()> {
        let url = self.url().unwrap_or(format!("http://{}", self.reachable_address()));
        let Server { contest, listener, address } = self;
        let runtime = tokio::runtime::Runtime::new().blame_host("cannot start the server")?;
        let most_connections = raise_file_limit();
        workers::start(&contest)?;
        let served = runtime.block_on(async {
            let (mut interrupt, mut terminate) =
                (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
            let routes = routes(contest.clone(), url, address.port());
            tokio::spawn(accept(TcpListener::from_std(listener)?, routes, most_connections));
            tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
            std::io::Result::Ok(())
        });
        runtime.shutdown_background();
        served.blame_host("cannot start the server")?;
        // The lock is never given back: a solution that the same signal killed must get no verdict.
        std::mem::ManuallyDrop::new(contest.lock()).store.checkpoint()
    }
}

/// Gives how many connections fit beside the files and pipes that judging needs.
fn raise_file_limit() -> usize {
    let maximum = getrlimit(Resource::Nofile).maximum;
    let wanted = maximum.unwrap_or(u64::MAX).min(2 * MAX_CONNECTIONS);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    let granted = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    (granted / 4 * 3).min(MAX_CONNECTIONS) as usize
}

async fn accept(listener: TcpListener, routes: Router, most_connections: usize) {
    let places = Arc::new(Semaphore::new(most_connections));
    while let Ok(place) = places.clone().acquire_owned().await {
        let Ok((mut stream, peer)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            serve_connection(&mut stream, routes, peer).await;
            let _ = timeout(LONGEST_DRAIN, drain(&stream)).await;
            drop(place);
        });
    }
}

async fn serve_connection(stream: &mut TcpStream, routes: Router, peer: SocketAddr) {
    let _ = stream.set_nodelay(true);
    let service = TowerToHyperService::new(routes);
    let service = hyper::service::service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        hyper::service::Service::call(&service, request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(LONGEST_IDLE)
        .max_buf_size(MAX_HEADER_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    if timeout(CONNECTION_LIFE, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CONNECTION_LIFE, connection).await;
    }
}

/// Closing on the unread rest of a refused upload would reset the connection and lose the refusal.
async fn drain(stream: &TcpStream) {
    let mut discarded = vec![0; 16 * 1024];
    while stream.readable().await.is_ok() {
        match stream.try_read(&mut discarded) {
            Ok(1..) => tokio::task::coop::consume_budget().await,
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => return,
        }
    }
}
