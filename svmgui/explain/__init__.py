"""The Explain views, one module each."""
