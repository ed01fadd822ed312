"""Building XML with lxml, so that text stays text. It is slow to import: load it when needed."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO, Any, TypeAlias

from lxml import etree
from lxml.builder import ElementMaker

XmlElement: TypeAlias = Any  # lxml ships no types.

DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'

# For documents in one namespace. Their root declares it as `xmlns` and the rest inherit it, so
# that a question can be serialised by itself and later written into its bank.
E = ElementMaker()

_PARSER = etree.XMLParser(strip_cdata=False, resolve_entities=False, huge_tree=True)


def prefixed_maker(prefix: str, namespace: str) -> Any:
    """Like `E`, for one namespace of a document that has several."""
    return ElementMaker(namespace=namespace, nsmap={prefix: namespace})


def cdata(text: str) -> Any:
    """Text to be written unescaped, which keeps HTML inside XML short and readable."""
    return etree.CDATA(text)


def with_xhtml(tag: str, xhtml: str, **attributes: str) -> XmlElement:
    """An element whose content is some well-formed HTML from `render.html`."""
    element = etree.fromstring(f"<{tag}>{xhtml}</{tag}>", _PARSER)
    element.attrib.update(attributes)
    return element


def serialised(element: XmlElement) -> bytes:
    """An element in UTF-8, which unlike the element itself is small and can be pickled."""
    return bytes(etree.tostring(element, encoding="utf-8"))


def parsed(source: bytes) -> XmlElement:
    """The element that `serialised` was given."""
    return etree.fromstring(source, _PARSER)


class XmlStream:
    """Writes a document piece by piece, so that a large one is never a tree in memory."""

    def __init__(self, file: IO[bytes], writer: Any) -> None:
        self._file = file
        self._writer = writer

    def inside(self, tag: str, **attributes: str) -> AbstractContextManager[None]:
        """Open an element for the length of a `with` block."""
        opened: AbstractContextManager[None] = self._writer.element(tag, attributes)
        return opened

    def write(self, *content: XmlElement | str) -> None:
        self._writer.write(*content)

    def write_serialised(self, source: bytes) -> None:
        """Write what `serialised` gave, without parsing it again."""
        self._writer.flush()
        self._file.write(source)


@contextmanager
def streamed(file: IO[bytes], root: str, **attributes: str) -> Iterator[XmlStream]:
    """Write a document to `file`. The `with` block gives the content of its root."""
    file.write(DECLARATION)
    with etree.xmlfile(file, encoding="utf-8") as writer, writer.element(root, attributes):
        yield XmlStream(file, writer)
    file.write(b"\n")
