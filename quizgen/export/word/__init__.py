"""A document as a Word file, with real tables and equations.

The body is built as XML: python-docx's own table objects are far too slow for matrices.
"""
