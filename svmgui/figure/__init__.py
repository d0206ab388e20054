"""Turns a Scene and its Fit into plain, styled marks."""
