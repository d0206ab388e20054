@echo off
rem Open .svmgui files with the bundle in this folder, for the current user.
setlocal
set "classes=HKCU\Software\Classes"
reg add "%classes%\.svmgui" /ve /d "svmgui.scene" /f || exit /b 1
reg add "%classes%\svmgui.scene" /ve /d "svmgui scene" /f || exit /b 1
reg add "%classes%\svmgui.scene\DefaultIcon" /ve /d "%~dp0svmgui.exe,0" /f || exit /b 1
reg add "%classes%\svmgui.scene\shell\open\command" /ve /d "\"%~dp0svmgui.exe\" \"%%1\"" /f || exit /b 1
echo svmgui now opens .svmgui files.
