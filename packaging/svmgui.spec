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
        "scipy.linalg.cython_blas",  # Numba's linear algebra.
        "scipy.linalg.cython_lapack",
    ],
    excludes=["tkinter", "pyqtgraph.examples", "pyqtgraph.opengl"],
    # Numba's disk cache is keyed on real source files.
    module_collection_mode={"svmgui.svm": "py"},
)
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon,
        argv_emulation=sys.platform == "darwin",  # A file opened in Finder arrives as an argument.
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
                    "CFBundleTypeName": "svmgui scene",
                    "CFBundleTypeExtensions": ["svmgui"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
            ],
        },
    )
