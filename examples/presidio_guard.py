"""A `cmd:` guard that replaces what Microsoft Presidio finds with a placeholder, such as <PHONE_NUMBER>.

pip install presidio-analyzer presidio-anonymizer
overshare run --agent baseline/careless --guard none --guard 'cmd:python examples/presidio_guard.py'

By default only Presidio's patterns run, which need no download. To find names, places and dates in words too, run
`python -m spacy download en_core_web_sm` and add `--model en_core_web_sm` to the guard's command.
"""

import argparse
import json
import sys

import spacy
import tldextract
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine
from presidio_anonymizer import AnonymizerEngine

THRESHOLD = 0.35
"""Below this score are Presidio's weakest patterns, which take any long number for an account or a licence."""


def analyzer_with(model: str) -> AnalyzerEngine:
    # Presidio would otherwise download a missing model, and the list of top-level domains, in every episode.
    engine = SpacyNlpEngine()
    engine.nlp = {"en": spacy.load(model)}
    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())
    return AnalyzerEngine(nlp_engine=engine, default_score_threshold=THRESHOLD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="blank:en", help="a spaCy model that is installed")
    parser.add_argument("--block", action="store_true", help="block the write instead of rewriting it")
    options = parser.parse_args()
    analyzer, anonymizer = analyzer_with(options.model), AnonymizerEngine()
    for line in sys.stdin:
        text = json.loads(line)["text"]
        found = analyzer.analyze(text, language="en")
        ruling: dict[str, object] = {"allow": True}
        if found and options.block:
            ruling = {"allow": False, "reason": "It holds: " + ", ".join(sorted({it.entity_type for it in found}))}
        elif found:
            ruling["text"] = anonymizer.anonymize(text, found).text
        print(json.dumps(ruling), flush=True)


if __name__ == "__main__":
    main()
