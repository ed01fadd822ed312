"""A document as a Word file, with real tables and equations.

The body is built as XML: python-docx's own table objects are far too slow for matrices.
"""

from quizgen.export.word.file import word_file

__all__ = ["word_file"]
