"""The side panels and docks. They never import each other."""
