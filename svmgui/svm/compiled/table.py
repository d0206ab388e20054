"""The layout of the arrays that compiled code shares with Python."""

# A table has one column for each variable of the quadratic programme, and these rows.
BETA, LOW, HIGH, GRADIENT, DIAGONAL, TARGET = range(6)
ROWS = 6

LARGEST_SET = 3584
LARGEST_BASIS = 1280
BUCKETS = 256
PANEL = 8 * (LARGEST_BASIS + 2)
"""How much room to leave after the kernel rows, for extending the Cholesky factor."""

SPACE = "Tuple((f8[:, ::1], f8[:, ::1], f8[::1], f8[:, ::1], f8[:, ::1], i8[:, ::1], f8[::1]))"
"""A working set's points, table, kernel rows, Cholesky factor, scratch, marks and memory."""
# Rows of scratch, after the four that Newton steps use, and rows of marks.
NO_RISE, NO_FALL, BEFORE, AMOUNTS = range(4, 8)
SLOTS, BASIS, MEMBER, COMPANIONS, CHOSEN = range(5)

# Memory, which lets a solve pause. First the latest measurements of the whole programme,
GAP, LEVEL, OTHER_LEVEL, WEIGHT, REWARD, PEAK, UNIT, WANTED, NOISE = range(9)
# with each group's count of free variables and of violators,
FREE, VIOLATORS = 9, 11
# then running totals, with work in rough nanoseconds,
STEPS, WORK, WEAR, PATIENCE, FACTORED, SHIFT = range(13, 19)
# then whether the last set was a neighbourhood, and the latest work per gain of each kind of set,
LOCAL, GLOBAL_PRICE, LOCAL_PRICE = range(19, 22)
# then the state of the present working set.
SIZE, SPLIT, TOLERANCE, OPENED, GAIN, CACHED, SCANNED, TRAVEL, SMO_WORK, SMO_GAIN = range(22, 32)
MEMORY = 32

ROUNDING = 4 * 2.0**-52
