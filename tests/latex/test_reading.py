"""What a formula is read as, and what is refused because it has two readings."""

import pytest

NAMES = r"""
% audit: real a, b, c, \eta, d, p_i, q, q^k, h, h(a), \text{FTL regret}
% audit: natural T, i, j
% audit: vector u, v, u^*, u', \bar u, \mathbf{w}
% audit: vector sequence x_t, y^{(k)}, z^k
% audit: real sequence s_t
% audit: function f
% audit: norm \|\cdot\|_H
% audit: matrix M
"""

READ = {
    r"\tfrac12 a + {a \over b} - \sqrt c": "1/2·a + a/b − √c",
    r"a^\frac{b}{c} \cdot 0.25": "a^(b/c)·(1/4)",
    r"\eta(a+1)": "η·(a + 1)",
    r"\lVert u\rVert_2^2 + \Vert v \Vert^2_{2} + ||u|| + \left\|v\right\|": "‖u‖² + ‖v‖² + ‖u‖ + ‖v‖",
    r"||a| - |b|| + |a||b|": "||a| − |b|| + |a|·|b|",
    r"\|u\|\|v\| + \big\| u - \|v\| v \big\|": "‖u‖·‖v‖ + ‖u − ‖v‖·v‖",
    r"u^T v + u^{*\top} v + x^{\top}_{t} u + u \cdot v": "⟨u, v⟩ + ⟨u^*, v⟩ + ⟨x[t], u⟩ + ⟨u, v⟩",
    r"\left< u \middle| v \right> + \langle u^{\prime}, \overline{u} \rangle": "⟨u, v⟩ + ⟨u', bar(u)⟩",
    r"\|{\bf w} + \bm{w} + \boldsymbol{\mathit{w}}\|": "‖w + w + w‖",
    r"\|x_{t + 1} - y^{(k-1)} + z^{T}\|": "‖x[t + 1] − y[k − 1] + z[T]‖",
    r"f\left(u\right)^2 + \|\nabla f(x_0)\|": "f(u)² + ‖∇f(x[0])‖",
    r"\sum_{t=1}^T \eta s_t^2 + a": "Σ[t = 1..T] η·s[t]² + a",
    r"\ln a + \log_2(b) c + e^{-a} + \max\{a, b\}": "log(a) + log(b, 2)·c + exp(−a) + max(a, b)",
    r"\underbrace{a + b}_{\leq 0} + \textcolor{red}{c} + \underline{a - b}": "a + b + c + a − b",
    r"\text{FTL regret} - h(a)": "FTL regret − h(a)",
    r"u^\top M^2 (u - v) a + \|\eta M u\|": "⟨u, M(M(u − v))⟩·a + ‖η·M(u)‖",
    r"η − a/b": "η − a/b",
}
REFUSED = {
    r"\|u\|_1": "not the Euclidean norm",
    r"\|u\|^2_*": "not the Euclidean norm",
    r"\langle u, v\rangle_A": "subscript",
    r"[a]_+": "subscript",
    r"a/2b": "denominator",
    r"a/{2b}": "denominator",
    r"\log 2a": "how far the argument",
    r"\log(a)^2": "whether the power",
    r"2{a+b}": "braces that do not print",
    r"-\underbrace{a+b}_{c}": "braces that do not print",
    r"\exp{a+b}": "braces that do not print",
    r"a^10": "first digit",
    r"2\frac12": "mixed number",
    r"|a|b|c|": "two ways",
    r"\sum_{i=1}^T p_i": "i varies",
    r"\sum_{t=1}^T s_t + s_{t+1}": "inside the sum",
    r"\sum_t s_t": "limits",
    r"s_{ij}": "two indices",
    r"s_a": "not an integer",
    r"a^{(i)}": "iterate or a power",
    r"q^{k+1}": "iterate or a power",
    r"h(b)": "product or not",
    r"a^*": "not declared",
    r"\overline{a^2}": "over a power",
    r"\frac{d a}{d b}": "derivative",
    r"u \times v": "cannot multiply",
    r"u^2": "no powers",
    r"|u|": "vector",
    r"\|\nabla^2 f(u)\|": "not read",
    r"\|M\|": "followed by a vector",
    r"\|M^{-1} u\|": "not declared",
    r"1e-3": "power of ten",
    r"a!": "not read",
    r"a ß": "not declared",
    r"(a": "not closed",
    r"\sqrt[3]{a}": "even roots",
    r"\unknown{a}": "not read",
}


@pytest.mark.parametrize("formula", READ)
def test_a_spelling_is_read(readings, formula):
    assert readings(rf"{NAMES} \[ 0 \le {formula} \]") == [f"0 ≤ {READ[formula]}"]


@pytest.mark.parametrize("formula", REFUSED)
def test_what_has_no_single_reading_is_unread(readings, formula):
    (reading,) = readings(rf"{NAMES} \[ 0 \le {formula} \]")
    assert reading.startswith("unread") and REFUSED[formula] in reading


def test_another_norm_can_be_declared(read):
    (step,) = read(rf"{NAMES} \[ \|u\|_H^2 \le \|u\|^2 \]").results.values()
    assert [side.args[0].op for side in step.claim.args] == ["call", "norm"]


LAYOUTS = {
    r"$$ a \le b < c. $$": ["a ≤ b", "b < c"],
    r"\begin{equation}\begin{split} a &= b \\ &\quad - c \\[2pt] &\le 0 \end{split}\end{equation}": [
        "a = b − c",
        "b − c ≤ 0",
    ],
    r"\begin{multline*} a + b \\ - c \le 2 \Big( a \\ + b \Big) \end{multline*}": ["a + b − c ≤ 2·(a + b)"],
    r"\begin{align} a &= \left( b \right. \\ & \left. + c \right) \end{align}": ["a = b + c"],
    r"\begin{align} a &= b \\ -c &= a \end{align}": ["a = b", "−c = a"],
    r"\begin{align} a &= b & c &= a \end{align}": ["a = b", "c = a"],
    r"\begin{alignat}{2} a &\overset{(i)}{\le} b &&\text{by $a = c$} \\ \intertext{so} &\stackrel{x}= c\end{alignat}": [
        "a ≤ b",
        "b = c",
    ],
    r"\begin{align} a \overset{(i)}&= b = \\ &= c \end{align}": ["a = b", "b = c"],
    r"\begin{align} a &= b \\ \text{(by convexity)} &\le c \\ &\le 0 \end{align}": ["a = b", "b ≤ c", "c ≤ 0"],
    r"\[ a = b \text{ and } b = c, \qquad c = a \]": ["a = b", "b = c", "c = a"],
    r"\[ \begin{cases} a = b, \\ b = c \end{cases} \]": ["a = b", "b = c"],
    r"\[ s_t \le a \quad \forall t \ge 1 \]": ["∀t: t ≥ 1 ⇒ s[t] ≤ a"],
    r"\[ a \le b \le c \implies a \le c \]": ["a ≤ b", "b ≤ c", "a ≤ b and b ≤ c ⇒ a ≤ c"],
    r"\begin{eqnarray} a & = & b \addtocounter{equation}{1} \\ && \mbox{} + c \end{eqnarray}": ["a = b + c"],
    r"\[ s_t \le a \quad \text{(by induction)} \quad \forall t > 0 \]": ["∀t: t > 0 ⇒ s[t] ≤ a"],
    r"\[ s_t \le a, \quad s_t \ge b \quad \forall t > 0 \]": [None, "∀t: t > 0 ⇒ s[t] ≥ b"],
    r"\[ a \lesssim b = c \]": [None, "b = c"],
    r"\[ a \le b \quad \text{if } c > 0 \]": [None],
    r"\[ s_t \le a, \quad t \ge 1 \]": [None, None],
    r"\[ a \le 1,000 \]": [None],
    r"\[ a \le b \quad (2) \]": [None],
    r"\[ a := b \]": [None],
    r"\[ \le b \]": [None],
    r"\[ a \not\le b \]": [None],
    r"\[ a > 0 \iff b > 0 \]": [None, "a > 0 ⇔ b > 0"],
    r"\begin{align} a &= b \\ & (a + c) \end{align}": [None],
    r"\begin{gather} a = b \\ -c = a \end{gather}": [None, None],
}


@pytest.mark.parametrize("display", LAYOUTS)
def test_rows_become_links(readings, display):
    assert [None if found.startswith("unread") else found for found in readings(NAMES + display)] == LAYOUTS[display]


MACROS = {
    r"\newcommand\m[2][2]{#1#2} \[ 0 \le \m a + \m[3]{b} \]": "2·a + 3·b",
    r"\global\long\def\m#1{\left\Vert #1\right\Vert } \[ 0 \le \m u^{2}_{2} \]": "‖u‖²",
    r"\def\m<#1,#2>{\langle #1,#2\rangle} \[ 0 \le \m<u,v> \]": "⟨u, v⟩",
    r"\def\m{a} \let\n\m \def\m{b} \[ 0 \le \n + \m \]": "a + b",
    r"\def\m{a} {\renewcommand\m{b}} \providecommand\m{c} \[ 0 \le \m \]": "a",
    r"\DeclarePairedDelimiter\m\lVert\rVert \[ 0 \le \m*{u} + \m[\big]{v} \]": "‖u‖ + ‖v‖",
    r"\DeclarePairedDelimiterX\m[2]\langle\rangle{#1 \delimsize| #2} \[ 0 \le \m uv \]": "⟨u, v⟩",
    r"\NewDocumentCommand\m{O{2} m}{#1#2} \[ 0 \le \m{a} \]": "2·a",
    r"\NewDocumentCommand\m{s m}{\IfBooleanTF{#1}{\left|#2\right|}{|#2|}} \[ 0 \le \m*{a} + \m b \]": "|a| + |b|",
    r"\usepackage{physics} \[ 0 \le \norm{u} + \abs{a} \qty(b + c) + \ip{u}{v} \]": "‖u‖ + |a|·(b + c) + ⟨u, v⟩",
    r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be 0 \le a \ee": "a",
    r"\newenvironment{eq}{\begin{equation}}{\end{equation}} \begin{eq} 0 \le a \end{eq}": "a",
    r"\newif\iflong \iflong \def\m{a} \else \def\m{b} \fi \iffalse \[ 1 = 2 \] \fi \[ 0 \le \m \]": "b",
    r"\def\each#1{\ifx\each#1\else\expandafter\def\csname v#1\endcsname{\mathbf{#1}}\expandafter\each\fi}"
    r"\each uvw\each \[ 0 \le \|\vw\| \]": "‖w‖",
    r"\makeatletter\@tfor\l:=uw\do{\expandafter\edef\csname v\l\endcsname{\noexpand\mathbf{\l}}}\makeatother"
    r"\[ 0 \le \|\vw\| \]": "‖w‖",
    "% audit: pin \\m = ^\\top\n" r"\def\m{^{\mathpalette\x\relax}} \[ 0 \le u\m v \]": "⟨u, v⟩",
    r"\begin{verbatim} \[ 1 = 2 \] { \end{verbatim} \verb|{| $a$$b$ 5\% \[ 0 \le a \]": "a",
}


@pytest.mark.parametrize("source", MACROS)
def test_macros_are_expanded(readings, source):
    assert readings(NAMES + source) == [f"0 ≤ {MACROS[source]}"]


def test_a_macro_that_depends_on_an_unknown_test_is_not_read(readings):
    (reading,) = readings(NAMES + r"\ifnum\x>0 \def\m{a} \else \def\m{b} \fi \[ 0 \le \m \]")
    assert "pin its meaning" in reading
