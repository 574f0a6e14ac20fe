//! A stand-in for a server, for answers that a real one seldom gives.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use serde_json::Value;

/// A server that gives these answers in turn, and returns the requests' heads. It hangs up for the status 0.
pub fn scripted(answers: Vec<(u16, Value)>) -> (String, JoinHandle<Vec<String>>) {
    scripted_on(TcpListener::bind("127.0.0.1:0").unwrap(), answers)
}

pub fn scripted_on(
    listener: TcpListener,
    answers: Vec<(u16, Value)>,
) -> (String, JoinHandle<Vec<String>>) {
    let address = listener.local_addr().unwrap().to_string();
    let answer = move |(status, body): (u16, Value)| {
        let (mut stream, mut head) = (BufReader::new(listener.accept().unwrap().0), String::new());
        while stream.read_line(&mut head).unwrap() > 2 {}
        let head = head.to_lowercase();
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        stream
            .read_exact(&mut vec![0; length.map_or(0, |length| length.parse().unwrap())])
            .unwrap();
        if status > 0 {
            let headers = "ETag: \"7\"\r\nRetry-After: 0\r\nConnection: close";
            write!(stream.get_mut(), "HTTP/1.1 {status} X\r\n{headers}\r\n\r\n{body}").unwrap();
        }
        head
    };
    (address, thread::spawn(|| answers.into_iter().map(answer).collect()))
}
