"""The solver, its kernels and formulations, and scikit-learn-style estimators."""
