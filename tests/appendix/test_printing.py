"""Formulas as LaTeX and MathML."""

import html
import re

import pytest
import sympy as sp

from proofaudit import *
from proofaudit.symbolic.statements.breaking import runs
from proofaudit.symbolic.statements.latex import latex
from proofaudit.symbolic.statements.mathml import mathml
from proofaudit.symbolic.statements.spelling import symbol

a, b, c = reals("a b c")
(t,) = naturals("t")
u, v = vectors("u v")
f, x, S = function("f", u), sequence("x_t"), subset("S", u)
(P,) = laws("P", u)


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (c + a - b * a, "c + a - b a"),
        (a - (b - c), "a - (b - c)"),
        (a * (b + c), r"a\,(b + c)"),
        (a * -b, r"a\,(-b)"),
        (a * 2 * sp.Rational(1, 3), r"a \cdot 2 \cdot \frac{1}{3}"),
        ((a**b) ** c, "(a^{b})^{c}"),
        ((-a) ** 2, "(-a)^{2}"),
        ((a / b) ** 2, r"\Bigl(\frac{a}{b}\Bigr)^{2}"),
        (a / a, r"\frac{a}{a}"),
        (sp.sqrt(a) * 1e-7, r"\sqrt{a} \cdot 0.0000001"),
        (abs(a - abs(b)), r"\lvert a - \lvert b \rvert \rvert"),
        (sp.Sum(x[t], (t, 0, 3)) * a, r"\Bigl(\sum_{t = 0}^{3} x_{t}\Bigr) a"),
        (inner(grad(f)(u), v), r"\langle \nabla f(u), v \rangle"),
        (E(u, P)[norm(u) ** 2], r"\mathbb{E}_{u \sim P}[\lVert u \rVert^{2}]"),
        (forall([u, v], f(u) > 0, within=S), r"\forall u, v \in S \colon f(u) > 0"),
        (exists(t, x[t + 1] < 0), r"\exists t \in \mathbb{N} \colon x_{t + 1} < 0"),
        ((a > 0) | (b > 0) & (c > 0), r"a > 0 \text{ or } (b > 0 \text{ and } c > 0)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_written_form_is_kept_and_has_one_reading(node, expected):
    assert latex(node) == sp.latex(node) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("theta_PS", r"\theta_{\mathrm{PS}}"),
        ("theta'", r"\theta'"),
        ("x1", "x_{1}"),
        ("Sbar", r"\bar{S}"),
        ("somewhat", r"\mathrm{somewhat}"),
        ("B(z^{k+1})", "B(z^{k+1})"),
        ("a%b", r"a \text{\%} b"),
    ],
)
def test_names(name, expected):
    assert symbol(name) == expected


def test_a_deep_fraction_is_printed_once():
    deep = a
    for _ in range(60):
        deep = b / (1 + deep)
    assert latex(deep).count("b") == 60


def test_the_authors_notation():
    assert latex(f(u) * a**2, {"f": r"\risk{#1}", "a": r"\step"}) == r"\risk{u} {\step}^{2}"


def test_a_long_formula_breaks_first_at_its_relation_and_never_in_a_fraction():
    formula = latex(norm(a * b * u - b * v + a * c * u - a * b * c * v) + (a + b) / (b + c) <= a * b + b * c + c * a)
    parts = runs(formula)
    assert "".join(part.latex for part in parts) == formula
    assert min(parts[1:], key=lambda part: part.cost).latex.startswith(r"\le")
    costs = {part.latex.strip(): part.cost for part in parts}
    assert costs[r"+ \frac{a + b}{b + c}"] < costs["- b v"]


def test_mathml_has_the_characters_and_no_commands():
    shown = mathml(latex(norm(u / a) < reals("<i>")[0]), is_display=True)
    assert html.unescape(re.sub("<[^>]*>", "", shown)) == "‖ua‖<<i>"
