"""The example notebooks."""

import shutil

import pytest

from ..support import ROOT


@pytest.mark.parametrize("name", ["gas", "moon"])
@pytest.mark.not_under_wine("Jupyter needs a system DLL that Wine 8 lacks")
def test_the_examples_run(name, tmp_path):
    import nbformat
    from nbclient import NotebookClient

    shutil.copytree(ROOT / "docs/images", tmp_path / "images")
    notebook = nbformat.read(ROOT / "docs" / f"{name}.ipynb", 4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    (tuned,) = (cell for cell in notebook.cells if ".interact(" in cell.source)
    widget, picture = (output.data for output in tuned.outputs)
    assert "application/vnd.jupyter.widget-view+json" in widget
    assert "image/png" in picture
    assert (tmp_path / "exported" / f"{name}.frag").exists()
