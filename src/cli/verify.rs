//! `match3 verify`

use std::process::ExitCode;

use super::Failure;
use super::records::{Files, write_line};

const RECORDS_A_THREAD: usize = 2048;

pub fn run(files: &Files) -> Result<ExitCode, Failure> {
    let line_of = |_: &[u8], verdict| {
        let mut line = Vec::with_capacity(640);
        write_line(&verdict, &mut line);
        line
    };
    let verdicts =
        files.read(RECORDS_A_THREAD, line_of, |line, out| out.extend_from_slice(&line))?;
    eprintln!("{}", verdicts.summary());
    Ok(verdicts.exit_code(false, false))
}
