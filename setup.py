"""Installs the top-level folders under one namespace: `symbolic/` becomes `proofaudit.symbolic`, and so on."""

from setuptools import find_packages, setup

FOLDERS = {f"proofaudit.{name}": name for name in ("symbolic", "numeric", "theorems", "counterexamples")}
FOLDERS["proofaudit"] = "proofaudit"

setup(
    package_dir=FOLDERS,
    packages=[
        package
        for root, folder in FOLDERS.items()
        for package in (root, *(f"{root}.{inner}" for inner in find_packages(folder)))
    ],
)
