"""An interrupt, or a cache that cannot be written, loses nothing and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from running import proofaudit

PAPER = """\
import os, pathlib, time
from proofaudit import *

def endless():
    pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
    time.sleep(600)

x, = reals("x")
theory = Theory("T")
for n in range(4):
    theory.theorem(str(n), assume=[x > n], claim=x + 1 > n, models=endless if os.environ.get("STALL") else None)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def stalled(tmp_path, empty_cache):
    """A check whose Hypothesis passes never end, and the first process that is stuck in one."""
    (tmp_path / "paper.py").write_text(PAPER)
    command = [sys.executable, "-m", "proofaudit", "check", tmp_path / "paper.py"]
    environment = {**os.environ, "STALL": "1"}
    with subprocess.Popen(
        command,
        env=environment,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as run:
        while not list(tmp_path.glob("*.pid")) and run.poll() is None:
            time.sleep(0.05)
        yield run
        run.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_no_process_and_no_draft(stalled, tmp_path, empty_cache, stop):
    stalled.send_signal(stop)
    assert "Traceback" not in stalled.communicate(timeout=60)[1] and stalled.returncode != 0
    assert not any(is_running(path.stem) for path in tmp_path.glob("*.pid"))
    assert not [path for path in empty_cache.rglob(".*") if path.is_file()]
    assert proofaudit("check", tmp_path / "paper.py").returncode == 0


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "paper.py").write_text(PAPER)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "paper.py"))  # a file, so no folder can be made in it
    assert proofaudit("check", tmp_path / "paper.py").returncode == 0


def test_certificates_that_cannot_be_saved_are_an_error(tmp_path):
    (tmp_path / "paper.py").write_text(PAPER)
    (tmp_path / "paper.certificates.json").mkdir()
    run = proofaudit("check", tmp_path / "paper.py", "--save")
    assert run.returncode == 2 and "paper.certificates.json" in run.stderr and "Traceback" not in run.stderr
