"""The features of the log-linear model, a file each.

A feature's function passes its value to `credit`. The search calls it for the weighted score, and
an n-best list calls it again to collect the value, so the two cannot disagree. A new feature is a
file, a place in `vector.py`, and a line in `scoring.py`.
"""
