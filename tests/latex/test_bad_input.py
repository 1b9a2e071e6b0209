"""Files as people save them, and files that are broken."""

from pathlib import Path

import pytest

from proofaudit.latex.paper import read_paper
from proofaudit.theory.places import InputError

CASE = Path(__file__).parent / "cases" / "forward_step.tex"
STEP = "% audit: real a\n\\[ a \\le a + 1 \\]\n"


def claims(file):
    return [(step.place.line, step.formula) for step in read_paper(file).results.values()]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("Let", "Soit é — 设\u2028\x0c").encode(),
        lambda text: text.replace("Let", "Größe").encode("latin-1"),
    ],
)
def test_the_way_of_saving_changes_nothing(tmp_path, saved):
    (tmp_path / "saved.tex").write_bytes(saved(CASE.read_text()))
    assert claims(tmp_path / "saved.tex") == claims(CASE)


def test_inputs_and_local_styles_are_followed(tmp_path):
    (tmp_path / "parts").mkdir()
    files = {
        "main.tex": "\\usepackage{amsmath,mine}\n% audit: real \\ga\n\\input{parts/one}\\import{parts/}{two}",
        "mine.sty": r"\RequirePackage{base} \input{glyphtounicode} \def\my@size{\big} \def\pa#1{\my@size(#1\my@size)}",
        "base.sty": r"\RequirePackage{mine} \newcommand\ga{\gamma}",
        "parts/one.tex": "\n\n\\[ \\pa{\\ga} = \\gamma \\]",
        "parts/two.tex": "\\input three ",
        "parts/three.tex": "\\[ 1 < 2 \\] \\endinput \\[ 2 < 1 \\]",
    }
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    steps = read_paper(tmp_path / "main.tex").results.values()
    assert [(Path(step.place.file).name, step.place.line, step.unread) for step in steps] == [
        ("one.tex", 3, ""),
        ("three.tex", 1, ""),
    ]


BROKEN = {
    r"\input{absent}": "no such file",
    r"\input{paper}": "circular",
    r"\def\m{\m} \m": "endless",
    r"\def\m#1{\m{#1#1}} \[ \m a = a \]": "endless",
    r"\def\m{a\n} \def\n{\m} \[ \m = a \]": "endless",
    r"\[ \frac{a}{a = a \]": "unclosed brace",
    r"\newcommand\m{a": "unclosed brace",
    r"\textbf{a \end{document}": "unclosed brace",
    r"\[ a} = a \]": "closes nothing",
    r"\begin{align} a = a": r"unclosed \begin{align}",
    rf"\[ {'{' * 50} a {'}' * 50} = a \]": "nested more than 40",
    rf"\[ {'(' * 5000} a {')' * 5000} = a \]": "nested more than 40",
    r"\begin{proof}" * 50: "nested more than 40",
    "% audit: asume a > 0": "expected real",
    "% audit: assume a > b": "b is not declared",
    r"% audit: assume a \approx 1": "not read",
    "% audit: assume a": "expected a relation",
    "% audit: real a + 1": "expected names",
    "% audit: skip": "no display follows",
    "% audit: use absent\n\\[ a = a \\]": "no earlier equation",
}


@pytest.mark.parametrize("source", BROKEN, ids=lambda source: source[:30])
def test_broken_input_names_its_line_and_cause(read, source):
    with pytest.raises(InputError) as error:
        read(STEP + source)
    assert error.value.place.line == 3 and BROKEN[source] in error.value.cause


def test_a_paper_with_no_step_is_not_a_pass(read):
    with pytest.raises(InputError, match="nothing to check"):
        read("Only prose, and $a = b$.")
