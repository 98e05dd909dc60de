import json

from kratos_workbench.supervisor import Supervisor


def supervisors_of(folder, state):
    (folder / "manifest.json").write_text("{}")
    (folder / "meta.json").write_text(json.dumps({"state": state}))
    return [Supervisor(folder, forks=False) for _ in range(2)]


def test_one_of_two_supervisors_gets_the_job(tmp_path):
    assert [one.claim() for one in supervisors_of(tmp_path, "queued")] == [True, False]


def test_a_job_that_was_given_up_is_not_started_late(tmp_path):
    assert not any(one.claim() for one in supervisors_of(tmp_path, "failed"))
