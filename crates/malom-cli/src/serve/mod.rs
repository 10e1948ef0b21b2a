//! `malom serve`: the explorer's page and its calls, over HTTP.

mod connections;
mod hosts;
mod refusal;
mod routes;
mod work;

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
    path::PathBuf,
};

use clap::Args;
use malom_db::Options;
use malom_study::explorer::Explorer;

use self::{hosts::Hosts, work::Workshop};
use crate::{
    args::GameFlags,
    status::{Failure, complain},
};

const HELP: &str = "\
It prints the address of a page on which you can explore, review, play and solve puzzles.
Ctrl-C stops it.

Examples:
  malom serve
  malom serve --port 0
  malom serve --site mill-site
  malom serve --listen 0.0.0.0 --host-name club-laptop.local";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct ServeArgs {
    /// The port, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 8924)]
    port: u16,

    /// The address to listen on. With any but the default, other machines can connect
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,

    /// A name by which browsers may ask for it, beside localhost and its own address. It may be
    /// given more than once
    #[arg(long = "host-name", value_name = "NAME", value_parser = hosts::name)]
    host_names: Vec<String>,

    /// The memory for what has been decoded from tables
    #[arg(long, value_name = "MIB", default_value_t = 32)]
    cache: u32,

    /// Preview the static site in this folder, which `web/build` has written
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cache", "variant"])]
    site: Option<PathBuf>,

    #[command(flatten)]
    game: GameFlags,
}

pub fn run(arguments: &ServeArgs) -> Result<(), Failure> {
    let routes = match &arguments.site {
        // Any other folder might hold what is not meant to be read.
        Some(site) if !site.join("site.js").is_file() => {
            return Err(format!("--site: {} is no site of web/build", site.display()).into());
        }
        Some(site) => routes::of_a_site(site),
        None => {
            let options = Options::new().table_cache_limit(u64::from(arguments.cache) << 20);
            let database = arguments.game.source.open_with(&options)?;
            routes::of_the_explorer(
                Workshop::new(Explorer::new(database, arguments.game.variant)).into(),
            )
        }
    };
    let asked = SocketAddr::new(arguments.listen, arguments.port);
    let listener = TcpListener::bind(asked).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => format!("--port: {asked} is in use; --port 0 takes a free one"),
        _ => format!("--listen, --port: {asked}: {error}"),
    })?;
    let mut address = listener.local_addr()?;
    if !address.ip().is_loopback() {
        complain(format_args!("whoever can reach {address} can use the explorer"));
    }
    // No browser can go to "every address".
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    writeln!(io::stdout(), "http://{address}/")?;
    let router = routes::guarded(routes, Hosts::new(arguments.host_names.clone()));
    connections::serve(listener, router).map_err(|error| format!("{address}: {error}").into())
}
