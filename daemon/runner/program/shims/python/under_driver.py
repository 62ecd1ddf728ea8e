"""Makes a driver's imports of the student's files quiet, as when the judge calls a function."""

import contextlib
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

import quiet_import


class QuietLoader(SourceFileLoader):
    def exec_module(self, module):
        """The importer takes whichever module then has this name."""
        with contextlib.redirect_stdout(sys.__stdout__):
            quiet_import.load(self.path, module.__name__).__spec__ = module.__spec__


class QuietFinder:
    def __init__(self, paths):
        self.paths = {os.path.abspath(path) for path in paths}

    def find_spec(self, name, path=None, target=None):
        spec = PathFinder.find_spec(name, path, target)
        if not spec or spec.origin not in self.paths or spec.submodule_search_locations:
            return None
        spec.loader = QuietLoader(name, spec.origin)
        return spec


def report_error(kind, error, trace):
    """A name may be unknown only because the import that would have set it was passed over."""
    last = trace
    while last and last.tb_next:
        last = last.tb_next
    missing = last.tb_frame.f_globals.get("__missing__", {}) if last else {}
    if kind is NameError and (lacking := missing.get(getattr(error, "name", None))):
        error = ModuleNotFoundError(f"No module named '{lacking}'").with_traceback(trace)
    sys.__excepthook__(type(error), error, trace)


def install(paths):
    sys.excepthook = report_error
    sys.meta_path.insert(sys.meta_path.index(PathFinder), QuietFinder(paths))
