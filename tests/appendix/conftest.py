"""A real TeX and a real browser. Without them these tests skip, but never in CI."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

import pytest


def required(program, package):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{program} is not installed; Debian has it in {package}"
        )


@pytest.fixture
def compiled():
    """Compiles a file, checks the log, and returns the text of the PDF."""
    required("pdflatex", "texlive-latex-base")
    required("pdftotext", "poppler-utils")

    def run(file):
        for _ in range(2):
            command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", file.name]
            status = subprocess.run(command, cwd=file.parent, capture_output=True, timeout=600, check=False).returncode
        log = file.with_suffix(".log").read_text(encoding="latin-1")
        assert (status, re.findall(r"^!.*\n.*\n.*", log, re.M)) == (0, [])
        assert not re.findall(r".*(?:undefined|multiply.defined|Missing character).*", log)
        assert not [line for line, size in re.findall(r"(Overfull .[hv]box \(([\d.]+)pt.*)", log) if float(size) > 5]
        return subprocess.check_output(["pdftotext", "-raw", file.with_suffix(".pdf"), "-"], text=True)

    return run


class Tab:
    """One tab of Chromium, over its DevTools protocol."""

    def __init__(self, process):
        self._process, self._ids, self._session, self.events = process, count(1), {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(f"{domain}.enable")

    def _receive(self):
        message = bytearray()
        while not message.endswith(b"\0"):
            waiting = self._process.stdout.peek()
            assert waiting, "the browser has ended"
            message += self._process.stdout.read(waiting.find(0) + 1 or len(waiting))
        self.events.append(json.loads(message[:-1]))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._receive()).get("id") != request["id"]:
            pass
        return answer["result"]

    def load(self, file):
        self.events.clear()
        self.call("Page.navigate", url=file.as_uri())
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def resize(self, width):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=900, deviceScaleFactor=1, mobile=False)

    def value(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def _seen(self, *methods):
        return [event["params"] for event in self.events if event.get("method") in methods]

    @property
    def requests(self):
        return [event["request"]["url"] for event in self._seen("Network.requestWillBeSent")]

    @property
    def complaints(self):
        return self._seen("Log.entryAdded", "Runtime.exceptionThrown", "Runtime.consoleAPICalled")


@contextmanager
def chromium(profile):
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", f"--user-data-dir={profile}"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    script = 'exec timeout 900 chromium --remote-debugging-pipe "$@" 3<&0 4>&1 >/dev/null 2>&1'  # it talks on 3 and 4
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["sh", "-c", script, "sh", *flags, *offline], **pipes) as process:
        try:
            yield Tab(process)
        finally:
            process.terminate()


@pytest.fixture
def tab(tmp_path):
    required("chromium", "chromium")
    with chromium(tmp_path / "profile") as opened:
        yield opened
