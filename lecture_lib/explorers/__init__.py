"""Live pictures: one function for each, and a module for each lesson. ``ALL`` lists them by name."""

from lecture_lib.explorers.basis_functions import *
from lecture_lib.explorers.bayesian import *
from lecture_lib.explorers.complexity import *
from lecture_lib.explorers.curve_fitting import *
from lecture_lib.explorers.explorer import Explorer as Explorer
from lecture_lib.explorers.geometry import *
from lecture_lib.explorers.least_squares import *
from lecture_lib.explorers.multiple_outputs import *
from lecture_lib.explorers.noise_and_likelihood import *
from lecture_lib.explorers.registry import ALL as ALL
from lecture_lib.explorers.regularisation import *
from lecture_lib.explorers.sparsity import *
from lecture_lib.explorers.weight_table import WeightTable as WeightTable
from lecture_lib.explorers.your_own_data import *
