"""The list of mock exams that can be started or carried on."""

from quizgen.exams.blueprint import built_in
from quizgen.study.activity import Outcome
from quizgen.study.menus import Menu, MenuEntry
from quizgen.study.mock.activity import MockActivity
from quizgen.study.mock.sitting import Clock, Mock
from quizgen.study.store import Store
from quizgen.study.views import MenuRow

_LISTED_FIRST = "srm"


def mock_menu(store: Store, clock: Clock) -> Menu:
    def entry(name: str, caption: str, *, negative_marking: bool = False) -> MenuEntry:
        def sit() -> Outcome:
            mock = Mock.open(name, store, clock, negative_marking=negative_marking)
            return Outcome(closes=True, opens=MockActivity(mock))

        row_id = f"{name}:negative" if negative_marking else name
        return MenuEntry(MenuRow(row_id, caption), sit)

    entries = []
    for name in sorted(built_in(), key=lambda name: name != _LISTED_FIRST):
        if store.unfinished_mock(name):
            entries.append(entry(name, f"{name}: carry on where you left off"))
        else:
            entries.append(entry(name, name))
            entries.append(entry(name, f"{name}, with negative marking", negative_marking=True))
    preface = "The clock starts at once. There is no feedback until you hand in."
    return Menu("Mock exam", entries, preface)
