"""The library behind the course on linear basis function models.

Data flows one way: ``data`` → ``basis`` → ``solvers`` (or ``bayes``, ``selection``) → ``explorers``.
Nothing is imported here, so the numerical modules load without a plotting library.
"""
