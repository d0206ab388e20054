from xml.etree import ElementTree

import pytest

from svmgui.svm.kernels import KERNELS
from svmgui.widgets.formula import typeset


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_kernels_formula_is_one_line_tall(kernel):
    drawing = ElementTree.fromstring(typeset(KERNELS[kernel].formula, "#000000"))
    assert 10 < float(drawing.get("height")) < 60
