"""Choosing a model's complexity: by validation, by bias and variance, and by the evidence."""

from lecture_lib.selection.evidence import EvidenceMaximum, maximise_evidence
from lecture_lib.selection.leverage import leave_one_out
from lecture_lib.selection.occam import evidence_terms
from lecture_lib.selection.resampling import BiasVariance, bias_variance, bias_variance_path
from lecture_lib.selection.validation import FoldValidation, Validation, cross_validate, folds

__all__ = [
    "BiasVariance",
    "EvidenceMaximum",
    "FoldValidation",
    "Validation",
    "bias_variance",
    "bias_variance_path",
    "cross_validate",
    "evidence_terms",
    "folds",
    "leave_one_out",
    "maximise_evidence",
]
