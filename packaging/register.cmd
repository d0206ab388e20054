@echo off
rem Open scenes and lessons with the bundle in this folder, for the current user.
setlocal
set "classes=HKCU\Software\Classes"
reg add "%classes%\.svmgui" /ve /d "svmgui.document" /f || exit /b 1
reg add "%classes%\.svmlesson" /ve /d "svmgui.document" /f || exit /b 1
reg add "%classes%\svmgui.document" /ve /d "svmgui document" /f || exit /b 1
reg add "%classes%\svmgui.document\DefaultIcon" /ve /d "%~dp0svmgui.exe,0" /f || exit /b 1
reg add "%classes%\svmgui.document\shell\open\command" /ve /d "\"%~dp0svmgui.exe\" \"%%1\"" /f || exit /b 1
echo svmgui now opens .svmgui and .svmlesson files.
