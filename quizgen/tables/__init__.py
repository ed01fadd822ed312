"""Users' text files and spreadsheets as rows of cells, and our own CSV files."""
