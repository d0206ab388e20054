"""See how support vector machines work."""
