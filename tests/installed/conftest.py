"""The package as a student gets it: installed outside the checkout, on an awkward path or in an ASCII locale."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass
class Installation:
    home: Path

    @classmethod
    def of(cls, requirement, home):
        """Only the package itself is installed; its dependencies come from the tests' environment."""
        offline = ["--no-deps", "--no-build-isolation", "--no-cache", "--python", sys.executable]
        uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", *offline]
        subprocess.run([*uv, "--target", home / "packages", requirement], check=True)
        return cls(home)

    def python(self, *arguments):
        # Every file opened without a named encoding then fails on λ, as it would on Windows.
        locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"} if self.home.name.isascii() else {}
        environment = os.environ | locale | {"PYTHONPATH": str(self.home / "packages")}
        return subprocess.run(
            [sys.executable, *arguments], cwd=self.home, env=environment, capture_output=True, errors="replace"
        )

    def lecture_lib(self, *arguments):
        return self.python("-m", "lecture_lib", *arguments)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def from_wheel(wheel, tmp_path_factory):
    return Installation.of(wheel, tmp_path_factory.mktemp("wheel") / "mes cours d'été")


@pytest.fixture(scope="session")
def in_ascii_locale(wheel, tmp_path_factory):
    return Installation.of(wheel, tmp_path_factory.mktemp("ascii") / "my courses")


@pytest.fixture(scope="session")
def from_git(tmp_path_factory):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy is not a git checkout")
    return Installation.of(f"git+{CHECKOUT.as_uri()}", tmp_path_factory.mktemp("git") / "mes cours d'été")
