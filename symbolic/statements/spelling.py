"""Names and characters in LaTeX, with no command that LaTeX and amsmath lack. Whatever they hold stays text."""

from __future__ import annotations

import re
import unicodedata


def _table(pairs: str) -> dict[str, str]:
    return {pair[0]: pair[1:] for pair in pairs.split()}


GREEK = _table(
    r"""α\alpha β\beta γ\gamma δ\delta ε\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho
    σ\sigma τ\tau υ\upsilon φ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon
    Φ\Phi Ψ\Psi Ω\Omega ϵ\varepsilon ϕ\varphi ϑ\vartheta ϱ\varrho ς\varsigma ℓ\ell"""
)
MATHEMATICS = GREEK | _table(
    r"""≤\le ≥\ge ≠\ne ≈\approx ∼\sim ≡\equiv ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap ∅\emptyset ∀\forall ∃\exists
    ¬\neg ∧\land ∨\lor ⇒\Rightarrow ⇔\Leftrightarrow →\to ←\leftarrow ↦\mapsto ⋆\star ∗* †\dagger ↔\leftrightarrow
    ∞\infty ∇\nabla ∂\partial ∑\sum ∫\int
    √\surd ±\pm ×\times ·\cdot ∘\circ ⊥\perp ‖\| ⟨\langle ⟩\rangle −- ′' ℝ\mathbb{R} ℕ\mathbb{N} ℤ\mathbb{Z} << >> ||"""
)
_TEXT = _table(
    r"""%\% &\& #\# $\$ _\_ {\{ }\} \\textbackslash{} ^\textasciicircum{} ~\textasciitilde{} <\textless{}
    >\textgreater{} |\textbar{} `\textasciigrave{} "'' “`` ”'' ‘` ’' –-- —--- …\dots{} §\S{} ß\ss{} ø\o{} Ø\O{} ł\l{}
    Ł\L{} æ\ae{} Æ\AE{} œ\oe{} ı\i{}"""
)
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_MATH_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u030c": "check",
}
_PIECE = re.compile("(?:[A-Za-z]+|[0-9]+|.)[\u0300-\u036f]*", re.DOTALL)
_COMMANDS = {command[1:]: command for command in GREEK.values()} | {"lamda": r"\lambda", "star": r"\star"}
_NAME = re.compile(r"(?P<stem>[^_]+?)(?P<accent>bar|hat|tilde|~)?(?P<early>['*]*)(?:_(?P<below>.+?))?(?P<late>['*]*)")


def escaped(text: str) -> str:
    """`text` for LaTeX's text mode. A character that LaTeX cannot set appears as its code point."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def unescaped(source: str) -> str:
    """The text that `escaped` would have written as `source`, as far as LaTeX's special characters go."""
    characters = {code: character for character, code in _TEXT.items() if character != '"'}
    return re.sub(
        "|".join(map(re.escape, sorted(characters, key=len, reverse=True))), lambda code: characters[code[0]], source
    )


def _character(character: str) -> str:
    if character in _TEXT:
        return _TEXT[character]
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    if character in MATHEMATICS:
        return f"${MATHEMATICS[character]}$"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{letter}}}"
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    if kind in ("<super>", "<sub>") and " " not in code:
        return rf"\text{kind[1:-1]}script{{{_character(chr(int(code, 16)))}}}"
    if kind == "<fraction>":
        return unicodedata.normalize("NFKC", character).replace("⁄", "/")
    return f"(U+{ord(character):04X})"


def symbol(name: str, index: str = "") -> str:
    r"""`theta_PS` as `\theta_{\mathrm{PS}}`, and so on for `x'`, `x*`, `x1` and `xbar`. `index` joins the subscript."""
    parts = _NAME.fullmatch(name)
    if parts is None or re.search("[{(^\u0300-\u036f]", unicodedata.normalize("NFD", name)):
        shown = _compound(_PIECE.findall(unicodedata.normalize("NFD", name))[::-1])
        return f"{{{shown}}}_{{{index}}}" if index else shown
    stem, below = parts["stem"], re.split("[_,]", parts["below"]) if parts["below"] else []
    accent = (parts["accent"] or "").replace("~", "tilde")
    if accent and len(stem) > 1 and not (stem in _COMMANDS or stem.istitle()):
        stem, accent = stem + parts["accent"], ""  # as in "somewhat"
    if not below and (numbered := re.fullmatch(r"([A-Za-z]+)([0-9]+)", stem)):
        stem, below = numbered[1], [numbered[2]]
    shown = _word(stem)
    if accent:
        shown = rf"\{'overline' if accent == 'bar' and 'mathrm' in shown else accent}{{{shown}}}"
    subscript = ",".join([*map(_word, below), *([index] if index else [])])
    marks = parts["early"] + parts["late"]
    raised = "^{" + marks.replace("'", r"\prime ") + "}" if "*" in marks else marks
    return shown + (f"_{{{subscript}}}" if subscript else "") + raised


def _compound(pieces: list[str], is_inner: bool = False) -> str:
    """A name such as `B(z^{k+1})`, from its `pieces`, last first. A brace or script that is out of place is text."""
    shown, scripts = "", ""
    while pieces and not (is_inner and pieces[-1] == "}"):
        piece = pieces.pop()
        if piece in "_^" and shown and pieces and pieces[-1] not in "_^}":
            script = pieces.pop()
            inner = _compound(pieces, is_inner=True) if script == "{" else _accented(script)
            if script == "{" and pieces:
                pieces.pop()
            shown, scripts = f"{shown}{'{}' * (piece in scripts)}{piece}{{{inner}}}", scripts + piece
        elif piece == "'":
            shown, scripts = shown + "{}" * bool(scripts) + piece, "^"
        else:
            shown, scripts = shown + " " * (shown[-1:].isalpha() and piece[0].isalnum()) + _accented(piece), ""
    return shown


def _accented(piece: str) -> str:
    if piece[1:] and piece[-1] in _MATH_ACCENTS:
        return rf"\{_MATH_ACCENTS[piece[-1]]}{{{_accented(piece[:-1])}}}"
    return _word(piece)


def _word(word: str) -> str:
    if word in _COMMANDS:
        return _COMMANDS[word]
    if word.isascii() and word.isalnum():
        return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
    runs = re.findall(r"[A-Za-z]+|[0-9]+|.", word, re.DOTALL)
    if len(runs) != 1:
        return " ".join(map(_word, runs)).replace(" ( ", "(").replace(" )", ")")
    return MATHEMATICS.get(word) or (word if word in "()+-*/,=" else rf"\text{{{escaped(word)}}}")
