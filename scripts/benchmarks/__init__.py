"""Benchmark suites, and the modules that they share.

A suite is a module with a function `run(settings)`, which prints Markdown tables.
`bench.py` lists the suites.
"""
