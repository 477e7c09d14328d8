import pytest

from lecture_lib import course


@pytest.mark.parametrize("route", ["from_wheel", "from_git", "in_ascii_locale"])
def test_start_check_and_an_explorer_work_outside_the_checkout(route, request):
    installed = request.getfixturevalue(route)
    probe = (
        "from lecture_lib import explorers; explorers.own_data().snapshot(); print('packages' in explorers.__file__)"
    )
    assert installed.python("-c", probe).stdout.strip() == "True"

    assert installed.lecture_lib("start", "term one", "--no-launch").returncode == 0
    folder = installed.home / "term one"
    assert len(list(folder.rglob("*.ipynb"))) == len(course.all_notebooks())

    solved = installed.lecture_lib("check", str(folder / "solutions/01_curve_fitting.ipynb"))
    assert solved.returncode == 0, solved.stdout + solved.stderr
    untouched = installed.lecture_lib("check", str(folder / "exercises/01_curve_fitting.ipynb"))
    assert untouched.returncode == 1 and "not attempted" in untouched.stdout
