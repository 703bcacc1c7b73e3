from scripts import page_types


def test_the_pages_types_are_those_of_python():
    for name, content in page_types.files().items():
        written = (page_types.FOLDER / name).read_text(encoding="utf-8")
        assert written == content, "run: python -m scripts.page_types"
