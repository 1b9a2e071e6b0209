"""The whole library, in a real TeX and a real browser. Both tests share one audit, which is slow when cold."""

from functools import cache

from proofaudit.appendix.composing import compose
from proofaudit.appendix.html import as_html
from proofaudit.appendix.tex import as_tex
from proofaudit.audit.auditing import audit
from proofaudit.audit.options import Options
from proofaudit.theory.loading import load


@cache
def papers():
    return compose(audit(load([]), Options(timeout=120, examples=0)), explain=True)


def test_the_pdf(compiled, tmp_path):
    for columns in (1, 2):
        (file := tmp_path / f"library{columns}.tex").write_text(as_tex(papers(), columns=columns), encoding="ascii")
        text = compiled(file)
        assert "Theorem 3.5a" in text and "Erratum A2" in text
        assert "NOT PROVED" not in text and "(U+" not in text


def test_the_page(tab, tmp_path):
    (file := tmp_path / "library.html").write_text(as_html(papers()), encoding="utf-8")
    tab.load(file)
    tab.value("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for width in (1280, 360):
        tab.resize(width)
        assert tab.value("document.documentElement.scrollWidth") <= width
    assert (tab.requests, tab.complaints) == ([file.as_uri()], [])
    results = sum(len(paper.entries) for paper in papers())
    counts = [
        tab.value(f"document.querySelectorAll('{s}').length") for s in (".result", ".graph rect", "code", "figure")
    ]
    assert counts == [results, results, 0, 7]
    assert tab.value("[...document.links].filter(a => !document.getElementById(a.hash.slice(1))).length") == 0
    assert tab.value(r"[...document.querySelectorAll('math')].filter(m => m.textContent.includes('\\')).length") == 0
