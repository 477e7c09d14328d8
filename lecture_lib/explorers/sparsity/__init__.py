"""Lesson 07: the lasso and sparsity."""

from lecture_lib.explorers.sparsity.constraint import constraint_region, lambda_and_eta
from lecture_lib.explorers.sparsity.diabetes import diabetes_path
from lecture_lib.explorers.sparsity.paths import lasso_and_ridge
from lecture_lib.explorers.sparsity.penalty import penalty_contours, shrinkage_rules

__all__ = [
    "constraint_region",
    "diabetes_path",
    "lambda_and_eta",
    "lasso_and_ridge",
    "penalty_contours",
    "shrinkage_rules",
]
