"""Moves through a lesson, while the user's own work waits on the shelf."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from svmgui.formats.opening import Opened
from svmgui.scene.controls import Button, Notice
from svmgui.scene.lesson import Lesson, Step
from svmgui.session.session import Session, Work


class Player(QObject):
    """A step keeps what was done to it until it is reset, so a slip on the clicker costs nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.lesson: Lesson | None = None
        self.index = 0
        self.asking = False
        """The step's question is up, and its answer is held back."""
        self.all_controls = False
        self._visited: dict[int, Work] = {}
        session.changed.connect(self._follow)

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def at_start(self) -> bool:
        return self.step is None or (self.index == 0 and (self.asking or not self.step.question))

    @property
    def at_end(self) -> bool:
        return self.lesson is None or (self.index == len(self.lesson.steps) - 1 and not self.asking)

    def drawn_in(self) -> dict[int, Work]:
        """The work of the steps whose points were changed and not saved, by index."""
        works = self._visited | {self.index: self._session.work} if self.lesson else {}
        return {
            index: work
            for index, work in sorted(works.items())
            if work.unsaved and work.state.document.is_drawn_in(work.state.scene)
        }

    def start(self, lesson: Lesson, index: int = 0, visited: dict[int, Work] | None = None) -> None:
        self._offer_way_back()
        self.lesson, self.all_controls, self._visited = lesson, False, visited or {}
        self._show(index, asking=not visited)

    def forward(self) -> None:
        if self.asking:
            self._move(self.index, asking=False)
        elif not self.at_end:
            self._move(self.index + 1, asking=True)

    def back(self) -> None:
        if self.step and self.step.question and not self.asking:
            self._move(self.index, asking=True)
        elif not self.at_start:
            self._move(self.index - 1, asking=False)

    def reset(self) -> None:
        self._visited.pop(self.index, None)
        self._show(self.index, self.asking)

    def flip_controls(self) -> None:
        self.all_controls = not self.all_controls
        self._session.visit(self._session.work, self._controls())

    def leave(self) -> None:
        self._offer_way_back()
        self._session.return_to_own_work()

    def _offer_way_back(self) -> None:
        if self.lesson and (drawn := self.drawn_in()):
            back = Button("lesson-return", "Go back", command=partial(self._return, self.lesson, drawn))
            self._session.announce(
                Notice("The points that you changed in that lesson were not saved.", (back,))
            )

    def _return(self, lesson: Lesson, drawn: dict[int, Work]) -> None:
        self._session.announce(None)
        self.start(lesson, max(drawn), drawn)

    def _controls(self) -> frozenset[str] | None:
        keys = None if self.all_controls or self.step is None else self.step.controls
        return None if keys is None else frozenset(keys)

    def _move(self, index: int, asking: bool) -> None:
        self._visited[self.index] = self._session.work
        self._show(index, asking)

    def _show(self, index: int, asking: bool) -> None:
        assert self.lesson is not None
        step = self.lesson.steps[index]
        self.index, self.asking = index, asking and bool(step.question)
        self._session.only_view = step.scene.explain
        work = self._visited.get(index) or Work.begin(Opened(step.scene))
        if step.question:
            scene = (step.posed if self.asking else step.revealed)(work.state.scene)
            work = replace(work, state=replace(work.state, scene=scene))
        self._session.visit(work, self._controls())

    def _follow(self) -> None:
        if self._session.shelved is None:
            self.lesson, self.asking, self._visited = None, False, {}
        elif self.asking and not self._session.scene.model_hidden:
            self.forward()  # The model was revealed by other means.
