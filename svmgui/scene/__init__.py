"""The Scene, its pure edits and the example generators."""
