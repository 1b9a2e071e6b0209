"""One spelling for each meaning. What only changes the look of a formula is dropped, and nothing else."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from .tokens import GROUP, Token, contents, set_of, written


def _table(lines: str) -> dict[str, str]:
    """Each line has a spelling, and then the others that mean the same."""
    return {other: line.split()[0] for line in lines.strip().splitlines() for other in line.split()[1:]}


GREEK = set_of(r"""
    \alpha \beta \gamma \delta \epsilon \varepsilon \zeta \eta \theta \vartheta \iota \kappa \lambda \mu \nu \xi \pi
    \rho \varrho \sigma \tau \upsilon \phi \varphi \chi \psi \omega \Gamma \Delta \Theta \Lambda \Xi \Pi \Sigma \Phi
    \Psi \Omega \ell
""")
_SAME = _table(r"""
    \le \leq \leqslant \leqq ≤ ⩽
    \ge \geq \geqslant \geqq ≥ ⩾
    \ne \neq ≠
    < \lt
    > \gt
    := \coloneqq \coloneq \triangleq \eqqcolon \doteq ≔
    : \colon \vcentcolon
    - −
    * \ast ∗
    ' \prime ′
    \cdot · ⋅
    \times ×
    | \vert
    \| \Vert ‖
    \langle ⟨
    \rangle ⟩
    [ \lbrack
    ] \rbrack
    \{ \lbrace
    \} \rbrace
    \top \intercal ⊤
    \nabla ∇
    \forall ∀
    \in ∈
    \log \ln
    \frac \tfrac \dfrac \cfrac \nicefrac \sfrac
    \bar \overline
    \hat \widehat
    \tilde \widetilde
    \mathbf \bm \boldsymbol \pmb \bold \mathbold \textbf
    \mathbb \Bbb \mathds \mathbbm
    \text \mbox \hbox \textrm \textit \textnormal \textup \textsf \texttt \textsc \emph
    \mathrm \operatorname \mathsf \mathtt
    \implies \Rightarrow \Longrightarrow ⇒ ⟹
    \iff \Leftrightarrow \Longleftrightarrow ⇔
    \land \wedge
    \lor \vee
    \neg \lnot
    \to \rightarrow \longrightarrow →
    \quad \qquad \hfill
    \\ \cr \newline
""") | {
    unicodedata.lookup(
        f"GREEK {'CAPITAL' if name[1].isupper() else 'SMALL'} LETTER {name[1:].replace('mb', 'm')}"
    ): name
    for name in GREEK
    if not name.startswith((r"\var", r"\ell"))
}
RELATIONS = {"=": "eq", "<": "lt", ">": "gt", r"\le": "le", r"\ge": "ge", r"\ne": "ne"}
OTHER_RELATIONS = set_of(
    r":= \lesssim \gtrsim \approx \sim \simeq \asymp \propto \equiv \cong \ll \gg \preceq \succeq \prec \succ \in \to "
    r"\notin \subset \subseteq \supset \supseteq \preccurlyeq \succcurlyeq \nleq \ngeq \gets \leftarrow \ni"
)
REFERENCES = set_of(r"\ref \eqref \cref \Cref \autoref \labelcref")
OPENING_BAR, CLOSING_BAR = "opening ", "closing "  # begin a bar whose side the author has given
_SIDED = {r"\lvert": "opening |", r"\rvert": "closing |", r"\lVert": r"opening \|", r"\rVert": r"closing \|"}
_SIZE = re.compile(r"\\(?:m?left|m?right|middle|delimsize|[bB]igg?[lrm]?)")
_INVISIBLE = {" ", "\\ "} | set_of(r"""
    $ ~ \, \; \: \! \> \/ \par \displaystyle \textstyle \scriptstyle \limits \nolimits \nonumber \notag \qedhere \qed
    \relax \protect \allowbreak \displaybreak \thinspace \enspace \negthinspace \xspace \numberthis \small \strut
    \footnotesize \scriptsize \tiny \normalsize \mathstrut \nobreak \IEEEnonumber \IEEEyesnumber \it \centering
""")
_WITH_ARGUMENT = set_of(r"\phantom \vphantom \hphantom \color \vspace \mspace \stepcounter \refstepcounter")
_TRANSPARENT = set_of(
    r"\ensuremath \boxed \smash \mathop \mathrel \mathbin \mathord \mathopen \mathclose \mathinner \mathit \lefteqn "
    r"\mathclap \mathllap \mathrlap \shoveleft \shoveright \mathnormal \substack"
)
_SWITCHES = {r"\bf": r"\mathbf", r"\rm": r"\mathrm", r"\sf": r"\mathrm", r"\cal": r"\mathcal"}
_LENGTH = re.compile(r"=? ?[-+]?[\d.]+ ?(?:pt|mu|em|ex|mm|cm|in)")


def is_relation(token: Token) -> bool:
    return token.text in RELATIONS or token.text in OTHER_RELATIONS


def references(tokens: Sequence[Token]) -> list[str]:
    found = re.findall(r"\\(?:eq|c|C|auto|labelc)?ref ?\{([^{}]*)\}", written(tokens))
    return [label.strip() for labels in found for label in labels.split(",")]


def plain(tokens: Sequence[Token]) -> list[Token]:
    r"""Afterwards `\text`, `\label` and `\tag` hold their argument, and a relation holds the reason set above it."""
    return _Speller(tokens).result


def _is_subterm(tokens: Sequence[Token]) -> bool:
    return any(token.text in ("+", "-", "(", r"\|", r"\frac", r"\left", r"\langle") for token in tokens)


class _Speller:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._waiting = list(reversed(tokens))
        self.result: list[Token] = []
        while self._waiting:
            token = self._waiting.pop()
            self._take(token._replace(text=_SAME[token.text]) if token.text in _SAME else token)

    def _peek(self) -> str:
        while self._waiting and self._waiting[-1].text == " ":
            self._waiting.pop()
        return _SAME.get(self._waiting[-1].text, self._waiting[-1].text) if self._waiting else ""

    def _argument(self) -> tuple[Token, ...]:
        if self._peek() == "*":
            self._waiting.pop()
        return contents(self._waiting.pop()) if self._peek() else ()

    def _skip(self, pattern: re.Pattern[str]) -> bool:
        """Drops the characters that come next, if they fit."""
        self._peek()
        ahead = "".join(token.text if len(token.text) == 1 else "?" for token in self._waiting[:-17:-1])
        if found := pattern.match(ahead):
            del self._waiting[-found.end() :]
        return bool(found)

    def _take(self, token: Token) -> None:
        text, place, add = token.text, token.place, self.result.append
        if text in _INVISIBLE or (text in _TRANSPARENT and self._peek()):
            return
        if text == GROUP:
            self._group(token)
        elif text.startswith(r"\begin{"):
            add(token._replace(inside=tuple(plain(token.inside))))
        elif text in _WITH_ARGUMENT or text == r"\textcolor":
            self._argument()
        elif text in (r"\addtocounter", r"\setcounter"):
            self._argument()
            self._argument()
        elif text == r"\text" and self._peek() == GROUP and not written(self._waiting[-1].inside).strip("~ "):
            self._argument()
        elif text in (r"\text", r"\label", r"\tag", r"\intertext", r"\shortintertext"):
            add(Token(r"\tag" if "intertext" in text else text, place, self._argument()))
        elif text in REFERENCES:
            add(Token(r"\text", place, (token, Token(GROUP, place, self._argument()))))
        elif text == r"\hspace":
            if not written(self._argument()).strip().startswith("-"):
                add(Token(r"\quad", place))
        elif text in (r"\kern", r"\mkern", r"\hskip", r"\mskip") and self._skip(_LENGTH):
            return
        elif text in ("\\\\", r"\MoveEqLeft"):
            self._skip(re.compile(rf"\*?\[ ?(?:{_LENGTH.pattern}) ?\]|\*" if text == "\\\\" else r"\[[\d.]+\]"))
            add(token if text == "\\\\" else Token("&", place))
        elif _SIZE.fullmatch(text):
            self._sized(token)
        elif text in (r"\overset", r"\stackrel", r"\underset"):
            self._stacked(token)
        elif text in (r"\underbrace", r"\overbrace", r"\underbracket"):
            self._group(Token(GROUP, place, self._argument()))
            if self._peek() == ("^" if text == r"\overbrace" else "_"):
                self._waiting.pop()
                while self._peek() and self._waiting.pop().text in _LABELLERS:
                    pass
        elif text == r"\underline" and self._peek() == GROUP and _is_subterm(self._waiting[-1].inside):
            return  # it marks a subterm, where under one symbol it makes a name
        elif text in _SWITCHES:
            self.result += [Token(_SWITCHES[text], place), Token(GROUP, place, tuple(plain(self._rest())))]
        elif self.result and (pair := _PAIRS.get((self.result[-1].text, text))):
            self.result[-1] = Token(pair, place)
        elif text == r"\mathrm" and self._peek() == "*":
            self._waiting[-1] = token
        else:
            add(token._replace(text=_SIDED[text]) if text in _SIDED else token)

    def _rest(self) -> list[Token]:
        r"""What a font switch such as `\bf` acts on. A second switch there is left as it is, and so is not read."""
        rest, self._waiting = self._waiting[::-1], []
        return [token._replace(text=token.text + " ") if token.text in _SWITCHES else token for token in rest]

    def _group(self, token: Token) -> None:
        inside = plain(token.inside)
        is_script = bool(self.result) and self.result[-1].text in ("^", "_")
        if not is_script and inside and all(is_relation(part) or part.text == ":" for part in inside):
            for part in inside:
                self._take(part)
        elif inside or is_script or self._peek() in ("^", "_") or (self.result and self.result[-1].text == r"\frac"):
            self.result.append(token._replace(inside=tuple(inside)))

    def _sized(self, size: Token) -> None:
        is_left = size.text.endswith(("left", "l"))
        is_right = size.text.endswith(("right", "r"))
        if self._peek() == GROUP and len(self._waiting[-1].inside) == 1:
            self._waiting[-1] = self._waiting[-1].inside[0]
        bracket = self._peek()
        if bracket == ".":
            self._waiting.pop()
        elif bracket in ("<", ">"):
            self.result.append(Token(r"\langle" if bracket == "<" else r"\rangle", self._waiting.pop().place))
        elif bracket in ("|", r"\|") and (is_left or is_right):
            self.result.append(Token((OPENING_BAR if is_left else CLOSING_BAR) + bracket, self._waiting.pop().place))
        elif bracket == "|" and size.text.endswith(("middle", "m", "delimsize")):
            self.result.append(Token(r"\mid", self._waiting.pop().place))

    def _stacked(self, token: Token) -> None:
        note = self._argument()
        if self._peek() == "&":  # as the package aligned-overset allows
            self.result.append(self._waiting.pop())
        base = plain(self._argument())
        if len(base) == 1 and is_relation(base[0]):
            words = re.sub(r"\\(?:text|math|mbox|rm|tiny|script)[a-z]*|[{} .]", "", written(note)).lower()
            is_definition = words in ("def", r"\triangle", r"\delta", r"\vartriangle")
            is_qualified = words in ("d", "p", "as", "?", "!", "law", r"\cdot")
            sign = ":=" if is_definition else r"\sim" if is_qualified else base[0].text
            self.result.append(Token(sign, base[0].place, note))
        elif token.text == r"\underset":
            self.result += [*base, Token("_", token.place), Token(GROUP, token.place, tuple(plain(note)))]
        else:
            self.result.append(token)


_LABELLERS = {r"\mbox", r"\textrm", r"\text", r"\mathrm", r"\mathclap", r"\substack", r"\mathbf", r"\mathcal", " "}
_PAIRS = {(":", "="): ":=", ("=", ":"): ":=", (r"\not", "="): r"\ne", (r"\not", r"\in"): r"\notin"}
