"""Text as Word's runs and equations."""

from copy import copy
from functools import cache
from typing import Literal, TypeAlias

from docx.oxml.ns import nsmap, qn

from quizgen.content.blocks import Code, Emphasis, Frac, Root, Strong, Text
from quizgen.render.text import inline
from quizgen.render.xml_builder import XmlElement, prefixed_maker

Typeface: TypeAlias = Literal["plain", "bold", "italic", "fixed"]

_W = prefixed_maker("w", nsmap["w"])
_M = prefixed_maker("m", nsmap["m"])
_KEEP_SPACES = {qn("xml:space"): "preserve"}


def w(tag: str, *content: XmlElement | str, **attributes: str | int) -> XmlElement:
    """An element of Word's main namespace, which its attributes are in too."""
    qualified = {qn(f"w:{name}"): str(value) for name, value in attributes.items()}
    return _W(tag, *content, qualified)


def run(text: str, typeface: Typeface = "plain") -> XmlElement:
    """Text in one typeface."""
    element = copy(_empty_run(typeface))
    _, holder = element
    holder.text = text
    return element


def runs(text: Text, typeface: Typeface = "plain") -> list[XmlElement]:
    """The content of a paragraph."""
    elements = []
    for part in text:
        if isinstance(part, str):
            elements.append(run(part, typeface))
        elif isinstance(part, Strong):
            elements += runs(part.text, "bold")
        elif isinstance(part, Emphasis):
            elements += runs(part.text, "italic")
        elif isinstance(part, Code):
            elements.append(run(part.code, "fixed"))
        else:
            elements.append(_M.oMath(*_math((part,))))
    return elements


@cache
def _empty_run(typeface: Typeface) -> XmlElement:
    """A run to copy, which is several times faster than building each one."""
    properties = w("rPr")
    match typeface:
        case "bold":
            properties.append(w("b"))
        case "italic":
            properties.append(w("i"))
        case "fixed":
            properties.append(w("rFonts", ascii="Consolas", hAnsi="Consolas"))
    return w("r", properties, _W.t(_KEEP_SPACES))


def _math(text: Text) -> list[XmlElement]:
    elements = []
    for part in text:
        if isinstance(part, Frac):
            elements.append(_M.f(_M.num(*_math(part.top)), _M.den(*_math(part.bottom))))
        elif isinstance(part, Root):
            no_degree = _M.radPr(_M.degHide({qn("m:val"): "1"}))
            elements.append(_M.rad(no_degree, _M.deg(), _M.e(*_math(part.text))))
        else:
            upright = _M.rPr(_M.nor())
            elements.append(_M.r(upright, _M.t(inline((part,)), _KEEP_SPACES)))
    return elements
