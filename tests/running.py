"""Runs the command line as a user would."""

import subprocess
import sys


def proofaudit(*arguments, cwd=None, **options):
    command = [sys.executable, "-m", "proofaudit", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, encoding="utf-8", check=False, **options)
