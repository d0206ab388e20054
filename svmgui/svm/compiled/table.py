"""The rows of a table of variables, which has one column for each variable of the quadratic programme."""

BETA, LOW, HIGH, GRADIENT, DIAGONAL, TARGET = range(6)
ROWS = 6
