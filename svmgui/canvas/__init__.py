"""Shows Figures on screen and turns gestures into edits."""
