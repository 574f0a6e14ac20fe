#!/usr/bin/env python3
"""Runs the `sh` blocks of the README and the docs: tests/docs.py BINARY [PAGE...]

Each page gets a folder and an open server of its own, and its blocks share one shell. A block
marked `output` must appear in what the page printed, white space aside. Every link within the
repository must lead to a file, and to a heading if it names one.
"""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS_A_PAGE = 300
# Building and testing are checked by CI itself, and by tests/install.sh.
# Benchmarks need a quiet machine.
NOT_RUN_HERE = ("cargo ", "tests/", "benches/")
PROLOGUE = """
set -euo pipefail
match3 --listen 127.0.0.1:8080 --log warn >/dev/null &
curl -s --retry 20 --retry-delay 1 --retry-connrefused 127.0.0.1:8080/readyz >/dev/null
"""


def blocks(page, info):
    found = re.findall(
        r"^```([^\n]*)\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE
    )
    return [text for label, text in found if re.fullmatch(info, label)]


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.relative_to(ROOT)}: {link} leads nowhere"


def on_free_ports(script):
    with socket.socket() as first, socket.socket() as second:
        for port, free in ((":8080", first), (":8081", second)):
            free.bind(("127.0.0.1", 0))
            script = re.sub(port + r"\b", f":{free.getsockname()[1]}", script)
    return script


def run(binary, script):
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile("w+") as printed:
        folder = Path(name)
        (folder / "bin").mkdir()
        (folder / "bin/match3").symlink_to(binary)
        # A push leaves a file beside its levels.
        shutil.copytree(ROOT / "examples/levels", folder / "examples/levels")
        others = [it for it in (ROOT / "examples").iterdir() if it.name != "levels"]
        for shared in (*others, ROOT / "tests", ROOT / "openapi.yaml"):
            (folder / shared.relative_to(ROOT)).symlink_to(shared)
        shell = subprocess.Popen(
            ["bash", "-c", on_free_ports(PROLOGUE + script + "\necho ran to the end")],
            cwd=folder,
            env={
                "PATH": f"{folder}/bin:{os.environ['PATH']}",
                "HOME": os.environ["HOME"],
                "LC_ALL": "C.UTF-8",
            },
            stdin=subprocess.DEVNULL,
            stdout=printed,
            stderr=printed,
            start_new_session=True,
        )
        try:
            shell.wait(SECONDS_A_PAGE)
        finally:
            # The group holds the servers that the page started.
            os.killpg(shell.pid, signal.SIGKILL)
        printed.seek(0)
        return printed.read()


def check(binary, page):
    commands = [
        block for block in blocks(page, "sh") if not block.startswith(NOT_RUN_HERE)
    ]
    if not commands:
        return 0
    name, printed = page.relative_to(ROOT), run(binary, "\n".join(commands))
    for expected in ["ran to the end", *blocks(page, r"\w+ output")]:
        if "".join(expected.split()) not in "".join(printed.split()):
            sys.exit(
                f"{name}: expected\n{expected}\nbut the commands printed\n{printed[-4000:]}"
            )
    print(f"{name}: {len(commands)} blocks ran")
    return len(commands)


def main():
    binary, *named = [Path(argument).resolve() for argument in sys.argv[1:]]
    pages = named or [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
    if broken := [link for page in pages for link in broken_links(page)]:
        sys.exit("\n".join(broken))
    if sum(check(binary, page) for page in pages) == 0:
        sys.exit("no command was found")


main()
