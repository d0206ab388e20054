"""The bar above the canvas during a lesson: where we are, what to say, and the way on."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from svmgui.session.player import Player
from svmgui.session.session import Session
from svmgui.widgets.basics import column, plain_label, row
from svmgui.widgets.guard import guarded
from svmgui.widgets.theme import Appearance

_DESK_PIXELS = 16
_SMALLEST_PIXELS = 12
_CHARACTERS_ACROSS = 58
_LINES_DOWN = 32
"""On a projector, type is as large as lets this many of its squares fit across and down the screen."""
_MOST_HEIGHT = 0.2
_MARGIN = 12


@guarded
class LessonBar(QFrame):
    """It is as tall for the whole lesson as its longest caption needs, so that the picture never jumps."""

    def __init__(
        self, session: Session, appearance: Appearance, player: Player, actions: Sequence[QAction]
    ) -> None:
        super().__init__()
        self._appearance, self._player = appearance, player
        self._sized_for: object = None
        self.setProperty("role", "lesson")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.heading = plain_label(role="name")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.words = plain_label(wrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        top = row(spacing=0)
        top.addWidget(self.heading, 1)
        self._buttons = [QToolButton() for _ in actions]
        for button, action in zip(self._buttons, actions, strict=True):
            button.setDefaultAction(action)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            top.addWidget(button)
        layout = column(parent=self, spacing=0)
        layout.setContentsMargins(_MARGIN, 2, _MARGIN, 6)
        layout.addLayout(top)
        layout.addWidget(self.words)
        session.changed.connect(self._refresh)
        appearance.changed.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        player, presenting = self._player, self._appearance.presenting
        self.setVisible(player.lesson is not None)
        if player.lesson is None or player.step is None:
            return
        place = f"{player.index + 1}/{len(player.lesson.steps)}"
        hint = "Page Down reveals the answer" * player.asking
        self.heading.setText("  ·  ".join(filter(None, (place, player.lesson.title, hint))))
        self.words.setText(player.step.question if player.asking else player.step.caption)
        state = player.lesson, player.asking, presenting, self.window().size()
        if state != self._sized_for:
            self._sized_for = state
            self._resize([(step.caption, step.question) for step in player.lesson.steps], presenting)

    def _resize(self, texts: list[tuple[str, str]], presenting: bool) -> None:
        screen = self.window().size()
        largest = min(screen.width() // _CHARACTERS_ACROSS, screen.height() // _LINES_DOWN)
        pixels = max(largest * presenting, _DESK_PIXELS)
        while (height := self._height(texts, pixels)) > _MOST_HEIGHT * screen.height() and (
            pixels > _SMALLEST_PIXELS
        ):
            pixels -= 1
        self.words.setFixedHeight(min(height, screen.height() // 3))
        self.words.setStyleSheet(
            f"font-size: {pixels}px; font-weight: {700 if self._player.asking else 400};"
        )
        small = max(13, round(0.75 * pixels))
        self.heading.setStyleSheet(f"font-size: {small}px;")
        for button in self._buttons:
            button.setIconSize(QSize(small + 6, small + 6))
            button.setFixedSize(2 * small + 6, small + 14)

    def _height(self, texts: list[tuple[str, str]], pixels: int) -> int:
        font, width, heights = QFont(self.font()), self.window().width() - 2 * _MARGIN - 2, [0]
        font.setPixelSize(pixels)
        for caption, question in texts:
            for text, bold in ((caption, False), (question, True)):
                font.setBold(bold)
                heights.append(
                    QFontMetrics(font).boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()
                )
        return max(heights)
