"""Entry point, command line, window and menus: wiring only."""
