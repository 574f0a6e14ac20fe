//! `match3 health`: a container's health check, in an image that has no curl.

use std::net::{Ipv4Addr, Ipv6Addr};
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
        let (v4, v6) = (Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into());
        address.set_ip(if address.is_ipv4() { v4 } else { v6 });
    }
    let request = ureq::get(format!("http://{address}/readyz")).header("Host", "localhost");
    let config = request.config().proxy(None).http_status_as_error(false);
    match config.timeout_global(Some(TIMEOUT)).build().call() {
        Ok(answer) if answer.status() == 200 => Ok(()),
        Ok(answer) => {
            Err(format!("/readyz answered {:?} {}", answer.version(), answer.status().as_u16())
                .into())
        }
        Err(error) => Err(format!("{address}: {error}").into()),
    }
}
