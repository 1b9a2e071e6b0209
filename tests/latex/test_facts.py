"""What a step may use: the declarations in force, general facts at its own points, and earlier equations."""

import pytest

from proofaudit.symbolic.kernel.terms import number


def test_a_theorems_declarations_last_to_the_end_of_its_proof(read):
    paper = read(r"""
        \newtheorem{assumption}{Assumption}
        % audit: real a
        \begin{assumption}
        % audit: assume a < 9
        \end{assumption}
        \begin{theorem}\label{late}
        % audit: assume a > 1
        \end{theorem}
        \[ a = 0 \]
        \begin{lemma}
        % audit: assume a > 2
        \end{lemma}
        \begin{proof} \[ a = 2 \] \end{proof}
        \begin{proof} \[ a = 0 \] \end{proof}
        \begin{proof}[Proof of Theorem~\ref{late}] \[ a = 1 \] \end{proof}
    """)
    in_force = [list(map(str, step.hypotheses)) for step in paper.results.values()]
    assert in_force == [["a < 9"], ["a < 9", "a > 2"], ["a < 9"], ["a < 9", "a > 1"]]


def test_a_display_can_be_skipped_or_given(verdicts):
    assert verdicts(r"""
        % audit: real a, b
        % audit: skip
        \[ a = 7 \]
        % audit: given
        \[ b := a + 1 \]
        \[ b > a = 7 \]
    """) == ["proved", "refuted"]


def test_an_update_rule_holds_at_every_index_and_telescopes(verdicts):
    assert verdicts(r"""
        % audit: real q
        % audit: natural T
        % audit: real sequence a^k
        % audit: assume q \in (0, 1), a^0 \ge 0
        % audit: assume a^{k+1} \le q a^k
        \[ a^{k+2} \le q^2 a^k \] \[ a^T \le q^T a^0 \] \[ a^T \le q^{T+1} a^0 \]
        \[ \sum_{k=0}^{T-1} (a^k - a^{k+1}) = a^0 - a^T = a^0 - a^{T+1} \]
    """) == ["proved", "proved", "refuted", "proved", "refuted"]


def test_a_witness_that_skips_indices_is_not_admitted(read):
    (step,) = read(r"""
        % audit: natural T
        % audit: real sequence a_t
        % audit: assume a_{t+1} \le a_t
        \[ a_T \le a_0 \]
    """).results.values()
    (T,) = (name.term for name in step.parameters if name.name == "T")
    assert step.admits({T: number(0)}) and not step.admits({T: number(5)})


def test_function_classes_are_used_at_the_steps_own_points(verdicts):
    assert verdicts(r"""
        % audit: real L
        % audit: vector x, y
        % audit: assume L > 0
        % audit: L-smooth f
        \[ f(x - \frac1L \nabla f(x)) \le f(x) - \frac1{2L} \|\nabla f(x)\|^2 \]
        \[ f(y) \ge f(x) + \langle \nabla f(x), y - x \rangle \]
        % audit: convex f
        \[ \langle \nabla f(x) - \nabla f(y), x - y \rangle \ge \frac1L \|\nabla f(x) - \nabla f(y)\|^2 \]
    """) == ["proved", "refuted", "proved"]


def test_a_rule_is_taken_one_index_back_only_from_the_second_on(verdicts):
    assert verdicts(r"""
        % audit: real sequence a_t
        % audit: assume a_{t+1} = 2 a_t
        \[ a_t = 2 a_{t-1} \] \[ a_t = 2 a_{t-1} = 3 a_{t-1} \quad \forall t \ge 1 \]
    """) == ["refuted", "proved", "refuted"]


def test_matrices_are_linear_and_other_norms_scale(verdicts):
    assert (
        verdicts(r"""
        % audit: vector x, y
        % audit: matrix A, A^\top
        \[ \|A(x - 2y)\|^2 = \|Ax - 2Ay\|^2 \] \[ y^\top A x = x^\top A^\top y \]
        % audit: norm \|\cdot\|_1
        \[ \|x + 2y\|_1 \le \|x\|_1 + 2\|y\|_1 \]
    """)
        == ["proved"] * 3
    )


def test_expectation_is_linear(verdicts):
    assert verdicts(r"""
        % audit: vector x, m
        % audit: random vector g, y
        % audit: expectation \mathbb{E}
        % audit: assume y = x - g, \mathbb{E}[g] = m
        \[ \mathbb{E}\|y\|^2 = \|x\|^2 - 2 \langle x, m \rangle + \mathbb{E}[\|g\|^2] = \|x - m\|^2 \]
        \[ \mathbb{E}[\|x\|^2] = \|x\|^2 \]
    """) == ["proved", "refuted", "unread"]


@pytest.mark.parametrize(
    ("equation", "step", "expected"),
    [
        (r"a \le 1", r"a \le 2", ["refuted", "blocked"]),
        (r"a \le 1", r"a \le a + 2", ["refuted", "proved"]),
        (r"a \le 1", r"a \le 0", ["refuted", "refuted"]),
        (r"a \lesssim 1", r"a \le 2", ["unread", "blocked"]),
        (r"a \lesssim 1", r"a \le a + 2", ["unread", "proved"]),
    ],
)
def test_a_step_is_no_better_than_the_equation_that_it_needs(verdicts, equation, step, expected):
    source = rf"\begin{{equation}} {equation} \label{{e}} \end{{equation}} By \eqref{{e}}, \[ {step} \]"
    assert verdicts("% audit: real a\n" + source) == expected


def test_a_slip_that_is_not_cited_hides_nothing(verdicts):
    assert verdicts("% audit: real a\n" r"\[ a \le 1 \label{e} \] \[ a \le 2 \]") == ["refuted", "refuted"]


def test_an_equation_from_another_proof_needs_its_own_assumptions(verdicts):
    assert verdicts(r"""
        % audit: real a
        \begin{proof}
        % audit: assume a > 1
        \[ a > 0 \label{e} \]
        \end{proof}
        By \eqref{e}, \[ a > -1 \]
    """) == ["proved", "refuted"]


def test_contradictory_assumptions_prove_nothing(verdicts):
    assert verdicts("% audit: real a\n% audit: assume 1 < a < 0\n" r"\[ a = 5 \]") == ["vacuous"]
