"""Pictures in Word."""

from docx.document import Document as WordDocument
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsmap, qn
from docx.shared import Pt

from quizgen.export.word.runs import w
from quizgen.render import compiler
from quizgen.render.svg import Picture
from quizgen.render.xml_builder import XmlElement, prefixed_maker

_WP = prefixed_maker("wp", nsmap["wp"])
_A = prefixed_maker("a", nsmap["a"])
_PIC = prefixed_maker("pic", nsmap["pic"])
_WIDEST_POINTS = 460
_PIXELS_PER_INCH = 200


class WordPictures:
    """A document's pictures. Each is placed as it comes, and all are drawn later in one batch."""

    def __init__(self, font_size: int) -> None:
        self.zoom = font_size / 11
        self._pictures: list[Picture] = []

    def place(self, picture: Picture, alt: str) -> XmlElement:
        """A run that shows the picture, once `store_in` has been called."""
        self._pictures.append(picture)
        number = len(self._pictures)
        zoom = min(self.zoom, _WIDEST_POINTS / picture.width)
        size = {"cx": str(Pt(picture.width * zoom)), "cy": str(Pt(picture.height * zoom))}
        names = {"id": str(number), "name": f"Figure {number}"}
        image = _PIC.pic(
            _PIC.nvPicPr(_PIC.cNvPr(names), _PIC.cNvPicPr()),
            _PIC.blipFill(_A.blip({qn("r:embed"): _reference(number)}), _A.stretch(_A.fillRect())),
            _PIC.spPr(_A.xfrm(_A.off(x="0", y="0"), _A.ext(size)), _A.prstGeom(prst="rect")),
        )
        graphic = _A.graphic(_A.graphicData(image, uri=nsmap["pic"]))
        in_line = _WP.inline(_WP.extent(size), _WP.docPr(names, descr=alt), graphic)
        return w("r", w("drawing", in_line))

    def store_in(self, file: WordDocument) -> None:
        """Draw every picture that was placed, and add it to the file."""
        for number, png in enumerate(compiler.pngs(self._pictures, _PIXELS_PER_INCH), 1):
            # get_or_add_image would hash every earlier picture again for each new one.
            part = Part(PackURI(f"/word/media/image{number}.png"), "image/png", png)
            file.part.load_rel(RELATIONSHIP_TYPE.IMAGE, part, _reference(number))


def _reference(number: int) -> str:
    return f"picture{number}"
