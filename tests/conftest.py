import pytest

pytest.register_assert_rewrite("outside")


def pytest_collection_finish(session):
    """Hypothesis warns if the recursion limit changes under it, so raise that beforehand."""
    from oddcoin._model.limits import allow_deep_trees

    allow_deep_trees()


def pytest_sessionstart(session):
    """Compile once, before the workers start, so that no test's time limit goes on that."""
    if not hasattr(session.config, "workerinput"):
        from oddcoin._compiled.loading import load_kernels
        from oddcoin._solvers.local.plans import PlanAnnealer
        from oddcoin._solvers.local.strategies import TreeGrower

        load_kernels((*TreeGrower.kernels, *PlanAnnealer.kernels), lambda: None, lambda: None)
