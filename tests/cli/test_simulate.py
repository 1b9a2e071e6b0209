import json
import re
from pathlib import Path

import numpy as np
import pytest
from running import proofaudit
from typer.testing import CliRunner

from proofaudit.cli import app
from proofaudit.numeric.performative import kaggle

MANUAL = (Path(__file__).parents[2] / "docs" / "simulate.md").read_text(encoding="utf-8")
(OWN_MODEL,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def simulate(*arguments):
    return CliRunner().invoke(app, ["simulate", *map(str, arguments)], catch_exceptions=False)


def runs(*arguments):
    done = simulate(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)["runs"]


def refusal(*arguments):
    done = simulate(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    return done.stderr


def own_model(folder, old="", new=""):
    assert old in OWN_MODEL
    (path := folder / "demand.py").write_text(OWN_MODEL.replace(old, new), encoding="utf-8")
    return path


def test_the_manuals_example_prints_what_it_shows(tmp_path):
    command, shown = re.search(r"```console\n\$ proofaudit (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    done = proofaudit(*command.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (0, shown)
    assert (tmp_path / "runs.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("method", ["rrm", "rgd", "rerm", "regd"])
@pytest.mark.parametrize(("model", "epsilon", "stable"), [("2.2", 0.2, 0.125), ("T1", 0.1, 0), ("3.6c", 0.5, 2)])
def test_each_method_approaches_the_stable_point(method, model, epsilon, stable):
    (run,) = runs(model, "--method", method, "--epsilon", epsilon)
    assert run["iterates"][-1] == pytest.approx([stable], abs=0.03 if len(method) == 4 else 1e-8)


@pytest.mark.parametrize("method", ["rrm", "rerm"])
@pytest.mark.parametrize("model", ["3.6a", "3.6b"])
def test_a_cycle_is_given_with_its_period(model, method):
    assert "cycles with period 2" in simulate(model, "--method", method).stdout


def test_theorem_3_10_is_checked_with_its_false_alarm_rate():
    done = simulate("2.2", "--method", "rerm", "--epsilon", 0.3, "--trials", 20)
    assert done.exit_code == 0
    assert "Theorem 3.10 passes. 0 of 20 runs" in done.stdout and "false-alarm rate of 1e-06" in done.stdout


def test_a_users_model_runs_and_is_plotted(tmp_path):
    model = own_model(tmp_path, "def problem", "print('noise')\n\n\ndef problem")
    mild, strong = runs(model, "--epsilon", 0.5, "--epsilon", 1.5, "--surface", tmp_path / "risk.svg")
    assert mild["stable"] == pytest.approx([2.5 / 1.5, 1.25 / 1.5])
    assert (mild["rates"], strong["period"]) == ({"3.5b": 0.5}, 2)
    assert "<svg" in (tmp_path / "risk.svg").read_text(encoding="utf-8")


def test_misstated_constants_are_reported(tmp_path):
    done = simulate(own_model(tmp_path, "epsilon=epsilon", "epsilon=epsilon / 2"), "--epsilon", 0.5)
    assert done.exit_code == 1 and "misstated" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("return theta - z", "return theta - y", "demand.py:14: NameError"),
        ("class Squared(Loss):", "class Squared(Loss)", "demand.py:9: invalid Python"),
        ("return theta - z", "return theta + z", "the loss has the slope"),
        ("return theta - z", "return 1", "an array of length 2"),
        ("0.75", "0.7", "add up to 1"),
        ("0.25, 0.75", "1", "one weight for each point"),
        ("return Law(", "return (", "must return a Law"),
        ("start=[0, 0]", "start=[9, 0]", "outside the box"),
        ("gamma=1", "gamma=2", "demand.py:21: the constants need"),
        ("def problem", "def model", "must define `problem`"),
    ],
)
def test_a_slip_in_a_model_is_named(tmp_path, old, new, message):
    assert message in refusal(own_model(tmp_path, old, new), "--epsilon", 0.5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("3.7", "no model is named '3.7'"),
        ("absent.py", "absent.py: no such file"),
        ("2.2 --epsilon 0.45", "needs ε < 1/2 − μ"),
        ("T1 --epsilon nan", "from 0 to 1e6"),
        ("T1 --method rgd --eta 0", "positive"),
        ("T1 --method rgd --eta 1e300", "beyond floating point"),
        ("T1 --eta 1", "--eta is for"),
        ("T1 --data a.csv", "--data is for"),
        ("credit --data absent.csv", "absent.csv: No such file"),
        ("T1 -o plot.txt", "must end in"),
        ("T1 -o absent/plot.png", "no folder"),
        ("T1 --surface risk.png", "needs two parameters"),
        ("T1 --trials 5", "does not cover"),
    ],
)
def test_bad_usage_is_refused(arguments, message):
    assert message in refusal(*arguments.split())


def table(folder, edit=lambda rows: None, rows=40, **writing):
    """Made-up rows in the form of Kaggle's file. Every fourth is a default."""
    cells = np.random.default_rng(0).integers(0, 90, (rows, 10)).astype(str).tolist()
    lines = [
        ["", kaggle.LABEL, *kaggle.COLUMNS],
        *([str(i + 1), str(int(i % 4 == 0)), *c] for i, c in enumerate(cells)),
    ]
    edit(lines)
    (path := folder / "cs-training.csv").write_text("\n".join(map(",".join, lines)), **writing)
    return path


def cell(row, column, text):
    return lambda lines: lines[row].__setitem__(column, text)


def test_dropped_rows_are_counted(tmp_path):
    done = simulate("credit", "--epsilon", 0.01, "--data", table(tmp_path, cell(2, 6, "NA")))
    assert "1 of 40 rows dropped for a missing value; 39 used, 25.64% defaults" in done.stdout
    assert "converges" in done.stdout


def test_the_sample_is_every_default_and_the_first_others(tmp_path):
    applicants = kaggle.read(table(tmp_path, rows=14_000))
    assert (applicants.labels.sum(), len(applicants.labels)) == (3500, 13_500)
    assert np.r_[applicants.features.mean(0), applicants.features.std(0)] == pytest.approx([0] * 10 + [1] * 10)


def test_a_spreadsheets_copy_reads_the_same(tmp_path):
    def reorder(lines):
        lines[:] = [*([f'"{text.upper()}"' for text in line[:0:-1]] for line in lines), [""] * 11]

    plain = kaggle.read(table(tmp_path))
    assert (
        kaggle.read(table(tmp_path, reorder, encoding="utf-8-sig", newline="\r\n")).features == plain.features
    ).all()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (cell(0, 3, "years"), "cs-training.csv:1: no column is named age"),
        (cell(0, 0, "age"), "two columns are named age"),
        (cell(7, 6, "lots"), "cs-training.csv:8: 'lots' in the column MonthlyIncome is not a number"),
        (cell(7, 6, "inf"), "is too large"),
        (cell(7, 6, "1,200"), "cs-training.csv:8: the row has 13 cells"),
        (cell(3, 1, "2"), "neither 0 nor 1"),
        (lambda lines: lines.__delitem__(slice(2, None)), "no complete row has SeriousDlqin2yrs = 0"),
        (lambda lines: [line.__setitem__(3, "40") for line in lines[1:]], "age is the same in every row"),
    ],
)
def test_a_fault_in_the_table_is_named(tmp_path, edit, message):
    assert message in refusal("credit", "--data", table(tmp_path, edit))


def test_another_encoding_is_named(tmp_path):
    assert "not UTF-8" in refusal("credit", "--data", table(tmp_path, encoding="utf-16"))
