"""Runs Play.exe behind a proxy that spoils the first answer to every POST: flaky.py COMMAND..."""

import itertools
import subprocess
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from server import KEY, URL, ask, exchange

FAULTS = ["lost", "cut short", "login page", "bad gateway"]
PASSED_ON = ("Authorization", "Idempotency-Key", "Accept-Encoding")
faults, sent, replayed = itertools.cycle(FAULTS), Counter(), Counter()


class Proxy(BaseHTTPRequestHandler):
    timeout = 60

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = (self.path, body, self.headers.get("Idempotency-Key"))
        sent[request] += 1
        if self.path.startswith("/silent/"):
            self.rfile.read(1)
            return
        if self.path.startswith("/closed/"):
            self.answer(429, b'{"code": "rate_limited"}', {"Retry-After": "3600"})
            return

        headers = {name: self.headers[name] for name in PASSED_ON if self.headers[name]}
        response, answer = exchange(self.command, self.path, body, headers)
        replayed[self.path.rsplit("/")[-1]] += "Idempotent-Replayed" in response.headers
        headers = dict(response.getheaders())
        is_first = self.command == "POST" and sent[request] == 1
        match next(faults) if is_first else None:
            case "lost":
                pass
            case "cut short":
                self.answer(response.status, answer, headers, len(answer) // 2)
            case "login page":
                self.answer(200, b"<html>Welcome to the hotel</html>", {})
            case "bad gateway":
                self.answer(502, b"<html>Bad gateway</html>", {"Retry-After": "0"})
            case None:
                self.answer(response.status, answer, headers)

    do_GET = do_POST = relay

    def answer(self, status, body, headers, cut=None):
        self.send_response(status)
        for name, value in headers.items():
            if name.lower() in ("content-encoding", "retry-after"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body[:cut])

    def log_message(self, *_):
        pass


def attempts(ending):
    return [count for (path, *_), count in sent.items() if path.endswith(ending)]


with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{proxy.server_port}"
    subprocess.run([*sys.argv[1:], URL, address, KEY], check=True, timeout=300)
    proxy.shutdown()

for reference in ("online", "offline"):
    assert len(ask(f"/games?reference={reference}")["games"]) == 1, reference
assert (replayed["games"], replayed["swap"], replayed["boost"]) == (2, 4, 1), replayed
assert attempts("/tap") == [2], "a refusal is not sent again"
assert attempts("/closed/games") == [1], "a long Retry-After is not waited for"
print(f"the client got through {sent.total()} requests")
