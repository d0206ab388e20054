"""A sentence on a card, with its mends as buttons."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QProgressBar

from svmgui.scene.controls import Notice
from svmgui.session.session import Session
from svmgui.widgets.basics import column, plain_label, row
from svmgui.widgets.form import Form
from svmgui.widgets.theme import Appearance


class NoticeCard(QFrame):
    def __init__(self, session: Session, appearance: Appearance, stacked: bool = False) -> None:
        super().__init__()
        self.notice: Notice | None = None
        self.setProperty("role", "card")
        self._text = plain_label(wrap=True)
        self._buttons = Form(session, appearance, terse=True, spacing=4)
        self._progress = QProgressBar(textVisible=False)
        layout = column(parent=self, margin=9)
        line = column() if stacked else row(spacing=12)
        line.addWidget(self._text, 1)
        line.addWidget(self._buttons)
        layout.addLayout(line)
        layout.addWidget(self._progress)
        self.hide()

    def present(self, notice: Notice | None, progress: float | None = None) -> None:
        self.notice = notice
        if notice:
            self._text.setText(notice.text)
            self._buttons.present(notice.mends, columns=max(1, len(notice.mends)))
            self._buttons.setVisible(bool(notice.mends))
            self._progress.setVisible(progress is not None)
            self._progress.setValue(round(100 * (progress or 0)))
            if self.property("serious") != notice.serious:
                self.setProperty("serious", notice.serious)
                self.style().polish(self)
        self.setVisible(notice is not None)

    def size_within(self, width: int) -> QSize:
        """One line if that fits, and wrapped if not."""
        buttons = self._buttons.sizeHint().width() + 12 if self.notice and self.notice.mends else 0
        width = min(width, self._text.fontMetrics().horizontalAdvance(self._text.text()) + buttons + 36)
        return QSize(width, self.heightForWidth(width))
