"""Content as characters, and for documents. Renderers know blocks, never families."""
