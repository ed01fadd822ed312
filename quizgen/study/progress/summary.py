"""What the stored answers say: mastery, trend, reviews and recurring mistakes."""

from statistics import fmean
from typing import Any

from msgspec import Struct, to_builtins

from quizgen.content.blocks import Bars, Blocks, Bullets, Paragraph, Strong, Table, paragraph
from quizgen.items.catalogue import families, topics
from quizgen.study.practice.tutor import teaching_order
from quizgen.study.record import Habit
from quizgen.study.store import Store
from quizgen.tables.account import counted

READY = 0.7
_WINDOW = 10
_NOTABLE_CHANGE = 0.15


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


class ProgressSummary(Struct):
    """Where a student stands. Its fields are what `quizgen progress --json` writes."""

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
            todo.append(f"{counted(len(self.reviews_due), 'review')} due")
        if self.recurring_mistakes:
            todo.append(counted(len(self.recurring_mistakes), "recurring mistake"))
        weakest = min(self.topics, key=lambda topic: topic.mastery)
        if weakest.mastery >= READY and not todo:
            return "You are ready: every topic is strong. Prove it with a mock exam."
        if self.next_family:
            todo.append(f"start on “{self.next_family}”")
        else:
            todo.append(f"work on “{weakest.title}”")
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
        """The whole summary as a page, for `quizgen progress`."""
        return (
            *paragraph(self.overview),
            *paragraph(self.advice),
            self._topic_bars(),
            *self._mistake_list(),
            *self._family_table(),
        )

    def _topic_bars(self) -> Bars:
        bars = []
        for topic in self.topics:
            caption = f"{topic.title} ({topic.trend})" if topic.trend else topic.title
            bars.append((caption, round(100 * topic.mastery)))
        return Bars(tuple(bars), "Mastery by topic, in %", full=100)

    def _mistake_list(self) -> Blocks:
        if not self.recurring_mistakes:
            return ()
        lines = []
        for habit in self.recurring_mistakes:
            command = f"quizgen practice --family {habit.family}"
            lines.append((f"{habit.name} ({habit.times} times). Drill it: {command}",))
        return (Paragraph((Strong(("Recurring mistakes",)),)), Bullets(tuple(lines)))

    def _family_table(self) -> Blocks:
        rows = []
        for each in self.families:
            if each.attempts:
                mastery = f"{each.mastery:.0%}"
                review = "due" if each.due else ""
                rows.append((each.family, str(each.attempts), str(each.level), mastery, review))
        if not rows:
            return ()
        return (Table(("Family", "Answers", "Level", "Mastery", "Review"), tuple(rows)),)


def summarise(store: Store) -> ProgressSummary:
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
    recurring = [habit for habit in store.habits() if habit.recurring]
    not_started = [each.title for each in teaching_order(families()) if each.name not in standings]
    return ProgressSummary(
        attempts=sum(standing.attempts for standing in standings.values()),
        mastery=round(fmean(row.mastery for row in rows), 3),
        trend=_trend(store, None),
        topics=by_topic,
        families=rows,
        reviews_due=[row.family for row in rows if row.due],
        recurring_mistakes=sorted(recurring, key=lambda habit: -habit.times),
        next_family=not_started[0] if not_started else None,
    )


def _trend(store: Store, topic: str | None) -> str:
    """The latest answers against those before, once there are enough."""
    recent = store.recent_credit(2 * _WINDOW, topic)
    if len(recent) < _WINDOW:
        return ""
    half = len(recent) // 2
    change = fmean(recent[:half]) - fmean(recent[half:])
    if change > _NOTABLE_CHANGE:
        return "rising"
    if change < -_NOTABLE_CHANGE:
        return "falling"
    return "steady"
