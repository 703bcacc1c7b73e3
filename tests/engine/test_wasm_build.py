"""A shortcut whose pattern has left LLVM's code costs speed, and must not stop the build."""

import pytest

from goldener_drache.engine.wasm import build
from goldener_drache.engine.wasm.shortcuts import with_shortcuts


@pytest.mark.filterwarnings("error:the shortcut")
def test_every_shortcut_finds_its_code_in_the_kernel():
    assert build.build().startswith(b"\0asm")


def test_code_without_the_patterns_is_left_as_it_is():
    assert with_shortcuts("ret void") == ("ret void", ["as_bits", "as_floats"])


def test_an_unused_shortcut_is_a_warning_even_from_the_cache(monkeypatch):
    monkeypatch.setattr(build.cache, "read", lambda name: b"as_bits\n\0asm\n")
    with pytest.warns(UserWarning, match="the shortcut as_bits finds no code"):
        assert build.build() == b"\0asm\n"
