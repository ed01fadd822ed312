"""Options and named mistakes, worded and lettered."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from quizgen.answers import NumberKey
from quizgen.answers.key import Key
from quizgen.answers.letters import LETTERS
from quizgen.content.blocks import Block, Blocks, Paragraph, Strong, paragraph
from quizgen.content.wording import Wording
from quizgen.items.family import Claim, Mistake, Question
from quizgen.items.given import as_data
from quizgen.items.grading import feedback_on, labelled
from quizgen.items.item import KnownMistake, Option
from quizgen.items.picker import Candidate, pick
from quizgen.items.ranges import bins
from quizgen.render.text import inline
from quizgen.scenarios.chance import Chance

_CROWDED = 0.012  # Numbers closer than this share of their size would be hair-splitting.


class Voice(NamedTuple):
    """One family's template, with the facts of one question."""

    wording: Wording
    template: str
    facts: Mapping[str, Any]
    deal: int | None = None

    def dealt(self, picked: list[int], pool: Sequence[Candidate]) -> list[int]:
        """The same options in this deal's order, unless they have an order of their own."""
        if self.deal is None or pool[0].value is not None:
            return picked
        return Chance("deal", self.deal, *picked).shuffled(picked)

    def say(self, block: str, /, **facts: Any) -> Blocks:
        return self.wording.render(self.template, block, {**self.facts, **facts})

    def diagnose(self, mistake: str, text: str, /, **facts: Any) -> KnownMistake:
        """The wording opens with the mistake's name, in bold.

        It is the family's block `mistake_<id>`, or else its block `mistake`, or the shared file.
        """
        blocks = ("mistake_" + mistake.replace("-", "_"), "mistake")
        if block := next((b for b in blocks if self.wording.has_block(self.template, b)), None):
            why = self.say(block, **facts)
        else:
            shared = f"shared/mistakes/{mistake}.md.j2"
            why = self.wording.render(shared, None, {**self.facts, **facts})
        match why:
            case (Paragraph((Strong(name), *_)), *_):
                return KnownMistake(mistake, inline(name).rstrip("."), text, why)
        raise ValueError(f"The feedback on {mistake} must open with its name in bold")


class Offer(NamedTuple):
    options: tuple[Option, ...]
    mistakes: tuple[KnownMistake, ...]
    review: Blocks = ()  # Each option's verdict, for the solution.


def telling_mistakes(key: Key[Any], mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Those that are clearly wrong and that no earlier mistake would be taken for."""
    kept: list[Mistake] = []
    for mistake in mistakes:
        if mistake.answer is None or not key.is_wrong(mistake.answer):
            continue
        if not any(key.confusable(mistake.answer, other.answer) for other in kept):
            kept.append(mistake)
    return kept


def written(key: Key[Any], mistakes: Sequence[Mistake], voice: Voice) -> Offer:
    return Offer((), tuple(_diagnosis(key, mistake, voice) for mistake in mistakes))


def from_values(
    key: Key[Any], question: Question, count: int, voice: Voice, chance: Chance
) -> Offer:
    """The multiple-choice form of a typed answer."""
    pool = _pool(key, question, count, chance)
    scalar = isinstance(key, NumberKey)
    candidates = [
        Candidate(text, not i, bool(mistake), float(answer) if scalar else None, key.traits(answer))
        for i, (text, answer, mistake) in enumerate(pool)
    ]
    picked = pick(candidates, 1, count, question.most_named or count // 2, chance)
    options, known = [], []
    for letter, index in zip(LETTERS, voice.dealt(picked, candidates), strict=False):
        text, answer, mistake = pool[index]
        named = _diagnosis(key, mistake, voice) if mistake else None
        why = feedback_on(key, answer, named.why if named else ()) if index else ()
        about = {"value": text}
        options.append(
            Option(letter, not index, named.id if named else None, paragraph(text), why, about)
        )
        if named:
            known.append(KnownMistake(named.id, named.name, letter, named.why))
    return Offer(tuple(options), tuple(known))


def from_ranges(
    key: NumberKey, mistakes: Sequence[Mistake], count: int, voice: Voice, chance: Chance
) -> Offer | None:
    """Equal ranges, open at both ends; None if none can hold the key and a mistake apart."""
    ranges = bins(key, [float(mistake.answer) for mistake in mistakes], count, chance)
    options, known = [], []
    for letter, span in zip(LETTERS, ranges, strict=False):
        right = span.holds(key.value)
        mistake = next((m for m in mistakes if not right and span.holds(float(m.answer))), None)
        why = (
            () if right else paragraph(f"The answer, {key.show(key.value)}, is not in this range.")
        )
        if mistake:
            named = _diagnosis(key, mistake, voice)
            known.append(KnownMistake(named.id, named.name, letter, named.why))
            why = named.why + why
        about = {"low": span.low, "high": span.high}
        options.append(
            Option(letter, right, mistake.id if mistake else None, paragraph(span.text), why, about)
        )
    return Offer(tuple(options), tuple(known)) if options else None


def from_claims(
    question: Question, count: int, single: bool, voice: Voice, chance: Chance
) -> Offer | None:
    """The options of a choice or select family; None if its claims cannot make a fair set."""
    said: dict[object, tuple[Claim, Blocks]] = {}
    for claim in question.claims:
        blocks = voice.say(claim.wording, **{**claim.about, **claim.facts}, right=claim.right)
        said.setdefault(blocks[0], (claim, blocks))
    pool = list(said.values())
    candidates = [
        Candidate(
            inline(blocks[0].text) if isinstance(blocks[0], Paragraph) else "",
            claim.right,
            claim.mistake is not None,
            place if question.ordered else None,
            claim.traits,
        )
        for place, (claim, blocks) in enumerate(pool)
    ]
    true = sum(candidate.right for candidate in candidates)
    false = len(pool) - true
    if not true or not any(c.named and not c.right for c in candidates):
        return None
    count = min(count, len(pool))
    rights = 1 if single else chance.between(max(1, count - false), min(true, count - 1))
    picked = pick(candidates, rights, count, question.most_named or len(pool), chance)
    shown = dict(zip(LETTERS, (pool[i] for i in voice.dealt(picked, candidates)), strict=False))

    options = []
    review: list[Block] = []
    known: dict[str, KnownMistake] = {}
    for letter, (claim, (body, *reason)) in shown.items():
        why = tuple(reason)
        # Not "right" or "wrong": where the question asks what is false, a true claim is no answer.
        verdicts = ("Not the answer", "The answer") if single else ("Leave it", "Select it")
        review += labelled(f"({letter}) {verdicts[claim.right]}.", why)
        typed = letter if single else _ticks({x: c for x, (c, _) in shown.items()}, claim.mistake)
        if claim.mistake and typed and not (single and claim.right):
            named = voice.diagnose(claim.mistake, typed, **{**claim.about, **claim.facts})
            known.setdefault(typed, named)
            why = why if claim.right else known[typed].why + why
        mistake = None if claim.right else claim.mistake
        about = as_data({"claim": claim.wording, **claim.about})
        options.append(Option(letter, claim.right, mistake, (body,), why, about))
    return Offer(tuple(options), tuple(known.values()), tuple(review))


def _ticks(shown: Mapping[str, Claim], mistake: str | None) -> str:
    """What a student ticks who makes that mistake and no other."""
    return ", ".join(x for x, claim in shown.items() if claim.right != (claim.mistake == mistake))


def _diagnosis(key: Key[Any], mistake: Mistake, voice: Voice) -> KnownMistake:
    typed = key.show(mistake.answer)
    return voice.diagnose(mistake.id, typed, **{"answer": mistake.answer, **mistake.facts})


def _pool(
    key: Key[Any], question: Question, count: int, chance: Chance
) -> list[tuple[str, Any, Mistake | None]]:
    """The key, then its mistakes, then near misses of both."""
    pool: dict[str, tuple[Any, Mistake | None]] = {key.show(key.right): (key.right, None)}
    named = {key.show(mistake.answer): (mistake.answer, mistake) for mistake in question.mistakes}
    # The key with its sign changed would point to the key.
    digits = key.show(key.right).lstrip("−")
    pool |= {text: entry for text, entry in named.items() if text.lstrip("−") != digits} or named
    if question.only:
        allowed = {key.show(answer): answer for answer in question.only}
        pool |= {text: (answer, None) for text, answer in allowed.items() if text not in pool}
        return [(text, *entry) for text, entry in pool.items() if text in allowed]
    vary = question.vary or key.vary
    # Near misses of a mistake that looks unlike a key would be as easy to rule out as it is.
    anchors = [answer for answer, _ in pool.values() if key.resembles(answer)]
    # A number needs enough on each side to take any rank. Other answers have just the one side.
    scalar = isinstance(key, NumberKey)
    crowded = 0 if isinstance(key, NumberKey) and key.counts else _CROWDED
    taken = [float(answer) for answer, _ in pool.values() if scalar]
    wanted = {False: count, True: count} if scalar else {False: 2 * count + 2}
    right = key.right
    for _ in range(24 * count):
        near = vary(chance.pick(anchors) if chance.flip(0.6) else right, chance)
        if near is None or not wanted[side := scalar and near > right]:
            continue
        if scalar and _is_crowded(float(near), taken, crowded):
            continue
        if (text := key.show(near)) not in pool and key.is_wrong(near):
            pool[text] = (near, None)
            anchors.append(near)
            taken += [float(near)] if scalar else []
            wanted[side] -= 1
            if not any(wanted.values()):
                break
    return [(text, *entry) for text, entry in pool.items()]


def _is_crowded(value: float, others: list[float], share: float) -> bool:
    room = share * abs(value)
    return min([abs(other - value) for other in others]) <= room
