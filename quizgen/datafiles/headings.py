"""Usual headings. They only help where the shape of a table leaves a doubt."""

import re

_IDENTIFIER = re.compile(
    r"(?:\w+[ _.])?id|index|unnamed: ?\d+|\.\.\.\d+|row(?:[ _.]?(?:names?|no|number))?"
    r"|(?:s[lr]?\.? ?|serial )?n[or]\.?|num[eé]ro|n°|№|#|zip|(?:zip|post|postal)[ _]?code",
    re.I,
)
_CAMEL_CASE_IDENTIFIER = re.compile(r"\w+[a-z]I[dD]")
_NAME = re.compile(
    r"(?:\w+[ _.])?names?|labels?|obs|observation|student|subject|case|sample|item|point"
    r"|gene|site|patient|participant|respondent|customer|country|city|state|region",
    re.I,
)
_CLASS = re.compile(r"(?:true[ _.]?)?(?:class|target|label|cluster|group|species|category)", re.I)
_UNIT_OR_TYPE = re.compile(
    r"units?|types?|[(\[<].*[)\]>]|string|text|str|chr|char|character|object|factor|category"
    r"|discrete|continuous|nominal|meta|numeric|number|(?:float|int)\d*|integer|double|dbl|real",
    re.I,
)
_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sum|count|mean|average|median|all|summe|gesamt|mittelwert|somme|moyenne"
    r"|suma|promedio|totale|totaal|итого|всего|合计|合計)(?::\s*\d*)?",
    re.I,
)
_STATISTIC = re.compile(
    r"min(?:imum)?|max(?:imum)?|s\.?d\.?|st(?:an)?d?(?:ard)?\.? ?(?:dev\w*\.?)?"
    r"|var(?:iance)?|avg|n",
    re.I,
)
_ALSO_A_FEATURE = re.compile(r"no|index", re.I)


def heads_identifiers(heading: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(heading) or _CAMEL_CASE_IDENTIFIER.fullmatch(heading))


def heads_names(heading: str) -> bool:
    return heads_identifiers(heading) or bool(_NAME.fullmatch(heading))


def heads_classes(heading: str) -> bool:
    return bool(_CLASS.fullmatch(heading))


def is_unit_or_type(cell: str) -> bool:
    return bool(_UNIT_OR_TYPE.fullmatch(cell))


def is_summary(cell: str) -> bool:
    """Whether it names a row or column of totals or means."""
    return bool(_SUMMARY.fullmatch(cell))


def may_be_summary(cell: str) -> bool:
    return is_summary(cell) or bool(_STATISTIC.fullmatch(cell))


def may_head_a_feature(heading: str) -> bool:
    """As NO does among other gases, though it often heads row numbers."""
    return bool(_ALSO_A_FEATURE.fullmatch(heading))
