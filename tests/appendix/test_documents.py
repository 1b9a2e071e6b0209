"""What both formats say of a small theory, and that real programs can show it."""

import re
from pathlib import Path

import pytest
import sympy as sp
from matplotlib.figure import Figure

from proofaudit import Plot, StatementError, Theory, check, define, reals
from proofaudit.appendix.composing import compose
from proofaudit.appendix.html import as_html
from proofaudit.appendix.templating import says_the_same
from proofaudit.appendix.tex import as_tex
from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.lean.records import record
from proofaudit.theory.loading import load
from proofaudit.theory.places import InputError

x, y = reals("x y")


@pytest.fixture(scope="module")
def items():
    return audit(load([Path(__file__).with_name("mixed.py")]), Options(60, 0))


@pytest.fixture(scope="module")
def papers(items):
    return compose(items, explain=True)


def papers_of(theory, **options):
    return compose(audit([theory], Options(**{"timeout": 60, "examples": 0, **options})))


def result_in(tex, label):
    return next(part for part in tex.split(r"\begin{paresult}")[1:] if f"{{pa:{label}}}" in part.split("\n")[0])


@pytest.mark.parametrize(
    ("label", "mark"),
    [
        ("false", "refuted"),
        ("leaning", "not proved: blocked"),
        ("gap", "not proved: refuted step"),
        ("empty", "not proved: vacuous"),
        ("slip", "the following is false"),
        ("sound", "expected to be false, not refuted: proved"),
    ],
)
def test_what_is_not_proved_is_marked(papers, label, mark):
    shown = result_in(as_tex(papers), label)
    assert shown.split("\n")[1] == rf"\pamark{{{mark}}}" and "[Proof]" not in shown
    summary = as_html(papers).split(f'id="pa:{label}"')[0].rsplit("<summary>", 1)[1]
    assert "badge" in summary and "badge proved" not in summary


def test_an_undecided_result_is_marked(empty_cache):
    theory = Theory("T")
    theory.theorem("open", x > 0, claim=sp.log(x) < x)
    assert r"\pamark{not proved: undecided}" in as_tex(papers_of(theory, searches=False))


def test_the_failing_link_is_marked_with_its_witness(papers):
    shown = result_in(as_tex(papers), "gap")
    assert re.search(r"> \\paline.*\{2\}\{\\pamark\{refuted\}", shown) and "x = " in shown
    assert not re.search(r"\{0\.\}\{\\pamark", shown)


def test_a_proof_has_its_hypotheses_its_order_and_its_prose(papers):
    shown = result_in(as_tex(papers), "good")
    order = ["$x > 0$", "$y > 0$", r"2 x y \le (x + y)^{2}", r"\emph{drop}", "x^{2} + 2 x y + y^{2}", "\n50"]
    assert re.search(".*".join(map(re.escape, order)), shown, re.S)
    assert "pamark" not in shown


def test_definitions_with_one_name_are_told_apart():
    theory, small, large = Theory("T"), define("f", x, x**2), define("f", x, x**2 + 1)
    theory.theorem("apart", claim=small(x) < large(x))
    tex = as_tex(papers_of(theory))
    assert "{f}^{(1)}(x) < {f}^{(2)}(x)" in tex and "{f}^{(2)}(x) := x^{2} + 1" in tex


def test_variables_that_would_print_alike_are_told_apart():
    theory, (first, second) = Theory("T"), reals("x1 x_1")
    theory.theorem("apart", first > second, claim=first >= second)
    assert r"\text{x1} \ge \text{x\_1}" in as_tex(papers_of(theory))


@pytest.mark.parametrize("columns", [1, 2])
def test_it_compiles_and_text_stays_text(papers, compiled, tmp_path, columns):
    (file := tmp_path / "whole.tex").write_text(as_tex(papers, columns=columns), encoding="ascii")
    text = "".join(compiled(file).split())
    assert text.count("#1$x$\\input{no}<script>alert(1)</script>") >= 6 and text.count("50%&") >= 6


def test_a_fragment_fits_the_paper_that_inputs_it_twice(papers, compiled, tmp_path):
    theory = Theory("Another")
    theory.theorem("other", claim=x**2 >= 0)
    (tmp_path / "one.tex").write_text(as_tex(papers, is_fragment=True))
    (tmp_path / "two.tex").write_text(as_tex(papers_of(theory), is_fragment=True))
    (file := tmp_path / "paper.tex").write_text(
        r"""\documentclass[twocolumn]{article}\usepackage{amsmath,amsthm}
        \newtheorem{theorem}{Theorem}\newcommand{\stable}{\mathrm{OWN}}
        \begin{document}See \ref{pa:good}.\appendix\input{one}\input{two}\end{document}"""
    )
    text = compiled(file)
    assert "See S1." in text and "R[OWN]" in text and "Another" in text


def test_the_page_keeps_text_as_text_and_folds_open(papers, tab, tmp_path):
    (file := tmp_path / "report.html").write_text(as_html(papers), encoding="utf-8")
    tab.load(file)
    assert (tab.requests, tab.complaints) == ([file.as_uri()], [])
    assert tab.value("document.querySelectorAll('script, b, code').length") == 0
    assert tab.value("document.querySelector('h2').textContent") == papers[0].title
    assert tab.value("document.getElementById('pa:macros').textContent").count("ℛ[θ⋆]") >= 2
    is_visible = "document.getElementById('pa:good:1').checkVisibility()"
    assert not tab.value(is_visible)
    tab.value("location.hash = 'pa:good:1'")
    assert tab.value(is_visible)


def test_lean_is_shown_and_does_not_make_a_file_stale(items, papers, empty_cache):
    before = as_tex(papers), as_html(papers)
    record(items[0], [])
    for old, new in zip(before, (as_tex(papers), as_html(papers)), strict=True):
        assert (old.count("checked in Lean"), new.count("checked in Lean")) == (0, 1)
        assert says_the_same(old, new) and not says_the_same(old, new.replace("good", "fine"))


def line(slope):
    figure = Figure()
    figure.subplots().plot([0, 1], [0, 1 / slope])
    return figure


def test_a_plot_is_the_same_each_time_and_its_error_has_a_place():
    theory = Theory("T")
    result = theory.theorem("drawn", claim=x**2 >= 0, plots=[Plot("A line.", line, 2)])
    page = as_html(papers_of(theory))
    assert "<figure>" in page and page == as_html(papers_of(theory))
    result.plots = [Plot("None.", line, 0)]
    with pytest.raises(InputError, match=r"test_documents.py:\d+: a plot cannot be drawn: ZeroDivisionError"):
        as_html(papers_of(theory))


@pytest.mark.parametrize("options", [{"notation": {x + 1: "a"}}, {"notation": {x: "{a"}}, {"macros": {"R": "a"}}])
def test_bad_notation_is_refused(options):
    with pytest.raises(StatementError):
        Theory("T", **options)


def test_a_notebook_typesets_results_and_theories():
    result = check(x**2 >= x, assume=[x > 0], timeout=60)
    assert all(part in result._repr_latex_() for part in ("refuted", r"x^{2} \ge x", "x > 0", "fails at"))
    theory = Theory("<i>50%")
    theory.theorem("square", claim=x**2 >= 0)
    assert r"x^{2} \ge 0" in theory._repr_latex_() and "proved" not in theory._repr_latex_()
    for shown in (result, theory):
        assert "<msup>" in shown._repr_html_() and "<i>" not in shown._repr_html_()
