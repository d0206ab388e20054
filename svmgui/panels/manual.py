"""The manual, read inside the window, so that it needs no network."""

from importlib import resources

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlockFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QPushButton, QTextBrowser, QWidget

from svmgui.widgets.basics import column, row

_SIZE = 960, 660
_PICTURE_WIDTH = 860


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Pictures are narrowed to the page, since Qt shows them at their own size."""
        content = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or content is None:
            return content
        return QImage.fromData(content).scaledToWidth(
            _PICTURE_WIDTH, Qt.TransformationMode.SmoothTransformation
        )


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.browser = _Browser(openExternalLinks=True)
        self.browser.setAccessibleName("Manual")
        self.browser.document().setDocumentMargin(18)
        self.browser.sourceChanged.connect(self._space_out)
        self.browser.setSource(QUrl.fromLocalFile(str(resources.files("svmgui.manual") / "index.md")))
        back, contents = QPushButton("Back", autoDefault=False), QPushButton("Contents", autoDefault=False)
        back.clicked.connect(self.browser.backward)
        contents.clicked.connect(self.browser.home)
        column(self.browser, parent=self, margin=8).insertLayout(0, row(back, contents, None))
        self.resize(*_SIZE)

    def _space_out(self) -> None:
        """Qt sets Markdown's headings tight against the text above."""
        block, roomy = self.browser.document().begin().next(), QTextBlockFormat()
        roomy.setTopMargin(18)
        while block.isValid():
            if block.blockFormat().headingLevel():
                QTextCursor(block).mergeBlockFormat(roomy)
            block = block.next()
