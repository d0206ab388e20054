"""The application's look: light or dark, at a desk or on a projector."""

from importlib import resources
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from svmgui.figure.marks import Colour, Marker
from svmgui.figure.shapes import OUTLINES
from svmgui.figure.style import Style

ThemeName = Literal["system", "light", "dark"]

_TICK = Path(str(resources.files("svmgui.resources") / "tick.svg"))
_ICON_PIXELS = 64
_SIZES = {"body": 13, "small": 11.4, "gap": 8, "pad": 4, "radius": 5, "row": 22, "tick": 13}
_SHEET = """
QWidget {{ font-size: {body}px; }}
QToolTip {{ color: {ink}; background: {paper}; border: 1px solid {line}; padding: 4px; }}
QLabel[role="quiet"] {{ color: {muted}; font-size: {small}px; }}
QLabel[role="name"] {{ color: {muted}; }}
QLabel[role="value"], QLabel[role="symbol"] {{ font-weight: 600; }}
QLabel[role="heading"], QPushButton[role="heading"] {{
    color: {ink}; font-weight: 700; text-align: left;
    border: none; background: none; padding: {gap}px 0 0 0; }}
QPushButton[role="heading"]:focus, QCheckBox:focus {{ color: {accent}; text-decoration: underline; }}
QFrame[role="tools"] {{ border: none; border-bottom: 1px solid {line}; }}
QFrame[role="divider"] {{ background: {line}; margin: 0 4px; }}
QScrollBar {{ background: none; border: none; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 2px; min-width: 6px; min-height: 6px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QMenuBar {{ background: {panel}; }}
QToolButton {{ border: 1px solid transparent; border-radius: {radius}px; padding: {pad}px; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton {{
    background: {paper}; border: 1px solid {line}; border-radius: {radius}px; padding: {pad}px {gap}px; }}
QToolButton:hover, QPushButton:hover {{ background: {hover}; }}
QToolButton:checked, QPushButton:checked {{ background: {chosen}; border-color: {accent}; }}
QToolButton:focus, QPushButton:focus, QLineEdit:focus {{ border-color: {ink}; }}
QLineEdit {{ background: {paper}; border: 1px solid {line}; border-radius: {radius}px; padding: 2px; }}
QCheckBox {{ spacing: {gap}px; }}
QCheckBox::indicator {{
    width: {tick}px; height: {tick}px; background: {paper}; border: 1px solid {muted}; border-radius: 3px; }}
QCheckBox::indicator:checked {{ background: {accent}; border-color: {accent}; image: url("{tick_image}"); }}
QCheckBox::indicator:focus {{ border-color: {ink}; }}
QComboBox {{ min-height: {row}px; }}
QSlider {{ min-height: {row}px; }}
QSlider::groove:horizontal {{ height: {groove}px; background: {line}; border-radius: 2px; }}
QSlider::sub-page:horizontal {{ background: {accent}; border-radius: 2px; }}
QSlider::handle:horizontal {{
    background: {accent}; width: {handle}px; margin: -{overhang}px 0; border-radius: {half_handle}px; }}
QSlider::handle:horizontal:focus {{ background: {ink}; }}
QSplitter::handle {{ background: {line}; }}
QProgressBar {{ background: {line}; border: none; border-radius: 2px; max-height: {groove}px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 2px; }}
QFrame[role="card"] {{ background: {panel}; border: 1px solid {line}; border-radius: {gap}px; }}
QFrame[role="card"][serious="true"] {{ background: {warning}; border-color: {warning_line}; }}
QFrame[role="lesson"] {{ background: {chosen}; border: none; border-bottom: 1px solid {line}; }}
QFrame[role="lesson"] QToolButton {{ padding: 0; }}
QFrame[role="bar"] {{ border: none; border-top: 1px solid {line}; }}
"""


class Appearance(QObject):
    changed = Signal()

    def __init__(self, theme: ThemeName = "system", parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme = theme
        self.presenting = False
        self.zoom = 1.0
        self.style = Style()
        QApplication.setStyle("Fusion")
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._restyle)
        self._restyle()

    def set_theme(self, theme: ThemeName) -> None:
        self.theme = theme
        self._restyle()

    def set_presenting(self, presenting: bool, zoom: float = 1.0) -> None:
        if (presenting, zoom) != (self.presenting, self.zoom):
            self.presenting, self.zoom = presenting, zoom
            self._restyle()

    def size(self, units: float) -> int:
        return round(units * self.zoom)

    def _restyle(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if self.theme == "system" else self.theme == "dark"
        self.style = style = Style(dark=dark, strong=self.presenting)
        accent, warning = Colour.of("4C9BE0" if dark else "1769B0"), Colour.of("E08A00")
        colours = {
            "paper": style.paper,
            "ink": style.ink,
            "muted": style.muted,
            "panel": style.paper.mixed(style.ink, 0.055 if dark else 0.035),
            "hover": style.paper.mixed(style.ink, 0.11),
            "line": style.paper.mixed(style.ink, 0.3 if self.presenting else 0.19),
            "accent": accent,
            "chosen": style.paper.mixed(accent, 0.17),
            "warning": style.paper.mixed(warning, 0.16),
            "warning_line": warning,
        }
        overhang, half_groove = self.size(5), self.size(2)
        sizes = {name: self.size(units) for name, units in _SIZES.items()} | {
            "groove": 2 * half_groove,
            "overhang": overhang,
            "handle": 2 * (overhang + half_groove),
            "half_handle": overhang + half_groove,
        }
        named = {name: QColor(*colour) for name, colour in colours.items()}
        QApplication.setPalette(_palette(named))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setStyleSheet(
            _SHEET.format(
                **{name: c.name() for name, c in named.items()}, **sizes, tick_image=_TICK.as_posix()
            )
        )
        self.changed.emit()


def icon(name: str) -> QIcon:
    """A Material Design icon in the current text colour."""
    import qtawesome  # Its fonts take a while to load.

    palette = QApplication.palette()
    disabled = palette.color(QPalette.ColorGroup.Disabled, QPalette.ColorRole.Text)
    return qtawesome.icon(
        f"mdi6.{name}", color=palette.color(QPalette.ColorRole.Text), color_disabled=disabled
    )


def marker_icon(marker: Marker) -> QIcon:
    """A marker's shape in its colour."""
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setWindow(-80, -80, 160, 160)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(*marker.fill or Colour(0, 0, 0)))
        if marker.shape in OUTLINES:
            painter.drawPolygon([QPointF(*corner) for corner in 110 * OUTLINES[marker.shape]])
        else:
            painter.drawEllipse(QPointF(), 55, 55)
    return QIcon(pixmap)


def _palette(colours: dict[str, QColor]) -> QPalette:
    palette, role = QPalette(colours["panel"]), QPalette.ColorRole
    texts = role.WindowText, role.Text, role.ButtonText, role.ToolTipText
    for name, roles in {
        "panel": (role.Window, role.AlternateBase),
        "paper": (role.Base, role.Button, role.ToolTipBase, role.HighlightedText),
        "ink": texts,
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
    }.items():
        for each in roles:
            palette.setColor(each, colours[name])
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#8F949C"))
    return palette
