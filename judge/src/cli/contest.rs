//! `judge contest` and `judge serve`.

mod new;

use super::progress::Bar;
use super::{Status, terminal};
use crate::bundle::check_vacant;
use crate::contest::{ContestFolder, DEFAULT_PORT, Server};
use crate::error::Result;
use crate::text::{path_name, printable};
use clap::value_parser;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a contest's folder, with its settings and the teams' logins
    New(new::Args),
    /// Write a static site with the board, statements and sources, which is also a CLICS package
    Archive {
        /// The contest's folder
        dir: PathBuf,
        /// A new folder, or a new file that ends in .zip
        #[arg(long, value_name = "PATH")]
        out: PathBuf,
    },
    /// Copy a contest, also while it is served
    Backup {
        /// The contest's folder
        dir: PathBuf,
        /// A new folder, which `judge serve` can carry on from
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Write the results as CSV, CLICS JSON and a page, with nothing hidden by a freeze
    Results {
        /// The contest's folder
        dir: PathBuf,
        /// The folder to write them to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Print a new token for a team or for `jury`; the old one stops working
    ResetToken {
        /// The contest's folder
        dir: PathBuf,
        /// A team's name, or `jury`
        name: String,
    },
}

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The contest's folder
    dir: PathBuf,
    /// An address, a port or both; 0.0.0.0:8080 lets other computers in
    #[arg(long, value_name = "ADDR", value_parser = address, default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// How many workers judge; a new submission also starts beside slow ones [default: the cores
    /// that this process may use, and at least 2]
    #[arg(long, short, value_name = "J", value_parser = value_parser!(u8).range(1..))]
    jobs: Option<u8>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost", &LOOPBACK.to_string(), 1);
    (text.parse())
        .or_else(|_| text.parse().map(|host| SocketAddr::new(host, DEFAULT_PORT)))
        .or_else(|_| text.parse().map(|port| SocketAddr::new(LOOPBACK, port)))
        .map_err(|_| "write an IP address and a port, such as 127.0.0.1:8080 or 0.0.0.0:8080")
}

pub fn run(args: Args) -> Result<Status> {
    let said = match args.command {
        Command::New(args) => new::run(args)?,
        Command::Archive { dir, out } => {
            check_vacant(&out)?;
            let (bundle, notes) = ContestFolder::open(&dir)?.archive(&Bar::new("archiving"))?;
            bundle.write(&out)?;
            notes.iter().for_each(|note| terminal::note(note));
            format!(
                "Wrote {}: open its index.html, or give it to the ICPC Resolver.\n",
                path_name(&out)
            )
        }
        Command::Backup { dir, out } => {
            ContestFolder::open(&dir)?.back_up(&out)?;
            format!("Copied the contest to {}.\n", path_name(&out))
        }
        Command::Results { dir, out } => {
            let (files, notes) = ContestFolder::open(&dir)?.export(&out)?;
            notes.iter().for_each(|note| terminal::note(note));
            files.iter().map(|file| format!("Wrote {}\n", path_name(file))).collect()
        }
        Command::ResetToken { dir, name } => ContestFolder::open(&dir)?.reset_token(&name)? + "\n",
    };
    terminal::print(&said).map(|()| Status::Passed)
}

pub fn serve(args: ServeArgs) -> Result<Status> {
    let warn = |fault: &str| terminal::complain(&printable(fault));
    let jobs = args.jobs.map(usize::from);
    let server = Server::bind(
        &ContestFolder::open(&args.dir)?,
        args.listen,
        jobs,
        warn,
        &Bar::new("starting"),
    )?;
    let reach = if server.address().ip().is_loopback() {
        "Only this computer can connect. To let others in, add --listen 0.0.0.0:8080."
    } else {
        "Other computers can connect, without encryption. On the internet, use a TLS proxy."
    };
    let url =
        server.url().map(|url| format!("The slips send teams to {url}\n")).unwrap_or_default();
    let (address, summary) = (server.reachable_address(), server.summary());
    terminal::print(&format!("Serving at http://{address}\n{summary}\n{reach}\n{url}"))?;
    server.run().map(|()| Status::Passed)
}
