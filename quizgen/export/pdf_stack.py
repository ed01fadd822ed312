"""Many PDF papers as one file, to print on both sides."""

from io import BytesIO


def stacked(papers: list[bytes]) -> bytes:
    """Each paper is padded to an even length, so that it starts on a new sheet."""
    from pypdfium2 import PdfDocument

    content = BytesIO()
    with PdfDocument.new() as stack:
        for pdf in papers:
            with PdfDocument(pdf) as paper:
                stack.import_pages(paper)
                if len(paper) % 2:
                    stack.new_page(*paper.get_page_size(0))
        stack.save(content)
    return content.getvalue()
