# The PyInstaller recipe. `python3 packaging/bootstrap.py bundle` runs it against an installed wheel.
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

# PyInstaller converts the PNG to .ico or .icns. A Linux program has its icon in the desktop entry.
icon = None if sys.platform == "linux" else str(files("svmgui.resources") / "icon.png")
with_data = ["svmgui.manual", "svmgui.resources", "ziamath", "ziafont", "latex2mathml", "qtawesome"]

analysis = Analysis(
    [str(Path(SPECPATH) / "launcher.py")],
    datas=[file for package in with_data for file in collect_data_files(package)] + copy_metadata("svmgui"),
    hiddenimports=[
        *collect_submodules("svmgui"),  # Explain views are discovered at run time.
        *collect_submodules("ziamath"),  # These two name their font packages in strings.
        *collect_submodules("ziafont"),
    ],
    excludes=[
        *("tkinter", "setuptools", "readline", "PIL._avif", "PIL._webp", "PySide6.QtNetwork"),
        *("pyqtgraph.examples", "pyqtgraph.opengl"),
    ],
    # The solver's disk cache is named after a hash of these source files.
    module_collection_mode={"svmgui.svm": "pyz+py", "numba._version": "pyz+py"},
)
analysis.datas = [entry for entry in analysis.datas if "translations" not in Path(entry[0]).parts]
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
    )


programs = [program("svmgui", console=sys.platform == "linux")]
if sys.platform == "win32":  # A program with no console window cannot print, so `fit` needs a second one.
    programs.append(program("svmgui-console", console=True))
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="svmgui")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="svmgui.app",
        icon=icon,
        version=version("svmgui"),
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": f"svmgui {kind}",
                    "CFBundleTypeExtensions": [extension],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
                for kind, extension in (("scene", "svmgui"), ("lesson", "svmlesson"))
            ],
        },
    )
