"""Formulas as MathML, which browsers typeset with no script. A long one is several elements, so that it can wrap."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from .breaking import Run, runs
from .spelling import unescaped

_BARS = {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\langle": "⟨", r"\rangle": "⟩"}
_TIGHT = "|‖⟨⟩()[]∇∀∃¬"
_WORDS = re.compile(r"\\text\{((?:\\[{}]|[^{}]|\{[^{}]*\})*)\}")


def mathml(formula: str, macros: str = "", is_display: bool = False) -> str:
    return _nested(runs(formula), macros, is_display)


def _nested(parts: list[Run], macros: str, is_display: bool) -> str:
    """Groups the runs between the cheapest breaks, so that a browser breaks within a group only if it must."""
    if len(parts) == 1:
        return _element(parts[0].latex, macros, is_display)
    least, groups = min(part.cost for part in parts[1:]), [[parts[0]]]
    for part in parts[1:]:
        if part.cost == least:
            groups.append([])
        groups[-1].append(part)
    shown = (_nested(group, macros, is_display) for group in groups)
    return "<wbr>".join(
        f'<span class="run">{inner}</span>' if group[1:] else inner for group, inner in zip(groups, shown, strict=True)
    )


@lru_cache(maxsize=1 << 12)
def _element(latex: str, macros: str, is_display: bool) -> str:
    source = _WORDS.sub(lambda words: r"\text{" + re.sub(r"[^\w ]", _entity, unescaped(words[1])) + "}", latex)
    source = re.sub(r"\\[bB]igg?[lr](?=\\|[()\[\]])", lambda size: size[0] if is_display else "", source)
    root = convert_to_element(macros + source.replace(r"\colon", r"\text{: }").replace(":=", r"\coloneqq "))
    root.attrib = {"displaystyle": "true"} if is_display else {}
    _tidy(root)
    if re.match(r"\s*([-+] |[<>=/]|:=|\\(le|ge|ne|approx|mapsto|implies|iff)\b)", latex):
        next(root.iter("mo")).set("form", "infix")
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _tidy(element: Element) -> None:
    """Gives signs the spacing that TeX would, and turns the converter's entities into characters."""
    for name in ("href", "style"):
        element.attrib.pop(name, None)
    previous = None
    for child in element:
        _tidy(child)
        if (
            child.text == "−"
            and previous is not None
            and previous.tag == "mo"
            and previous.text in tuple("(⟨[,=≤≥<>≠↦")
        ):
            child.attrib |= {"lspace": "0", "rspace": "0"}
        previous = child
    if element.tag == "msup" and element[1].text == "′":  # a font's prime is raised already
        element.tag = "mrow"
    if element.text:
        text = element.text = html.unescape(_BARS.get(element.text, element.text))
        if text in ("⟹", "⟺", "≔", "∼") and element.tag != "mtext":
            element.tag = "mo"
        elif text in tuple(_TIGHT) and element.tag == "mo":
            element.attrib |= {"lspace": "0", "rspace": "0", "stretchy": str("minsize" in element.attrib).lower()}
            element.attrib |= {"symmetric": "true"} if "minsize" in element.attrib else {}
        elif text == "′":
            element.tag, element.attrib = "mo", {"lspace": "0", "rspace": "0"}
        elif text in tuple("ΓΔΘΛΞΠΣΥΦΨΩ"):
            element.set("mathvariant", "normal")
