import pytest

from kratos_workbench.session.lookup import Refusal
from kratos_workbench.session.scripting import evaluate, exec_python


def test_the_worker_itself_refuses_code_unless_it_is_allowed(monkeypatch, tmp_path):
    monkeypatch.delenv("KRATOS_MCP_ALLOW_EXEC", raising=False)
    witness = tmp_path / "ran"
    with pytest.raises(Refusal, match="turned off"):
        exec_python(None, f"open({str(witness)!r}, 'w')")
    assert not witness.exists()


@pytest.mark.parametrize(
    ("code", "value"),
    [("a = 2\na * 3", 6), ("result = 4\nprint()", 4), ("a = 1", None), ("", None)],
)
def test_code_gives_its_closing_expression_or_else_result(code, value):
    assert evaluate(code, {"result": "of earlier code"}) == value
