# shellcheck shell=bash
# The tools that check exported packages.
need patchelf command -v patchelf
python_tools problemtools==1.20260907
