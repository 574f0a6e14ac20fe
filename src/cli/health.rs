//! `match3 health`: a container's health check, in an image that has no curl.

use std::io::{Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream};
use std::process::ExitCode;
use std::time::Duration;

use super::Failure;
use super::settings::Listen;

const TIMEOUT: Duration = Duration::from_secs(3);

pub fn run(listen: &Listen) -> ExitCode {
    // Docker reserves the exit code 2, which other commands fail with.
    ask(listen).map_or_else(
        |cause| {
            eprintln!("not ready: {cause}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn ask(listen: &Listen) -> Result<(), Failure> {
    let mut address = listen.address()?;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            IpAddr::V4(Ipv4Addr::LOCALHOST)
        } else {
            IpAddr::V6(Ipv6Addr::LOCALHOST)
        });
    }
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)
        .map_err(|error| format!("{address}: {error}"))?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /readyz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start)?;
    if start.ends_with(b" 200") {
        Ok(())
    } else {
        Err(format!("/readyz answered {}", start.escape_ascii()).into())
    }
}
