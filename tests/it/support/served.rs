//! A command that serves pages until it is killed.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use super::Sandbox;

pub struct Served {
    pub url: String,
    child: Child,
}

impl Served {
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(shell_words::split(line).unwrap());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let url = first_line.unwrap_or_else(|| panic!("`{line}` printed no URL")).unwrap();
        Self { url, child }
    }

    /// The whole response to a request such as `GET /`. Unless `headers` has a `Host`, the server's own is sent.
    pub fn request(&self, line: &str, headers: &[&str], body: &str) -> String {
        let address = self.url.strip_prefix("http://").unwrap();
        let host = if headers.iter().any(|it| it.starts_with("Host")) {
            String::new()
        } else {
            format!("Host: {address}\r\n")
        };
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        let request = format!(
            "{line} HTTP/1.1\r\n{host}{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Served {
    /// Sends SIGKILL, so that the command has no chance to tidy up.
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
