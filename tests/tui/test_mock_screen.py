"""Mock exams in the terminal."""

from time import monotonic

from driving import answer, drive, snapshot
from study_samples import StoppedClock

from quizgen.study.mock.activity import MockActivity
from quizgen.study.mock.sitting import Mock
from quizgen.study.store import Store


def test_a_mock_is_sat_flagged_and_reviewed():
    mock = Mock.open("srm", Store(), StoppedClock(), seed="1")

    async def script(pilot, text):
        await pilot.press("f1")
        assert "flag or unflag" in text()
        await pilot.press("escape")
        await answer(pilot, mock.tasks[0].item.right_text)
        assert "Correct" not in text()
        await pilot.press("ctrl+t", "ctrl+n", "z")
        await snapshot(pilot, text, "mock")
        await pilot.press("ctrl+p", "ctrl+p")
        assert f"Answer: {mock.tasks[0].item.right_text}" in text()
        await pilot.press("ctrl+g")
        assert "Unreadable: 3. Flagged: 2." in text()
        await pilot.press("down", "enter")
        await snapshot(pilot, text, "mock-results")
        assert "Score: 1/10" in text()

    drive(MockActivity(mock), script)


def test_a_mock_hands_itself_in_when_time_is_up():
    mock = Mock.open("srm", Store(), monotonic, seed="1")
    mock.allowed = 0.1

    async def script(pilot, text):
        await pilot.pause(1.3)
        assert "Score: 0/10" in text()

    drive(MockActivity(mock), script)
