import subprocess
import sys


def test_the_numerical_modules_load_no_plotting_library_nor_scikit_learn():
    code = "import sys; from lecture_lib import basis, bayes, data, selection, solvers; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()
    assert "lecture_lib.solvers" in loaded
    assert not {"matplotlib", "ipywidgets", "IPython", "sklearn"} & set(loaded)
