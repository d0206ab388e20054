"""The current Scene, its history, and the threads that follow it."""
