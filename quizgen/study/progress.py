"""What the stored answers say: mastery, trend, reviews and recurring mistakes."""

from statistics import fmean
from typing import Any

from msgspec import Struct, to_builtins

from quizgen.content.blocks import Bars, Blocks, Bullets, Paragraph, Strong, Table, paragraph
from quizgen.items.catalogue import families, topics
from quizgen.study.record import Habit
from quizgen.study.store import Store
from quizgen.study.tutor import course

READY = 0.7
_WINDOW = 10


class FamilyProgress(Struct):
    family: str
    topic: str
    title: str
    attempts: int = 0
    level: int = 1
    mastery: float = 0
    due: bool = False


class TopicProgress(Struct):
    topic: str
    title: str
    mastery: float
    trend: str


class Progress(Struct):
    attempts: int
    mastery: float
    trend: str
    topics: list[TopicProgress]
    families: list[FamilyProgress]
    reviews_due: list[str]
    recurring_mistakes: list[Habit]
    next_family: str | None

    @property
    def advice(self) -> str:
        """What to work on, in a line."""
        if not self.attempts:
            return "New here? Practice starts from the beginning, and adapts as you go."
        todo = []
        if self.reviews_due:
            todo.append(f"{len(self.reviews_due)} review{'s' * bool(self.reviews_due[1:])} due")
        if self.recurring_mistakes:
            todo.append(
                f"{len(self.recurring_mistakes)} recurring "
                f"mistake{'s' * bool(self.recurring_mistakes[1:])}"
            )
        weakest = min(self.topics, key=lambda topic: topic.mastery)
        if weakest.mastery >= READY and not todo:
            return "You are ready: every topic is strong. Prove it with a mock exam."
        todo.append(
            f"start on “{self.next_family}”" if self.next_family else f"work on “{weakest.title}”"
        )
        return f"Today: {'; '.join(todo)}."

    @property
    def overview(self) -> str:
        trend = f", {self.trend}" if self.trend else ""
        return (
            f"Mastery {self.mastery:.0%} from {self.attempts:,} "
            f"answers{trend}. Ready is {READY:.0%} in every topic."
        )

    def as_data(self) -> dict[str, Any]:
        return dict(to_builtins(self))

    def as_blocks(self) -> Blocks:
        bars = tuple(
            (f"{t.title}{f' ({t.trend})' if t.trend else ''}", round(100 * t.mastery))
            for t in self.topics
        )
        blocks: Blocks = (
            *paragraph(self.overview),
            *paragraph(self.advice),
            Bars(bars, "Mastery by topic, in %", full=100),
        )
        if self.recurring_mistakes:
            lines = (
                (f"{h.name} ({h.times} times). Drill it: quizgen practice --family {h.family}",)
                for h in self.recurring_mistakes
            )
            blocks += (Paragraph((Strong(("Recurring mistakes",)),)), Bullets(tuple(lines)))
        rows = tuple(
            (f.family, str(f.attempts), str(f.level), f"{f.mastery:.0%}", "due" * f.due)
            for f in self.families
            if f.attempts
        )
        return (
            (*blocks, Table(("Family", "Answers", "Level", "Mastery", "Review"), rows))
            if rows
            else blocks
        )


def summarise(store: Store) -> Progress:
    now, standings = store.clock(), store.standings()
    rows = []
    for family in families():
        row = FamilyProgress(family.name, family.topic, family.title)
        if standing := standings.get(family.name):
            row.attempts, row.level = standing.attempts, standing.level
            row.mastery, row.due = round(standing.mastery(now), 3), standing.due <= now
        rows.append(row)
    by_topic = [
        TopicProgress(
            topic,
            title,
            round(fmean(row.mastery for row in rows if row.topic == topic), 3),
            _trend(store, topic),
        )
        for topic, title in topics().items()
    ]
    return Progress(
        attempts=sum(standing.attempts for standing in standings.values()),
        mastery=round(fmean(row.mastery for row in rows), 3),
        trend=_trend(store, None),
        topics=by_topic,
        families=rows,
        reviews_due=[row.family for row in rows if row.due],
        recurring_mistakes=sorted(
            (h for h in store.habits() if h.recurring), key=lambda h: -h.times
        ),
        next_family=next((f.title for f in course(families()) if f.name not in standings), None),
    )


def _trend(store: Store, topic: str | None) -> str:
    """The latest answers against those before, once there are enough."""
    recent = store.recent_credit(2 * _WINDOW, topic)
    if len(recent) < _WINDOW:
        return ""
    half = len(recent) // 2
    change = fmean(recent[:half]) - fmean(recent[half:])
    return "rising" if change > 0.15 else "falling" if change < -0.15 else "steady"
