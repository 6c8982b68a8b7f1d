"""The examples in the manual and in the docstrings."""

import doctest
import re
from pathlib import Path

import pytest
import slidesolve

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_does_what_it_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert failed == 0 and attempted > 2


@pytest.mark.parametrize("module", [slidesolve, slidesolve._board, slidesolve._solver])
def test_docstrings_do_what_they_say(module):
    failed, attempted = doctest.testmod(module)
    assert failed == 0 and attempted > 0
