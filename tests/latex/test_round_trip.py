"""A random term, printed for the appendix and read back, is the same term."""

import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from proofaudit import function, grad, inner, naturals, norm, reals, sequence, vectors
from proofaudit.latex.paper import read_paper
from proofaudit.symbolic.kernel.binding import rebuild
from proofaudit.symbolic.kernel.terms import make, number
from proofaudit.symbolic.statements.latex import latex
from proofaudit.symbolic.statements.lowering import term_of
from proofaudit.symbolic.statements.nodes import build

a, b, eta, L = reals("a b eta L")
n, t = naturals("n t")
u, v = vectors("u v")
x, f = sequence("x_t", of=u), function("f", u)
NAMES = r"""
% audit: real a, b, \eta, L
% audit: natural n
% audit: vector u, v
% audit: vector sequence x_t
% audit: function f
"""


@st.composite
def scalars(draw, depth=4):
    kinds = "add sub mul div pow neg abs exp log max min sqrt norm inner call sum cases" if depth else "leaf"
    kind = draw(st.sampled_from(["leaf", *kinds.split()]))
    if kind == "leaf":
        return draw(st.sampled_from([a, b, eta, L, n, sp.Integer(2), sp.Integer(17), sp.Rational(3, 4), sp.pi]))
    if kind in ("norm", "inner", "call"):
        first, second = draw(vector_terms(depth - 1)), draw(vector_terms(depth - 1))
        return {"norm": norm(first), "inner": inner(first, second), "call": f(first)}[kind]
    first, second = draw(scalars(depth - 1)), draw(scalars(depth - 1))
    if kind == "sum":
        return sp.Sum(first * norm(x[t]), (t, 1, n))
    if kind == "cases":
        return build("if", a <= b, draw(scalars(0)), draw(scalars(0)))  # wider ones are printed in words
    if kind == "sub":
        return build("add", first, build("neg", second))
    if kind == "sqrt":
        return build("pow", first, sp.S.Half)
    return build(kind, first) if kind in ("neg", "abs", "exp", "log") else build(kind, first, second)


@st.composite
def vector_terms(draw, depth):
    kind = draw(st.sampled_from(["leaf", "add", "sub", "scale", "divide", "gradient"] if depth else ["leaf"]))
    if kind == "leaf":
        return draw(st.sampled_from([u, v, x[n], x[n + 1], x[0]]))
    first = draw(vector_terms(depth - 1))
    if kind in ("scale", "divide"):
        return draw(scalars(depth - 1)) * first if kind == "scale" else first / draw(scalars(depth - 1))
    second = draw(vector_terms(depth - 1))
    return {"gradient": grad(f)(first), "add": first + second, "sub": first - second}[kind]


def as_printed(term):
    """Print does not show how a product is grouped, where its sign belongs, whether 3/4 is one numeral, or whether
    two bars are one norm."""
    term = rebuild(term, [as_printed(arg) for arg in term.args]) if term.args else term
    if term.op == "div" and all(arg.op == "number" for arg in term.args) and term.args[1].data:
        return number(term.args[0].data / term.args[1].data)
    if term.op == "neg" and term.args[0].op == "number":
        return -term.args[0]
    if term.op == "abs" and term.args[0].op == "abs":
        return term.args[0]
    if term.op != "mul":
        return term
    first, *rest = (factor for arg in term.args for factor in (arg.args if arg.op == "mul" else [arg]))
    if first.op == "neg" or (first.op == "number" and first.data < 0):
        return make("neg", as_printed(make("mul", first.args[0] if first.args else -first, *rest)))
    return make("mul", first, *rest)


@settings(max_examples=200)
@given(scalars())
def test_a_printed_term_is_read_back(tmp_path_factory, node):
    (file := tmp_path_factory.getbasetemp() / "printed.tex").write_text(rf"{NAMES} \[ 0 = {latex(node)} \]")
    (step,) = read_paper(file).results.values()
    assert not step.unread, latex(node)
    assert as_printed(term_of(step.claim.args[1])) is as_printed(term_of(node)), latex(node)
