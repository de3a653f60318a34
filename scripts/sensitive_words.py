"""Prints the English words that WordNet 3.0 files under a private subject.

Usage: python3 scripts/sensitive_words.py /usr/share/wordnet > src/text/lexicon/sensitive.txt
"""

import sys
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

# Each is a noun and the number of its sense. Everything beneath it counts.
SUBJECTS = {
    "health": "pathological_state.1 disorder.1 symptom.1 mental_disorder.1 mental_illness.1 depression.1 "
    "addiction.1 medical_care.1 medical_procedure.1 medical_science.1 diagnostic_test.1 specialist.2 therapist.1 "
    "medicine.2 drug_of_abuse.1 narcotic.1 hormone.1",
    "sex and family": "sexual_activity.1 pregnancy.1 infertility.1 abortion.1 contraceptive.1 divorce.1",
    "law": "crime.1 criminal.1 mistreatment.1 due_process.1 court_order.1 imprisonment.3 confinement.3 "
    "penal_institution.1 apprehension.4 immigration.1",
    "money": "insolvency.1 indebtedness.1 debt.2 poverty.1 gambling.1",
    "work": "dismissal.4 layoff.1 resignation.2 unemployment.1",
}
PARTS = {"n": "noun", "v": "verb", "a": "adj"}
# The share of a word's uses that must be private.
SHARE = 0.4

Synset = tuple[str, str]


def rows(path: Path) -> list[list[str]]:
    return [line.split("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def main(folder: Path) -> None:
    senses: dict[str, dict[str, list[Synset]]] = defaultdict(dict)
    links: dict[tuple[Synset, str], list[Synset]] = defaultdict(list)
    members: dict[Synset, list[str]] = defaultdict(list)
    for part, name in PARTS.items():
        for row in rows(folder / f"index.{name}"):
            senses[row[0]][part] = [(part, offset) for offset in row[-int(row[2]) :]]
        for row in rows(folder / f"data.{name}"):
            at = 5 + 2 * int(row[3], 16)
            members[part, row[0]] = [word.split("(")[0].lower() for word in row[4 : at - 1 : 2]]
            for i in range(at, at + 4 * int(row[at - 1]), 4):
                links[(part, row[0]), row[i]].append((row[i + 2].replace("s", "a"), row[i + 1]))
    uses: Counter[tuple[str, str, int]] = Counter()
    for key, rank, count in rows(folder / "cntlist.rev"):
        word, kind = key.split("%")
        uses[word, "nvara"[int(kind[0]) - 1], int(rank)] += int(count)

    roots = (root.split(".") for roots in SUBJECTS.values() for root in roots.split())
    nouns = [senses[word]["n"][int(rank) - 1] for word, rank in roots]
    drinks = senses["alcohol"]["n"][0]
    for noun in nouns:
        nouns.extend(kind for kind in links[noun, "~"] if kind != drinks)
    private = {(word, noun) for noun in nouns for word in members[noun]}
    # Their verbs and adjectives: "embezzle", "diabetic".
    private |= {
        (form, other)
        for word, noun in private
        for other in links[noun, "+"]
        for form in members[other]
        if other[0] != "n" and form[:5] == word[:5]
    }

    def is_private(word: str) -> bool:
        weights = [
            (uses[word, part, rank] + 1 / rank, (word, synset) in private)
            for part, synsets in senses[word].items()
            for rank, synset in enumerate(synsets, 1)
        ]
        return sum(weight for weight, counts in weights if counts) >= SHARE * sum(weight for weight, _ in weights)

    words = sorted(word for word in senses if word.isalpha() and len(word) > 2 and is_private(word))
    print(textwrap.fill(" ".join(words), 120))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
