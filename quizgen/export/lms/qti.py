"""QTI 2.1: a file for each question, and a test with a section for each pool."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from quizgen.answers import NumberKey
from quizgen.export.lms import bank
from quizgen.export.lms.bank import Pictures, Pool, digits
from quizgen.items.item import Item
from quizgen.items.recipe import digest
from quizgen.render.html import Html

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_NAMESPACE = 'xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1"'
_SCORE = '<variable identifier="SCORE"/>'


def question(parts: Sequence[Item], points: float, pictures: Pictures) -> str:
    html = pictures.html("images/", ".png")
    stem, own = bank.prompts(parts, html)
    feedback = {"SOLUTION": bank.solution_html(parts, html)}
    declarations, body, rules = "", f"<div>{stem}</div>" * bool(stem), _show("SOLUTION")
    for number, (item, prompt) in enumerate(zip(parts, own, strict=True), 1):
        name = f"RESPONSE{number if parts[1:] else ''}"
        key, share = item.response, points / len(parts)
        if isinstance(key, NumberKey):
            declared, interaction, scoring = _number(item, key, name, share, html, feedback)
        else:
            declared, interaction, scoring = _options(item, name, share, html, feedback)
        declarations += declared
        body += f"<div>{prompt}</div>{interaction}"
        rules += scoring
    content = (
        f"{declarations}{_outcome('SCORE', 0)}{_outcome('MAXSCORE', points)}"
        '<outcomeDeclaration identifier="FEEDBACK" cardinality="multiple" baseType="identifier"/>'
        f"<itemBody>{body}</itemBody><responseProcessing>"
        f'<setOutcomeValue identifier="SCORE">{_float(0)}'
        f"</setOutcomeValue>{rules}</responseProcessing>"
        + "".join(
            f'<modalFeedback outcomeIdentifier="FEEDBACK" identifier="{name}" showHide="show">'
            f"{words}</modalFeedback>"
            for name, words in feedback.items()
        )
    )
    return (
        f'<assessmentItem identifier="q{digest(content, 24)}" title="Question" adaptive="false" '
        f'timeDependent="false" {_NAMESPACE}>{content}</assessmentItem>\n'
    )


def package(title: str, pools: Sequence[Pool]) -> bytes:
    return bank.zipped(_files(title, pools))


def _files(
    title: str, pools: Sequence[Pool]
) -> Iterator[tuple[str, bytes | Iterable[str | bytes]]]:
    names = [
        [variant.source[:80].split(b'"')[1].decode() for variant in pool.variants] for pool in pools
    ]
    test = "test" + digest(title + str(names), 24)
    sections = (
        f'<assessmentSection identifier="section{number}" '
        f'title="{escape(pool.name)}" visible="false">'
        f'<selection select="1"/>'
        + "".join(f'<assessmentItemRef identifier="{name}" href="{name}.xml"/>' for name in members)
        + "</assessmentSection>"
        for number, (pool, members) in enumerate(zip(pools, names, strict=True), 1)
    )
    yield (
        "test.xml",
        (
            f'{_HEAD}<assessmentTest identifier="{test}" title="{escape(title)}" {_NAMESPACE}>'
            f"{_outcome('SCORE', 0)}"
            '<testPart identifier="part" navigationMode="nonlinear" submissionMode="simultaneous">',
            *sections,
            '</testPart><outcomeProcessing><setOutcomeValue identifier="SCORE"><sum>'
            '<testVariables variableIdentifier="SCORE"/></sum>'
            "</setOutcomeValue></outcomeProcessing></assessmentTest>\n",
        ),
    )
    resources = []
    for pool, members in zip(pools, names, strict=True):
        for variant, name in zip(pool.variants, members, strict=True):
            yield f"{name}.xml", (_HEAD, variant.source)
            files = "".join(f'<file href="images/{picture}"/>' for picture in variant.pictures)
            resources.append(
                f'<resource identifier="{name}" type="imsqti_item_xmlv2p1" href="{name}.xml">'
                f'<file href="{name}.xml"/>{files}</resource>'
            )
    yield (
        "imsmanifest.xml",
        (
            f'{_HEAD}<manifest identifier="{test}_manifest" xmlns="http://www.imsglobal.org/xsd/imscp_v1p1">'
            "<metadata><schema>QTIv2.1 Package</schema>"
            "<schemaversion>1.0.0</schemaversion></metadata><organizations/>"
            f'<resources><resource identifier="{test}" type="imsqti_test_xmlv2p1" href="test.xml">'
            f'<file href="test.xml"/>',
            *(f'<dependency identifierref="{name}"/>' for members in names for name in members),
            "</resource>",
            *resources,
            "</resources></manifest>\n",
        ),
    )
    yield from ((f"images/{name}", png) for name, png in bank.rasterised(pools))


def _float(value: float | str) -> str:
    return f'<baseValue baseType="float">{value}</baseValue>'


def _outcome(name: str, default: float) -> str:
    return (
        f'<outcomeDeclaration identifier="{name}" cardinality="single" baseType="float">'
        f"<defaultValue><value>{digits(default)}</value></defaultValue></outcomeDeclaration>"
    )


def _when(condition: str, action: str) -> str:
    return f"<responseCondition><responseIf>{condition}{action}</responseIf></responseCondition>"


def _earn(amount: str) -> str:
    return f'<setOutcomeValue identifier="SCORE"><sum>{_SCORE}{amount}</sum></setOutcomeValue>'


def _show(name: str) -> str:
    return (
        '<setOutcomeValue identifier="FEEDBACK"><multiple><variable identifier="FEEDBACK"/>'
        f'<baseValue baseType="identifier">{name}</baseValue></multiple></setOutcomeValue>'
    )


def _declaration(
    name: str, cardinality: str, base: str, right: Iterable[str], mapping: str = ""
) -> str:
    values = "".join(f"<value>{value}</value>" for value in right)
    return (
        f'<responseDeclaration identifier="{name}" cardinality="{cardinality}" baseType="{base}">'
        f"<correctResponse>{values}</correctResponse>{mapping}</responseDeclaration>"
    )


def _number(
    item: Item, key: NumberKey, name: str, points: float, html: Html, feedback: dict[str, str]
) -> tuple[str, str, str]:
    def near(value: float) -> str:
        # Players disagree about `equal` with a tolerance, but not about this.
        low, high = map(_float, bank.accepted(key, value))
        typed = f'<variable identifier="{name}"/>'
        return f"<and><gte>{typed}{low}</gte><lte>{typed}{high}</lte></and>"

    rules = _when(near(key.value), _earn(_float(points)))
    for index, (mistake, value) in enumerate(
        zip(item.mistakes, bank.mistaken_values(item, key), strict=True)
    ):
        feedback[f"{name}_{index}"] = html.blocks(mistake.why)
        rules += _when(near(value), _show(f"{name}_{index}"))
    box = f'<p><textEntryInteraction responseIdentifier="{name}" expectedLength="12"/></p>'
    return _declaration(name, "single", "float", [digits(key.value)]), box, rules


def _options(
    item: Item, name: str, points: float, html: Html, feedback: dict[str, str]
) -> tuple[str, str, str]:
    options = {f"{name}_{option.letter}": option for option in item.options}
    right = [ident for ident, option in options.items() if option.correct]
    choices = "".join(
        f'<simpleChoice identifier="{i}">{bank.option_html(o, html)}</simpleChoice>'
        for i, o in options.items()
    )
    interaction = (
        f'<choiceInteraction responseIdentifier="{name}" shuffle="false" '
        f'maxChoices="{int(item.single_choice)}">{choices}</choiceInteraction>'
    )
    typed = f'<variable identifier="{name}"/>'
    full = (
        f'<responseIf><match>{typed}<correct identifier="{name}"/>'
        f"</match>{_earn(_float(points))}</responseIf>"
    )
    mapping = partial = ""
    if not item.single_choice:
        worth = {True: points / len(right), False: -points / (len(options) - len(right))}
        entries = "".join(
            f'<mapEntry mapKey="{i}" mappedValue="{digits(worth[o.correct])}"/>'
            for i, o in options.items()
        )
        mapping = f'<mapping lowerBound="0" defaultValue="0">{entries}</mapping>'
        mapped = _earn(f'<mapResponse identifier="{name}"/>')
        partial = f"<responseElseIf><not><isNull>{typed}</isNull></not>{mapped}</responseElseIf>"
    rules = f"<responseCondition>{full}{partial}</responseCondition>"
    test = "match" if item.single_choice else "member"
    for ident, option in options.items():
        if not option.correct:
            feedback[ident] = html.blocks(option.why)
            rules += _when(
                f'<{test}><baseValue baseType="identifier">{ident}</baseValue>{typed}</{test}>',
                _show(ident),
            )
    cardinality = "single" if item.single_choice else "multiple"
    return _declaration(name, cardinality, "identifier", right, mapping), interaction, rules
