//! `judge contest` and `judge serve`.

use super::progress::Bar;
use super::{Status, terminal};
use crate::contest::{ContestFolder, Server};
use crate::error::Result;
use crate::text::{counted, path_name, printable};
use clap::value_parser;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const DEFAULT_PORT: u16 = 8080;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a contest's folder, with its settings and the teams' logins
    New {
        /// The folder to make
        dir: PathBuf,
        /// A CSV file with a `name` column [default: no teams, until the jury adds them]
        #[arg(long, value_name = "FILE")]
        teams: Option<PathBuf>,
        /// The contest's title
        #[arg(long)]
        title: Option<String>,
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
        Command::New { dir, teams, title } => {
            let teams =
                counted(ContestFolder::create(&dir, teams.as_deref(), title.as_deref())?, "team");
            let name = path_name(&dir);
            format!(
                "Made {name}, with {teams}.\n\n  \
                 contest.toml  the title, start, length and freeze\n  \
                 logins.html   slips to print and hand out, and the jury's own\n  \
                 logins.csv    the same tokens, for a mail merge\n\n\
                 To host it:\n\n    judge serve {}\n",
                shlex::try_quote(&name).unwrap_or_default()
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
    let (address, summary) = (server.address(), server.summary());
    terminal::print(&format!("Serving at http://{address}\n{summary}\n{reach}\n"))?;
    server.run().map(|()| Status::Passed)
}
