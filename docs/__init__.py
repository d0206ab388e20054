"""The manual, which ships as svmgui.manual so that the window can show it."""
