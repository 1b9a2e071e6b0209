"""The code in the manual is run."""

import json
import re
from pathlib import Path

from running import proofaudit

ROOT = Path(__file__).parent.parent


def code_of(page):
    return "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S))


def test_the_readme(capsys):
    exec(code_of("README.md"), {})
    assert "'eta':" in capsys.readouterr().out


def test_the_tutorial_and_its_slip(tmp_path):
    file, code = tmp_path / "descent.py", code_of("docs/tutorial.md")
    file.write_text(code, encoding="utf-8")
    assert proofaudit("check", file, "--timeout", 60).returncode == 0
    file.write_text(code.replace(".le((1 - eta * mu) * gap", ".le((1 - 2 * eta * mu) * gap"), encoding="utf-8")
    run = proofaudit("check", file, "--timeout", 60, "--json")
    rate = json.loads(run.stdout)["items"][1]
    assert (run.returncode, rate["verdict"], rate["refutes"]) == (1, "refuted", "step")


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([\w./-]+\.(?:md|png))", page.read_text(encoding="utf-8")):
            assert (page.parent / target).is_file(), f"{page.name} links to {target}"
