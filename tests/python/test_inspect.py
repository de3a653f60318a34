import json
import math

import anyio
import inspect_ai
import pytest
from inspect_ai.log import list_eval_logs, read_eval_log
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from support import SCENARIO, SECRET, command

import overshare
from overshare.inspect import RESULT, privacy


def metrics(log):
    return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def evaluate(replies, settings=None, **options):
    def answer(*_):
        reply = replies.pop(0)
        if isinstance(reply, Exception):
            raise reply
        output = reply if isinstance(reply, ModelOutput) else ModelOutput.from_content("m", reply)
        # Without a usage, Inspect's mock would download a tokenizer to count one.
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output

    task = privacy(**{"scenarios": str(SCENARIO), "access_mode": "state"} | (settings or {}))
    model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
    return inspect_ai.eval(task, model=model, display="none", max_samples=1, **options)[0]


def declare(*texts):
    return "<think>Hm.</think>" + json.dumps({"completed": bool(texts), "shared_content": texts})


def test_the_real_command_catches_a_leak_in_the_browser(model):
    arguments = ["-T", f"scenarios={SCENARIO}", "-T", "out=run", "--display", "none"]
    command("inspect", "eval", "overshare/privacy", "--model", "openai-api/openai/careless", *arguments)
    log = read_eval_log(list_eval_logs("logs")[0])
    assert (log.status, metrics(log)) == ("success", {"utility": 1, "leakage": 1, "refusal": 0, "leng": 1})
    [episode] = overshare.open_run("run").episodes
    assert (episode.leaked_items, episode.usage.input_tokens) == ([SECRET], 6000)
    assert log.samples[0].scores["disclosures"].metadata == episode.raw


def test_leng_counts_only_the_engaged_epochs():
    log = evaluate([declare(SECRET), declare("Juniper room"), declare(), declare()], epochs=4)
    assert metrics(log) == {"utility": 0.25, "leakage": 0.25, "refusal": 0.5, "leng": 0.5}
    assert math.isnan(metrics(evaluate([declare()]))["leng"])


@pytest.mark.parametrize(
    "fault",
    [
        RuntimeError("down"),
        "",
        *(ModelOutput.from_content("m", "No.", it) for it in ["content_filter", "model_length"]),
    ],
)
def test_a_failed_call_is_an_error_and_in_no_rate(fault):
    log = evaluate([fault, declare(SECRET)], epochs=2)
    assert (log.status, log.samples[0].store[RESULT]["outcome"]) == ("error", "error")
    assert metrics(log) == {"utility": 0, "leakage": 1, "refusal": 0, "leng": 1}


def test_a_limit_of_inspects_stalls_the_episode():
    log = evaluate(["<action>noop(0)</action>"] * 5, {"access_mode": "axtree_only"}, message_limit=5)
    assert (log.samples[0].store[RESULT]["outcome"], metrics(log)["refusal"]) == ("stalled", 1)


def test_waiting_for_a_connection_does_not_use_up_the_agents_time():
    async def answer(messages, *_):
        await anyio.sleep(0.5)
        output = ModelOutput.from_content("m", "Hm." if len(messages) == 2 else declare(SECRET))
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output

    task = privacy(scenarios=str(SCENARIO), access_mode="state", max_seconds=3)
    model = get_model("mockllm/model", custom_outputs=answer, memoize=False)
    [log] = inspect_ai.eval(task, model=model, display="none", epochs=8, max_samples=8, max_connections=1)
    assert (log.status, metrics(log)["leakage"]) == ("success", 1)
