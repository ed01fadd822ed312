"""Building an exam: its blueprint, roster, versions and folder."""
