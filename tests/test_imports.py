from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_an_import_cycle():
    """import-linter compares whole packages, so it cannot check this within `dialogue`."""
    graph = grimp.build_graph("voicecaller", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # A cycle raises CycleError.
    assert order.index("voicecaller.rules.game") < order.index("voicecaller.cli.play")
