import gc

import pytest

pytest.register_assert_rewrite("outside")


def pytest_collection_finish(session):
    """Hypothesis warns if the recursion limit changes under it, so raise that beforehand."""
    from oddcoin._model.limits import allow_deep_trees

    allow_deep_trees()
    # Tests build large trees, and the collector would keep scanning them, and all that is loaded.
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_sessionstart(session):
    """Compile once, before the workers start, so that no test's time limit goes on that."""
    if not hasattr(session.config, "workerinput"):
        from oddcoin._compiled.loading import load_kernels
        from oddcoin._solvers.local.kernels.subtree import grow_subtree
        from oddcoin._solvers.local.plans import PlanAnnealer
        from oddcoin._solvers.local.strategies import TreeGrower

        def load(kernels, meanwhile=lambda: None):
            load_kernels(kernels, lambda: None, meanwhile)

        # Two children compile side by side. The slowest kernel takes as long as all the others.
        others = [k for k in (*TreeGrower.kernels, *PlanAnnealer.kernels) if k is not grow_subtree]
        load([grow_subtree], meanwhile=lambda: load(others))
        load(others)
