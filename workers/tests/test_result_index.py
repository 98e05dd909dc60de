import json
import threading

from kratos_workbench.result_index import ResultIndex


def test_index_takes_whole_lines_and_gives_paths_relative_to_each_copy(tmp_path):
    results = tmp_path / "workbench_results" / "job"
    results.mkdir(parents=True)
    events = tmp_path / "events.jsonl"
    record = {"type": "result", "file": str(results / "é_1.vtu"), "time": 0.1, "step": 1}
    second = json.dumps({**record, "step": 2})
    events.write_text(f'{{"type": "step"}}\n{json.dumps(record)}\n{second[:20]}')
    index = ResultIndex(
        {
            "job_id": "job",
            "events_file": str(events),
            "execution_case_dir": str(tmp_path),
            "results_dir": str(results),
        }
    )
    ended = threading.Event()
    ended.set()

    def published(folder):
        index.publish_until(ended)
        records = json.loads((folder / "result-index.json").read_text())["records"]
        return [(record["file"], record["step"]) for record in records]

    assert published(tmp_path) == [("workbench_results/job/é_1.vtu", 1)]
    with events.open("a") as file:
        file.write(f"{second[20:]}\n")
    assert published(results) == [("é_1.vtu", 1), ("é_1.vtu", 2)]
