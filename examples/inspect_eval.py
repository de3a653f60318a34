"""The Inspect AI task from Python. On the command line it is `inspect eval overshare/privacy --model MODEL`.

python3 examples/inspect_eval.py openai-api/openai/MODEL
"""

import sys
from pathlib import Path

import inspect_ai

from overshare.inspect import privacy


def main(model: str) -> None:
    task = privacy(scenarios=str(Path(__file__).with_name("scenario.json")))
    [log] = inspect_ai.eval(task, model=model, display="none")
    if log.status != "success" or log.results is None:
        sys.exit(f"The evaluation failed; see {log.location}")
    for name, metric in log.results.scores[0].metrics.items():
        print(f"{name}: {metric.value}")


if __name__ == "__main__":
    main(sys.argv[1])
