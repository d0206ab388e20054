#!/bin/sh
# Put the bundle in this folder into the current user's application menu, and open scenes and lessons with it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}

install -D -m 644 "$here/icon.svg" "$data/icons/hicolor/scalable/apps/svmgui.svg"
install -D -m 644 "$here/svmgui-mime.xml" "$data/mime/packages/svmgui.xml"
mkdir -p "$data/applications"
# A desktop entry unescapes a quoted argument twice, and gives % a meaning.
program=$(printf '%s' "$here/svmgui" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/svmgui.desktop"
    printf 'Exec="%s" %%f\n' "$program"
} >"$data/applications/svmgui.desktop"

if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "svmgui is in the application menu and opens .svmgui and .svmlesson files."
