"""This runs before any test imports NumPy or copies the environment."""

import gc
import os

# As the command does. Threads that wait for each other on a busy machine triple the time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The tests make many objects and few cycles, so collecting garbage often only costs time.
gc.set_threshold(100_000)
