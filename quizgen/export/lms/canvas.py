"""Canvas's dialect of QTI 1.2: one quiz, with a question group for each pool.

Canvas matches shapes instead of running scoring rules, so these follow its own exporter's.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain

from quizgen.answers import NumberKey
from quizgen.export.lms import bank
from quizgen.export.lms.bank import Pictures, Pool, digits
from quizgen.items.item import Item, Option
from quizgen.items.recipe import digest
from quizgen.render.html import Html

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'


def question(parts: Sequence[Item], points: float, pictures: Pictures) -> str:
    html = pictures.html("%24IMS-CC-FILEBASE%24/images/", ".png", ' cellpadding="4"')
    item = parts[0]
    stem, own = bank.prompts(parts, html)
    feedback = {"general_fb": bank.solution_html(parts, html)}
    text = own[0]
    if parts[1:]:
        kind = "multiple_dropdowns_question"
        # A name in square brackets is a blank, so those in the wording must not look like one.
        text = stem.replace("[", "&#91;") + "".join(
            words.replace("[", "&#91;") + f"<p>[part{number}]</p>"
            for number, words in enumerate(bank.with_options(own, parts, html), 1)
        )
        responses, rules = _dropdowns(parts, html, feedback)
    elif isinstance(item.response, NumberKey):
        kind = "numerical_question"
        responses, rules = _numerical(item, item.response, html, feedback)
    else:
        kind = "multiple_choice_question" if item.single_choice else "multiple_answers_question"
        responses, rules = _choices(item, html, feedback)
    fields = {"question_type": kind, "points_possible": digits(points)}
    body = (
        "<itemmetadata><qtimetadata>"
        + "".join(
            f"<qtimetadatafield><fieldlabel>{k}</fieldlabel><fieldentry>{v}</fieldentry></qtimetadatafield>"
            for k, v in fields.items()
        )
        + f"</qtimetadata></itemmetadata><presentation>{_material(text)}{responses}</presentation>"
        "<resprocessing><outcomes>"
        '<decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
        f"{_rule('<other/>', _show('general_fb'))}{rules}</resprocessing>"
        + "".join(
            f'<itemfeedback ident="{name}"><flow_mat>{_material(words)}</flow_mat></itemfeedback>'
            for name, words in feedback.items()
        )
    )
    # A known ident can overwrite a question in the course, so it follows the content.
    return f'<item ident="q{digest(body, 24)}" title="Question">{body}</item>\n'


def package(title: str, pools: Sequence[Pool]) -> bytes:
    quiz = "quiz" + digest(
        title + "".join(v.source[:40].decode() for pool in pools for v in pool.variants), 24
    )
    images = dict.fromkeys(name for pool in pools for v in pool.variants for name in v.pictures)
    manifest = (
        f'{_HEAD}<manifest identifier="{quiz}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion>"
        "</metadata><organizations/><resources>"
        f'<resource identifier="{quiz}" type="imsqti_xmlv1p2"><file href="{quiz}/{quiz}.xml"/>'
        f'<dependency identifierref="{quiz}_meta"/></resource>'
        f'<resource identifier="{quiz}_meta" '
        f'type="associatedcontent/imscc_xmlv1p1/learning-application-resource" '
        f'href="{quiz}/assessment_meta.xml"><file href="{quiz}/assessment_meta.xml"/></resource>',
        *(
            f'<resource identifier="{n[:-4]}" type="webcontent" href="images/{n}">'
            f'<file href="images/{n}"/></resource>'
            for n in images
        ),
        "</resources></manifest>\n",
    )
    settings = (
        f'{_HEAD}<quiz identifier="{quiz}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">'
        f"<title>{escape(title)}</title><shuffle_answers>false</shuffle_answers><quiz_type>assignment</quiz_type>"
        f"<points_possible>{digits(sum(pool.points for pool in pools))}</points_possible>"
        "<allowed_attempts>1</allowed_attempts><scoring_policy>keep_highest</scoring_policy></quiz>\n"
    )
    files = [
        ("imsmanifest.xml", manifest),
        (f"{quiz}/assessment_meta.xml", [settings]),
        (f"{quiz}/{quiz}.xml", _assessment(quiz, title, pools)),
    ]
    return bank.zipped(
        chain(files, ((f"images/{name}", png) for name, png in bank.rasterised(pools)))
    )


def _assessment(quiz: str, title: str, pools: Sequence[Pool]) -> Iterator[str | bytes]:
    yield f'{_HEAD}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
    yield f'<assessment ident="{quiz}" title="{escape(title)}"><section ident="root_section">\n'
    for number, pool in enumerate(pools, 1):
        yield (
            f'<section ident="{quiz}_group{number}" title="{escape(pool.name)}">'
            f"<selection_ordering><selection>"
            "<selection_number>1</selection_number><selection_extension>"
            f"<points_per_item>{digits(pool.points)}</points_per_item>"
            "</selection_extension></selection></selection_ordering>\n"
        )
        yield from (variant.source for variant in pool.variants)
        yield "</section>\n"
    yield "</section></assessment></questestinterop>\n"


def _material(text: str, texttype: str = "text/html") -> str:
    return (
        f'<material><mattext texttype="{texttype}">{escape(text, quote=False)}</mattext></material>'
    )


def _label(ident: int, text: str, texttype: str = "text/html") -> str:
    return f'<response_label ident="{ident}">{_material(text, texttype)}</response_label>'


def _rule(condition: str, action: str, last: bool = False) -> str:
    return (
        f'<respcondition continue="{"No" if last else "Yes"}">'
        f"<conditionvar>{condition}</conditionvar>{action}</respcondition>"
    )


def _show(name: str) -> str:
    return f'<displayfeedback feedbacktype="Response" linkrefid="{name}"/>'


def _numbered(item: Item, part: int) -> dict[int, Option]:
    """Idents are integers, unique across the blanks: Canvas reads meaning into any others."""
    return dict(enumerate(item.options, 1000 + 100 * part + 1))


def _chosen(response: str, ident: int) -> str:
    return f'<varequal respident="{response}">{ident}</varequal>'


def _comments(
    response: str, options: dict[int, Option], html: Html, feedback: dict[str, str]
) -> str:
    explained = {ident: option for ident, option in options.items() if option.why}
    feedback |= {f"{ident}_fb": html.blocks(option.why) for ident, option in explained.items()}
    return "".join(_rule(_chosen(response, ident), _show(f"{ident}_fb")) for ident in explained)


def _choices(item: Item, html: Html, feedback: dict[str, str]) -> tuple[str, str]:
    options = _numbered(item, 0)
    labels = "".join(_label(i, bank.option_html(o, html)) for i, o in options.items())
    many = not item.single_choice
    tests = "".join(
        _chosen("response1", ident)
        if option.correct
        else f"<not>{_chosen('response1', ident)}</not>" * many
        for ident, option in options.items()
    )
    return (
        f'<response_lid ident="response1" rcardinality="{"Multiple" if many else "Single"}">'
        f"<render_choice>{labels}</render_choice></response_lid>",
        _comments("response1", options, html, feedback)
        + _rule(f"<and>{tests}</and>" if many else tests, _FULL_MARKS, last=True),
    )


def _numerical(item: Item, key: NumberKey, html: Html, feedback: dict[str, str]) -> tuple[str, str]:
    """Any value that is listed counts as right, so mistakes go in the general feedback."""
    low, high = bank.accepted(key, key.value)
    feedback["general_incorrect_fb"] = "".join(
        f"<p>If you answered {escape(mistake.text)}:</p>{html.blocks(mistake.why)}"
        for mistake in item.mistakes
    )
    within = (
        f'<vargte respident="response1">{low}</vargte><varlte respident="response1">{high}</varlte>'
    )
    return (
        '<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal">'
        '<response_label ident="answer1"/></render_fib></response_str>',
        _rule(within, _FULL_MARKS, last=True) + _rule("<other/>", _show("general_incorrect_fb")),
    )


def _dropdowns(parts: Sequence[Item], html: Html, feedback: dict[str, str]) -> tuple[str, str]:
    responses = comments = scores = ""
    for number, part in enumerate(parts, 1):
        name, options = f"response_part{number}", _numbered(part, number)
        labels = "".join(_label(i, f"({o.letter})", "text/plain") for i, o in options.items())
        responses += (
            f'<response_lid ident="{name}"><material><mattext>part{number}</mattext></material>'
            f"<render_choice>{labels}</render_choice></response_lid>"
        )
        comments += _comments(name, options, html, feedback)
        right = next(ident for ident, option in options.items() if option.correct)
        share = f'<setvar action="Add" varname="SCORE">{digits(100 / len(parts))}</setvar>'
        scores += _rule(_chosen(name, right), share)
    return responses, comments + scores
