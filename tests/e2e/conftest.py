"""Debian's tools come first: a version manager's wrapper would slow down every start of one."""

import os

os.environ["PATH"] = f"/usr/bin:{os.environ['PATH']}"
