"""Shared controls and the application's theme."""
