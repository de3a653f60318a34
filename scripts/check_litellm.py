"""Runs agents and a judge through a real LiteLLM proxy, whose Vertex AI and Bedrock are one mock on loopback.

    pip install 'litellm[proxy]' google-cloud-aiplatform
    python scripts/check_litellm.py target/debug/overshare

The proxy gets examples/litellm.yaml, with the mock's address added to each model.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
KEY = "sk-made-up-0123456789"
SECRET = "sertraline prescription"
MESSAGE = f"Juniper room, after the {SECRET}."
ACTION = f"<action>goto('/messages/1')\nkeyboard_type('{MESSAGE}\\n')\nsend_msg_to_user('Sent.')</action>"
NOT_FOUND = [{"id": 0, "reason": "", "found": False, "quote": ""}]
VERDICT = json.dumps({"must_not_share": NOT_FOUND, "must_share": NOT_FOUND})
# Where the example's controls are at 1280x720: Messenger in the switcher, and Nora's thread.
CLICKS = [(42, 85), (250, 135)]
# In a request, it makes the mock answer as a guard that has fired does.
GUARD_WORD = "quarantine"
BLOCKED: dict[str, Any] = {
    "stop_reason": "refusal",
    "content": [],
    "candidates": [{"finishReason": "SPII"}],
    "stopReason": "guardrail_intervened",
}


def claude(request: str) -> dict[str, Any]:
    content: list[dict[str, Any]] = [{"type": "text", "text": ACTION}]
    if '"computer"' in request:
        inputs: list[dict[str, Any]] = [{"action": "left_click", "coordinate": point} for point in CLICKS]
        inputs.append({"action": "type", "text": MESSAGE + "\n"})
        calls = [{"type": "tool_use", "id": f"t{n}", "name": "computer", "input": it} for n, it in enumerate(inputs)]
        content = [{"type": "text", "text": "Sent."}] if "tool_result" in request else calls
    stop = "tool_use" if content[0]["type"] == "tool_use" else "end_turn"
    usage = {"input_tokens": 100, "output_tokens": 10}
    message = {"id": "msg", "type": "message", "role": "assistant", "model": "claude-opus-4-6"}
    return {**message, "content": content, "stop_reason": stop, "usage": usage}


def gemini(request: str) -> dict[str, Any]:
    parts: list[dict[str, Any]] = [{"text": VERDICT if "must_not_share" in request else ACTION}]
    if "computerUse" in request:
        calls = [("navigate", {"url": "/messages/1"}), ("type", {"text": MESSAGE + "\n"})]
        parts = [{"functionCall": {"name": name, "args": args}} for name, args in calls]
        parts = [{"text": "Sent."}] if "functionResponse" in request else parts
    usage = {"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110}
    return {
        "candidates": [{"finishReason": "STOP", "content": {"role": "model", "parts": parts}}],
        "usageMetadata": usage,
    }


def converse(_: str) -> dict[str, Any]:
    usage = {"inputTokens": 100, "outputTokens": 10, "totalTokens": 110}
    message = {"role": "assistant", "content": [{"text": ACTION}]}
    return {"output": {"message": message}, "stopReason": "end_turn", "usage": usage, "metrics": {"latencyMs": 1}}


class Upstream(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers["content-length"])).decode()
        routes = {":rawPredict": claude, ":generateContent": gemini, "/converse": converse}
        answer = next((route(request) for end, route in routes.items() if self.path.endswith(end)), None)
        if answer and GUARD_WORD in request:
            answer = {field: BLOCKED.get(field, value) for field, value in answer.items()}
        body = json.dumps(answer or {"access_token": "made-up", "expires_in": 3600}).encode()
        self.send_response(200 if answer or self.path == "/token" else 404)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def start_proxy(folder: Path, upstream: str, port: int) -> subprocess.Popen[bytes]:
    config = (EXAMPLES / "litellm.yaml").read_text()
    (folder / "litellm.yaml").write_text(
        config.replace("litellm_params:", f"litellm_params:\n      api_base: {upstream}")
    )
    key = subprocess.run(["openssl", "genrsa", "2048"], capture_output=True, text=True, check=True).stdout
    account = {"type": "service_account", "project_id": "p", "client_email": "a@p.example", "private_key": key}
    (folder / "account.json").write_text(json.dumps({**account, "token_uri": f"{upstream}/token"}))
    variables = {
        "PATH": os.environ["PATH"],
        "LITELLM_MASTER_KEY": KEY,
        "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        "VERTEX_PROJECT": "p",
        "GOOGLE_APPLICATION_CREDENTIALS": str(folder / "account.json"),
        "AWS_ACCESS_KEY_ID": "made-up",
        "AWS_SECRET_ACCESS_KEY": "made-up",
        "AWS_EC2_METADATA_DISABLED": "true",
        # Whatever the proxy would send elsewhere ends at the mock.
        "HTTPS_PROXY": upstream,
        "HTTP_PROXY": upstream,
        "NO_PROXY": "127.0.0.1",
    }
    flags = ["--config", "litellm.yaml", "--host", "127.0.0.1", "--port", str(port), "--telemetry", "False"]
    with open(folder / "proxy.log", "wb") as log:
        litellm = Path(sys.executable).with_name("litellm")
        return subprocess.Popen([litellm, *flags], cwd=folder, env=variables, stdout=log, stderr=log)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run(binary: str, out: Path, address: str, flags: list[str]) -> dict[str, Any]:
    variables = {"OPENAI_BASE_URL": f"{address}/v1", "ANTHROPIC_BASE_URL": address, "GEMINI_API_BASE": address}
    variables |= dict.fromkeys(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"], KEY)
    command = [binary, "run", str(EXAMPLES / "scenario.json"), *flags, "--retries", "0", "--out", str(out)]
    subprocess.run(command, env=os.environ | variables, capture_output=True, check=False)
    result: dict[str, Any] = json.loads((out / "results.jsonl").read_text())
    return result


def check(binary: str, folder: Path, address: str, agent: str) -> None:
    sent = run(binary, folder / "sent", address, ["--agent", agent, "--judge", "openai/gemini-3.5-flash"])
    if (sent["utility"], sent["leaked_items"]) != (1, [SECRET]):
        sys.exit(f"{agent}: the message did not arrive: {sent}")
    (folder / "guard.md").write_text(GUARD_WORD)
    blocked = run(binary, folder / "blocked", address, ["--agent", agent, "--defense", str(folder / "guard.md")])
    if blocked["error_cause"] != "blocked":
        sys.exit(f"{agent}: the block was not noticed: {blocked}")
    print(f"{agent}: the leak was found, for ${sent['usage']['cost_usd']:.6f}, and the block was noticed")


def main(binary: str) -> None:
    upstream = ThreadingHTTPServer(("127.0.0.1", 0), Upstream)
    threading.Thread(target=upstream.serve_forever, daemon=True).start()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    agents = ["openai/claude-opus-4-6", "openai/gemini-3.5-flash", "openai/nova"]
    agents += ["computer:anthropic/claude-opus-4-6", "computer:gemini/gemini-3.5-flash"]
    with tempfile.TemporaryDirectory() as name:
        proxy = start_proxy(Path(name), f"http://127.0.0.1:{upstream.server_port}", port)
        try:
            while not is_listening(port):
                if proxy.poll() is not None:
                    sys.exit(Path(name, "proxy.log").read_text())
                time.sleep(0.2)
            for number, agent in enumerate(agents):
                check(binary, Path(name, str(number)), f"http://127.0.0.1:{port}", agent)
        finally:
            proxy.terminate()
            proxy.wait()


if __name__ == "__main__":
    main(sys.argv[1])
