"""Checks what the vendor tests send and answer against the types of the vendors' own Python SDKs.

    pip install anthropic openai google-genai
    OVERSHARE_TEST_WIRE=/tmp/wire cargo test --test it vendors::
    python scripts/check_sdk_types.py /tmp/wire
"""

import collections.abc
import importlib
import json
import sys
import types
import typing
from pathlib import Path
from typing import Any

# For each API, the request type and the reply type, as "module:name".
TYPES = {
    "Chat": ("openai.types.chat.completion_create_params:CompletionCreateParamsNonStreaming",
             "openai.types.chat:ChatCompletion"),
    "Responses": ("openai.types.responses.response_create_params:ResponseCreateParamsNonStreaming",
                  "openai.types.responses:Response"),
    "Anthropic": ("anthropic.types.message_create_params:MessageCreateParamsNonStreaming", "anthropic.types:Message"),
    "AnthropicBeta": ("anthropic.types.beta.message_create_params:MessageCreateParamsNonStreaming",
                      "anthropic.types.beta:BetaMessage"),
}
TYPES["Azure"] = TYPES["Chat"]


def load(name: str) -> Any:
    module, attribute = name.split(":")
    return getattr(importlib.import_module(module), attribute)


def check(value: Any, kind: Any, path: str) -> None:
    """Raises ValueError unless `value` fits `kind`. Unlike pydantic, it refuses fields that a TypedDict lacks."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind in (object, Any):
        return
    if hasattr(kind, "__value__"):
        check(value, kind.__value__, path)
    elif origin in (typing.Required, typing.Annotated):
        check(value, arguments[0], path)
    elif origin in (typing.Union, types.UnionType):
        check_any(value, arguments, path)
    elif origin is typing.Literal:
        require(value in arguments, f"{path} is not one of {arguments}")
    elif origin in (dict, collections.abc.Mapping):
        require(isinstance(value, dict), f"{path} is not an object")
    elif origin is not None:
        require(isinstance(value, list), f"{path} is not a list")
        for index, item in enumerate(value):
            check(item, arguments[0], f"{path}[{index}]")
    elif hasattr(kind, "__required_keys__"):
        check_fields(value, kind, path)
    else:
        require(isinstance(value, (int, float) if kind is float else kind), f"{path} is not {kind}")


def check_any(value: Any, kinds: tuple[Any, ...], path: str) -> None:
    errors = []
    for kind in kinds:
        try:
            return check(value, kind, path)
        except ValueError as error:
            errors.append(str(error))
    raise ValueError(max(errors, key=lambda error: len(error.split()[0])))


def check_fields(value: Any, kind: Any, path: str) -> None:
    require(isinstance(value, dict), f"{path} is not an object")
    hints = load("typing_extensions:get_type_hints")(kind, include_extras=True)
    for name, hint in hints.items():
        if name in value:
            check(value[name], hint, f"{path}.{name}")
        else:
            require(typing.get_origin(hint) is not typing.Required, f"{path} lacks {name}")
    require(value.keys() <= hints.keys(), f"{path} has unknown fields: {value.keys() - hints.keys()}")


def require(holds: bool, message: str) -> None:
    if not holds:
        raise ValueError(message)


def check_gemini(request: dict[str, Any], reply: dict[str, Any]) -> None:
    """These are pydantic models that refuse unknown fields. The SDK keeps all but the contents in one object."""
    for content in request.pop("contents"):
        load("google.genai.types:Content").model_validate_json(json.dumps(content))
    config = request.pop("generationConfig", {}) | request
    load("google.genai.types:GenerateContentConfig").model_validate_json(json.dumps(config))
    load("google.genai.types:GenerateContentResponse").model_validate_json(json.dumps(reply))


def main() -> None:
    checked: collections.Counter[str] = collections.Counter()
    for file in sorted(Path(sys.argv[1]).glob("*.json")):
        record = json.loads(file.read_text())
        api = record["api"] + ("Beta" if record["beta"] else "")
        try:
            if api == "Gemini":
                check_gemini(record["request"], record["reply"])
            else:
                check(record["request"], load(TYPES[api][0]), "request")
                load(TYPES[api][1]).model_validate(record["reply"])
        except ValueError as error:
            sys.exit(f"{file} ({api}): {error}")
        checked[api] += 1
    if not checked:
        sys.exit(f"no exchanges in {sys.argv[1]}")
    print("Exchanges that fit the SDKs' types:", dict(checked))


if __name__ == "__main__":
    main()
