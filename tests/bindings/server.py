"""Requests to the server that tests/bindings.sh has started."""

import http.client
import json
import os

URL, KEY = os.environ["SERVER_URL"], os.environ["SERVER_KEY"]


def exchange(method, path, body, headers):
    connection = http.client.HTTPConnection(URL.removeprefix("http://"), timeout=60)
    try:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response, response.read()
    finally:
        connection.close()


def ask(path, body=None):
    if isinstance(body, dict):
        body = json.dumps(body).encode()
    method = "GET" if body is None else "POST"
    response, answer = exchange(method, path, body, {"Authorization": f"Bearer {KEY}"})
    assert response.status < 300, (path, answer)
    return json.loads(answer)
